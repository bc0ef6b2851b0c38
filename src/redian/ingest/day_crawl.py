"""One source's crawl for one day: its lists give links, and the pages of those not yet stored go to the lake."""

import logging
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import CancelledError
from contextlib import closing
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from functools import cached_property

from redian.core.days import day_of
from redian.core.progress import Progress
from redian.errors import RedianError
from redian.home import Home
from redian.ingest.crawl.batches import PageWriter
from redian.ingest.crawl.discover import Discovery, Link, Reading, lists_for, merged
from redian.ingest.crawl.fetch import Fetcher
from redian.ingest.crawl.link_table import LinkTable
from redian.ingest.crawl.list_cache import ListCache
from redian.ingest.crawl.pages import Row, failed_row, fetch_pages
from redian.ingest.crawl.response import FetchError
from redian.ingest.crawl.sources import BrokenRule
from redian.ingest.extractor import is_served_by_feed
from redian.ingest.taken_down import TakenDown, blanked
from redian.lake.crawls import (
    BANNED,
    CRAWLS,
    FAILED,
    FAILURES,
    FORBIDDEN,
    NO_HISTORY,
    NO_LINKS,
    OK,
    PUT_OFF,
    SLOW,
    TAKEN_DOWN,
    TOO_OLD,
    UNAVAILABLE,
)
from redian.lake.index import read_index

MANY_FAILURES = 5
"""A crawl has failed if it tried this many new links and got no page."""

_EXCUSES = {BANNED: FORBIDDEN, PUT_OFF: SLOW}
"""The faults that are the host's choice, and the status of a crawl that they leave with nothing."""

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class CrawlResult:
    source: str
    day: date
    status: str
    """How the crawl ended: ok, no history, forbidden, slow, no links, unavailable or failed."""
    links_found: int = 0
    fetched: int = 0
    reused: int = 0
    """The number of stored pages that were taken in again for an earlier day, with no request."""
    failed: int = 0
    message: str = ""
    is_board: bool = False
    """A board's crawl counts neither for a day nor against it, because no article depends on it."""

    @property
    def counts(self) -> dict[str, int]:
        return {"links_found": self.links_found, "fetched": self.fetched, "reused": self.reused, "failed": self.failed}

    @property
    def has_failed(self) -> bool:
        return self.status in FAILURES


def today(home: Home) -> date:
    return day_of(datetime.now(UTC), home.settings.timezone)


def _without_words(link: Link) -> Link:
    return Link(link.url, link.href, link.crawl_day)


