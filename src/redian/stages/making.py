"""Making one stage's stale steps, in runs and side by side where they allow it, and counting what was made."""

import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from itertools import groupby
from operator import call

from redian.core.arrays import release_memory
from redian.core.workers import map_threads
from redian.lake.store import Key
from redian.lake.tables import ARTICLES, WHOLE
from redian.stages.engine.build import Build
from redian.stages.engine.stage import Made, Stage, Step
from redian.stages.publish.manifest import Manifest

_LARGE = 5000
"""A step of more articles stays in the build's own process, and divides its own work."""
_FIXED_COST = 20
"""What any step costs, counted in articles, however few it has."""


@dataclass
class Report:
    """What a build did, counted by task."""

    built: Counter[str] = field(default_factory=Counter)
    rows: Counter[str] = field(default_factory=Counter)
    seconds: dict[str, float] = field(default_factory=dict)
    counted: set[tuple[str, Key]] = field(default_factory=set)
    days: set[date] = field(default_factory=set)
    """The days whose articles changed."""
    failures: list[str] = field(default_factory=list)
    """Days that were published with a bad status for the first time."""
    manifest: Manifest | None = None
    """The current edition, if the build came as far as publishing."""

    def add(self, task: str, partitions: int, rows: int, started: float) -> None:
        self.built[task] += partitions
        self.rows[task] += rows
        self.seconds[task] = self.seconds.get(task, 0) + time.perf_counter() - started

    def add_step(self, stage: Stage, step: Step, rows: int, started: float) -> None:
        """Count a step. A day counts once for a task, however many of the task's stages and batches made it."""
        key = step.days[0] if step.days else step.key
        is_new = key != WHOLE and (stage.task, key) not in self.counted
        self.counted.add((stage.task, key))
        self.add(stage.task, is_new, rows * is_new, started)
        if ARTICLES in stage.tables:
            self.days.update(step.days)


def update(build: Build, stage: Stage, report: Report) -> None:
    """Make a stage's stale steps, and remove the partitions that it no longer plans."""
    keys: set[Key] = set()
    stale: list[Step] = []
    for step in stage.plan(build):
        keys.add(step.key)
        if not stage.why_stale(build, step):
            continue
        if stage.is_chained:  # The next step cannot be planned until this one is written.
            build.progress(stage.task, len(keys), len(build.days))
            started = time.perf_counter()
            write(build, stage, [step], stage.job(build, [step])(), report, started)
        else:
            stale.append(step)
    started, done = time.perf_counter(), 0
    for run, made in make(build, stage, stale):
        write(build, stage, run, made, report, started)
        started, done = time.perf_counter(), done + len(run)
        build.progress(stage.task, done, len(stale))
    build.progress(stage.task, len(keys), len(keys))
    release_memory()
    for table in stage.tables:
        build.keep_only(table, keys)


def make(build: Build, stage: Stage, steps: Sequence[Step]) -> Iterator[tuple[list[Step], list[Made]]]:
    """Yield runs of steps that do not depend on each other, in order, each with its partitions."""
    total, run_size = sum(map(_cost, steps)), stage.run_size
    if stage.is_portable and len(steps) > 1:
        build.pool.expect(total)
        if build.pool.has_helpers:  # With a few runs for each worker, none waits long for the last.
            run_size = min(run_size, total // (3 * build.settings.workers))
    for is_small, group in groupby(steps, lambda step: step.size <= _LARGE):
        runs = list(_runs(group, run_size))
        jobs = (stage.job(build, run) for run in runs)
        made = build.pool.map(call, jobs) if stage.is_portable and is_small else map(call, jobs)
        for run in runs:
            yield run, next(made)


def write(build: Build, stage: Stage, run: Sequence[Step], made: list[Made], report: Report, started: float) -> None:
    """Write a run's partitions side by side, and empty `made`, since a large day's take much memory."""
    files = [
        partial(build.write, table, step.key, rows, recipe, stage.is_durable)
        for step, recipe, own in zip(run, map(stage.recipe, run), made, strict=True)
        for table, rows in zip(stage.tables, own, strict=True)
    ]
    list(map_threads(call, files, build.settings.workers))
    for step in run:
        report.add_step(stage, step, len(made.pop(0)[0]), started)
        started = time.perf_counter()


def _runs(steps: Iterable[Step], size: int) -> Iterator[list[Step]]:
    run: list[Step] = []
    for step in steps:
        if run and sum(map(_cost, [*run, step])) > size:
            yield run
            run = []
        run.append(step)
    if run:
        yield run


def _cost(step: Step) -> int:
    return step.size + _FIXED_COST
