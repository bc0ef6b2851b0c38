"""Extract: each batch of pages becomes a batch of records, one article or one reject for each attempt."""

import logging
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache, partial
from typing import Any
from zoneinfo import ZoneInfo

import pyarrow as pa

from redian.crawl.rules import Rule, source_for
from redian.crawl.sources import faults_of, rules_of
from redian.days import day_of, end_of, start_of
from redian.engine.stage import Build, Stage, Step
from redian.home import Home
from redian.ids import article_id
from redian.lake.crawls import EXPIRED, PAGES, TOO_OLD, UNRULED
from redian.lake.digests import digest
from redian.lake.records import EXTRACTED, record_table
from redian.lake.store import Lake
from redian.page import extract as page
from redian.page.document import tidy
from redian.page.rule import CommonRule, load_common
from redian.page.settings import ExtractSettings
from redian.workers import map_chunks

PAGES_PER_WORKER = 200
"""With fewer, starting a process costs more than it saves."""

_HAN, _KANA = re.compile("[\u4e00-\u9fff]"), re.compile("[\u3040-\u30ff]")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Extractor:
    """All that turns a row of pages into a record."""

    rules: Mapping[str, Rule]
    common: CommonRule
    settings: ExtractSettings
    zone: ZoneInfo
    max_age_days: int

    @classmethod
    def of(cls, home: Home) -> "Extractor":
        rules, settings = rules_of(home), home.settings
        return cls(rules, load_common(home.rules), settings.extract, settings.timezone, settings.crawl.max_age_days)

    def digest(self, sources: frozenset[str]) -> str:
        """Of what the records of these sources depend on. A change to a rule's lists or rate redoes nothing."""
        rules = {
            name: [rule.model_dump(mode="json", include={"layouts", "timezone", "categories"}), list(rule.categories)]
            for name, rule in self.rules.items()
            if name in sources
        }
        shared = [self.common.model_dump(mode="json"), self.settings, self.zone, self.max_age_days]
        return digest(page.VERSION, rules, shared)

    def source_of(self, row: Mapping[str, Any]) -> str:
        """A page that came from a WARC file before its site had a rule joins that source once there is one."""
        is_unruled = row["crawl_day"] is None and row["source"] not in self.rules
        return (is_unruled and source_for(self.rules, row["url"])) or row["source"]

    def record(self, row: Mapping[str, Any]) -> dict[str, Any]:
        """Whatever a page holds, it comes to an article or a reject."""
        record = {name: row[name] for name in ("url", "title", "channel", "received_at", "crawl_day")}
        record |= {"article_id": article_id(row["url"]), "source": self.source_of(row)}
        if row.get("body") is None:
            return record | {"reject_stage": "crawl", "reject_reason": row["error"] or "page expired"}
        try:
            return self._with_page(record, row)
        except Exception as error:
            return record | {"reject_stage": "extract", "reject_reason": page.unforeseen(error, row["url"])}

    def _with_page(self, record: dict[str, Any], row: Mapping[str, Any]) -> dict[str, Any]:
        rule = self.rules.get(record["source"])
        read = partial(
            page.extract,
            url=row["url"],
            fetched_at=row["fetched_at"],
            zone=(rule and rule.timezone) or self.zone,
            layouts=rule.layouts if rule else (),
            common=self.common,
            settings=self.settings,
        )
        first, *later = map(read, [row["body"], *row["later_parts"]])
        published_at, date_origin, time_is_known = self._date(first, row)
        record |= {"title": first.title or tidy(row["title"] or "") or None, "extractor": first.extractor}
        record |= {"published_at": published_at, "date_origin": date_origin, "time_is_known": time_is_known}
        reason = first.reject_reason or (None if record["title"] else "no title")
        if row["crawl_day"] and (row["crawl_day"] - day_of(published_at, self.zone)).days > self.max_age_days:
            reason = reason or TOO_OLD
        if not rule and row["crawl_day"] is None and not _is_chinese(first.text):
            reason = reason or "not Chinese"  # Public archives hold every language.
        if reason:
            return record | {"reject_stage": "extract", "reject_reason": reason}
        # Where only the comments go on over the pages, each page repeats the text.
        texts = dict.fromkeys(part.text for part in (first, *later) if part.text and part.page_type != "error")
        return record | {
            "text": "\n".join(texts),
            "channel_category": rule and rule.category(row["channel"], row["url"]),
            "credited_source": first.credited_source,
            "author": first.author,
            "trail": " > ".join(first.trail) or None,
            "image_url": first.image_url,
            "final_url": row.get("final_url"),
            "replies": [vars(reply) for reply in first.replies],
        }

    def _date(self, found: page.Extraction, row: Mapping[str, Any]) -> tuple[datetime, str | None, bool]:
        """The time, its origin, and whether it says more than the day."""
        if listed_at := row["listed_at"]:
            midnight = start_of(day_of(listed_at, self.zone), self.zone)
            # A list is trusted over an address, and adds the hour to a page that gives only its day.
            if found.date_origin == "url" or (found.published_at in (None, midnight) and not found.time_is_known):
                return listed_at, "list", listed_at != midnight
        if found.published_at:
            return found.published_at, found.date_origin, found.time_is_known
        if row["crawl_day"] is None:
            return row["fetched_at"], "warc", False
        return min(row["fetched_at"], end_of(row["crawl_day"], self.zone) - timedelta(seconds=1)), "crawl day", False


