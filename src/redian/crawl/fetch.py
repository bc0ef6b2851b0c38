"""Fetching for one source, politely: only its hosts, only what robots.txt allows, and no faster than the rate."""

import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Self
from urllib.parse import urljoin, urlsplit

from protego import Protego
from urllib3 import Retry
from urllib3.exceptions import InvalidHeader

from redian.crawl.pace import Pace
from redian.crawl.render import Browser
from redian.crawl.response import FetchError, Response
from redian.crawl.rules import Render, Rule
from redian.crawl.settings import CrawlSettings
from redian.crawl.transport import exchange, open_session
from redian.crawl.urls import host_of
from redian.ids import short_hash
from redian.storage import Storage

MAX_REDIRECTS = 5
GIVE_UP_AFTER = 10
"""Pages in a row that fail on one host, after which the rest of its links are left to a later crawl."""

_REDIRECTS = (301, 302, 303, 307, 308)
_GONE = (404, 410)


@dataclass
class _Host:
    pace: Pace
    interval: float
    failures: int = 0
    robots: dict[str, Protego | FetchError] = field(default_factory=dict)
    """By the address of the file, because each scheme and port has its own."""
    robots_lock: threading.Lock = field(default_factory=threading.Lock)


class Fetcher:
    """Serves one crawl, from any number of threads. Setting `stop` cancels every request that has not started."""

    def __init__(
        self, rule: Rule, settings: CrawlSettings, storage: Storage, stop: threading.Event | None = None
    ) -> None:
        self.rule, self.settings = rule, settings
        self._storage, self._stop = storage, stop or threading.Event()
        self._session = open_session(settings)
        self._browser, self._browser_lock = Browser(rule.hosts, settings), threading.Lock()
        self._hosts: dict[str, _Host] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._session.close()
        self._browser.close()

    def visit_first(self) -> None:
        """Get the cookies of the page that the rule names, if it does."""
        if url := self.rule.visit_first:
            try:
                self.fetch(url)
            except FetchError as error:
                raise replace(error, reason=f"{url}: {error}") from None

    def fetch(
        self, url: str, *, render: Render | None = None, post: Any = None, headers: Mapping[str, str] | None = None
    ) -> Response:
        """A page, or a 304 to a conditional request. Anything else raises FetchError."""
        host = self._host(url)
        if host.failures >= GIVE_UP_AFTER:
            raise FetchError("the host kept failing", was_tried=False)
        load = partial(self._render, url, render) if render else partial(self._follow, url, post, headers or {})
        try:
            response = self._repeating(load, host)
        except FetchError as error:
            host.failures += error.may_pass and error.was_tried
            raise
        host.failures = 0
        return response

    def _host(self, url: str) -> _Host:
        if not self.rule.names_host_of(url):
            raise FetchError("leads to a host that the rule does not name", may_pass=False)
        if (name := host_of(url)) not in self._hosts:
            rate = min(filter(None, (self.settings.requests_per_second, self.rule.requests_per_second)))
            self._hosts.setdefault(name, _Host(Pace(self._storage, short_hash(name), self._stop), 1 / rate))
        return self._hosts[name]

    def _repeating(self, load: Callable[[], Response], host: _Host) -> Response:
        for attempt in range(self.settings.retries):
            try:
                return load()
            except FetchError as error:
                if not error.repeat:
                    raise
                host.pace.hold(self.settings.backoff_seconds * 2**attempt)
        return load()

    def _follow(self, url: str, post: Any, headers: Mapping[str, str], obey_robots: bool = True) -> Response:
        for _ in range(MAX_REDIRECTS + 1):
            host = self._admit(url, obey_robots)
            response = exchange(self._session, url, self.settings, {**self.rule.headers, **headers}, post)
            if response.status not in _REDIRECTS or "location" not in response.headers:
                return _checked(response, host)
            try:  # Headers arrive as Latin-1, and sites send UTF-8.
                url = urljoin(url, response.headers["location"].encode("latin-1").decode())
            except ValueError:
                raise FetchError("redirects to no valid address", may_pass=False) from None
            post = post if response.status in (307, 308) else None
        raise FetchError("too many redirects", repeat=True)

    def _render(self, url: str, render: Render) -> Response:
        with self._browser_lock:
            if self._browser.start() and self.rule.visit_first:
                self._admit(self.rule.visit_first)
                self._browser.load(self.rule.visit_first, "/*")
            self._admit(url)
            response = self._browser.load(url, render.wait_for)
        return _checked(response, self._host(response.url))

    def _admit(self, url: str, obey_robots: bool = True) -> _Host:
        """Wait until the URL may be requested."""
        host = self._host(url)
        if obey_robots and not self._robots(url, host).can_fetch(url, self.settings.user_agent):
            raise FetchError("forbidden by robots.txt", may_pass=False)
        host.pace.wait(host.interval, lambda seconds: None)
        return host

    def _robots(self, url: str, host: _Host) -> Protego:
        address = urlsplit(url)._replace(path="/robots.txt", query="", fragment="").geturl()
        with host.robots_lock:
            if address not in host.robots:
                host.robots[address] = self._read_robots(address, host)
        if isinstance(robots := host.robots[address], FetchError):
            raise replace(robots)
        return robots

    def _read_robots(self, address: str, host: _Host) -> Protego | FetchError:
        """As RFC 9309 says: no file allows everything, and one that cannot be reached allows nothing."""
        try:
            body = self._repeating(partial(self._follow, address, None, {}, obey_robots=False), host).body
        except FetchError as error:
            if error.repeat or not error.was_tried:
                return FetchError(f"{error} (robots.txt)", was_tried=False)
            body = b""
        robots = Protego.parse(body.decode("utf-8-sig", "replace"))
        if delay := robots.crawl_delay(self.settings.user_agent):
            host.interval = max(host.interval, delay)
            host.pace.hold(delay)
        return robots


def _checked(response: Response, host: _Host) -> Response:
    status = response.status
    if 200 <= status < 300 or status == 304:
        return response
    with suppress(KeyError, InvalidHeader, ValueError, OverflowError):
        host.pace.hold(Retry().parse_retry_after(response.headers["retry-after"]))
    repeat = status in (408, 429) or status >= 500
    raise FetchError(f"HTTP {status}", may_pass=status not in _GONE, repeat=repeat, status=status)
