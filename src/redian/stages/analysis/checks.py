"""Data checks on each day. A query in `sql/checks/` returns a `day` and a `message` for each fault that it finds.

Those in `warn/` are noted in `days`; those in `fail/` also give the day a bad status. The ones in `stop/` look at the
whole database just before it is published, and stop that.
"""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence

from redian.core import bundled
from redian.lake.tables import ARTICLES, DUPLICATES, FINDINGS, PLACEMENTS
from redian.stages.engine.daily import Daily, Inputs, on
from redian.stages.engine.stage import Made, Stage

log = logging.getLogger(__name__)


_CHECKS = [*bundled.queries_in("checks/fail"), *bundled.queries_in("checks/warn")]


def _make(run: Sequence[Inputs]) -> Iterator[Made]:
    inputs = Inputs.of_run(run)
    columns = {
        ARTICLES: ["title", "extractor", "date_origin"],
        DUPLICATES: ["duplicate_group_id"],
        PLACEMENTS: ["story_id"],
    }
    articles = inputs.lined_up(columns, inputs.reads[ARTICLES])
    faults = [
        fault | {"check": check, "fails": check.startswith("checks/fail")}
        for check in _CHECKS
        for fault in inputs.query(check, articles=articles).to_pylist()
    ]
    for step in run:
        findings = [*(fault for fault in faults if fault["day"] == step.day), *_stock_titles(step)]
        for finding in findings:
            log.warning("%s: %s", step.day, finding["message"])
        yield [FINDINGS.from_rows(findings)]


def _stock_titles(inputs: Inputs) -> Iterator[dict[str, object]]:
    """Name each source that has stock titles on over a quarter of its articles. A regular column has fewer."""
    sources, is_stock = inputs.read(ARTICLES, "source", "has_stock_title").columns
    totals = Counter(sources.to_pylist())
    for source, count in sorted(Counter(sources.filter(is_stock).to_pylist()).items()):
        if count > totals[source] / 4:
            message = f"{count} of {totals[source]} articles of {source} share a title that does not fit their texts"
            yield {"check": "stock titles", "fails": False, "message": message, "source": source}


PLAN = Daily(reads=lambda build, day: on(day, ARTICLES, DUPLICATES, PLACEMENTS), queries=_CHECKS)
STAGE = Stage("checks", 2, (FINDINGS,), PLAN, _make, task="checks", run_size=100_000)
