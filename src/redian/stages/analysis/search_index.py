"""The search index: for each day, which articles have which pairs of characters. Searches and watchlists read it."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import pyarrow as pa

from redian.algorithms.search import postings
from redian.algorithms.search.query import Query
from redian.core.arrays import Ints, chunked
from redian.lake.store import Table
from redian.lake.tables import TEXTS
from redian.stages.engine.daily import Daily, Inputs, on
from redian.stages.engine.libraries import FOLDING
from redian.stages.engine.stage import Stage, one_by_one

SEARCH_INDEX = Table("search_index", postings.SHARDS, rows_in_group=10)


def candidates(inputs: Inputs, queries: Sequence[Query]) -> list[Ints]:
    """Return the rows of the day's articles that each query might match. The step declares the index and the texts."""
    count = inputs.count(TEXTS, inputs.day)
    return postings.candidates(queries, count, lambda rows: inputs.pick(SEARCH_INDEX, rows, *postings.SHARDS.names))


def _make(inputs: Inputs) -> list[pa.Table]:
    count = inputs.count(TEXTS, inputs.day)
    segments = inputs.scan(TEXTS, chunked(np.arange(count), postings.SEGMENT), "title", "text")
    work = partial(postings.index_segment, postings.shard_count(count))
    return [postings.joined(list(inputs.spread(work, segments, count)))]


PLAN = Daily(reads=lambda build, day: on(day, TEXTS))
STAGE = Stage(
    "search_index", 2, (SEARCH_INDEX,), PLAN, one_by_one(_make), task="index", libraries=FOLDING, is_portable=True
)
