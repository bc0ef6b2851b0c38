import shutil

import pytest

from redian.home import Home
from tests.presentation.client.news import publish_months


@pytest.fixture(scope="session")
def months(tmp_path_factory):
    """A published home. Tests only read it."""
    return publish_months(Home(tmp_path_factory.mktemp("months") / "home"))


@pytest.fixture
def own(months, home):
    """A copy of that home, for a test to change."""
    shutil.copytree(months.path, home.path, symlinks=True)
    return Home(home.path)
