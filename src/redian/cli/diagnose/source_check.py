"""Trying a rule on its site: the first pages of each list, and a few articles. Nothing goes to the lake."""

import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

from redian.core.urls import host_of
from redian.home import Home
from redian.ingest.board_crawl import NOTHING_LISTED, fetch_board
from redian.ingest.crawl.boards import Sighting, read_board
from redian.ingest.crawl.discover import Discovery, Reading, lists_for, merged
from redian.ingest.crawl.fetch import Fetcher
from redian.ingest.crawl.pages import fetch_page
from redian.ingest.crawl.response import FetchError
from redian.ingest.crawl.sources import BrokenRule, rule_named
from redian.ingest.day_crawl import today
from redian.ingest.extractor import Extractor
from redian.ingest.source_crawl import open_fetcher
from redian.lake.crawls import BANNED, FAILED, FORBIDDEN, OK, PUT_OFF, SLOW
from redian.user_files.rules import Board, Rule

PAGES_TRIED = 2
ARTICLES_TRIED = 3
PATIENCE = 30
"""The seconds that a check waits on a slow host."""
STALE = "stale"
_MISSED = "the selector for {} missed on every article that was tried"
_ON_EVERY_PAGE = ("title", "published_at")
"""To miss one of these fails a check. A few articles may well have no author, no credit and nothing to drop."""


@dataclass(frozen=True)
class SourceCheck:
    source: str
    status: str
    """How the check ended: ok, forbidden, slow, stale or failed."""
    faults: Sequence[str] = ()
    readings: Sequence[Reading] = ()
    sample: dict[str, Any] | None = None
    """The extracted record of one of the site's articles."""
    robots: Mapping[str, str] = field(default_factory=dict)
    """What robots.txt allows on each host of the lists and links, in a few words."""
    entries: Sequence[Sighting] = ()
    """For a board, its first few entries."""


def check_source(home: Home, source: str, day: date | None = None) -> SourceCheck:
    extractor = replace(Extractor.of(home), max_age_days=sys.maxsize)  # An old article is as good a sample.
    day = day or today(home)
    rule = rule_named(extractor.rules, source)
    if isinstance(rule, BrokenRule):
        return SourceCheck(source, FAILED, [rule.fault])
    if rule.board:
        return _check_board(home, source, rule, rule.board, day)
    if not (listings := lists_for(rule, day, today(home))):
        return SourceCheck(source, FAILED, [f"none of its lists serves {day}"])
    with open_fetcher(home, rule) as fetcher:
        fetcher.deadline = time.monotonic() + PATIENCE
        try:
            fetcher.visit_first()
        except FetchError as error:
            return SourceCheck(source, _status([str(error)], has_sample=False), [str(error)])
        discovery = Discovery(fetcher, day, home.settings.timezone)
        shortened = [one.model_copy(update={"max_pages": min(one.max_pages, PAGES_TRIED)}) for one in listings]
        readings = [reading for listing in shortened for reading in discovery.read(listing)]
        links = merged(readings)
        robots = _robots(fetcher, [*(reading.url for reading in readings), *(link.href for link in links)])
        tried = sorted(links, key=lambda link: fetcher.is_forbidden(link.href))[:ARTICLES_TRIED]
        records = [extractor.record(fetch_page(fetcher, link) | {"source": source}) for link in tried]
    is_early = day == today(home) and links  # Today's archive page may not be there yet.
    faults = [f"{r.url}: {r.complaint}" for r in readings if r.complaint and not (is_early and r.is_unavailable)]
    sample_faults = [_fault(record, bool(rule.layouts)) for record in records]
    if all(sample_faults):
        faults += [f"{record['url']}: {fault}" for record, fault in zip(records, sample_faults, strict=True)]
    articles = [record for record in records if "text" in record]
    missed = _always_missed(articles)
    faults += [*_collapses(articles), *(_MISSED.format(name) for name in missed if name in _ON_EVERY_PAGE)]
    notes = [_MISSED.format(name) for name in missed if name not in _ON_EVERY_PAGE]
    sample = min(articles, key=lambda record: record["extractor"] != "rule", default=None)
    return SourceCheck(source, _status(faults, bool(sample)), [*faults, *notes], readings, sample, robots)


def _always_missed(articles: Sequence[Mapping[str, Any]]) -> list[str]:
    """Return the fields that the rule found on none of the articles which it matched."""
    missed = [set(article["missed_fields"]) for article in articles if article["extractor"] == "rule"]
    return sorted(set.intersection(*missed)) if missed else []


def _collapses(articles: Sequence[Mapping[str, Any]]) -> Iterator[str]:
    """Yield a fault if different articles all have one title, or all have one time that a selector gave."""
    count = len({article["text"] for article in articles})
    if count > 1 and len({article["title"] for article in articles}) == 1:
        yield f"all {count} articles that were tried have the title {articles[0]['title']}"
    is_selected = all(article["date_origin"] == "rule" and article["time_is_known"] for article in articles)
    if count >= ARTICLES_TRIED and is_selected and len({article["published_at"] for article in articles}) == 1:
        yield f"all {count} articles that were tried have the same time"


def _check_board(home: Home, source: str, rule: Rule, board: Board, day: date) -> SourceCheck:
    with open_fetcher(home, rule) as fetcher:
        fetcher.deadline = time.monotonic() + PATIENCE
        try:
            response = fetch_board(fetcher, board, day)
        except FetchError as error:
            return SourceCheck(source, _status([str(error)], has_sample=False), [str(error)])
        robots = _robots(fetcher, [response.url])
    if entries := read_board(response.body, board, response.fetched_at, rule.timezone or home.settings.timezone):
        return SourceCheck(source, OK, robots=robots, entries=entries[:ARTICLES_TRIED])
    return SourceCheck(source, FAILED, [f"{response.url}: {NOTHING_LISTED}"], robots=robots)


def _status(faults: Sequence[str], has_sample: bool) -> str:
    """Return the status of a check that met these faults.

    What a host forbids or puts off is no fault of a rule that gives an article all the same.
    """
    if others := [fault for fault in faults if not fault.endswith((BANNED, PUT_OFF))]:
        return STALE if all(f": {STALE}: " in fault for fault in others) else FAILED
    if has_sample:
        return OK
    return SLOW if any(fault.endswith(PUT_OFF) for fault in faults) else FORBIDDEN


def _robots(fetcher: Fetcher, urls: Sequence[str]) -> dict[str, str]:
    said = {}
    for host in dict.fromkeys(map(host_of, urls)):
        own = [url for url in urls if host_of(url) == host]
        try:
            robots = fetcher.robots(own[0])
        except FetchError as error:
            said[host] = f"not read: {error}"
            continue
        banned = sum(not robots.allows(url) for url in own)
        verdict = f"forbids {banned} of the {len(own)} addresses" if banned else "allows" if robots.exists else "none"
        said[host] = f"{verdict}; {robots.delay:g} s between requests" if robots.delay else verdict
    return said


def _fault(record: dict[str, Any], has_layouts: bool) -> str | None:
    if reason := record.get("reject_reason"):
        return reason
    return (
        "no layout matched, so the generic extractor served" if has_layouts and record["extractor"] != "rule" else None
    )
