"""Trying a rule on its site: the first pages of each list, and a sample article. Nothing goes to the lake."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from redian.crawl.discover import Discovery, Reading, lists_for, merged
from redian.crawl.pages import fetch_page
from redian.crawl.response import FetchError
from redian.crawl.sources import BrokenRule, rule_named
from redian.home import Home
from redian.ingest.crawl import open_fetcher, today
from redian.stages.extract import Extractor

PAGES_TRIED = 2
ARTICLES_TRIED = 3


@dataclass(frozen=True)
class SourceCheck:
    source: str
    readings: Sequence[Reading] = ()
    sample: dict[str, Any] | None = None
    """The record of an article."""
    faults: Sequence[str] = ()
    """Empty if the rule works."""


def check_source(home: Home, source: str, day: date | None = None) -> SourceCheck:
    extractor = replace(Extractor.of(home), max_age_days=sys.maxsize)  # An old article is as good a sample.
    day = day or today(home)
    rule = rule_named(extractor.rules, source)
    if isinstance(rule, BrokenRule):
        return SourceCheck(source, faults=[rule.fault])
    if not (listings := lists_for(rule, day, today(home))):
        return SourceCheck(source, faults=[f"none of its lists serves {day}"])
    with open_fetcher(home, rule) as fetcher:
        try:
            fetcher.visit_first()
        except FetchError as error:
            return SourceCheck(source, faults=[str(error)])
        discovery = Discovery(fetcher, day, home.settings.timezone)
        shortened = [one.model_copy(update={"max_pages": min(one.max_pages, PAGES_TRIED)}) for one in listings]
        readings = [reading for listing in shortened for reading in discovery.read(listing)]
        links = merged(readings)
        records = []
        for link in links[:ARTICLES_TRIED]:
            records.append(extractor.record(fetch_page(fetcher, link) | {"source": source}))
            if _fault(records[-1], bool(rule.layouts)) is None:
                break
    is_early = day == today(home) and links  # Today's archive page may not be there yet.
    faults = [f"{r.url}: {r.complaint}" for r in readings if r.complaint and not (is_early and r.is_unavailable)]
    sample_faults = [_fault(record, bool(rule.layouts)) for record in records]
    if all(sample_faults):
        faults += [f"{record['url']}: {fault}" for record, fault in zip(records, sample_faults, strict=True)]
    return SourceCheck(source, readings, next((r for r in reversed(records) if "text" in r), None), faults)


def _fault(record: dict[str, Any], has_layouts: bool) -> str | None:
    if reason := record.get("reject_reason"):
        return reason
    return (
        "no layout matched, so the generic extractor served" if has_layouts and record["extractor"] != "rule" else None
    )
