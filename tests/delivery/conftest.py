import shutil
from dataclasses import dataclass
from datetime import datetime

import pytest

from redian.delivery.courier import Pace
from redian.delivery.sending import Delivery
from redian.home import Home
from tests.delivery.news import publish_week
from tests.delivery.services import PATHS, SECRET, SIGNED, Clock, Services
from tests.news import write


@pytest.fixture(scope="session")
def week(made_once):
    """A published home. Tests only read it."""
    return made_once("week", publish_week)


@dataclass
class Desk:
    """A home whose channels, each named for its type, lead to the stand-ins."""

    home: Home
    services: Services

    def subscribe(self, *lines, channels=()):
        channels = [*channels] + [
            f"{kind}: {{type: {kind}, address_env: {kind.upper()}_URL, secret_env: {'KEY' * (kind in SIGNED)}}}"
            for kind in PATHS
        ]
        write(
            self.home.subscriptions_file,
            "\n  ".join(["channels:", *channels]) + "\n  ".join(["\nsubscriptions:", *lines]),
        )

    def delivery(self, at="06-03 08:00", **options):
        now = datetime.fromisoformat(f"2026-{at}+08:00")
        return Delivery(Home(self.home.address), now, pace=Pace(self.services.clock), **options)

    def deliver(self, at="06-03 08:00"):
        self.services.clock.sleep(600)
        return "\n".join(map(str, self.delivery(at).run()))


@pytest.fixture
def desk(week, home, monkeypatch):
    shutil.copytree(week.path, home.path)
    with Services(Clock()) as services:
        monkeypatch.setenv("no_proxy", "*")
        monkeypatch.setenv("KEY", SECRET)
        for kind in PATHS:
            monkeypatch.setenv(f"{kind.upper()}_URL", services.address(kind))
        yield Desk(home, services)
