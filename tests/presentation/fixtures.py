"""A published home, and a browser for its page. The tests of reads and of delivery use them too."""

import pytest

from redian.home import Home
from redian.presentation.page.html import render_page
from tests.browser import chromium, resize
from tests.presentation.news import publish_news


@pytest.fixture(scope="session")
def news(tmp_path_factory):
    """A published home. Tests only read it."""
    return publish_news(Home(tmp_path_factory.mktemp("news")))


@pytest.fixture(scope="module")
def driver():
    with chromium() as driver:
        driver.execute_cdp_cmd("Emulation.setTimezoneOverride", {"timezoneId": "America/Los_Angeles"})
        yield driver


@pytest.fixture
def screen():
    return 1280, 900


@pytest.fixture
def visit(driver, screen, tmp_path):
    """Opens a home's page. Anything that the page logs, or tries to load, fails the test."""

    def open_page(home, route="", limits=None, selection=None):
        file = tmp_path / "page.html"
        file.write_text(render_page(home, limits, selection), "utf-8")
        driver.get("about:blank")
        driver.get(f"{file.as_uri()}#/{route}")
        return driver

    resize(driver, *screen)
    yield open_page
    assert driver.get_log("browser") == []
