"""Stages that make a partition for each day. One declaration says both what they may read and when they are stale."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property, partial
from itertools import product
from pathlib import Path
from types import SimpleNamespace
from typing import Any, TypeVar, cast

import pyarrow as pa

from redian import bundled
from redian.arrays import Ints
from redian.engine.stage import Build, Step
from redian.errors import DamagedFileError
from redian.home import Home
from redian.lake import queries
from redian.lake.store import Table
from redian.settings import Settings

Reads = Mapping[Table, Sequence[date]]
"""The days of each table that one step reads."""

Loaded = TypeVar("Loaded")


@dataclass(frozen=True)
class Inputs:
    """What one step may read. Asking for anything else is a fault, because a change to it would rebuild nothing."""

    _build: Build
    day: date
    reads: Reads
    sections: Sequence[str] = ()
    queries: Sequence[str] = ()
    more: Any = None

    @cached_property
    def settings(self) -> Settings:
        """The declared sections only, and `workers`, which changes no result."""
        declared = {name: getattr(self._build.settings, name) for name in (*self.sections, "workers")}
        return cast(Settings, SimpleNamespace(**declared))

    def read(self, table: Table, *columns: str, day: date | None = None) -> pa.Table:
        """One partition, by default of the step's own day."""
        return self._build.read(table, self._declared(table, day or self.day), columns or table.schema.names)

    def read_days(self, table: Table, *columns: str, days: Sequence[date] | None = None) -> pa.Table:
        """Several partitions, by default all that are declared, as one table with a `day` column."""
        return self.lined_up({table: columns or table.schema.names}, self.reads[table] if days is None else days)

    def lined_up(self, columns: Mapping[Table, Sequence[str]], days: Sequence[date] | None = None) -> pa.Table:
        """Columns of tables whose rows are in one order, side by side, with `day`. By default of the step's own day."""
        fields = [table.schema.field(name) for table, names in columns.items() for name in names]
        schema = pa.schema([*fields, ("day", pa.date32())])
        days = [self.day] if days is None else days
        self.check_ids(list(columns), days)
        parts = []
        for day in days:
            own = [column for table, names in columns.items() for column in self.read(table, *names, day=day).columns]
            parts.append(pa.table([*own, pa.repeat(pa.scalar(day), len(own[0]))], schema=schema))
        return pa.concat_tables(parts or [schema.empty_table()])

    def check_ids(self, tables: Sequence[Table], days: Sequence[date]) -> None:
        """Tables whose rows line up start with the same id column. A join by position would not notice a slip."""
        first, *others = tables
        key = first.schema.names[0]
        for day, table in product(days, others):
            if not self.read(table, key, day=day).equals(self.read(first, key, day=day)):
                cause = f"its rows do not line up with those of {first.name}"
                raise DamagedFileError(self._build.lake.path(table, day), cause)

    def take(self, table: Table, day: date, rows: Ints, *columns: str) -> pa.Table:
        """A few rows of a partition, by their sorted numbers."""
        return self._build.lake.take(table, self._declared(table, day), rows, columns)

    def count(self, table: Table, day: date) -> int:
        return self._build.rows(table, self._declared(table, day))

    def query(self, name: str, /, **values: object) -> pa.Table:
        if name not in self.queries:
            raise LookupError(f"sql/{name}.sql is run, but is not among the declared queries")
        return queries.run(name, **values)

    def once(self, load: Callable[[Home], Loaded]) -> Loaded:
        """What `load` makes of the declared files. The steps of one build share it."""
        return self._build.once(load)

    def progress(self, task: str, done: int, total: int) -> None:
        self._build.progress(task, done, total)

    def digests(self) -> list[object]:
        return [self.more, {table.name: self._build.outputs(table, days) for table, days in self.reads.items()}]

    def _declared(self, table: Table, day: date) -> date:
        if day not in self.reads.get(table, ()):
            raise LookupError(f"{table.name} of {day} is read, but is not among the declared reads")
        return day


@dataclass(frozen=True)
class Daily:
    """A stage's plan, made from its declaration."""

    make: Callable[[Inputs], Sequence[pa.Table]]
    reads: Callable[[Build, date], Reads]
    settings: Sequence[str] = ()
    """Sections of the settings. Each counts whole."""
    queries: Sequence[str] = ()
    """Files of `sql/`."""
    files: Callable[[Home], Sequence[Path]] = lambda home: ()
    """Dictionaries and models, bundled or the user's own."""
    more: Callable[[Build, date], object] = lambda build, day: None
    """Plain values that one day depends on, such as the corrections that touch it. The step gets them as `more`."""
    days: Callable[[Build], Sequence[date]] = lambda build: build.days
    """The keys of the partitions."""

    def inputs(self, build: Build, day: date) -> Inputs:
        return Inputs(build, day, self.reads(build, day), self.settings, self.queries, self.more(build, day))

    def fixed(self, build: Build) -> object:
        """What all the days depend on."""
        sections = [getattr(build.settings, name) for name in self.settings]
        files = [(path.name, build.file_digest(path)) for path in self.files(build.home)]
        return [sections, files, [bundled.query(name) for name in self.queries]]

    def __call__(self, build: Build) -> Iterator[Step]:
        fixed = self.fixed(build)
        for day in self.days(build):
            inputs = self.inputs(build, day)
            yield Step(day, inputs.digests(), partial(self.make, inputs), fixed)


def on(days: date | Sequence[date], *tables: Table) -> dict[Table, Sequence[date]]:
    """The same days of several tables."""
    return dict.fromkeys(tables, [days] if isinstance(days, date) else days)
