"""How far each day can be trusted: whether it is complete, and what its sources and the data checks say."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from redian.lake.crawls import CRAWLS
from redian.lake.index import read_index
from redian.lake.tables import ARTICLES, CATALOG, CATALOG_DAYS, FINDINGS, WHOLE
from redian.stages.engine.stage import Build
from redian.stages.publish import health

OK, PARTIAL, SOURCES_FAILED, CHECK_FAILED = "ok", "partial", "sources failed", "check failed"
BAD = (SOURCES_FAILED, CHECK_FAILED)
_BEFORE_THE_FIRST_ARTICLE = timedelta(31)


@dataclass(frozen=True)
class Coverage:
    build: Build

    @cached_property
    def crawls(self) -> pa.Table:
        """But for those long before the first article: they found nothing, and their year was probably mistyped."""
        crawls = read_index(self.build.lake, CRAWLS).drop_columns("batch")
        days = self.build.days
        return crawls.filter(pc.field("day") >= days[0] - _BEFORE_THE_FIRST_ARTICLE) if days else crawls

    @cached_property
    def source_health(self) -> pa.Table:
        columns = ["source", "crawl_day", "extractor", "reject_stage", "reject_reason", "is_current"]
        known = [WHOLE] if self.build.batches(CRAWLS) and self.build.stamp(CATALOG, WHOLE) else []
        return health.source_health(
            self.build.lake.read_many(CATALOG, known, columns).filter(pc.field("is_current")), self.crawls
        )

    @cached_property
    def crawled(self) -> dict[date, dict[str, Any]]:
        rows = health.day_coverage(self.source_health, self.crawls, self.build.settings.timezone).to_pylist()
        return {row["day"]: row for row in rows}

    @cached_property
    def days(self) -> dict[date, dict[str, Any]]:
        """The rows of the published table."""
        is_crawled = {row["day"]: row["is_crawled"] for row in self.build.lake.read(CATALOG_DAYS, WHOLE).to_pylist()}
        return {day: self._day(day, is_crawled.get(day)) for day in sorted({*is_crawled, *self.crawled})}

    def week(self, monday: date) -> dict[str, Any]:
        sunday = monday + timedelta(6)
        own = [row for day, row in self.days.items() if monday <= day <= sunday]
        has_ended = any(day >= sunday and not row["is_partial"] for day, row in self.days.items())
        is_partial = not has_ended or any(row["is_partial"] for row in own)
        bad = [row["status"] for row in own if row["status"] in BAD]
        return {"is_partial": is_partial, "status": max(bad, default=PARTIAL if is_partial else OK)}

    @cached_property
    def _findings(self) -> dict[str, list[dict[str, Any]]]:
        rows = read_index(self.build.lake, FINDINGS).to_pylist()
        return {day: list(own) for day, own in groupby(rows, itemgetter("batch"))}

    def _day(self, day: date, is_crawled: bool | None) -> dict[str, Any]:
        """`is_crawled` says whether any of the day's articles was, and is None if it has none."""
        build, has_articles = self.build, is_crawled is not None
        imported = {"sources_ok": 0, "sources_failed": 0, "is_complete": not is_crawled, "most_failed": False}
        crawled = self.crawled.get(day, imported)
        findings = self._findings.get(str(day), []) if has_articles else []
        statuses = {
            SOURCES_FAILED: crawled["most_failed"],
            CHECK_FAILED: any(finding["fails"] for finding in findings),
            PARTIAL: not crawled["is_complete"],
        }
        return {
            "day": day,
            "status": next((status for status, holds in statuses.items() if holds), OK),
            "is_partial": not crawled["is_complete"],
            "article_count": build.rows(ARTICLES, day) if has_articles else 0,
            "sources_ok": crawled["sources_ok"],
            "sources_failed": crawled["sources_failed"],
            "findings": "; ".join(finding["message"] for finding in findings) or None,
        }
