import shutil

import pytest

from redian.home import Home
from tests.presentation.client.news import publish_months


@pytest.fixture(scope="session")
def months(made_once):
    """A published home. Tests only read it."""
    return made_once("months", publish_months)


@pytest.fixture
def own(months, home):
    """A copy of that home, for a test to change."""
    shutil.copytree(months.path, home.path, symlinks=True)
    return Home(home.path)
