"""Fetching for one source, politely: only its hosts, only what robots.txt allows, and no faster than the rate."""

import logging
import math
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Self
from urllib.parse import urljoin, urlsplit

from urllib3 import Retry
from urllib3.exceptions import InvalidHeader

from redian.algorithms.extraction.onward import refresh_target
from redian.core.ids import short_hash
from redian.core.urls import host_of
from redian.ingest.crawl.pace import Pace
from redian.ingest.crawl.render import Browser
from redian.ingest.crawl.response import FetchError, Response
from redian.ingest.crawl.robots import Robots
from redian.ingest.crawl.transport import exchange, open_session
from redian.lake.crawls import BANNED, PUT_OFF
from redian.lake.storage import Storage
from redian.user_files.rules import Render, Rule
from redian.user_files.settings import CrawlSettings

MAX_REDIRECTS = 5
GIVE_UP_AFTER = 10
"""How many pages in a row may fail on one host before the rest of its links are left to a later crawl."""
OUTSIDE = "leads to a host that the rule does not name"
SLOW_SECONDS = 3
"""A host is slow if a request waits this long for its turn, beyond the crawler's own rate, or for its answer."""

_REDIRECTS = (301, 302, 303, 307, 308)
_GONE = (404, 410)
_LONGEST_PAUSE_AFTER_ROBOTS = 10
"""The most seconds of a Crawl-delay that the first request waits.

With the whole of a long delay, reading robots.txt would use up most of each crawl's wait.
"""

log = logging.getLogger(__name__)


@dataclass
class _Host:
    name: str
    pace: Pace
    delay: float = 0
    """What its robots.txt asks for between requests."""
    last_took: float = 0
    failures: int = 0
    robots: dict[str, Robots | FetchError] = field(default_factory=dict)
    """The host's robots.txt by the file's address, because each scheme and port has its own."""
    robots_lock: threading.Lock = field(default_factory=threading.Lock)


class Fetcher:
    """One source's client, for any number of threads. Setting `stop` cancels every request that has not started."""

    def __init__(
        self, rule: Rule, settings: CrawlSettings, storage: Storage, stop: threading.Event | None = None
    ) -> None:
        self.rule, self.settings = rule, settings
        self._storage, self._stop = storage, stop or threading.Event()
        self._session = open_session(settings)
        self._browser, self._browser_lock = Browser(rule.hosts, settings), threading.Lock()
        self._hosts: dict[str, _Host] = {}
        self._interval = 1 / min(filter(None, (settings.requests_per_second, rule.requests_per_second)))
        self.deadline = math.inf
        """The time, by `time.monotonic`, after which no request to a slow host starts."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._session.close()
        self._browser.close()

    def forget_failures(self) -> None:
        """Give each host another chance, as for the next day of a backfill."""
        for host in self._hosts.values():
            host.failures = 0
            host.robots = {address: robots for address, robots in host.robots.items() if isinstance(robots, Robots)}

    def robots(self, url: str) -> Robots:
        """Return the robots.txt of a URL's host, which is read once. Raise FetchError if it cannot be read."""
        host, address = self._host(url), urlsplit(url)._replace(path="/robots.txt", query="", fragment="").geturl()
        with host.robots_lock:
            if address not in host.robots:
                host.robots[address] = self._read_robots(address, host)
        if isinstance(robots := host.robots[address], FetchError):
            raise replace(robots)
        return robots

    def is_forbidden(self, url: str) -> bool:
        with suppress(FetchError):
            return not self.robots(url).allows(url)
        return False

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
        """Fetch a page, or get a 304 to a conditional request. Anything else raises FetchError."""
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
            raise FetchError(OUTSIDE, may_pass=False)
        if (name := host_of(url)) not in self._hosts:
            self._hosts.setdefault(name, _Host(name, Pace(self._storage, short_hash(name), self._stop)))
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
            started = time.monotonic()
            try:
                response = exchange(self._session, url, self.settings, {**self.rule.headers, **headers}, post)
            finally:
                host.last_took = time.monotonic() - started
            if not (target := _redirect_target(response)):
                return _checked(response, host)
            url = target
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
        if obey_robots and not self.robots(url).allows(url):
            raise FetchError(BANNED, may_pass=False)
        if host.last_took > SLOW_SECONDS and time.monotonic() > self.deadline:
            raise FetchError(PUT_OFF, was_tried=False)
        host.pace.wait(max(self._interval, host.delay), partial(self._before_pause, host))
        return host

    def _before_pause(self, host: _Host, seconds: float) -> None:
        if seconds < self._interval + SLOW_SECONDS:
            return
        if time.monotonic() + seconds > self.deadline:
            raise FetchError(PUT_OFF, was_tried=False)
        cause = f"its robots.txt asks for {host.delay:g} s between requests" if host.delay else "it needs a pause"
        log.info("waiting %.0f s for %s, because %s", seconds, host.name, cause)

    def _read_robots(self, address: str, host: _Host) -> Robots | FetchError:
        """Fetch a host's robots.txt.

        As RFC 9309 says, a missing file allows everything, and an unreadable one nothing.
        """
        try:
            body = self._repeating(partial(self._follow, address, None, {}, obey_robots=False), host).body
        except FetchError as error:
            if error.reason == PUT_OFF:
                return error
            if error.repeat or error.status is None:
                return FetchError(f"{error} (robots.txt)", was_tried=False)
            body = None
        robots = Robots.parse(body, self.settings.user_agent)
        if robots.delay:
            host.delay = max(host.delay, robots.delay)
            host.pace.hold(min(robots.delay, _LONGEST_PAUSE_AFTER_ROBOTS))
        return robots


def _redirect_target(response: Response) -> str | None:
    if response.status not in _REDIRECTS or "location" not in response.headers:
        return refresh_target(response.body, response.url) if response.status == 200 else None
    try:  # Headers arrive as Latin-1, and sites send UTF-8.
        return urljoin(response.url, response.headers["location"].encode("latin-1").decode())
    except ValueError:
        raise FetchError("redirects to no valid address", may_pass=False) from None


def _checked(response: Response, host: _Host) -> Response:
    status = response.status
    if 200 <= status < 300 or status == 304:
        return response
    with suppress(KeyError, InvalidHeader, ValueError, OverflowError):
        host.pace.hold(Retry().parse_retry_after(response.headers["retry-after"]))
    repeat = status in (408, 429) or status >= 500
    raise FetchError(f"HTTP {status}", may_pass=status not in _GONE, repeat=repeat, status=status)