def _is_chinese(text: str) -> bool:
    han = len(_HAN.findall(text))
    return han > len(text) / 10 and han > 5 * len(_KANA.findall(text))


def _extract_batch(lake: Lake, extractor: Extractor, batch: str) -> pa.Table:
    return record_table(map(extractor.record, lake.read(PAGES, batch).to_pylist()))


def _plan(build: Build) -> Iterator[Step]:
    if not (batches := build.batches(PAGES)):
        return
    extractor = Extractor.of(build.home)
    rule_digest = cache(extractor.digest)
    steps: list[Step] = []
    faults = faults_of(extractor.rules)
    for source in sorted(faults.keys() & {batch.partition("/")[0] for batch in batches}):
        log.warning("%s: its articles stay as they are until its rule is mended: %s", source, faults[source])

    @cache
    def results() -> Iterator[tuple[str, pa.Table]]:
        """Batches are small, so the workers take whole ones, and run ahead of the step that is being written."""
        stale = [str(step.key) for step in steps if STAGE.why_stale(build, step)]
        pages = sum(build.rows(PAGES, batch) for batch in stale)
        workers = max(1, min(build.settings.workers, pages // PAGES_PER_WORKER))
        return zip(stale, map_chunks(partial(_extract_batch, build.lake, extractor), stale, workers), strict=True)

    def make(batch: str) -> list[pa.Table]:
        records = next(rows for name, rows in results() if name == batch)
        _warn_of_fallbacks(extractor, batch.partition("/")[0], records)
        return [records]

    for batch in batches:
        inputs = [build.output(PAGES, batch), rule_digest(_sources(build.lake, extractor, batch))]
        pages = build.stamp(PAGES, batch)
        assert pages, "output() has raised if it is missing"
        is_frozen = pages.inputs == EXPIRED or awaits_mended_rule(batch, faults)
        steps.append(Step(batch, inputs, partial(make, batch), frozen=is_frozen))
    yield from steps


def awaits_mended_rule(batch: str, broken_sources: Collection[str]) -> bool:
    """A broken rule's hosts are not known, so any page that came from a WARC file with no rule may be its own."""
    folder = batch.partition("/")[0]
    return folder in broken_sources or (folder == UNRULED and bool(broken_sources))


def _warn_of_fallbacks(extractor: Extractor, source: str, records: pa.Table) -> None:
    served = records.filter(records["reject_reason"].is_null())["extractor"].to_pylist()
    missed = len(served) - served.count("rule")
    if source in extractor.rules and extractor.rules[source].layouts and missed > len(served) / 2:
        advice = f"see `redian sources check {source}`"
        log.warning("%s: no layout matched %d of %d articles in a batch; %s", source, missed, len(served), advice)


def _sources(lake: Lake, extractor: Extractor, batch: str) -> frozenset[str]:
    if (folder := batch.partition("/")[0]) != UNRULED:
        return frozenset([folder])
    return frozenset(map(extractor.source_of, lake.read(PAGES, batch, ["source", "url", "crawl_day"]).to_pylist()))


STAGE = Stage("extract", 1, (EXTRACTED,), _plan)
