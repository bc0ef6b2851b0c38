"""How far each day can be trusted: whether it is complete, and what its sources and the data checks say."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from redian.ingest.crawl.sources import rules_of
from redian.lake.crawls import CRAWLS
from redian.lake.index import read_index
from redian.lake.tables import ARTICLES, CATALOG, CATALOG_DAYS, FINDINGS, WHOLE
from redian.stages.analysis.completeness import absent_imports, complete_days
from redian.stages.engine.build import Build
from redian.stages.publish import health

OK, PARTIAL, SOURCES_FAILED, CHECK_FAILED = "ok", "partial", "sources failed", "check failed"
SOURCES_ABSENT = "sources absent"
BAD = (SOURCES_FAILED, CHECK_FAILED)
"""The statuses that fail a build. An absent source does not, because it may simply have ended."""
_BEFORE_THE_FIRST_ARTICLE = timedelta(31)


@dataclass(frozen=True)
class Coverage:
    build: Build

    @cached_property
    def crawls(self) -> pa.Table:
        """The finished crawls, except those long before the first article, whose year was probably mistyped."""
        crawls = read_index(self.build.lake, CRAWLS).drop_columns("batch")
        days = self.build.days
        return crawls.filter(pc.field("day") >= days[0] - _BEFORE_THE_FIRST_ARTICLE) if days else crawls

    @cached_property
    def source_health(self) -> pa.Table:
        if not len(self.crawls):
            return self.crawls.select(["source", "day", "status"])
        columns = [*health.OUTCOMES, "is_current"]
        known = [WHOLE] if self.build.stamp(CATALOG, WHOLE) else []
        outcomes = self.build.lake.read_many(CATALOG, known, columns).filter(pc.field("is_current"))
        rules = rules_of(self.build.home) if known else {}
        with_layouts = [name for name, rule in rules.items() if rule.layouts]
        return health.source_health(outcomes, self.crawls, read_index(self.build.lake, FINDINGS), with_layouts)

    @cached_property
    def crawled(self) -> dict[date, dict[str, Any]]:
        """How the sources covered each day that was crawled for. Boards do not count."""
        boards = self.crawls.filter(self.crawls["is_board"])["source"].combine_chunks()
        judged = self.source_health.filter(pc.invert(pc.is_in(self.source_health["source"], boards)))
        return {row["day"]: row for row in health.day_coverage(judged).to_pylist()}

    @cached_property
    def days(self) -> dict[date, dict[str, Any]]:
        """The rows of the published table `days`."""
        with_articles = set(self.build.lake.read(CATALOG_DAYS, WHOLE)["day"].to_pylist())
        return {day: self._day(day, day in with_articles) for day in sorted({*with_articles, *self.crawled})}

    def week(self, monday: date) -> dict[str, Any]:
        sunday = monday + timedelta(6)
        own = [row for day, row in self.days.items() if monday <= day <= sunday]
        has_ended = any(day >= sunday and not row["is_partial"] for day, row in self.days.items())
        is_partial = not has_ended or any(row["is_partial"] for row in own)
        gravest = (status for status in (*BAD, SOURCES_ABSENT) if any(row["status"] == status for row in own))
        return {"is_partial": is_partial, "status": next(gravest, PARTIAL if is_partial else OK)}

    @cached_property
    def _findings(self) -> dict[str, list[dict[str, Any]]]:
        rows = read_index(self.build.lake, FINDINGS).to_pylist()
        return {day: list(own) for day, own in groupby(rows, itemgetter("batch"))}

    def _day(self, day: date, has_articles: bool) -> dict[str, Any]:
        build, is_partial = self.build, day not in self.build.remembered(complete_days)
        crawled = self.crawled.get(day, {"sources_ok": 0, "sources_failed": 0, "most_failed": False})
        findings = self._findings.get(str(day), []) if has_articles else []
        absent = build.remembered(absent_imports).get(day, [])
        messages = [finding["message"] for finding in findings]
        messages += [f"few or no articles were imported from {', '.join(absent)}"] if absent else []
        statuses = {
            SOURCES_FAILED: crawled["most_failed"],
            CHECK_FAILED: any(finding["fails"] for finding in findings),
            SOURCES_ABSENT: bool(absent),
            PARTIAL: is_partial,
        }
        return {
            "day": day,
            "status": next((status for status, holds in statuses.items() if holds), OK),
            "is_partial": is_partial,
            "article_count": build.rows(ARTICLES, day) if has_articles else 0,
            "sources_ok": crawled["sources_ok"],
            "sources_failed": crawled["sources_failed"],
            "findings": "; ".join(messages) or None,
            "absent_sources": ", ".join(absent) or None,
        }
