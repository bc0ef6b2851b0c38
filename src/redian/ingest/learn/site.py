"""From one address of a site to a rule that has been seen to give articles."""

import re
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime
from typing import Any
from urllib.parse import urljoin, urlsplit

from redian.algorithms.extraction.dates import parse_time
from redian.algorithms.extraction.document import decode, tidy
from redian.algorithms.extraction.title import without_site
from redian.core.urls import canonical_url, host_of
from redian.errors import RedianError
from redian.home import Home
from redian.ingest.crawl.discover import STALE_DAYS, Discovery, Link
from redian.ingest.crawl.fetch import Fetcher
from redian.ingest.crawl.identity import site_of
from redian.ingest.crawl.lists import Item, read_list
from redian.ingest.crawl.pages import fetch_page
from redian.ingest.crawl.response import FetchError, Response
from redian.ingest.day_crawl import today
from redian.ingest.extractor import Extractor
from redian.ingest.learn.addresses import HEADLINE_SIZE, Address, article_pattern, is_headline
from redian.ingest.learn.html_lists import HtmlList, as_template
from redian.ingest.learn.json_lists import json_listing
from redian.ingest.source_crawl import open_fetcher
from redian.user_files.rules import Listing, Rule

SAMPLES = 3
MAX_PAGES_TRIED = 30
MAX_SECTIONS = 6
MAX_UNDATED = 500
MAX_FEED_SITES = 20
PATIENCE = 60
"""The seconds that learning waits on a slow host."""

_SOME_HEADLINE = "标" * HEADLINE_SIZE
_DAY_FORMS = ("%Y-%m-%d", "%Y/%m/%d", "%Y-%m/%d", "%Y%m/%d", "%Y/%m%d", "%Y/%m-%d", "%Y%m%d")
_PUBLIC_NAME = re.compile(r"(?:[a-z0-9_-]+\.)+(?!(?:localhost|local|internal|lan)$)[a-z]{2,}")
"""A feed may lead the crawler to other sites, but not to a bare address or a machine of the user's own network."""
_DAY = re.compile(r"(?<!\d)20\d\d[-/]?[01]\d[-/]?[0-3]\d(?!\d)")

Fields = dict[str, Any]


@dataclass(frozen=True)
class Learnt:
    fields: Fields
    """The rule, as its file holds it."""
    links: int
    samples: list[Fields]
    """The records of a few articles."""
    notes: list[str]


@dataclass(frozen=True)
class _Found:
    """A list, and the links that it gave on the site's own hosts."""

    fields: Fields
    labels: dict[str, str]
    page: HtmlList | None = None


def learn_site(home: Home, url: str) -> Learnt:
    """Learn a rule from one address of a site. Raise RedianError, with the cause, if no article could be read."""
    if not (host := host_of(url)) or not re.fullmatch(r"[a-z0-9_.-]+", host):
        raise RedianError(f"{url} is not a web address; write one such as https://news.example.com/")
    site = site_of(host)
    with open_fetcher(home, Rule(hosts=(site, f"*.{site}") if site[-1].isalpha() else (site,))) as fetcher:
        fetcher.deadline = time.monotonic() + PATIENCE
        try:
            start = fetcher.fetch(url)
        except FetchError as error:
            cause = str(error).replace("a host that the rule does not name", "another site; give that site's address")
            raise RedianError(f"cannot read {url}: {cause}") from None
        return _Learner(home, fetcher, start).learn()


