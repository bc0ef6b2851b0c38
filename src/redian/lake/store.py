"""The lake: a folder per table, a file per partition."""

import re
import time
import uuid
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from redian.core.arrays import Ints
from redian.errors import DamagedFileError, RedianError
from redian.lake import files
from redian.lake.stamps import Provenance, Stamp
from redian.lake.storage.base import Lock, Storage, Versions

FORMAT = "lake/FORMAT"
FORMAT_VERSION = 1
_ABANDONED_SECONDS = 86400
_MOST_GROUPS_FETCHED = 24
"""Each may take a request of its own, so more would take longer than the whole file."""
_DAY = re.compile(r"day=(\d{4}-\d\d-\d\d)/part")

Key = date | str
"""Names a partition: a day (`TABLE/day=2026-06-01/part.parquet`) or a name (`TABLE/NAME.parquet`)."""


@dataclass(frozen=True)
class Table:
    name: str
    schema: pa.Schema = field(compare=False)
    rows_in_group: int | None = field(default=None, compare=False, kw_only=True)
    """How many rows are compressed together, for a table of which a few rows are often read alone."""
    is_in_batches: bool = field(default=False, compare=False, kw_only=True)
    """The rows of a day are in several batches, named `DAY/NAME`, so that a day can grow without being rewritten."""

    def from_rows(self, rows: Iterable[Mapping[str, Any]]) -> pa.Table:
        """Make a table of this schema from rows. A column that a row lacks is null."""
        return pa.Table.from_pylist(list(rows), self.schema)

    def from_columns(self, **columns: Any) -> pa.Table:
        return pa.table(columns, self.schema)

    def conform(self, rows: pa.Table) -> pa.Table:
        own = rows if rows.column_names == self.schema.names else rows.select(self.schema.names)
        return own if own.schema == self.schema else own.cast(self.schema)

    def widen(self, rows: pa.Table, columns: Sequence[str] | None = None) -> pa.Table:
        """Select columns of stored rows, by default all. One that the table has gained since is null."""
        wanted, stored = self.schema.names if columns is None else list(columns), rows.column_names
        if wanted == stored:
            return rows
        return pa.table(
            {
                name: rows[name] if name in stored else pa.nulls(len(rows), self.schema.field(name).type)
                for name in wanted
            }
        )


