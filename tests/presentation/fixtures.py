"""A published home, and a browser for its page. The tests of reads and of delivery use them too."""

import pytest

from redian.lake.layout import DATABASE
from redian.presentation.page.html import render_page
from tests.browser import chromium, resize
from tests.presentation.news import publish_news


@pytest.fixture(scope="session")
def news(made_once):
    """A published home. Tests only read it."""
    return made_once("news", publish_news)


@pytest.fixture(scope="session")
def started_browser():
    with chromium() as driver:
        driver.execute_cdp_cmd("Emulation.setTimezoneOverride", {"timezoneId": "America/Los_Angeles"})
        yield driver


@pytest.fixture(scope="module")
def driver(started_browser):
    """The worker's one browser. Each file leaves it with no page, and nothing in its log."""
    yield started_browser
    started_browser.get("about:blank")
    started_browser.get_log("browser")


@pytest.fixture
def screen():
    return 1280, 900


@pytest.fixture(scope="module")
def pages():
    """The pages that a file's tests have opened. One takes a second to make, and most are opened many times."""
    return {}


@pytest.fixture
def visit(driver, screen, pages, tmp_path):
    """Opens a home's page. Anything that the page logs, or tries to load, fails the test."""

    def open_page(home, route="", limits=None, selection=None):
        key = home.address, home.storage.version(DATABASE), limits, selection
        if key not in pages:
            pages[key] = render_page(home, limits, selection)
        file = tmp_path / "page.html"
        file.write_text(pages[key], "utf-8")
        driver.get("about:blank")
        driver.get(f"{file.as_uri()}#/{route}")
        return driver

    resize(driver, *screen)
    yield open_page
    assert driver.get_log("browser") == []