@dataclass
class _Learner:
    home: Home
    fetcher: Fetcher
    start: Response
    notes: list[str] = field(default_factory=list)
    records: dict[str, Fields] = field(default_factory=dict)
    """What each page that was tried came to."""
    items: dict[str, Item] = field(default_factory=dict)
    """What the lists said of each link."""

    def __post_init__(self) -> None:
        self.zone, self.now = self.home.settings.timezone, datetime.now(UTC)
        self.extractor = replace(Extractor.of(self.home), rules={}, max_age_days=sys.maxsize)

    def learn(self) -> Learnt:
        for lists in self._candidates():
            labels = {url: label for found in reversed(lists) for url, label in found.labels.items()}
            is_feed = all(found.fields.get("format") == "feed" for found in lists)
            pattern = "" if is_feed else article_pattern(labels, self._are_articles)
            articles = re.compile(pattern or "")
            urls = [url for url in labels if articles.search(url)]
            if pattern is not None and (samples := self._samples(urls)):
                return Learnt(self._rule(lists, articles, urls), len(urls), samples, self.notes)
        raise RedianError(self._why_not())

    def _candidates(self) -> Iterator[list[_Found]]:
        """Yield sets of lists to try in turn.

        Later ones cost more requests, or stray further from what was asked for.
        """
        self._admit_sites_of_feed()
        if given := self._as_xml(self.start):
            yield [given]
            return
        page = HtmlList(self.start)
        own = self._as_html(page)
        is_front = re.fullmatch(r"/?(index\.\w+)?", urlsplit(self.start.url).path) and "?" not in self.start.url
        if is_front and (fuller := self._first_xml([*page.feeds()[:3], *self._declared_sitemaps()])):
            yield [fuller, own]
            yield [fuller]
        yield [own]
        if fields := json_listing(decode(self.start.body), self.now, self.zone):
            yield [self._read({"url": as_template(self.start.url), **fields}, self.start)]
        usual = [urljoin(self.start.url, path) for path in ("/feed", "/rss.xml", "/sitemap.xml")]
        if elsewhere := self._first_xml(usual if is_front else [*page.feeds()[:3], *self._declared_sitemaps(), *usual]):
            yield [elsewhere]
        if is_front:
            sections = [url for url, label in own.labels.items() if 1 < len(label) < HEADLINE_SIZE]
            responses = filter(None, (self._get(url) for url in sections[: MAX_SECTIONS + 1] if url != self.start.url))
            yield [found for found in map(self._as_html, map(HtmlList, responses)) if article_pattern(found.labels)]

    def _admit_sites_of_feed(self) -> None:
        """Let the fetcher reach the sites that a given feed links to, as the feed of a hub needs."""
        with suppress(FetchError):
            feed = Listing.model_validate({"url": as_template(self.start.url), "format": "feed"})
            items = read_list(self.start, feed, self.fetcher.settings.max_response_mb).items
            sites = Counter(site_of(host) for item in items if _PUBLIC_NAME.fullmatch(host := host_of(item.href)))
            others = (pattern for site, _ in sites.most_common(MAX_FEED_SITES) for pattern in (site, f"*.{site}"))
            self.fetcher.rule = Rule(hosts=(*self.fetcher.rule.hosts, *others))

    def _get(self, url: str) -> Response | None:
        with suppress(FetchError):
            return self.fetcher.fetch(url)
        return None

    def _declared_sitemaps(self) -> list[str]:
        declared = self.fetcher.robots(self.start.url).sitemaps
        return sorted(declared, key=lambda url: "news" not in urlsplit(url).path)[:2]

    def _first_xml(self, urls: Sequence[str]) -> _Found | None:
        found = (self._as_xml(response) for url in urls if (response := self._get(url)))
        return next((one for one in found if one and one.labels), None)

    def _as_xml(self, response: Response) -> _Found | None:
        """Read a response as a feed or a sitemap, if it is one. One that is of no use to a crawl is given no links."""
        for form in ("feed", "sitemap"):
            fields = {"url": as_template(response.url), "format": form}
            with suppress(FetchError):
                page = read_list(response, Listing.model_validate(fields), self.fetcher.settings.max_response_mb)
                times = [parse_time(item.time or "", self.now, self.zone) for item in page.items or page.sitemaps]
                if times and all(times) and (age := (self.now - max(filter(None, times))).days) > STALE_DAYS:
                    self.notes.append(f"the {form} {response.url} is stale: its newest item is {age} days old")
                    return _Found(fields, {})
                if form == "sitemap" and not any(times) and len(page.items) > MAX_UNDATED:
                    self.notes.append(f"the sitemap {response.url} gives no times, so a crawl would fetch all of it")
                    return _Found(fields, {})
                return self._read(fields, response)
        return None

    def _as_html(self, page: HtmlList) -> _Found:
        labels = {url: label for url, label in page.labels().items() if self.fetcher.rule.names_host_of(url)}
        items = {"items": "a, area"} if page.root.find(".//area") is not None else {}
        return _Found({"url": as_template(page.response.url), **items}, labels, page)

    def _read(self, fields: Fields, response: Response) -> _Found:
        listing = Listing.model_validate(fields | {"max_pages": 3})
        page = read_list(response, listing, self.fetcher.settings.max_response_mb)
        urls = [canonical_url(item.href) for item in page.items] if not page.sitemaps else self._links(listing)
        self.items |= {canonical_url(item.href): item for item in page.items}
        # A sitemap has no labels, and lists the site's sections too, whose addresses have no number in them.
        is_sure = listing.format != "sitemap"
        own = (url for url in urls if self.fetcher.rule.names_host_of(url))
        return _Found(fields, {url: _SOME_HEADLINE * (is_sure or _may_be_article(url)) or "-" for url in own})

    def _links(self, listing: Listing) -> list[str]:
        readings = Discovery(self.fetcher, today(self.home), self.zone).read(listing)
        return [url for reading in readings for url in reading.links]

    def _record(self, url: str) -> Fields:
        if url not in self.records:
            item = self.items.get(url, Item(url))
            listed_at = parse_time(item.time or "", self.now, self.zone)
            row = fetch_page(
                self.fetcher, Link(url, url, today(self.home), listed_at, item.title, None, item.feed_html)
            )
            self.records[url] = self.extractor.record(row | {"source": "new"})
        return self.records[url]

    def _are_articles(self, urls: list[str]) -> bool:
        """Say whether some addresses of one kind lead to articles.

        Two are tried, since one may be a video or be gone. Once many pages have been, the labels are believed.
        """
        if len(self.records) >= MAX_PAGES_TRIED:
            return True
        return any("text" in self._record(url) for url in dict.fromkeys([urls[0], urls[len(urls) // 2]]))

    def _samples(self, urls: list[str]) -> list[Fields]:
        samples: list[Fields] = []
        for url in sorted(urls, key=lambda url: "text" not in self.records.get(url, {}))[: 3 * SAMPLES]:
            if len(samples) < SAMPLES and "text" in (record := self._record(url)):
                samples.append(record)
        return samples

    def _rule(self, lists: list[_Found], articles: re.Pattern[str], urls: list[str]) -> Fields:
        useful = [found for found in lists if any(map(articles.search, found.labels))]
        listings = [self._completed(found, articles) for found in useful]
        ends = [record["final_url"] for record in self.records.values() if record.get("final_url")]
        hosts = sorted(set(map(host_of, [*urls, *ends, *(listing["url"] for listing in listings)])))
        site = self.fetcher.rule.hosts[0]
        title = without_site(tidy(HtmlList(self.start).root.findtext(".//title") or "")[:200]) or site
        fields = {
            "site": title[:40],
            "checked_against": f"the site itself, on {today(self.home)}",
            "hosts": _host_patterns(hosts),
            "lists": listings,
            "rewrite": {r"\?.*": ""} if self._queries_are_needless(urls) else {},
            "article_urls": articles.pattern,
        }
        return {name: value for name, value in fields.items() if value}

    def _queries_are_needless(self, urls: list[str]) -> bool:
        """Say whether the articles' addresses work without their queries.

        They often only say where on the page a link stood, and would make one article many.
        """
        with_query = [url for url in urls if "?" in url]
        if not with_query or not all(Address.of(url).shape.endswith(r"(?:\?|$)") for url in with_query):
            return False
        whole, bare = self._record(with_query[0]), self._record(with_query[0].partition("?")[0])
        return "text" in bare and bare["text"] == whole.get("text")

    def _completed(self, found: _Found, articles: re.Pattern[str]) -> Fields:
        """Return a list's fields with its times and paging, if it is HTML, and with `{day}` in place of a date."""
        fields = dict(found.fields)
        if found.page and (selector := found.page.time_selector(articles, self.now, self.zone)):
            fields["time"] = selector
        for paging in found.page.pagings() if found.page else _paging_in_address(fields["url"]):
            with suppress(ValueError):  # It leads to no usable address.
                # Times are left out, because they would end the paging of a quiet site at its first page.
                trial = {name: value for name, value in (fields | paging).items() if name != "time"}
                further = self._links(Listing.model_validate(trial | {"max_pages": 2}))
                if any(articles.search(url) and url not in found.labels for url in further):
                    fields |= paging | {"max_pages": 10 if "time" in fields else 3}
                    break
        return fields | {name: _with_day(fields[name]) for name in ("url", "later_url") if name in fields}

    def _why_not(self) -> str:
        reasons = {record["reject_reason"] for record in self.records.values() if "text" not in record}
        labels = HtmlList(self.start).labels()
        if reasons:
            cause = f"the {len(self.records)} pages that were tried are no articles ({', '.join(sorted(reasons))})"
        elif sum(map(is_headline, labels.values())) > 2:
            cause = "its headlines lead to files or to other sites, or share no form of address"
        elif len(labels) < 5 and b"<script" in self.start.body:
            cause = "it has hardly a link, so JavaScript may build it; give the address of its feed or its JSON list"
        else:
            cause = "it has no feed, no sitemap and no list of headlines"
        return f"found no articles at {self.start.url}: {'; '.join(self.notes) or cause}. No rule was written"


def _host_patterns(hosts: Sequence[str]) -> list[str]:
    """Name each host, but put one wildcard for a site that has more than two."""
    counts = Counter(map(site_of, hosts))
    patterns = (f"*.{site_of(host)}" if counts[site_of(host)] > 2 and host != site_of(host) else host for host in hosts)
    return sorted(set(patterns), key=lambda pattern: ("*" in pattern, pattern))


def _may_be_article(url: str) -> bool:
    return bool(re.search(r"\d|-.*-", urlsplit(url)._replace(scheme="", netloc="").geturl()))


def _paging_in_address(url: str) -> Iterator[Fields]:
    if number := re.search(r"(?i)[?&](?:p|page\w{0,6}|pn)=([01])(?!\d)", url):
        later = url[: number.start(1)] + "{page}" + url[number.end(1) :]
        yield {"later_url": later, "first_page": int(number[1])}


def _with_day(url: str) -> str:
    """Put `{day}` in place of a date in a list's address, which makes the list an archive."""
    for found in _DAY.finditer(url):
        with suppress(ValueError):
            day = date.fromisoformat(re.sub(r"\D", "", found[0]))
            for form in (form for form in _DAY_FORMS if day.strftime(form) == found[0]):
                return url.replace(found[0], f"{{day:{form}}}")
    return url
