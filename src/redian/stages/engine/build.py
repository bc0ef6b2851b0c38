"""What a stage may ask of the build that runs it."""

import hashlib
import threading
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import pyarrow as pa

from redian.core.processes import Pool
from redian.core.progress import Progress, silent
from redian.errors import DamagedFileError
from redian.home import Home
from redian.lake.stamps import Recipe, Stamp
from redian.lake.store import Key, Lake, Table
from redian.lake.tables import ARTICLES
from redian.stages.engine.cache import ColumnCache
from redian.stages.tasks import TASKS
from redian.user_files.settings import Settings

Loaded = TypeVar("Loaded")

PENDING = Stamp(None, "pending", 0)
"""Stands for a partition that a build would make anew, while `redian status` plans the later stages."""


@dataclass
class Build:
    """One pass over a home. It remembers stamps and listings, so it sees the batches that were there when it looked."""

    home: Home
    progress: Progress = silent
    snapshot: Lake | None = None
    pool: Pool = field(default_factory=Pool)
    tasks: Sequence[str] = TASKS
    """The tasks that this pass will run."""
    stamps: dict[tuple[Table, Key], Stamp | None] = field(default_factory=dict)
    listings: dict[Table, list[str]] = field(default_factory=dict)
    files: dict[Path, str | None] = field(default_factory=dict)
    _loaded: dict[Callable[[Any], Any], Any] = field(default_factory=dict)
    _loading: AbstractContextManager[bool] = field(default_factory=threading.RLock)
    _columns: ColumnCache = field(default_factory=ColumnCache)
    _lined_up: set[tuple[str, str]] = field(default_factory=set)

    @property
    def lake(self) -> Lake:
        return self.snapshot or self.home.lake

    @property
    def settings(self) -> Settings:
        return self.home.settings

    @cached_property
    def days(self) -> list[date]:
        """The days that have articles. Only the stages after `articles` may ask for them."""
        return self.lake.days(ARTICLES)

    def window(self, day: date, length: int) -> list[date]:
        """Return the days with articles among the `length` days that end with `day`."""
        return self.days[bisect_left(self.days, day - timedelta(length - 1)) : bisect_right(self.days, day)]

    def before(self, day: date, length: int) -> list[date]:
        """Return the days with articles among the `length` days before `day`."""
        return self.window(day - timedelta(1), length)

    def batches(self, table: Table) -> list[str]:
        if table not in self.listings:
            self.listings[table] = self.lake.names(table)
        return self.listings[table]

    def batches_of(self, table: Table, day: date) -> list[str]:
        """Return the names of a table's batches that are in one day's folder."""
        names = self.batches(table)
        return names[bisect_left(names, f"{day}/") : bisect_left(names, f"{day}0")]  # 0 is the character after /.

    def stamp(self, table: Table, key: Key) -> Stamp | None:
        if (table, key) not in self.stamps:
            self.stamps[table, key] = self.lake.stamp(table, key)
        return self.stamps[table, key]

    def output(self, table: Table, key: Key) -> str:
        """Return the digest of a partition's rows. A step that reads them is redone only if it changes."""
        return self._needed(table, key).output

    def rows(self, table: Table, key: Key) -> int:
        return self._needed(table, key).rows

    def outputs(self, table: Table, keys: Iterable[Key]) -> list[str]:
        return [f"{key} {self.output(table, key)}" for key in keys]

    def columns(self, table: Table, key: Key, names: Sequence[str]) -> list[pa.ChunkedArray]:
        """Read columns of a partition through the cache, since many days' steps look back over the same ones."""
        content = (table.name, self.output(table, key))
        return self._columns.get(content, names, lambda missing: self.lake.read(table, key, missing))

    def write(self, table: Table, key: Key, rows: pa.Table, recipe: Recipe, durable: bool) -> None:
        rows = table.conform(rows)
        self.stamps[table, key] = stamp = self.lake.write(table, key, rows, recipe, durable)
        self._columns.put((table.name, stamp.output), rows)

    def keep_only(self, table: Table, keys: Collection[Key]) -> None:
        """Remove a table's other partitions. Call this when a stage has written its own."""
        for key in self.lake.keys(table):
            if key not in keys:
                self.lake.remove(table, key)
        self.listings.pop(table, None)

    def check_ids(self, table: Table, other: Table, day: date) -> None:
        """Raise DamagedFileError unless two tables list the same ids in the same order on a day."""
        pair, key = (self.output(table, day), self.output(other, day)), table.schema.names[:1]
        if pair not in self._lined_up:
            if not self.columns(table, day, key)[0].equals(self.columns(other, day, key)[0]):
                cause = f"its rows do not line up with those of {table.name}"
                raise DamagedFileError(self.lake.path(other, day), cause)
            self._lined_up.add(pair)

    def once(self, load: Callable[[Home], Loaded]) -> Loaded:
        """Return `load(home)`, which is called once for all the steps of the build."""
        return self._kept(load, self.home)

    def remembered(self, find: Callable[["Build"], Loaded]) -> Loaded:
        """Return `find(build)`, which is called once. Do not ask before the tables that it reads are built."""
        return self._kept(find, self)

    def _kept(self, function: Callable[[Any], Loaded], argument: object) -> Loaded:
        with self._loading:
            if function not in self._loaded:
                self._loaded[function] = function(argument)
        kept: Loaded = self._loaded[function]
        return kept

    def file_digest(self, path: Path) -> str | None:
        """Return the digest of one of the user's files, such as a dictionary, or None if it is not there."""
        if path not in self.files:
            self.files[path] = hashlib.sha256(path.read_bytes()).hexdigest() if path.exists() else None
        return self.files[path]

    def _needed(self, table: Table, key: Key) -> Stamp:
        stamp = self.stamp(table, key)
        if stamp is None:
            raise DamagedFileError(self.lake.path(table, key), "it is missing")
        return stamp
