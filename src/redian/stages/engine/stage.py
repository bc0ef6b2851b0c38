"""What a stage is, and when its partitions are stale."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from datetime import date
from functools import partial
from typing import Any

import pyarrow as pa

from redian.errors import DamagedFileError
from redian.lake.digests import digest
from redian.lake.stamps import Recipe
from redian.lake.store import Key, Table
from redian.stages.engine.build import Build
from redian.stages.engine.libraries import versions_of

MISSING = "missing"

Made = Sequence[pa.Table]
"""One partition of each of a stage's tables, in the stage's order."""

Make = Callable[[Sequence[Any]], Iterable[Made]]
"""Takes the `work` of a run of steps, and gives each step's partitions in turn."""


@dataclass(frozen=True)
class Step:
    """One partition of each of a stage's tables: what it depends on, and what it is made from."""

    key: Key
    inputs: object
    """The data that the output depends on, as plain values: mostly digests of partitions."""
    work: Any
    """What the stage's `make` gets."""
    settings: object = None
    """The settings and dictionaries that it depends on."""
    _: KW_ONLY
    days: Sequence[date] = ()
    """The days that it is part of the analysis of, if those are known."""
    size: int = 0
    """About how much work it is, counted in articles."""
    frozen: bool = False
    """The inputs are gone, so the output that is there stands."""


@dataclass(frozen=True)
class Stage:
    """One box of the flow: the tables that it writes, and how their partitions are planned and made."""

    name: str
    """No two stages share a name."""
    version: int
    """Raise it when the same inputs would give another output."""
    tables: tuple[Table, ...]
    plan: Callable[[Build], Iterable[Step]]
    """Yields every step, stale or not, in order. Partitions that no step names are removed."""
    make: Make
    """An output must not depend on which other steps are in its run."""
    _: KW_ONLY
    task: str
    """The Airflow task that runs the stage, which is also what `redian build --until` takes. Stages may share one."""
    libraries: Sequence[str] = ()
    """The libraries whose own dictionaries or heuristics decide its output."""
    run_size: int = 4000
    """Stale steps are made together, until they have this many articles."""
    is_chained: bool = False
    """A day depends on the stage's own earlier days, so each step is done before the next is planned."""
    is_portable: bool = False
    """Its steps pickle, and are work enough to repay sending them to other processes."""
    is_durable: bool = False
    """Its inputs may expire, so its files must survive a power cut. Any other stage's are just made again."""
    reuses_output: bool = False
    """`make` gets each step's work together with the step's last output, or with nothing if that is of no use."""

    def recipe(self, step: Step) -> Recipe:
        """Return what a step's partitions are stamped with."""
        return Recipe(f"{self.version}+{versions_of(self.libraries)}", digest(step.settings), digest(step.inputs))

    def job(self, build: Build, run: Sequence[Step]) -> Callable[[], list[Made]]:
        """Return the function that makes the partitions of a run of steps."""
        works = [(step.work, self._last_output(build, step)) if self.reuses_output else step.work for step in run]
        return partial(_made, self.make, works)

    def why_stale(self, build: Build, step: Step) -> str | None:
        """Say why a step must be done, or return None if its partitions are up to date."""
        wanted, stamps = self.recipe(step), [build.stamp(table, step.key) for table in self.tables]
        for stamp in stamps:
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

    def is_damaged(self, build: Build, step: Step) -> bool:
        """Say whether one of a step's stamps cannot be read. `why_stale` would then raise DamagedFileError."""
        try:
            for table in self.tables:
                build.stamp(table, step.key)
        except DamagedFileError:
            return True
        return False

    def _last_output(self, build: Build, step: Step) -> Made:
        """Return a step's last tables, if they were made together, by this version and with these settings."""
        stamps = [build.stamp(table, step.key) for table in self.tables]
        last, *others = {stamp.provenance if stamp else None for stamp in stamps}
        wanted = self.recipe(step)
        if others or not isinstance(last, Recipe) or (last.version, last.settings) != (wanted.version, wanted.settings):
            return []
        return [build.lake.read(table, step.key) for table in self.tables]


@dataclass(frozen=True)
class Chore:
    """Work between two stages that makes no partitions. It raises ChangedError if the pass must start again."""

    do: Callable[[Build], None]
    task: str


def one_by_one(make: Callable[[Any], Made]) -> Make:
    """Make a run's steps each on its own, for a stage that would gain nothing from seeing them together."""
    return partial(map, make)


def _made(make: Make, works: Sequence[Any]) -> list[Made]:
    return list(make(works))
