import shutil

import pytest

from tests.news import built, stream, two_days
from tests.support import published


@pytest.fixture(scope="session")
def clean(made_once):
    """Ten invented days, imported and built at once. Tests only read it."""
    return made_once("clean", lambda home: built(home, stream()))


@pytest.fixture(scope="session")
def clean_tables(clean):
    return published(clean)


@pytest.fixture(scope="session")
def small(made_once):
    """Like `clean`, with only two of its days."""
    return made_once("small", lambda home: built(home, two_days()))


@pytest.fixture(scope="session")
def small_tables(small):
    return published(small)


@pytest.fixture
def copy(clean, home):
    shutil.copytree(clean.path, home.path)
    return home
