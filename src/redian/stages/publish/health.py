"""How each source did on each day, and how well its sources covered each day."""

from collections import Counter
from collections.abc import Collection

import pyarrow as pa

from redian.lake import queries
from redian.lake.crawls import FAILURES, NEUTRAL, most_of

OUTCOMES = [
    "source",
    "crawl_day",
    "extractor",
    "reject_stage",
    "reject_reason",
    "published_at",
    "clock",
    "missed_fields",
]
"""The columns of the catalog that a source is judged by."""
_COVERAGE = pa.schema(
    {
        "day": pa.date32(),
        "sources_ok": pa.int32(),
        "sources_failed": pa.int32(),
        "most_failed": pa.bool_(),
    }
)


def source_health(
    outcomes: pa.Table, crawls: pa.Table, findings: pa.Table, with_layouts: Collection[str] = ()
) -> pa.Table:
    """Judge each source on each day. The sources `with_layouts` are expected to be extracted by their rules.

    The `findings` are those of the data checks, with their day as `batch`.
    """
    tables = {"outcomes": outcomes, "crawls": crawls, "findings": findings}
    return queries.run("source_health", **tables, with_layouts=sorted(with_layouts))


def day_coverage(health: pa.Table) -> pa.Table:
    """Count the sources that worked and that failed, for each day that was crawled for."""
    statuses = health.select(["day", "status"]).to_pylist()
    counts = Counter((row["day"], row["status"] in FAILURES) for row in statuses if row["status"] not in NEUTRAL)
    rows = [
        {
            "day": day,
            "sources_ok": counts[day, False],
            "sources_failed": counts[day, True],
            "most_failed": most_of(counts[day, True], counts[day, False]),
        }
        for day in sorted({row["day"] for row in statuses})
    ]
    return pa.Table.from_pylist(rows, _COVERAGE)
