"""Data checks on each day. A query in `sql/checks/` returns a `message` for each fault that it finds.

Those in `warn/` are noted in `days`; those in `fail/` also give the day a bad status. The ones in `stop/` look at the
whole database just before it is published, and stop that.
"""

import logging
from collections.abc import Iterator
from datetime import date
from functools import partial

import pyarrow as pa

from redian import bundled
from redian.engine.stage import Build, Stage, Step
from redian.lake import queries
from redian.lake.tables import ARTICLES, DUPLICATES, FINDINGS, PLACEMENTS

log = logging.getLogger(__name__)


def _plan(build: Build) -> Iterator[Step]:
    checks = bundled.queries_in("checks/fail") | bundled.queries_in("checks/warn")
    for day in build.days:
        outputs = [build.output(table, day) for table in (ARTICLES, DUPLICATES, PLACEMENTS)]
        yield Step(day, outputs, partial(_make, build, day, list(checks)), checks)


def _make(build: Build, day: date, checks: list[str]) -> list[pa.Table]:
    articles = build.lake.read(ARTICLES, day, ["title", "extractor", "date_origin"])
    for table, column in ((DUPLICATES, "duplicate_group_id"), (PLACEMENTS, "story_id")):
        articles = articles.append_column(column, build.lake.read(table, day, [column])[column])
    findings = [
        {"check": check, "fails": check.startswith("checks/fail"), "message": message}
        for check in checks
        for message in queries.run(check, articles=articles)["message"].to_pylist()
    ]
    for finding in findings:
        log.warning("%s: %s", day, finding["message"])
    return [FINDINGS.from_rows(findings)]


STAGE = Stage("publish", 1, (FINDINGS,), _plan)
