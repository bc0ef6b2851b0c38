"""How each source did on each day, and how well its sources covered each day."""

from collections import Counter
from zoneinfo import ZoneInfo

import pyarrow as pa

from redian.days import end_of
from redian.lake import queries
from redian.lake.crawls import FAILURES, NO_HISTORY, most_of
from redian.lake.store import Table

_COLUMNS = {
    "source": (pa.string(), "The source's name, which is that of its rule file."),
    "day": (pa.date32(), "The day that the crawls were for."),
    "status": (
        pa.string(),
        "ok; no history; a failure: no links, unavailable, failed; or drift: many rejects, many fallbacks, low volume.",
    ),
    "links_found": (pa.int32(), "Article links in the lists, in the day's crawl that found most."),
    "fetched": (pa.int32(), "Links whose page was stored. Each link counts on the earliest day it was crawled for."),
    "extracted_by_rule": (pa.int32(), "Articles that one of the rule's layouts matched."),
    "extracted_by_fallback": (pa.int32(), "Articles that needed the generic extractor."),
    "rejected": (pa.int32(), "Links that ended as a reject, at the crawl or at extraction."),
    "usual_articles": (pa.float64(), "The median number of articles on the source's working days of the 14 before."),
    "message": (pa.string(), "What went wrong in the crawl, if anything."),
}
SOURCE_HEALTH = Table(
    "source_health",
    pa.schema([pa.field(name, kind, metadata={"comment": comment}) for name, (kind, comment) in _COLUMNS.items()]),
)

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
    return SOURCE_HEALTH.conform(queries.run("source_health", outcomes=outcomes, crawls=crawls))


def day_coverage(health: pa.Table, crawls: pa.Table, zone: ZoneInfo) -> pa.Table:
    """A row for each day that was crawled for. A failed crawl does not complete its day, so the next run retries."""
    statuses = health.select(["day", "status"]).to_pylist()
    counts = Counter((row["day"], row["status"] in FAILURES) for row in statuses if row["status"] != NO_HISTORY)
    complete = {
        crawl["day"]
        for crawl in crawls.select(["day", "finished_at", "status"]).to_pylist()
        if crawl["status"] not in FAILURES and crawl["finished_at"] >= end_of(crawl["day"], zone)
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
