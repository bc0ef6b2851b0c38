"""Data checks on each day. A query in `sql/checks/` returns a `message` for each fault that it finds.

Those in `warn/` are noted in `days`; those in `fail/` also give the day a bad status. The ones in `stop/` look at the
whole database just before it is published, and stop that.
"""

import logging
from collections import Counter
from collections.abc import Iterator

import pyarrow as pa

from redian.core import bundled
from redian.lake.tables import ARTICLES, DUPLICATES, FINDINGS, PLACEMENTS
from redian.stages.analysis.stock_titles import has_stock_title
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
    findings += _stock_titles(inputs)
    for finding in findings:
        log.warning("%s: %s", inputs.day, finding["message"])
    return [FINDINGS.from_rows(findings)]


def _stock_titles(inputs: Inputs) -> Iterator[dict[str, object]]:
    """Name each source that has stock titles on over a quarter of its articles. A regular column has fewer."""
    sources = inputs.read(ARTICLES, "source")["source"]
    totals = Counter(sources.to_pylist())
    for source, count in sorted(Counter(sources.filter(has_stock_title(inputs)).to_pylist()).items()):
        if count > totals[source] / 4:
            message = f"{count} of {totals[source]} articles of {source} share a title that does not fit their texts"
            yield {"check": "stock titles", "fails": False, "message": message, "source": source}


PLAN = Daily(_make, reads=lambda build, day: on(day, ARTICLES, DUPLICATES, PLACEMENTS), queries=_CHECKS)
STAGE = Stage("checks", 2, (FINDINGS,), PLAN, task="publish")
