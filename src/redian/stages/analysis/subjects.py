"""Subjects: each article's names and places, and the bundled classifier's category. They depend on it alone."""

from collections.abc import Sequence
from functools import lru_cache, partial

import numpy as np
import pyarrow as pa

from redian.algorithms.subjects.models import bundled_files
from redian.algorithms.subjects.names import name_finder
from redian.algorithms.subjects.openings import opening_of
from redian.algorithms.subjects.places import scope_of
from redian.algorithms.subjects.reading import Subjects, read
from redian.core.arrays import Ints, chunked, positions, spliced
from redian.lake.store import Table
from redian.lake.tables import ARTICLES
from redian.stages.analysis.home_files import own_spellings
from redian.stages.engine.daily import Daily, Inputs, on
from redian.stages.engine.stage import Stage
from redian.user_files.names import Spellings

_TEXT = pa.string()
_NAME = pa.struct({"name": _TEXT, "kind": _TEXT, "is_main": pa.bool_()})
_PLACE = pa.struct({"country": _TEXT, "province": _TEXT, "city": _TEXT})
_FOUND = pa.schema({"category": _TEXT, "scope": _TEXT, "names": pa.list_(_NAME), "places": pa.list_(_PLACE)})

SUBJECTS = Table("subjects", pa.schema([("article_id", _TEXT), ("content_hash", _TEXT), *_FOUND]))
"""What was found in each article. Its rows are in the order of the day's articles."""

_CHUNK = 500


def _make(inputs: Inputs) -> list[pa.Table]:
    return _remake(inputs, [SUBJECTS.schema.empty_table()])


def _remake(inputs: Inputs, last: Sequence[pa.Table]) -> list[pa.Table]:
    """Read only the articles that are new or have changed, and keep the last output's rows for the others."""
    articles = inputs.read(ARTICLES, "article_id", "content_hash")
    earlier = positions(articles["content_hash"], last[0]["content_hash"].combine_chunks())
    kept = SUBJECTS.conform(last[0]).select(_FOUND.names)
    found = spliced(kept, earlier, _read(inputs, np.flatnonzero(earlier < 0)))
    return [pa.Table.from_arrays([*articles.columns, *found.columns], schema=SUBJECTS.schema)]


def _read(inputs: Inputs, rows: Ints) -> list[pa.Table]:
    chunks = inputs.scan(ARTICLES, chunked(rows, _CHUNK), "title", "text")
    return list(inputs.spread(partial(_subjects, inputs.once(own_spellings)), chunks, len(rows)))


def _subjects(spellings: Spellings, articles: pa.Table) -> pa.Table:
    openings = list(map(opening_of, articles["title"].to_pylist(), articles["text"].to_pylist()))
    return _as_table(list(read(openings, _finder(spellings))))


_finder = lru_cache(1)(name_finder)


def _as_table(found: Sequence[Subjects]) -> pa.Table:
    columns = [
        [one.category for one in found],
        [scope_of(one.places) for one in found],
        [[(name.name, name.kind, name.is_main) for name in one.names] for one in found],
        [[tuple(place) for place in one.places] for one in found],
    ]
    return pa.table(columns, schema=_FOUND)


PLAN = Daily(
    _make,
    reads=lambda build, day: on(day, ARTICLES),
    files=lambda home: [home.names_file, *bundled_files()],
    remake=_remake,
)
STAGE = Stage("subjects", 1, (SUBJECTS,), PLAN, task="publish")
