"""What a stage is, and what it may ask of the build that runs it."""

import hashlib
import threading
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cached_property, partial
from pathlib import Path
from typing import Any, TypeVar

import pyarrow as pa

from redian.core.processes import Pool
from redian.core.progress import Progress, silent
from redian.errors import DamagedFileError
from redian.home import Home
from redian.lake.digests import digest
from redian.lake.stamps import Recipe, Stamp
from redian.lake.store import Key, Lake, Table
from redian.lake.tables import ARTICLES
from redian.stages.engine.cache import ColumnCache
from redian.stages.engine.libraries import versions_for
from redian.user_files.settings import Settings

Loaded = TypeVar("Loaded")

MISSING = "missing"
_FIXED_COST = 50


@dataclass
class Build:
    """One pass over a home. It remembers stamps and listings, so it sees the batches that were there when it looked."""

    home: Home
    progress: Progress = silent
    snapshot: Lake | None = None
    pool: Pool = field(default_factory=Pool)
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


@dataclass(frozen=True)
class Step:
    """How to make one partition of each of a stage's tables."""

    key: Key
    inputs: object
    """The data that the output depends on, as plain values: mostly digests of partitions."""
    make: Callable[[], Sequence[pa.Table]]
    """Returns the rows of each table, in the stage's order."""
    settings: object = None
    """The settings and dictionaries that it depends on."""
    frozen: bool = False
    """The inputs are gone, so the output that is there stands."""
    remake: Callable[[Sequence[pa.Table]], Sequence[pa.Table]] | None = None
    """Gives what `make` does, but sooner, with the help of the step's last output."""
    size: int = 0
    """About how much work it is, counted in articles."""
    is_portable: bool = False
    """It pickles, and is best made whole by one worker, beside other steps."""

    @property
    def cost(self) -> int:
        """Its size, and what any step costs, however few articles it has."""
        return self.size + _FIXED_COST


@dataclass(frozen=True)
class Stage:
    """One box of the flow: the tables that it writes, and how their partitions are planned and made."""

    name: str
    """No two stages share a name."""
    version: int
    """Raise it when the same inputs would give another output."""
    tables: tuple[Table, ...]
    plan: Callable[[Build], Iterator[Step]]
    """Yields every step, stale or not, in order. Partitions that no step names are removed."""
    task: str = field(kw_only=True)
    """The Airflow task that runs the stage, which is also what `redian build --until` takes. Stages may share one."""
    chained: bool = False
    """A day depends on the stage's own earlier days, so each step is done before the next is planned."""

    def recipe(self, step: Step) -> Recipe:
        """Return what a step's partitions are stamped with."""
        return Recipe(f"{self.version}+{versions_for(self.task)}", digest(step.settings), digest(step.inputs))

    def job(self, build: Build, step: Step) -> Callable[[], Sequence[pa.Table]]:
        """Return the function that makes a step's partitions, from their last output if that spares work."""
        if step.remake and self._may_remake(build, step):
            return partial(step.remake, [build.lake.read(table, step.key) for table in self.tables])
        return step.make

    def why_stale(self, build: Build, step: Step) -> str | None:
        """Say why a step must be done, or return None if its partitions are up to date."""
        wanted = self.recipe(step)
        for table in self.tables:
            stamp = build.stamp(table, step.key)
            if stamp is None:
                return MISSING
            found = stamp.provenance
            if step.frozen or found == wanted:
                continue
            if not isinstance(found, Recipe) or found.version.partition("+")[0] != str(self.version):
                return "an earlier release made it"
            if found.version != wanted.version:
                return "another version of a library made it"
            return "its settings changed" if found.settings != wanted.settings else "its inputs changed"
        return None

    def _may_remake(self, build: Build, step: Step) -> bool:
        """Say whether a step's last tables were made together, by this version and with these settings."""
        stamps = [build.stamp(table, step.key) for table in self.tables]
        last, *others = {stamp.provenance if stamp else None for stamp in stamps}
        if others or not isinstance(last, Recipe):
            return False
        wanted = self.recipe(step)
        return (last.version, last.settings) == (wanted.version, wanted.settings)
