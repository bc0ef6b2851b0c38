import shutil

import pytest

from redian.desk import publishing
from redian.home import Home
from tests.api import client_of
from tests.news import built, row, write
from tests.reads.news import EARLY, LATER, url

LEAK = "苍梧博物馆因屋顶漏水，即日起闭馆检修两周。馆方已把受潮的文物转移到库房，已购门票可以全额退还。"
NEWS = [
    *EARLY[:-1],
    row("gone", "苍梧博物馆因漏水闭馆检修", LEAK, url=url("gone")),
    row("later", "青岚汽车成都电池工厂正式开工", LATER, 2, url=url("later")),
]


def publish(home):
    """Fog and plant lead the 1st of June, whose ranking ends after three of its five stories."""
    write(home.watchlists_file, "cars: {match: 青岚汽车}\nall: {match: 青岚 OR 巴黎 OR 高铁 OR 博物馆}")
    built(home, NEWS, "workers: 1\nhot: {top: 3}")


@pytest.fixture(scope="session")
def published(made_once):
    return made_once("desk", publish)


@pytest.fixture
def home(published, tmp_path, monkeypatch):
    """A copy of the published home, which the API serves."""
    monkeypatch.setenv("REDIAN_HOME", str(tmp_path / "home"))
    return Home(shutil.copytree(published.path, tmp_path / "home", symlinks=True))


@pytest.fixture
def desk_of(home, monkeypatch):
    """Gives a user's client of the API. The test itself builds, unless it restores `publishing.start`."""
    monkeypatch.setattr(publishing, "start", lambda home: None)
    return client_of


@pytest.fixture
def desk(desk_of):
    return desk_of("lin")
