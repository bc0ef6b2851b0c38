"""How a published table is declared: its columns, what it reads, and how its files are made."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import partial
from typing import Protocol

import numpy as np
import pyarrow as pa

from redian.core import bundled
from redian.core.arrays import chunked
from redian.core.days import week_name, week_start
from redian.lake import queries
from redian.lake.digests import digest, table_digest
from redian.lake.store import Table
from redian.lake.tables import WHOLE
from redian.stages.engine.daily import Inputs, Reads, on
from redian.stages.publish.edition import Edition, Week
from redian.user_files.settings import Settings

Column = tuple[pa.DataType, str]
"""A type and a comment."""

TEXT, COUNT, DAY, FLAG, NUMBER = pa.string(), pa.int32(), pa.date32(), pa.bool_(), pa.float64()

ARTICLE_ID = (TEXT, "The article; joins to articles.")
ARTICLE_DAY = (DAY, "The day of publication, in the configured zone.")
STORY_ID = (TEXT, "The story's current id; joins to stories.")
KEYWORDS = (TEXT, "Up to six words, most telling first, separated by a comma and a space.")
SUMMARY = (TEXT, "Up to three of its own sentences, of 200 characters in all. Null if none adds to the headline.")
COUNTS = {
    "article_count": (COUNT, "Articles, reprints included."),
    "original_count": (COUNT, "Articles that are not reprints."),
    "source_count": (COUNT, "Distinct sources."),
}
_ROWS_IN_A_PART = 8000


class Files(Protocol):
    """How a table is divided into files."""

    @property
    def day_column(self) -> str | None: ...

    def shards(self, table: "Published", edition: Edition) -> Iterator["Shard"]: ...


@dataclass(frozen=True, eq=False)
class Published(Table):
    """A published table. Each of its fields has the column's `comment` in its metadata."""

    comment: str
    files: Files
    in_database: Callable[[Settings], bool] = lambda settings: True
    """Says whether the table goes into the database as well as into Parquet."""

    @property
    def day_column(self) -> str | None:
        return self.files.day_column


@dataclass(frozen=True)
class Shard:
    """One file of a table."""

    table: Published
    monday: date | None
    """None for a table that is one file."""
    inputs: str
    make: Callable[[], pa.Table]
    day: date | None = None
    """The file's day, for a table that has a file for each day."""
    parts: Callable[[], Iterator[pa.Table]] | None = None
    """Yields the rows that `make` returns, a few at a time."""

    @property
    def file(self) -> str:
        return f"{self.table.name}/{self.day or (week_name(self.monday) if self.monday else WHOLE)}.parquet"

    @property
    def span(self) -> tuple[date, date] | None:
        """The first and last day of the file's rows, or None if the table is one file."""
        if self.day:
            return self.day, self.day
        return (self.monday, self.monday + timedelta(6)) if self.monday else None


@dataclass(frozen=True)
class Weekly:
    """A file for each week, by `day_column`. It is made again when anything that is declared here changes."""

    day_column: str
    make: Callable[[Week, Inputs], pa.Table]
    reads: Callable[[Week], Reads]
    queries: Sequence[str] = ()
    more: Callable[[Week], object] = lambda week: None
    """What else `make` uses, as plain values."""

    def shards(self, table: Published, edition: Edition) -> Iterator[Shard]:
        fixed = digest(table.schema.names, [bundled.query(name) for name in self.queries])
        for week in edition.weeks:
            inputs = Inputs(edition.build, week.monday, self.reads(week), queries=self.queries, more=self.more(week))
            yield Shard(table, week.monday, digest(fixed, inputs.digests()), partial(self.make, week, inputs))


@dataclass(frozen=True)
class ByDay:
    """A file for each day, with columns of one lake table, for what is too large to write a week of every hour."""

    source: Table
    day_column: str = "day"

    def shards(self, table: Published, edition: Edition) -> Iterator[Shard]:
        columns = [name for name in table.schema.names if name != self.day_column]
        for day in edition.build.days:
            inputs = Inputs(edition.build, day, on(day, self.source))
            make, parts = partial(inputs.read_days, self.source, *columns), partial(self._parts, inputs, columns)
            yield Shard(table, week_start(day), digest(columns, inputs.digests()), make, day, parts)

    def _parts(self, inputs: Inputs, columns: list[str]) -> Iterator[pa.Table]:
        chunks = chunked(np.arange(inputs.count(self.source, inputs.day)), _ROWS_IN_A_PART)
        for part in inputs.scan(self.source, chunks, *columns):
            yield part.append_column(self.day_column, pa.repeat(inputs.day, len(part)))


@dataclass(frozen=True)
class Derived:
    """A file for each week, by a query on that week's files of other published tables, so that it always agrees."""

    day_column: str
    query: str
    sources: Sequence[Published]

    def shards(self, table: Published, edition: Edition) -> Iterator[Shard]:
        fixed = digest(table.schema.names, bundled.query(self.query))
        for parts in zip(*(source.files.shards(source, edition) for source in self.sources), strict=True):
            inputs = digest(fixed, [part.inputs for part in parts])
            yield Shard(table, parts[0].monday, inputs, partial(self._make, parts))

    def _make(self, parts: Sequence[Shard]) -> pa.Table:
        return queries.run(self.query, **{part.table.name: part.table.conform(part.make()) for part in parts})


@dataclass(frozen=True)
class Whole:
    """A table that is published as one file."""

    make: Callable[[Edition], pa.Table]
    inputs: Callable[[Edition], object] | None = None
    """What `make` uses, as plain values. A table that is quick to make needs none: its own rows then count."""
    day_column: None = None

    def shards(self, table: Published, edition: Edition) -> Iterator[Shard]:
        inputs = self.inputs(edition) if self.inputs else table_digest(self.make(edition))
        yield Shard(table, None, digest(table.schema.names, inputs), partial(self.make, edition))


def published_table(name: str, comment: str, files: Files, /, **columns: Column) -> Published:
    fields = [pa.field(column, kind, metadata={"comment": text}) for column, (kind, text) in columns.items()]
    return Published(name, pa.schema(fields), comment, files)
