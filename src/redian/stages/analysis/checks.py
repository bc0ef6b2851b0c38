"""Data checks on each day. A query in `sql/checks/` returns a `message` for each fault that it finds.

Those in `warn/` are noted in `days`; those in `fail/` also give the day a bad status. The ones in `stop/` look at the
whole database just before it is published, and stop that.
"""

import logging

import pyarrow as pa

from redian.core import bundled
from redian.lake.tables import ARTICLES, DUPLICATES, FINDINGS, PLACEMENTS
from redian.stages.engine.daily import Daily, Inputs, on
from redian.stages.engine.stage import Stage

log = logging.getLogger(__name__)


_CHECKS = [*bundled.queries_in("checks/fail"), *bundled.queries_in("checks/warn")]


def _make(inputs: Inputs) -> list[pa.Table]:
    articles = inputs.lined_up(
        {ARTICLES: ["title", "extractor", "date_origin"], DUPLICATES: ["duplicate_group_id"], PLACEMENTS: ["story_id"]}
    )
    findings = [
        {"check": check, "fails": check.startswith("checks/fail"), "message": message}
        for check in _CHECKS
        for message in inputs.query(check, articles=articles)["message"].to_pylist()
    ]
    for finding in findings:
        log.warning("%s: %s", inputs.day, finding["message"])
    return [FINDINGS.from_rows(findings)]


PLAN = Daily(_make, reads=lambda build, day: on(day, ARTICLES, DUPLICATES, PLACEMENTS), queries=_CHECKS)
STAGE = Stage("checks", 1, (FINDINGS,), PLAN, task="publish")
