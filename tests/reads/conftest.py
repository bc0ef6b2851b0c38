import shutil

import pytest

import redian
from redian.home import Home
from tests.news import built
from tests.reads.news import LATE, publish_early


@pytest.fixture(scope="session")
def early(made_once):
    """A published home with one day. Tests only read it."""
    return made_once("early", publish_early)


@pytest.fixture(scope="session")
def growth(early, tmp_path_factory):
    """A copy of that home that has gained a day in the next week, and a reader that was opened before it did."""
    home = Home(shutil.copytree(early.path, tmp_path_factory.mktemp("late") / "home", symlinks=True))
    with redian.open(home.path) as news:
        built(home, LATE)
        yield home, news


@pytest.fixture(scope="session")
def late(growth):
    return growth[0]
