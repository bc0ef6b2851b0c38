"""How each source did on each day, and how well its sources covered each day."""

from collections import Counter, defaultdict
from collections.abc import Collection
from datetime import date, timedelta
from itertools import accumulate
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
_USUAL_DAYS = 7


def source_health(outcomes: pa.Table, crawls: pa.Table, with_layouts: Collection[str] = ()) -> pa.Table:
    """Judge each source on each day. The sources `with_layouts` are expected to be extracted by their rules."""
    return queries.run("source_health", outcomes=outcomes, crawls=crawls, with_layouts=sorted(with_layouts))


def day_coverage(health: pa.Table, crawls: pa.Table, zone: ZoneInfo, in_use: Collection[str] = ()) -> pa.Table:
    """Return a row for each day that was crawled for. `in_use` names the sources that the settings still crawl."""
    statuses = health.select(["day", "status"]).to_pylist()
    counts = Counter((row["day"], row["status"] in FAILURES) for row in statuses if row["status"] not in NEUTRAL)
    complete = _complete_days(crawls, zone, in_use)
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


def _complete_days(crawls: pa.Table, zone: ZoneInfo, in_use: Collection[str]) -> set[date]:
    """Find the days for which each of the usual sources was tried after the day's end, and at least one worked.

    The usual sources are those in use that were crawled for the day or for the week before it. So a source that is
    added makes no earlier day partial, and one that is removed no later day.
    """
    crawled: dict[date, set[str]] = defaultdict(set)
    tried_after: dict[date, set[str]] = defaultdict(set)
    worked = set()
    for crawl in crawls.select(["source", "day", "finished_at", "status"]).to_pylist():
        day = crawl["day"]
        crawled[day].add(crawl["source"])
        if crawl["finished_at"] >= end_of(day, zone):
            tried_after[day].add(crawl["source"])
            if crawl["status"] not in (*FAILURES, FORBIDDEN, SLOW):
                worked.add(day)

    def usual(day: date) -> set[str]:
        week = (crawled[day - timedelta(ago)] for ago in range(_USUAL_DAYS + 1))
        return {source for sources in week for source in sources if source in in_use}

    return {day for day in worked if usual(day) <= tried_after[day]}


def imported_after_their_end(imports: pa.Table, zone: ZoneInfo) -> set[date]:
    """Find the days after whose end some news of that day, or of a later one, was imported."""
    latest = imports.group_by("day").aggregate([("received_at", "max")]).sort_by([("day", "descending")])
    days, times = latest["day"].to_pylist(), accumulate(latest["received_at_max"].to_pylist(), max)
    return {day for day, imported_at in zip(days, times, strict=True) if imported_at >= end_of(day, zone)}
