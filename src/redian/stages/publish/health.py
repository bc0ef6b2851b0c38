"""How each source did on each day, and how well its sources covered each day."""

from collections import Counter
from zoneinfo import ZoneInfo

import pyarrow as pa

from redian.core.days import end_of
from redian.lake import queries
from redian.lake.crawls import FAILURES, FORBIDDEN, NEUTRAL, SLOW, most_of

_COVERAGE = pa.schema(
    {
        "day": pa.date32(),
        "sources_ok": pa.int32(),
        "sources_failed": pa.int32(),
        "is_complete": pa.bool_(),
        "most_failed": pa.bool_(),
    }
)


def source_health(outcomes: pa.Table, crawls: pa.Table) -> pa.Table:
    return queries.run("source_health", outcomes=outcomes, crawls=crawls)


def day_coverage(health: pa.Table, crawls: pa.Table, zone: ZoneInfo) -> pa.Table:
    """A row for each day that was crawled for. A failed crawl does not complete its day, so the next run retries."""
    statuses = health.select(["day", "status"]).to_pylist()
    counts = Counter((row["day"], row["status"] in FAILURES) for row in statuses if row["status"] not in NEUTRAL)
    complete = {
        crawl["day"]
        for crawl in crawls.select(["day", "finished_at", "status"]).to_pylist()
        if crawl["status"] not in (*FAILURES, FORBIDDEN, SLOW) and crawl["finished_at"] >= end_of(crawl["day"], zone)
    }
    rows = [
        {
            "day": day,
            "sources_ok": counts[day, False],
            "sources_failed": counts[day, True],
            "is_complete": day in complete,
            "most_failed": most_of(counts[day, True], counts[day, False]),
        }
        for day in sorted({row["day"] for row in statuses})
    ]
    return pa.Table.from_pylist(rows, _COVERAGE)
