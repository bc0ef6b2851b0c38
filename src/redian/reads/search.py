"""Searching the edition's articles by title and full text. The database holds no texts, so they come from the lake."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date

import pyarrow as pa

from redian.algorithms.search.matching import MATCHES, Matcher
from redian.algorithms.search.query import Query
from redian.core import bundled
from redian.core.printing import printable
from redian.core.workers import map_threads
from redian.errors import ChangedError, DamagedFileError, NotBuiltError, NotFoundError
from redian.lake import older_data
from redian.lake.snapshot import Snapshot
from redian.lake.tables import ARTICLES, TEXTS
from redian.reads.filters import Filter
from redian.reads.periods import ALL_DAYS, Period
from redian.reads.reader import Answer, Reader
from redian.stages.analysis import search_index
from redian.stages.analysis.search_index import SEARCH_INDEX
from redian.stages.engine.build import Build
from redian.stages.engine.daily import Inputs, on

_MOST_SUGGESTED = 20


def search(reader: Reader, matcher: Matcher, span: Period, only: Filter, sources: Sequence[str] = ()) -> Answer:
    """Read a row for each matching article that passes the filter and, if any are given, is from one of the sources.

    A story's rows follow each other, earliest first. The stories with most matching titles come first.
    """
    sources = _sources_named(reader, [printable(name) for name in sources])
    conditions = ["day between $first and $last", only.article_condition()]
    if sources:
        conditions.append("list_contains($sources, source)")
    # The join leaves out whatever the lake has gained since this edition was published.
    query = f"with chosen as (from articles where {' and '.join(conditions)}) from ({bundled.query('reads/search')})"
    parameters = {
        "first": span.first,
        "last": span.last,
        "is_range": span != ALL_DAYS,
        "sources": sources,
        "with_texts": reader.home.settings.publish.texts,
    }
    return Answer(reader, query, parameters | only.parameters, {"matches": _matches(reader, matcher, span)})


def _matches(reader: Reader, matcher: Matcher, span: Period) -> pa.Table:
    home = reader.home
    if not home.has_lake():
        raise NotBuiltError(f"a search reads the texts in the lake, and there is no lake in {home.address}")

    build = Build(home, snapshot=Snapshot(home.lake.storage, tables=[ARTICLES, TEXTS, SEARCH_INDEX]))
    days = [day for day in build.days if span.first <= day <= span.last]

    def matches_of(day: date) -> pa.Table:
        return matcher.matches(_likely_articles(build, day, matcher.query))

    return pa.concat_tables([MATCHES.empty_table(), *map_threads(matches_of, days, home.settings.workers)])


def _likely_articles(build: Build, day: date, query: Query) -> pa.Table:
    """Read those of a day's articles that its index names, or all of them if a build has yet to renew that."""
    with suppress(ChangedError, DamagedFileError):
        if not search_index.STAGE.why_stale(build, search_index.PLAN.step(build, day)):
            inputs = Inputs(build, day, on(day, TEXTS, SEARCH_INDEX))
            (rows,) = search_index.candidates(inputs, [query])
            return inputs.pick(TEXTS, rows, *TEXTS.schema.names) if len(rows) else TEXTS.schema.empty_table()
    return older_data.texts_of(build.home.lake, day)


def _sources_named(reader: Reader, names: Sequence[str]) -> list[str]:
    """Return the sources that go by these names. A site or an outlet's name stands for all its sources."""
    if not names:
        return []
    rows = reader.rows("select source, site from articles group by all order by count(*) desc, source")
    known = {row["source"]: {*row.values(), reader.outlet_name(row["source"])} for row in rows}
    if unknown := [name for name in names if not any(name in own for own in known.values())]:
        largest = ", ".join(printable(row["source"]) for row in rows[:_MOST_SUGGESTED])
        raise NotFoundError(f"no article has the source {unknown[0]!r}; the largest are {largest}")
    return [source for source, own in known.items() if own.intersection(names)]
