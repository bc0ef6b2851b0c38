"""Searching the published articles, whose text is read from the lake."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import pyarrow as pa

from redian.algorithms.search.matching import MATCHES, Matcher
from redian.core.bundled import query
from redian.core.workers import map_threads
from redian.errors import RedianError
from redian.home import Home
from redian.lake.tables import ARTICLES
from redian.report.exports import printable
from redian.report.reader import Reader, Row


@dataclass(frozen=True)
class Scope:
    first: date = date.min
    last: date = date.max
    sources: Sequence[str] = ()
    """The sources or sites to search, or none for all."""


def search(home: Home, reader: Reader, matcher: Matcher, scope: Scope) -> pa.Table:
    """Return a row for each matching article. A story's rows follow each other, earliest first."""
    _check_sources(reader, scope.sources)
    home.require_lake()
    lake = home.lake

    def matches_of(day: date) -> pa.Table:
        return matcher.matches(lake.read(ARTICLES, day, ["article_id", "title", "text"]))

    days = [day for day in lake.days(ARTICLES) if scope.first <= day <= scope.last]
    found = pa.concat_tables([MATCHES.empty_table(), *map_threads(matches_of, days, home.settings.workers)])
    reader.connection.register("matches", found)
    return reader.connection.sql(query("search/results"), params={"sources": list(scope.sources)}).to_arrow_table()


def as_rows(found: pa.Table) -> list[Row]:
    """Return results as rows, with days and times (in UTC) as text, which Arrow makes far faster than Python would."""
    seconds = found["published_at"].cast(pa.timestamp("s", "UTC"), safe=False)
    texts = {"day": found["day"].cast(pa.string()), "published_at": seconds.cast(pa.string())}
    return pa.table({name: texts.get(name, found[name]) for name in found.column_names}).to_pylist()


def _check_sources(reader: Reader, sources: Sequence[str]) -> None:
    if not sources:
        return
    rows = reader.rows("select source, site from articles group by all order by count(*) desc, source")
    if unknown := [name for name in sources if not any(name in row.values() for row in rows)]:
        largest = ", ".join(printable(row["source"]) for row in rows[:20])
        raise RedianError(f"no article has the source {unknown[0]!r}; the largest are {largest}")
