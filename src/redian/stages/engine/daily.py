"""Stages that make a partition for each day. One declaration says both what they may read and when they are stale."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import cached_property
from itertools import accumulate, pairwise, product
from pathlib import Path
from types import SimpleNamespace
from typing import Any, TypeVar, cast

import numpy as np
import pyarrow as pa

from redian.algorithms.cues import cue_files
from redian.core import bundled
from redian.core.arrays import Ints
from redian.core.workers import Chunk, Result
from redian.home import Home
from redian.lake import queries
from redian.lake.digests import digest
from redian.lake.store import Key, Table
from redian.lake.tables import ARTICLES
from redian.stages.engine.build import Build
from redian.stages.engine.excerpt import Excerpt
from redian.stages.engine.stage import Step
from redian.user_files.settings import Settings

Reads = Mapping[Table, Sequence[date]]
"""The days of each table that one step reads."""

Loaded = TypeVar("Loaded")
Rows = TypeVar("Rows", pa.Table, pa.ChunkedArray, Ints)

SMALL_DAY = 2500
"""Up to this many articles, a day's texts fit the cache of columns."""


@dataclass(frozen=True)
class Inputs:
    """What one step may read. Asking for anything else is a fault, because a change to it would rebuild nothing."""

    _build: Build
    day: date
    reads: Reads
    sections: Sequence[str] = ()
    queries: Sequence[str] = ()
    more: Any = None
    batches: Mapping[Table, Sequence[str]] = field(default_factory=dict)
    """The batches that it reads, of the tables that have several for a day."""
    _carried: dict[Callable[[], Any], Any] = field(default_factory=dict)

    @classmethod
    def of_run(cls, run: Sequence["Inputs"]) -> "Inputs":
        """Return inputs that may read all that any step of a run does."""
        days: defaultdict[Table, set[date]] = defaultdict(set)
        for inputs in run:
            for table, own in inputs.reads.items():
                days[table].update(own)
        return replace(run[-1], reads={table: sorted(own) for table, own in days.items()}, more=None)

    def __reduce__(self) -> tuple[Callable[..., "Inputs"], tuple[object, ...]]:
        """Pickle with only the part of the build that the step has declared."""
        excerpt = Excerpt.of(self._build, [(table, key) for table, keys in self._partitions() for key in keys])
        return _unpickled, (excerpt, self.day, self.reads, self.sections, self.queries, self.more, self.batches)

    @cached_property
    def settings(self) -> Settings:
        """The declared sections of the settings, and `workers`, which changes no result."""
        declared = {name: getattr(self._build.settings, name) for name in (*self.sections, "workers")}
        return cast(Settings, SimpleNamespace(**declared))

    def read(self, table: Table, *columns: str, day: date | None = None) -> pa.Table:
        """Read one partition of a table, by default that of the step's own day."""
        names = list(columns or table.schema.names)
        return pa.Table.from_arrays(self._build.columns(table, self._declared(table, day or self.day), names), names)

    def batches_of(self, table: Table, day: date) -> list[str]:
        return [batch for batch in self.batches[table] if batch.startswith(f"{day}/")]

    def read_batch(self, table: Table, batch: str, *columns: str) -> pa.Table:
        if batch not in self.batches.get(table, ()):
            raise LookupError(f"{table.name}/{batch} is read, but is not among the declared batches")
        names = list(columns or table.schema.names)
        return pa.Table.from_arrays(self._build.columns(table, batch, names), names)

    def read_days(self, table: Table, *columns: str, days: Sequence[date] | None = None) -> pa.Table:
        """Read several partitions, by default all that are declared, as one table with a `day` column."""
        return self.lined_up({table: columns or table.schema.names}, self.reads[table] if days is None else days)

    def lined_up(self, columns: Mapping[Table, Sequence[str]], days: Sequence[date] | None = None) -> pa.Table:
        """Join columns of tables whose rows are in one order, and add `day`. By default it is the step's own."""
        days = [self.day] if days is None else days
        self.check_ids(list(columns), days)
        found = {}
        for table, names in columns.items():
            parts = [self._build.columns(table, self._declared(table, day), names) for day in days]
            for place, name in enumerate(names):
                chunks = [chunk for part in parts for chunk in part[place].chunks]
                found[name] = pa.chunked_array(chunks, table.schema.field(name).type)
        counts = [self.count(next(iter(columns)), day) for day in days]
        found["day"] = pa.array(np.repeat(np.array(days, "datetime64[D]"), counts))
        return pa.Table.from_arrays(list(found.values()), list(found))

    def check_ids(self, tables: Sequence[Table], days: Sequence[date]) -> None:
        """Raise DamagedFileError unless the tables' rows line up."""
        first, *others = tables
        for day, table in product(days, others):
            self._build.check_ids(first, table, self._declared(table, day))

    def scan(self, table: Table, chunks: Sequence[Ints], *columns: str, day: date | None = None) -> Iterator[pa.Table]:
        """Yield a table for each chunk of sorted row numbers. It is for texts, of which a day may have gigabytes."""
        day = day or self.day
        if self.count(table, day) > SMALL_DAY:
            return self._build.lake.scan(table, day, chunks, columns)
        return map(self.read(table, *columns, day=day).take, chunks)

    def pick(self, table: Table, rows: Ints, *columns: str) -> pa.Table:
        """Read some sorted rows of the day's partition, and as little else of it as pays."""
        return self._build.lake.pick(table, self.day, rows, columns, self.count(table, self.day))

    def spread(self, function: Callable[[Chunk], Result], chunks: Iterable[Chunk], articles: int) -> Iterator[Result]:
        """Apply a function to each chunk, in the pool of processes if the chunks hold enough `articles` to repay it."""
        self._build.pool.expect(articles)
        return self._build.pool.map(function, chunks)

    def count(self, table: Table, day: date) -> int:
        return self._build.rows(table, self._declared(table, day))

    def query(self, name: str, /, **values: object) -> pa.Table:
        if name not in self.queries:
            raise LookupError(f"sql/{name}.sql is run, but is not among the declared queries")
        return queries.run(name, **values)

    def once(self, load: Callable[[Home], Loaded]) -> Loaded:
        """Return `load(home)`, which reads the declared files. It is called once for all the steps of a build."""
        return self._build.once(load)

    def carried(self, begin: Callable[[], Loaded]) -> Loaded:
        """Return what the stage's earlier steps in this pass have kept, or `begin()` for the first.

        It may only save work. Any step may be the first, and must give the same output then.
        """
        if begin not in self._carried:
            self._carried[begin] = begin()
        kept: Loaded = self._carried[begin]
        return kept

    def digests(self) -> list[object]:
        return [self.more, {table.name: self._build.outputs(table, keys) for table, keys in self._partitions()}]

    def _partitions(self) -> list[tuple[Table, Sequence[Key]]]:
        return [*self.reads.items(), *self.batches.items()]

    def _declared(self, table: Table, day: date) -> date:
        if day not in self.reads.get(table, ()):
            raise LookupError(f"{table.name} of {day} is read, but is not among the declared reads")
        return day


