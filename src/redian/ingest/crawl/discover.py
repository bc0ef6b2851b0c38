"""Finding a day's links: which of a rule's lists serve that day, and how far each is paged."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from redian.algorithms.extraction.dates import parse_time
from redian.core.days import day_of, end_of, start_of
from redian.core.ids import short_hash
from redian.core.urls import canonical_url, host_of, without_entities
from redian.ingest.crawl.fetch import Fetcher
from redian.ingest.crawl.list_cache import ListCache
from redian.ingest.crawl.lists import Item, ListPage, read_list
from redian.ingest.crawl.response import FetchError, Response
from redian.user_files import placeholders
from redian.user_files.rules import Listing, Rule

STALE_DAYS = 14
"""The age at which a list's newest item makes it stale. It is longer than any public holiday."""


@dataclass(frozen=True)
class Link:
    url: str
    href: str
    crawl_day: date
    listed_at: datetime | None = None
    title: str | None = None
    channel: str | None = None
    feed_html: str | None = None


@dataclass
class Reading:
    """What one list gave, for one of its channels."""

    url: str
    is_archive: bool
    pages: int = 0
    has_items: bool = False
    """Whether the list had any item, before those that are no articles on the rule's hosts were left out."""
    links: dict[str, Link] = field(default_factory=dict)
    fault: str | None = None
    is_unavailable: bool = False
    """The archive does not have the day."""
    outside: dict[str, str] = field(default_factory=dict)
    """The links that look like articles but are on a host that the rule does not name, each with its host."""
    newest: datetime | None = None
    """The latest time that the list gave for a link."""
    days_stale: int = 0
    """How old that is on the crawl's day, if the list seems to have been abandoned."""

    @property
    def complaint(self) -> str | None:
        if self.days_stale:
            return f"stale: its newest item is {self.days_stale} days old"
        if self.fault or self.links:
            return self.fault
        return "no link fits `hosts` and `article_urls`" if self.has_items else "no links"


def lists_for(rule: Rule, day: date, today: date) -> list[Listing]:
    """Return the lists that serve a day.

    An archive serves any, and a list of the latest items serves today and yesterday.
    """
    return [listing for listing in rule.lists if listing.is_archive or day >= today - timedelta(1)]


def merged(readings: Sequence[Reading]) -> list[Link]:
    """Return each link of some lists once.

    Where they differ on its time, title or channel, the first that gives one wins.
    """
    links: dict[str, Link] = {}
    for link in (link for reading in readings for link in reading.links.values()):
        earlier = vars(links.get(link.url, link))
        links[link.url] = replace(link, **{name: value for name, value in earlier.items() if value})
    return list(links.values())


