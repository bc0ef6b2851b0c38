"""The lake: a folder per table, a file per partition."""

import logging
import time
import uuid
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any, Self

import filelock
import pyarrow as pa

from redian.arrays import Ints
from redian.errors import RedianError
from redian.lake import files
from redian.lake.files import Stamp

FORMAT_VERSION = 1
_ABANDONED_SECONDS = 86400

Key = date | str
"""Names a partition: a day (`TABLE/day=2026-06-01/part.parquet`) or a name (`TABLE/NAME.parquet`)."""

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Table:
    name: str
    schema: pa.Schema = field(compare=False)

    def from_rows(self, rows: Iterable[Mapping[str, Any]]) -> pa.Table:
        """Columns that a row lacks are null."""
        return pa.Table.from_pylist(list(rows), self.schema)

    def from_columns(self, **columns: Any) -> pa.Table:
        return pa.table(columns, self.schema)

    def conform(self, rows: pa.Table) -> pa.Table:
        return rows.select(self.schema.names).cast(self.schema)

    def widen(self, rows: pa.Table, columns: Sequence[str] | None = None) -> pa.Table:
        """The columns, by default all. Those that the table gained after these rows were stored are null."""
        wanted, stored = self.schema.names if columns is None else list(columns), rows.column_names
        if wanted == stored:
            return rows
        return pa.table(
            {
                name: rows[name] if name in stored else pa.nulls(len(rows), self.schema.field(name).type)
                for name in wanted
            }
        )


@dataclass(frozen=True)
class Lake:
    root: Path

    @classmethod
    def open(cls, root: Path) -> Self:
        """Create the lake if there is none; refuse one in a format that this release does not know."""
        lake, marker = cls(root), root / "FORMAT"
        if not marker.exists():
            with files.replacing(marker, lake.scratch) as aside:
                aside.write_text(f"{FORMAT_VERSION}\n")
        found = marker.read_text(errors="replace").strip()
        if found != str(FORMAT_VERSION):
            raise RedianError(
                f"{marker} says format {found!r}, but this release reads {FORMAT_VERSION}; upgrade redian"
            )
        return lake

    @property
    def scratch(self) -> Path:
        """Where files are written aside: outside the lake, because DuckDB's globs match dot-folders too."""
        return self.root.parent / ".scratch"

    def sweep(self) -> None:
        """Remove what killed processes left aside. A newer file may be one that a crawl or an import is writing."""
        for path in self.scratch.glob("*"):
            with suppress(FileNotFoundError):
                if path.is_file() and time.time() - path.stat().st_mtime > _ABANDONED_SECONDS:
                    path.unlink()

    def path(self, table: Table, key: Key) -> Path:
        name = f"day={key}/part" if isinstance(key, date) else key
        return self.root / f"{table.name}/{name}.parquet"

    def days(self, table: Table) -> list[date]:
        found = (self.root / table.name).glob("day=*/part.parquet")
        return sorted(date.fromisoformat(path.parent.name.removeprefix("day=")) for path in found)

    def names(self, table: Table, under: str = "") -> list[str]:
        """The named partitions, in order. A name may hold folders, as in `source=sina/BATCH`."""
        folder = self.root / table.name
        found = (folder / under).rglob("*.parquet")
        return sorted(path.relative_to(folder).as_posix().removesuffix(".parquet") for path in found)

    def keys(self, table: Table) -> list[Key]:
        return [*self.days(table)] or [*self.names(table)]

    def stamp(self, table: Table, key: Key) -> Stamp | None:
        return files.read_stamp(self.path(table, key))

    def read(self, table: Table, key: Key, columns: Sequence[str] | None = None) -> pa.Table:
        return table.widen(files.read(self.path(table, key), columns), columns)

    def take(self, table: Table, key: Key, rows: Ints, columns: Sequence[str]) -> pa.Table:
        """Some rows, by their sorted numbers. It is quicker than reading them all."""
        return table.widen(files.take(self.path(table, key), rows, columns), columns)

    def read_many(self, table: Table, keys: Iterable[Key], columns: Sequence[str] | None = None) -> pa.Table:
        """Several partitions as one table."""
        parts = [self.read(table, key, columns) for key in keys]
        return pa.concat_tables(parts or [table.schema.empty_table().select(columns or table.schema.names)])

    def read_days(self, table: Table, days: Sequence[date], columns: Sequence[str] | None = None) -> pa.Table:
        """The same, with a `day` column."""
        parts = [self.read(table, day, columns) for day in days] or [self.read_many(table, [], columns)]
        repeated = [pa.repeat(pa.scalar(day), len(part)) for day, part in zip(days, parts, strict=False)]
        return pa.concat_tables(parts).append_column("day", pa.chunked_array(repeated, pa.date32()))

    def write(self, table: Table, key: Key, rows: pa.Table, inputs: str = "") -> Stamp:
        with files.replacing(self.path(table, key), self.scratch) as aside:
            return files.write(aside, table.conform(rows), inputs)

    def append(self, table: Table, rows: pa.Table, under: str) -> str:
        """Add an immutable batch and return its name. Names sort by the time of writing."""
        name = f"{under}/{datetime.now(UTC):%Y%m%dT%H%M%S%f}-{uuid.uuid4().hex[:6]}"
        self.write(table, name, rows)
        return name

    def remove(self, table: Table, key: Key) -> None:
        path = self.path(table, key)
        path.unlink(missing_ok=True)
        if isinstance(key, date):
            with suppress(OSError):
                path.parent.rmdir()

    @contextmanager
    def lock(self, name: str) -> Iterator[None]:
        """Wait for a lock that every process on this home shares. It is released when its holder dies."""
        lock = filelock.FileLock(self.root.parent / ".locks" / f"{name}.lock")
        try:
            lock.acquire(blocking=False)
        except filelock.Timeout:
            log.info("waiting for another process, which holds the %s lock", name)
            lock.acquire()
        try:
            yield
        finally:
            lock.release()
