"""How a published table is declared: its columns, what it reads, and how its files are made."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property

import numpy as np
import pyarrow as pa

from redian.core import bundled
from redian.core.arrays import chunked
from redian.core.days import week_name, week_start
from redian.lake.digests import digest, table_digest
from redian.lake.store import Table
from redian.lake.tables import WHOLE
from redian.stages.engine.daily import Inputs, Reads, on
from redian.stages.publish.edition import Edition, Weeks
from redian.user_files.settings import Settings

Column = tuple[pa.DataType, str]
"""A type and a comment."""

TEXT, COUNT, DAY, FLAG, NUMBER = pa.string(), pa.int32(), pa.date32(), pa.bool_(), pa.float64()

ARTICLE_ID = (TEXT, "The article; joins to articles.")
ARTICLE_DAY = (DAY, "The day of publication, in the configured zone.")
STORY_ID = (TEXT, "The story's current id; joins to stories.")
KEYWORDS = (TEXT, "Up to six words, most telling first, separated by a comma and a space.")
SUMMARY = (TEXT, "Up to three sentences, of 200 characters in all. Null if none adds to the headline.")
COUNTS = {
    "article_count": (COUNT, "Articles, reprints included."),
    "original_count": (COUNT, "Articles that are not reprints."),
    "source_count": (COUNT, "Distinct sources."),
}
_ROWS_IN_A_PART = 8000


Plan = Mapping[date | None, object]
"""What each file is made from, as plain values, by the file's first day. A table that is one file has the key None."""

ONE_EMPTY_FILE: Plan = {None: None}
"""The plan of a table that would have a file for each week, in a home that has nothing for it."""


class Files(ABC):
    """How a table is divided into files, and how their rows are made."""

    day_column: str | None

    @abstractmethod
    def plan(self, edition: Edition) -> Plan: ...

    @abstractmethod
    def rows(self, edition: Edition, first_days: Sequence[date]) -> pa.Table:
        """Make the rows of the files that begin on these days, all at once."""


@dataclass(frozen=True, eq=False)
class Published(Table):
    """A published table. Each of its fields has the column's `comment` in its metadata."""

    comment: str
    files: Files
    """Tables that share them are made together."""
    derived: "Derived | None" = None
    in_database: Callable[[Settings], bool] = lambda settings: True
    """Says whether the table goes into the database as well as into Parquet."""

    @property
    def day_column(self) -> str | None:
        return self.files.day_column

    def shards(self, edition: Edition, version: object) -> list["Shard"]:
        """List the table's files. A change of `version` makes them all stale."""
        queries = [bundled.query(name) for name in self.derived.queries] if self.derived else None
        fixed = digest(version, self.schema.names, self.schema.types, queries)
        return [Shard(self, day, digest(fixed, inputs)) for day, inputs in edition.once(self.files.plan).items()]


@dataclass(frozen=True)
class Shard:
    """One file of a table."""

    table: Published
    first_day: date | None
    """None for a table that is one file."""
    inputs: str
    """A digest of what it is made from."""

    @property
    def monday(self) -> date | None:
        return self.first_day and week_start(self.first_day)

    @cached_property
    def file(self) -> str:
        name = self.first_day if self._is_one_day else week_name(self.first_day) if self.first_day else WHOLE
        return f"{self.table.name}/{name}.parquet"

    @property
    def span(self) -> tuple[date, date] | None:
        """The first and last day of the file's rows, or None if the table is one file."""
        if not self.first_day:
            return None
        return self.first_day, self.first_day + timedelta(0 if self._is_one_day else 6)

    @property
    def _is_one_day(self) -> bool:
        return isinstance(self.table.files, ByDay)


@dataclass(frozen=True, eq=False)
class Weekly(Files):
    """A file for each week, by `day_column`. It is made again when anything that is declared here changes.

    `make` gets a run of stale weeks. A week's rows must not depend on which others are in the run.
    """

    day_column: str
    make: Callable[[Weeks, Inputs], pa.Table]
    reads: Callable[[Weeks], Reads]
    queries: Sequence[str] = ()
    more: Callable[[Weeks], object] = lambda weeks: None
    """What else `make` uses, as plain values."""

    def plan(self, edition: Edition) -> Plan:
        texts = digest([bundled.query(name) for name in self.queries])
        return {monday: digest(texts, self._inputs(edition.weeks([monday])).digests()) for monday in edition.days}

    def rows(self, edition: Edition, first_days: Sequence[date]) -> pa.Table:
        weeks = edition.weeks(first_days)
        return self.make(weeks, self._inputs(weeks))

    def _inputs(self, weeks: Weeks) -> Inputs:
        build = weeks.edition.build
        return Inputs(build, weeks.mondays[0], self.reads(weeks), queries=self.queries, more=self.more(weeks))


@dataclass(frozen=True, eq=False)
class ByDay(Files):
    """A file for each day, with columns of one lake table, for what is too large to write a week of every hour."""

    source: Table
    columns: Sequence[str]
    day_column: str = "day"

    def plan(self, edition: Edition) -> Plan:
        return {day: edition.build.output(self.source, day) for day in edition.build.days}

    def rows(self, edition: Edition, first_days: Sequence[date]) -> pa.Table:
        return pa.concat_tables(part for day in first_days for part in self.parts(edition, day))

    def parts(self, edition: Edition, day: date) -> Iterator[pa.Table]:
        """Yield a day's rows a few at a time."""
        inputs = Inputs(edition.build, day, on(day, self.source))
        chunks = chunked(np.arange(inputs.count(self.source, day)), _ROWS_IN_A_PART)
        for part in inputs.scan(self.source, chunks, *self.columns):
            yield part.append_column(self.day_column, pa.repeat(day, len(part)))


@dataclass(frozen=True)
class Derived:
    """A table that is made from the rows of another's `files`, in the same step, so that the two always agree."""

    files: Files
    make: Callable[[pa.Table], pa.Table]
    queries: Sequence[str] = ()


@dataclass(frozen=True, eq=False)
class Whole(Files):
    """A table that is published as one file."""

    make: Callable[[Edition], pa.Table]
    inputs: Callable[[Edition], object] | None = None
    """What `make` uses, as plain values. A table that is quick to make needs none: its own rows then count."""
    day_column: None = None

    def plan(self, edition: Edition) -> Plan:
        return {None: self.inputs(edition) if self.inputs else table_digest(edition.once(self.make))}

    def rows(self, edition: Edition, first_days: Sequence[date]) -> pa.Table:
        return self.make(edition) if self.inputs else edition.once(self.make)


def published_table(name: str, comment: str, files: Files | Derived, /, **columns: Column) -> Published:
    fields = [pa.field(column, data_type, metadata={"comment": text}) for column, (data_type, text) in columns.items()]
    if isinstance(files, Derived):
        return Published(name, pa.schema(fields), comment, files.files, files)
    return Published(name, pa.schema(fields), comment, files)
