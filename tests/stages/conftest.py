import shutil

import pytest

from redian.home import Home
from tests.news import built, stream
from tests.support import published


@pytest.fixture(scope="session")
def clean(tmp_path_factory):
    """Ten invented days, imported and built at once. Tests only read it."""
    home = Home(tmp_path_factory.mktemp("clean") / "home")
    built(home, stream())
    return home


@pytest.fixture(scope="session")
def clean_tables(clean):
    return published(clean)


@pytest.fixture
def copy(clean, home):
    shutil.copytree(clean.path, home.path)
    return home
