"""Loading pages in real Chrome, for sites that build them with JavaScript."""

from __future__ import annotations

import base64
import json
import os
import shutil
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from selenium.common.exceptions import TimeoutException, WebDriverException
from urllib3.exceptions import HTTPError

from redian.algorithms.extraction import boxes
from redian.algorithms.extraction.selectors import xpaths_of
from redian.core.urls import host_of, match_host
from redian.ingest.crawl.response import FetchError, Response, check_size
from redian.user_files.settings import CrawlSettings

if TYPE_CHECKING:
    from selenium.webdriver import Chrome

NO_BROWSER = (
    "this source needs Chrome, and chromedriver on the PATH "
    "(apt install chromium chromium-driver, or brew install google-chrome chromedriver)"
)

_BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_MAC_APPS = ("Google Chrome", "Chromium")
_MAC_FOLDERS = ("/Applications", "~/Applications")
_BLOCKED = ["*.woff*", "*.ttf*", "*.otf*", "*.eot*", "*.mp4*", "*.m3u8*", "*.mp3*"]
_STATE = """
const found = document.evaluate(arguments[0], document, null, XPathResult.BOOLEAN_TYPE).booleanValue;
return [found, performance.getEntriesByType('navigation')[0]?.responseStatus ?? 0, location.href];
"""
_PROXY_SCRIPT = "function FindProxyForURL(url, host) { return %s.some(p => shExpMatch(host, p)) ? %s : 'DIRECT'; }"
_BROKEN = (WebDriverException, HTTPError, OSError)


class Browser:
    """One Chrome, started when first needed and again after any fault. For one thread at a time."""

    def __init__(self, hosts: Sequence[str], settings: CrawlSettings) -> None:
        self._hosts, self._settings = hosts, settings
        self._driver: Chrome | None = None
        self._cannot_start = ""

    def start(self) -> bool:
        """Start Chrome if it is not running, and say whether that was needed. A new one has no cookies."""
        if self._driver:
            return False
        if not self._cannot_start:
            try:
                self._launch()
                return True
            except _BROKEN as error:
                self.close()
                self._cannot_start = f"Chrome did not start: {_first_line(error)}"
        raise FetchError(self._cannot_start, was_tried=False)

    def load(self, url: str, wait_for: str) -> Response:
        assert self._driver, "start() comes first"
        deadline = time.monotonic() + self._settings.timeout_seconds
        try:
            self._driver.get(url)
            while True:
                is_ready, status, final_url = self._driver.execute_script(_STATE, xpaths_of(wait_for)[-1])
                if status >= 400:
                    return Response(url, status, {}, b"")
                if not host_of(final_url):  # Chrome's own error page.
                    raise FetchError("Chrome could not load it", repeat=True)
                if is_ready:
                    break
                if time.monotonic() > deadline:
                    raise FetchError("render.wait_for never matched")
                time.sleep(0.05)
            self._driver.execute_script(boxes.SCRIPT)
            body = self._driver.page_source.encode("utf-8", "replace")
        except _BROKEN as error:
            if "net::ERR_" in str(error):
                raise FetchError("Chrome could not load it", repeat=True) from None
            self.close()
            raise FetchError(
                "timed out" if isinstance(error, TimeoutException) else "Chrome crashed", repeat=True
            ) from None
        check_size(len(body), self._settings.max_response_mb)
        return Response(final_url, 200, {"content-type": "text/html; charset=utf-8"}, body)

    def close(self) -> None:
        if self._driver:
            with suppress(*_BROKEN):
                self._driver.quit()
        self._driver = None

    def _launch(self) -> None:
        from selenium.webdriver import Chrome, ChromeOptions, ChromeService

        browser = find_browser()
        driver = shutil.which("chromedriver")
        if not browser or not driver:
            raise FetchError(NO_BROWSER, was_tried=False)
        options = ChromeOptions()
        options.binary_location = browser
        options.page_load_strategy = "eager"
        options.unhandled_prompt_behavior = "dismiss"
        options.add_experimental_option("prefs", {"download_restrictions": 3})
        for argument in _arguments(self._hosts, self._settings):
            options.add_argument(argument)
        # With both paths given, Selenium Manager never runs, so nothing is downloaded.
        self._driver = Chrome(options, ChromeService(driver))
        self._driver.set_page_load_timeout(self._settings.timeout_seconds)
        self._driver.set_script_timeout(self._settings.timeout_seconds)
        self._driver.execute_cdp_cmd("Network.enable", {})
        self._driver.execute_cdp_cmd("Network.setBlockedURLs", {"urls": _BLOCKED})


def find_browser() -> str | None:
    """Find Chrome on the PATH, else where macOS keeps its applications."""
    apps = (Path(folder, f"{app}.app/Contents/MacOS/{app}") for folder in _MAC_FOLDERS for app in _MAC_APPS)
    places = [*_BROWSERS, *map(os.path.expanduser, apps)]
    return next(filter(None, map(shutil.which, places)), None)


def _arguments(hosts: Sequence[str], settings: CrawlSettings) -> list[str]:
    arguments = [
        "--headless=new",
        "--window-size=1280,1024",
        "--disable-dev-shm-usage",
        "--disable-remote-fonts",
        "--blink-settings=imagesEnabled=false",
        # No one looks at this browser, and its own hidden pages and processes are over half of the cost of its start.
        *("--disable-gpu", "--disable-extensions", "--disable-component-update"),
        "--disable-features=InitialWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIReloadButton",
        f"--user-agent={settings.user_agent}",
        *_confinement(hosts, settings),
    ]
    if os.name == "posix" and os.geteuid() == 0:  # Chrome has no sandbox for root.
        arguments.append("--no-sandbox")
    return arguments


def _confinement(hosts: Sequence[str], settings: CrawlSettings) -> list[str]:
    """Return the flags that let Chrome resolve only the rule's hosts, for redirects, scripts and frames alike."""
    route = "--no-proxy-server"
    if settings.host_map:
        named = {*hosts, *(name for name in settings.host_map if match_host(name, hosts))}
        mapped = {
            name: match_host(name, settings.host_map) for name in sorted(named, key=lambda n: ("*" in n, -len(n)))
        }
        rules = [f"MAP {name} {settings.host_map[pattern]}" for name, pattern in mapped.items() if pattern]
    elif settings.proxy:
        # A proxy resolves names itself, so only the rule's hosts are sent to it.
        proxy = urlsplit(settings.proxy)
        target = f"{'HTTPS' if proxy.scheme == 'https' else 'PROXY'} {proxy.netloc.rpartition('@')[2]}"
        script = _PROXY_SCRIPT % (json.dumps(hosts), json.dumps(target))
        route = f"--proxy-pac-url=data:text/javascript;base64,{base64.b64encode(script.encode()).decode()}"
        rules = [f"EXCLUDE {proxy.hostname}"]
    else:
        rules = [f"EXCLUDE {host}" for host in hosts]
    return [route, f"--host-resolver-rules={', '.join([*rules, 'MAP * ~NOTFOUND'])}"]


def _first_line(error: Exception) -> str:
    return str(getattr(error, "msg", None) or error).partition("\n")[0]