@dataclass
class DayCrawl:
    """The crawl of one source for one day. The caller holds the source's lock."""

    home: Home
    source: str
    day: date
    fetcher: Fetcher
    progress: Progress
    fetched: set[str] = field(default_factory=set)
    reused: set[str] = field(default_factory=set)
    errors: dict[str, str] = field(default_factory=dict)

    def run(self) -> CrawlResult:
        try:
            return self._run()
        except (RedianError, OSError, CancelledError):  # The home is at fault, or the user has ended the run.
            raise
        except Exception as error:  # Whatever a site sends, the other sources go on.
            log.exception("the crawl of %s broke down", self.source)
            return CrawlResult(self.source, self.day, FAILED, message=f"unexpected {error!r}")

    def _run(self) -> CrawlResult:
        if isinstance(self.fetcher.rule, BrokenRule):
            return CrawlResult(self.source, self.day, FAILED, message=self.fetcher.rule.fault)
        if not (listings := lists_for(self.fetcher.rule, self.day, today(self.home))):
            return CrawlResult(self.source, self.day, NO_HISTORY, message="the rule has no archive")
        try:
            self.fetcher.visit_first()
        except FetchError as error:
            status = next((status for end, status in _EXCUSES.items() if error.reason.endswith(end)), FAILED)
            return CrawlResult(self.source, self.day, status, message=str(error))
        if self._earlier and self._earlier[-1]["status"] == SLOW:
            self._catch_up()
        cache = ListCache(self.home.storage, self.source)
        discovery = Discovery(self.fetcher, self.day, self.home.settings.timezone, cache, self._is_taken_down)
        readings = [reading for listing in listings for reading in discovery.read(listing)]
        links = [_without_words(link) if self._is_taken_down(link) else link for link in merged(readings)]
        status = self._take_in(links)
        if not links or (not self.reused and all(reading.days_stale for reading in readings if reading.links)):
            status = self._status_without_links(readings)
        status = OK if status == SLOW and self.fetched else status
        counts = (len(links), len(self.fetched), len(self.reused), len(self.errors))
        return CrawlResult(self.source, self.day, status, *counts, self._message(readings))

    def _catch_up(self) -> None:
        """Give half of the wait to the links that were put off, or a slow host's lists could use up every turn."""
        deadline = self.fetcher.deadline
        self.fetcher.deadline = (time.monotonic() + deadline) / 2
        self._take_in([])
        self.fetcher.deadline = deadline

    def _take_in(self, links: list[Link]) -> str:
        """Store a row for each link that is due, and return the status that the pages give the crawl."""
        table = LinkTable(self.home.lake, self.source)
        recent = [link for link in links if not self._is_too_old(link)]
        new = {link.url for link in table.add(recent)}
        recent = [link for link in recent if not self._is_taken_down(link)]
        due = table.due(self.fetcher.settings.max_attempts)
        with PageWriter(self.home.lake, self.source) as writer:
            for link in table.without_outcome([link for link in links if self._is_too_old(link)]):
                row = failed_row(link, FetchError(TOO_OLD, may_pass=False, was_tried=False))
                writer.add({**row, "source": self.source})
            # One that still has its title came before the takedown. Its page shows the build that more must go.
            refused = {link for link in due if self._is_taken_down(link) and not link.title}
            for link in refused:
                writer.add(blanked(failed_row(link, FetchError(TAKEN_DOWN)) | {"source": self.source}))
            due = [link for link in due if link not in refused]
            for row in table.take_again(due):
                writer.add(row)
                self.reused.add(row["url"])
            # New links go first, so that a slow host's few turns bring news and not its backlog.
            due = sorted((link for link in due if link.url not in self.reused), key=lambda link: link.url not in new)
            with closing(fetch_pages(self.fetcher, due)) as rows:
                for done, row in enumerate(rows, 1):
                    if row.get("error") != PUT_OFF or row["url"] in new:  # One row says it for every later crawl.
                        writer.add({**row, "source": self.source})
                    if "error" in row and not is_served_by_feed(row):
                        self.errors[row["url"]] = row["error"]
                    else:
                        self.fetched.add(row["url"])
                        self.errors.pop(row["url"], None)
                    self.progress(f"crawl {self.source} {self.day}", done, len(due))
        if self.fetched or not recent:
            return OK
        failures = sum(url in new and error not in _EXCUSES for url, error in self.errors.items())
        has_articles = table.has_page(recent) or any(link.feed_html for link in recent)
        if has_articles and failures < MANY_FAILURES:
            return OK
        if all(self.fetcher.is_forbidden(link.href) for link in recent):
            return FORBIDDEN
        return SLOW if PUT_OFF in self.errors.values() and set(self.errors.values()) <= _EXCUSES.keys() else FAILED

    @cached_property
    def _taken_down(self) -> TakenDown:
        return TakenDown.as_far_as_known(self.home)

    def _is_taken_down(self, link: Link) -> bool:
        return self._taken_down.covers(vars(link))

    def _is_too_old(self, link: Link) -> bool:
        """Say whether a link's list dates it too early to be fetched.

        Extraction judges the links that have no listed time.
        """
        first_day = self.day - timedelta(self.fetcher.settings.max_age_days)
        return link.listed_at is not None and day_of(link.listed_at, self.home.settings.timezone) < first_day

    def _status_without_links(self, readings: Sequence[Reading]) -> str:
        faults = {reading.fault for reading in readings if reading.fault and not reading.is_unavailable}
        if faults:
            return FAILED if faults - _EXCUSES.keys() else SLOW if PUT_OFF in faults else FORBIDDEN
        if self.day == today(self.home) and all(reading.is_archive for reading in readings) and not self._had_links():
            return OK  # Early in a day, its archive page may be empty or not there yet.
        return UNAVAILABLE if any(reading.is_unavailable for reading in readings) else NO_LINKS

    def _had_links(self) -> bool:
        """Say whether an earlier crawl for this day found any links."""
        return any(crawl["day"] == self.day and crawl["links_found"] for crawl in self._earlier)

    @cached_property
    def _earlier(self) -> list[Row]:
        """Return the source's crawls, the latest last."""
        return read_index(self.home.lake, CRAWLS, ["day", "links_found", "status"], self.source).to_pylist()

    def _message(self, readings: Sequence[Reading]) -> str:
        faults = [f"{reading.url}: {reading.complaint}" for reading in readings if reading.complaint]
        faults[2:] = [f"and {len(faults) - 2} more lists"] if len(faults) > 3 else faults[2:]
        reasons = Counter(self.errors.values()).most_common(3)
        return "; ".join([*faults, *(f"{count} of the pages: {reason}" for reason, count in reasons)])