class Lake:
    """Reads and writes a home's tables. It lists the storage at each call, while a build's `Snapshot` lists it once."""

    only_looks = False
    """If set, not even a cache is written."""

    def __init__(self, storage: Storage) -> None:
        self.storage = storage

    @classmethod
    def open(cls, storage: Storage) -> "Lake":
        """Create the lake if there is none; refuse one in a format that this release does not know."""
        if (marker := storage.get(FORMAT)) is None:
            with storage.lock("format"):  # Taking a lock shows that the store can keep one.
                storage.put(FORMAT, marker := f"{FORMAT_VERSION}\n".encode())
        if (found := marker.decode(errors="replace").strip()) != str(FORMAT_VERSION):
            raise RedianError(
                f"{storage.local / FORMAT} says format {found!r}, but this release reads {FORMAT_VERSION}; "
                "upgrade redian"
            )
        return Lake(storage)

    @property
    def root(self) -> Path:
        """The lake's folder, for use in messages. A bucket's files are not really there."""
        return self.storage.local / "lake"

    @property
    def scratch(self) -> Path:
        return self.storage.scratch

    def sweep(self) -> None:
        """Remove what killed processes left aside. A newer file may be one that a crawl or an import is writing."""
        for path in self.scratch.glob("*"):
            with suppress(FileNotFoundError):
                if path.is_file() and time.time() - path.stat().st_mtime > _ABANDONED_SECONDS:
                    path.unlink()

    def file(self, table: Table, key: Key) -> str:
        """Return a partition's name in the storage."""
        name = f"day={key}/part" if isinstance(key, date) else key
        return f"lake/{table.name}/{name}.parquet"

    def path(self, table: Table, key: Key) -> Path:
        return self.storage.local / self.file(table, key)

    def versions(self, table: Table, under: str = "") -> dict[Key, str]:
        """Return a table's partitions in order, each with its file's version."""
        folder = f"lake/{table.name}/"
        found: dict[Key, str] = {}
        for file, version in self.listing(f"{folder}{under}".rstrip("/")).items():
            # Macs leave files such as `._NAME.parquet` beside others.
            if file.endswith(".parquet") and not file.rpartition("/")[2].startswith("._"):
                name = file.removeprefix(folder).removesuffix(".parquet")
                day = _DAY.fullmatch(name)
                found[date.fromisoformat(day[1]) if day else name] = version
        return dict(sorted(found.items(), key=lambda item: str(item[0])))

    def days(self, table: Table) -> list[date]:
        return [key for key in self.versions(table) if isinstance(key, date)]

    def names(self, table: Table, under: str = "") -> list[str]:
        """List a table's named partitions in order. A name may hold folders, as in `sina/BATCH`."""
        return [key for key in self.versions(table, under) if isinstance(key, str)]

    def keys(self, table: Table) -> list[Key]:
        return list(self.versions(table))

    def stamp(self, table: Table, key: Key) -> Stamp | None:
        """Read a partition's stamp, or return None if there is no such partition."""
        try:
            return files.read_stamp(self.storage, self.file(table, key))
        except DamagedFileError as damage:
            if damage.cause == files.MISSING:
                return None
            raise

    def read(self, table: Table, key: Key, columns: Sequence[str] | None = None) -> pa.Table:
        name = self.file(table, key)
        return table.widen(files.read(self.storage, name, columns, self.expected(name)), columns)

    def scan(self, table: Table, key: Key, chunks: Sequence[Ints], columns: Sequence[str]) -> Iterator[pa.Table]:
        """Yield a table for each chunk of sorted row numbers, so that a partition is never in memory whole."""
        name = self.file(table, key)
        for rows in files.scan(self.storage, name, chunks, columns, self.expected(name)):
            yield table.widen(rows, columns)

    def pick(self, table: Table, key: Key, rows: Ints, columns: Sequence[str], total: int) -> pa.Table:
        """Read some sorted rows of a partition that has `total`.

        If they lie in few row groups, or close together, a bucket sends only those parts of the file.
        """
        name, groups = self.file(table, key), np.unique(rows // (table.rows_in_group or 1))
        in_parts = len(groups) <= _MOST_GROUPS_FETCHED or rows[-1] - rows[0] < total / 4
        (found,) = files.scan(self.storage, name, [rows], columns, self.expected(name), in_parts)
        return table.widen(found, columns)

    def read_many(self, table: Table, keys: Iterable[Key], columns: Sequence[str] | None = None) -> pa.Table:
        """Read several partitions as one table."""
        parts = [self.read(table, key, columns) for key in keys]
        return pa.concat_tables(parts or [table.schema.empty_table().select(columns or table.schema.names)])

    def read_days(self, table: Table, days: Sequence[date], columns: Sequence[str] | None = None) -> pa.Table:
        """Read several days' partitions as one table, with a `day` column."""
        parts = [self.read(table, day, columns) for day in days] or [self.read_many(table, [], columns)]
        repeated = [pa.repeat(pa.scalar(day), len(part)) for day, part in zip(days, parts, strict=False)]
        return pa.concat_tables(parts).append_column("day", pa.chunked_array(repeated, pa.date32()))

    def write(
        self, table: Table, key: Key, rows: pa.Table, provenance: Provenance = None, durable: bool = True
    ) -> Stamp:
        with self.storage.replacing(self.file(table, key), durable) as aside:
            return files.write(aside, table.conform(rows), provenance, table.rows_in_group)

    def replacing(self, table: Table, key: Key) -> AbstractContextManager[Path]:
        """Yield a local path for `files.write`, which becomes the partition once the block succeeds."""
        return self.storage.replacing(self.file(table, key))

    def append(self, table: Table, rows: pa.Table, under: str, ending: str | None = None) -> str:
        """Add an immutable batch and return its name. Names sort by the time of writing."""
        name = f"{under}/{datetime.now(UTC):%Y%m%dT%H%M%S%f}-{uuid.uuid4().hex[:6]}"
        name = f"{name}-{ending}" if ending else name
        self.write(table, name, rows)
        return name

    def remove(self, table: Table, key: Key) -> None:
        self.delete(self.file(table, key))

    def lock(self, name: str) -> AbstractContextManager[Lock]:
        return self.storage.lock(name)

    def listing(self, folder: str) -> Versions:
        return self.storage.list(folder)

    def delete(self, *names: str) -> None:
        self.storage.delete(*names)

    def expected(self, name: str) -> str | None:
        """Return the version in which a file must be found, or None if any will do."""
        return None
