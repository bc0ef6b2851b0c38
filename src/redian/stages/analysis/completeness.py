"""Which days are partial, because some of their news may not be in yet, and which lack an imported source."""

from collections import Counter, defaultdict
from collections.abc import Collection
from datetime import date, timedelta
from itertools import accumulate
from zoneinfo import ZoneInfo

import pyarrow as pa
import pyarrow.compute as pc

from redian.algorithms.absence import absent_sources
from redian.core.days import end_of
from redian.errors import RedianError
from redian.home import Home
from redian.ingest.crawl.identity import site_of
from redian.ingest.crawl.sources import source_names
from redian.lake.crawls import CRAWLS, FAILURES, FORBIDDEN, SLOW
from redian.lake.index import read_index
from redian.lake.store import Lake
from redian.lake.tables import CATALOG, CATALOG_DAYS, WHOLE
from redian.stages.engine.build import Build

_USUAL_DAYS = 7
_MISSED_DAYS = 28
"""An imported source that has been away for longer is taken to have ended."""


def complete_days(build: Build) -> set[date]:
    """Find the days that are not partial. The crawls decide for a day that has any, and the imports for the others."""
    if not build.stamp(CATALOG, WHOLE) or not build.stamp(CATALOG_DAYS, WHOLE):
        return set()
    crawls, days = crawls_of_news(build.lake), build.lake.read(CATALOG_DAYS, WHOLE).to_pylist()
    crawled = {*crawls["day"].unique().to_pylist(), *(row["day"] for row in days if row["is_crawled"])}
    catalog = build.lake.read(CATALOG, WHOLE, ["day", "crawl_day", "received_at"])
    imports = catalog.filter(pc.field("crawl_day").is_null() & pc.field("day").is_valid())
    zone = build.settings.timezone
    imported = imported_after_their_end(imports, zone) - crawled
    return imported | crawled_in_full(crawls, zone, sources_in_use(build.home, crawls))


def absent_imports(build: Build) -> dict[date, list[str]]:
    """Name the imported sources that each complete day lacks, going by the days before it. No crawl reports these."""
    if not (complete := build.remembered(complete_days)):
        return {}
    catalog = build.lake.read(CATALOG, WHOLE, ["day", "source", "crawl_day", "is_current", "reject_reason"])
    articles = catalog.filter(pc.field("is_current") & pc.field("reject_reason").is_null() & pc.field("day").is_valid())
    counts: dict[date, Counter[str]] = defaultdict(Counter)
    imported: dict[date, Counter[str]] = defaultdict(Counter)
    rows = articles.group_by(["day", "source"]).aggregate([([], "count_all"), ("crawl_day", "count")]).to_pylist()
    sites = {source: site_of(source) for source in {row["source"] for row in rows} if source}
    for row in rows:
        if site := sites.get(row["source"]):
            counts[row["day"]][site] += row["count_all"]
            imported[row["day"]][site] += row["count_all"] - row["crawl_day_count"]

    def earlier(day: date) -> list[date]:
        return [day - timedelta(ago) for ago in range(1, _MISSED_DAYS + 1)]

    return absent_sources(counts, complete, earlier, imported)


def crawls_of_news(lake: Lake) -> pa.Table:
    """Read the finished crawls of every source but the boards, which bring no articles."""
    crawls = read_index(lake, CRAWLS)
    boards = crawls.filter(crawls["is_board"])["source"].combine_chunks()
    return crawls.filter(pc.invert(pc.is_in(crawls["source"], boards)))


def sources_in_use(home: Home, crawls: pa.Table) -> list[str]:
    """Name the sources that the settings still crawl."""
    try:
        return source_names(home) if len(crawls) else []
    except RedianError:  # A mistake in the list of sources is for the crawl to name, and must not stop a build.
        return list(crawls["source"].unique().to_pylist())


def crawled_in_full(crawls: pa.Table, zone: ZoneInfo, in_use: Collection[str]) -> set[date]:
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