@dataclass(frozen=True)
class Discovery:
    fetcher: Fetcher
    day: date
    zone: ZoneInfo
    cache: ListCache | None = None
    is_taken_down: Callable[[Link], bool] = lambda link: False
    """A list may hold an article's words, so no copy is kept of one that links to an article that was taken down."""

    def read(self, listing: Listing) -> Iterator[Reading]:
        for code, channel in listing.channels.items() or [("", None)]:
            reading = Reading(placeholders.fill_url(listing.url, self._values(listing, code)), listing.is_archive)
            try:
                self._page_through(listing, code, channel, reading)
            except FetchError as error:
                is_missing = error.status in (404, 410)
                if not (is_missing and reading.pages):  # Else the pages just ran out.
                    reading.fault = f"page {reading.pages + 1}: {error}" if reading.pages else str(error)
                    reading.is_unavailable = is_missing and listing.is_archive
            days = [link.listed_at and day_of(link.listed_at, self.zone) for link in reading.links.values()]
            reading.newest = max(filter(None, (link.listed_at for link in reading.links.values())), default=None)
            if reading.newest and all(days):
                age = (self.day - day_of(reading.newest, self.zone)).days
                reading.days_stale = age if age > STALE_DAYS else 0
            if listing.is_archive and days and all(day and day > self.day for day in days):
                reading.links, reading.fault, reading.is_unavailable = {}, "lists only later days", True
            yield reading

    def _values(self, listing: Listing, code: str, number: int = 0, cursor: object = None) -> dict[str, object]:
        return {
            "day": self.day,
            "day_start": int(start_of(self.day, self.zone).timestamp()),
            "day_end": int(end_of(self.day, self.zone).timestamp()),
            "channel": code,
            "page": listing.first_page + number * listing.page_step,
            "cursor": cursor,
        }

    def _page_through(self, listing: Listing, code: str, channel: str | None, reading: Reading) -> None:
        rule, cache = self.fetcher.rule, None if listing.render or listing.post is not None else self.cache
        urls, values, seen = [reading.url], self._values(listing, code), set[str]()
        while urls and reading.pages < listing.max_pages:
            url, place = urls.pop(0), short_hash(listing.url, code, str(reading.pages))
            if cache:
                response = cache.fetch(self.fetcher, url, place)
            else:
                response = self.fetcher.fetch(
                    url, render=listing.render, post=placeholders.fill_body(listing.post, values)
                )
            page = read_list(response, listing, self.fetcher.settings.max_response_mb)
            reading.pages += 1
            items = {item.href for item in page.items} - seen
            seen |= items
            reading.has_items |= bool(items)
            links = [link for item in page.items if (link := self._link(item, channel, listing, response))]
            if cache and any(map(self.is_taken_down, links)):
                cache.drop(place)
            elif cache:
                cache.keep(place, url, response)
            reading.outside |= {link.url: host_of(link.url) for link in links if not rule.names_host_of(link.href)}
            links = [link for link in links if link.url not in reading.outside]
            for link in links:
                reading.links.setdefault(link.url, link)
            if listing.format == "sitemap":
                urls += self._sitemaps(page, listing, response)
            elif items and not (links and all(self._is_before_day(link.listed_at) for link in links)):
                values = self._values(listing, code, reading.pages, page.cursor)
                urls += _following(listing, page, values)

    def _link(self, item: Item, channel: str | None, listing: Listing, response: Response) -> Link | None:
        rule = self.fetcher.rule
        href = rule.rewritten(without_entities(item.href))
        url = canonical_url(href)
        if not host_of(href) or (rule.article_urls and not rule.article_urls.search(url)):
            return None
        channel = (item.channel or "").strip("[]【】 ") or channel
        listed_at = self._time(item, listing, response)
        return Link(url, rule.address_to_fetch(href), self.day, listed_at, item.title, channel, item.feed_html)

    def _time(self, item: Item, listing: Listing, response: Response) -> datetime | None:
        zone = self.fetcher.rule.timezone or self.zone
        time = parse_time(item.time, response.fetched_at, zone) if item.time else None
        if item.time and time and listing.is_archive and (time.date() - self.day).days > 300:
            # "03-02 08:05" in an archive is of the archive's year.
            return parse_time(item.time, end_of(self.day + timedelta(1), zone), zone) or time
        return time

    def _is_before_day(self, time: datetime | None) -> bool:
        return time is not None and day_of(time, self.zone) < self.day

    def _sitemaps(self, page: ListPage, listing: Listing, response: Response) -> list[str]:
        """Return the sitemaps of an index that may hold the day, the last changed first."""
        times = {item.href: self._time(item, listing, response) or response.fetched_at for item in page.sitemaps}
        wanted = [url for url in times if self.fetcher.rule.names_host_of(url) and not self._is_before_day(times[url])]
        return sorted(wanted, key=times.__getitem__, reverse=True)


def _following(listing: Listing, page: ListPage, values: dict[str, object]) -> list[str]:
    if listing.next_page:
        return [page.next_url] if page.next_url else []
    has_more = bool(page.cursor) if listing.cursor else bool(listing.later_url) or "page" in listing.placeholders
    return [placeholders.fill_url(listing.later_url or listing.url, values)] if has_more else []
