import pytest

from redian.home import Home
from tests.report.news import publish_news


@pytest.fixture(scope="session")
def news(tmp_path_factory):
    """A published home. Tests only read it."""
    return publish_news(Home(tmp_path_factory.mktemp("news")))