def _unpickled(excerpt: Excerpt, *declared: Any) -> Inputs:
    return Inputs(excerpt.as_build(), *declared)


@dataclass(frozen=True)
class Daily:
    """A stage's plan, made from its declaration. The work of each step is its `Inputs`."""

    reads: Callable[[Build, date], Reads]
    """Of a table that `is_in_batches`, a day stands for all the batches in its folder."""
    settings: Sequence[str] = ()
    """The sections of the settings that the stage uses. Any change in one makes every day stale."""
    queries: Sequence[str] = ()
    """The files of `sql/` that the stage runs."""
    files: Callable[[Home], Sequence[Path]] = lambda home: ()
    """Dictionaries and models, bundled or the user's own."""
    more: Callable[[Build, date], object] = lambda build, day: None
    """Plain values that one day depends on, such as the corrections that touch it. The step gets them as `more`."""
    days: Callable[[Build], Sequence[date]] = lambda build: build.days
    """Returns the days for which the stage makes a partition."""
    length: int = 1
    """How many days each partition is for."""

    def inputs(self, build: Build, day: date) -> Inputs:
        reads = self.reads(build, day)
        by_day = {table: days for table, days in reads.items() if not table.is_in_batches}
        batches = {
            table: [batch for own in days for batch in build.batches_of(table, own)]
            for table, days in reads.items()
            if table.is_in_batches
        }
        return Inputs(build, day, by_day, self.settings, self.queries, self.more(build, day), batches)

    def fixed(self, build: Build) -> str:
        """Return a digest of the settings, files and queries that every day of the stage depends on."""
        sections = [getattr(build.settings, name) for name in self.settings]
        # Cues are shared among the algorithms and change only with a release, so no stage has to declare them.
        files = [(path.name, build.file_digest(path)) for path in (*self.files(build.home), *cue_files())]
        return digest(sections, files, [bundled.query(name) for name in self.queries])

    def step(self, build: Build, day: date, fixed: object = None) -> Step:
        """Plan one day. `fixed` spares finding that again for each."""
        inputs = self.inputs(build, day)
        days = build.window(day + timedelta(self.length - 1), self.length)
        size = sum(stamp.rows for own in days if (stamp := build.stamp(ARTICLES, own)))
        return Step(day, inputs.digests(), inputs, fixed or self.fixed(build), days=days, size=size)

    def __call__(self, build: Build) -> Iterator[Step]:
        fixed = self.fixed(build)
        carried: dict[Callable[[], Any], Any] = {}
        for day in self.days(build):
            step = self.step(build, day, fixed)
            yield replace(step, work=replace(step.work, _carried=carried))


def on(days: date | Sequence[date], *tables: Table) -> dict[Table, Sequence[date]]:
    """Declare that a step reads the same days of several tables."""
    return dict.fromkeys(tables, [days] if isinstance(days, date) else days)


def by_day(rows: pa.Table, days: Sequence[date]) -> list[pa.Table]:
    """Cut rows that are sorted by their column `day` into a table for each of the days."""
    ends = rows["day"].to_numpy().searchsorted(np.array(days, "datetime64[D]"), "right")
    return by_count(rows, np.diff(ends, prepend=0).tolist())


def by_count(rows: Rows, counts: Iterable[int]) -> list[Rows]:
    """Cut what was made for a whole run into a piece for each step, given how many rows each has."""
    return [rows[start:end] for start, end in pairwise(accumulate(counts, initial=0))]


def with_day(rows: pa.Table, day: date) -> pa.Table:
    """Mark rows as those that one step of a run gives to the run's query."""
    return rows.append_column("day", pa.repeat(pa.scalar(day, pa.date32()), len(rows)))
