"""Documents: each article is read once, for all that depends on it alone.

The results are kept in batches that are only added. A day that grows gets a new batch for its new articles. Only a
batch that holds an article which has gone is replaced, by a copy without it, so that none of its words stay.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from redian.algorithms.lines import kinds
from redian.algorithms.subjects.models import bundled_files
from redian.algorithms.text.dictionaries import PRIOR, STOP_WORDS, WORDS, paths_of
from redian.core.arrays import Ints, chunked, positions
from redian.home import Home
from redian.lake.digests import digest
from redian.lake.store import Table
from redian.lake.tables import ARTICLES, DOCUMENTS, SPELLINGS, TERMS, TEXTS
from redian.stages.analysis import gathering
from redian.stages.analysis.analysing import analyse
from redian.stages.engine.build import PENDING, Build
from redian.stages.engine.daily import SMALL_DAY, Daily, Inputs, on
from redian.stages.engine.libraries import SEGMENTING
from redian.stages.engine.stage import Made, Stage, Step

BATCH_ROWS = 1000
"""The most articles in a batch. An article comes out the same whichever others are analysed with it."""


@dataclass(frozen=True)
class _Unread:
    """A batch to make from the texts of some of a day's articles."""

    inputs: Inputs
    rows: Ints


@dataclass(frozen=True)
class _Kept:
    """A batch to make from some rows of an earlier one."""

    inputs: Inputs
    batch: str
    rows: Ints


def _plan(build: Build) -> Iterator[Step]:
    fixed, fixed_for_days = _DAY.fixed(build), gathering.PLAN.fixed(build)
    for day in build.days:
        steps = [Step(batch, batch, None, fixed, days=[day]) for batch in build.batches_of(DOCUMENTS, day)]
        if damaged := [step for step in steps if STAGE.is_damaged(build, step)]:
            yield from damaged  # A build then deletes the file and plans again, and `redian status` reports it.
            continue
        fresh = {str(step.key) for step in steps if not STAGE.why_stale(build, step)}
        # A day that was gathered from these batches and from its present articles lacks nothing.
        is_whole = len(fresh) == len(steps) > 0 and not _must_be_gathered(build, day, fixed_for_days)
        if is_whole:
            yield from steps
        elif build.stamp(ARTICLES, day) != PENDING:
            for keys, work in _batches(build, day, fresh):
                batch = f"{day}/{digest(sorted(keys.to_pylist()))}"
                yield Step(batch, batch, work, fixed, days=[day], size=len(keys))


def _must_be_gathered(build: Build, day: date, fixed: object) -> bool:
    step = gathering.PLAN.step(build, day, fixed)
    return gathering.STAGE.is_damaged(build, step) or bool(gathering.STAGE.why_stale(build, step))


def _batches(build: Build, day: date, fresh: set[str]) -> Iterator[tuple[pa.Array, _Unread | _Kept]]:
    """Share a day's articles out among the batches that have them already, and new ones. Yield the keys of each."""
    inputs = _DAY.inputs(build, day)
    keys = inputs.read(ARTICLES, "document_key")["document_key"].combine_chunks()
    stored = {batch: build.columns(DOCUMENTS, batch, ["document_key"])[0] for batch in build.batches_of(DOCUMENTS, day)}
    # One search serves all the batches, since a large day has hundreds.
    found = positions(pa.chunked_array([chunk for own in stored.values() for chunk in own.chunks], keys.type), keys)
    is_unread = np.ones(len(keys), bool)
    for batch, (start, end) in zip(stored, pairwise([0, *accumulate(map(len, stored.values()))]), strict=True):
        rows = found[start:end]
        kept = np.flatnonzero((rows >= 0) & is_unread[rows])
        is_unread[rows[kept]] = False
        if len(kept) and batch in fresh:
            own = Inputs(build, day, {}, batches=dict.fromkeys(STAGE.tables, (batch,)))
            yield keys.take(rows[kept]), _Kept(own, batch, kept)
        elif len(kept):
            yield keys.take(rows[kept]), _Unread(inputs, np.sort(rows[kept]))
    for rows in chunked(np.flatnonzero(is_unread), BATCH_ROWS):
        yield keys.take(rows), _Unread(inputs, rows)


def _make(run: Sequence[_Unread | _Kept]) -> Iterator[Made]:
    """Analyse all of a run's unread articles together, since much of the cost is the same for few as for many."""
    if unread := [work for work in run if isinstance(work, _Unread)]:
        documents, terms, spellings = analyse(unread[0].inputs, pa.concat_tables(map(_articles, unread)))
    first = 0
    for work in run:
        if isinstance(work, _Kept):
            old_documents, old_terms, old_spellings = (
                work.inputs.read_batch(table, work.batch) for table in STAGE.tables
            )
            yield [old_documents.take(work.rows), *_with_own_spellings(old_terms.take(work.rows), old_spellings)]
        else:
            own = slice(first, first := first + len(work.rows))
            yield [documents[own], *_with_own_spellings(terms[own], spellings)]


def _articles(work: _Unread) -> pa.Table:
    articles = _own_rows(work, ARTICLES, "document_key", "source", "title", "has_stock_title")
    return articles.append_column("text", _own_rows(work, TEXTS, "text")["text"])


def _own_rows(work: _Unread, table: Table, *columns: str) -> pa.Table:
    """Read a batch's rows of a table. A large day has hundreds of batches, so none may read the whole of it."""
    if work.inputs.count(table, work.inputs.day) > SMALL_DAY:
        return work.inputs.pick(table, work.rows, *columns)
    return work.inputs.read(table, *columns).take(work.rows)


def _with_own_spellings(terms: pa.Table, spellings: pa.Table) -> Made:
    """Leave out the spellings that these rows of terms do not use, and number the others anew."""
    lists = {name: terms[name].combine_chunks() for name in ("term_ids", "word_ids")}
    is_used = np.zeros(len(spellings), bool)
    for ids in lists.values():
        is_used[ids.flatten().to_numpy()] = True
    new_ids = np.cumsum(is_used, dtype=np.int32) - 1
    for name, ids in lists.items():
        renumbered = pa.ListArray.from_arrays(
            pc.subtract(ids.offsets, ids.offsets[0]), new_ids[ids.flatten().to_numpy()]
        )
        terms = terms.set_column(terms.column_names.index(name), name, renumbered)
    return [terms, spellings.filter(is_used)]


def _files(home: Home) -> list[Path]:
    return [*paths_of(home.dictionaries, STOP_WORDS, WORDS, PRIOR), *kinds.FILES, home.names_file, *bundled_files()]


_DAY = Daily(lambda build, day: on(day, ARTICLES, TEXTS), settings=["terms"], files=_files)
STAGE: Stage = Stage(
    "documents",
    4,
    (DOCUMENTS, TERMS, SPELLINGS),
    _plan,
    _make,
    task="terms",
    libraries=SEGMENTING,
    run_size=BATCH_ROWS,
    is_portable=True,
)
