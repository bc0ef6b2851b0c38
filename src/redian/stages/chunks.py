"""Dividing one task's stale steps among workers that share only the home.

A chunk takes no lock, deletes nothing and may stop short. Each file that it writes carries the stamp of its inputs, so
the build that follows keeps what is right and does the rest.
"""

import logging
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate, groupby

import pyarrow as pa

from redian.errors import ChangedError, DamagedFileError
from redian.home import Home
from redian.lake.crawls import PAGES
from redian.lake.snapshot import Snapshot
from redian.lake.storage.base import Lock
from redian.lake.tables import ARTICLES
from redian.stages import planner
from redian.stages.analysis import extract
from redian.stages.engine.stage import Build, Stage, Step

MOST_CHUNKS = 64
ARTICLES_PER_PAGE = 20
"""Extracting a page takes about as long as segmenting this many articles."""

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Chunk:
    """The steps whose keys, as text, run from `first` to `last`."""

    stage: str
    first: str
    last: str


def plan(home: Home, name: str) -> list[Chunk]:
    """Divide a task's stale steps into chunks of about equal size, or none if there is work for only one."""
    sizes: dict[str, int] = {}
    current = Build(home, snapshot=Snapshot(home.lake.storage))
    with suppress(ChangedError, DamagedFileError):  # Such things are for the build, which holds the lock.
        stale = [(stage, step) for stage, step in _steps(current, name) if stage.why_stale(current, step)]
        sizes = dict(sorted((str(step.key), _size(current, stage, step)) for stage, step in stale))
    total = sum(sizes.values())
    if (count := min(total // home.settings.chunk_articles, len(sizes), MOST_CHUNKS)) < 2:
        return []
    # A step goes to the chunk in which its middle lies.
    middles = {key: end - sizes[key] / 2 for key, end in zip(sizes, accumulate(sizes.values()), strict=True)}
    parts = [list(keys) for _, keys in groupby(sizes, lambda key: int(middles[key] * count / total))]
    return [Chunk(name, keys[0], keys[-1]) for keys in parts]


def build(home: Home, chunk: Chunk) -> planner.Report:
    pa.set_cpu_count(home.settings.workers)
    report, lake = planner.Report(), Snapshot(home.lake.storage, Lock())
    current = Build(home, snapshot=lake)
    if chunk.stage == extract.STAGE.task:  # Its processes run ahead through all the batches that it knows of.
        current.listings[PAGES] = [name for name in current.batches(PAGES) if chunk.first <= name <= chunk.last]
    try:
        for stage, step in _steps(current, chunk.stage):
            if chunk.first <= str(step.key) <= chunk.last and stage.why_stale(current, step):
                lake.check_unchanged(lake.file(stage.tables[0], step.key))  # A build may be doing the same steps.
                planner.make(current, stage, [step], report)
    except (ChangedError, DamagedFileError) as error:
        log.info("%s, so the rest is left to the stage's own task", error)
    return report


def _steps(current: Build, task: str) -> Iterator[tuple[Stage, Step]]:
    """Yield the task's steps that can be spread, which are those of the stages whose days need not be done in order."""
    for stage in planner.STAGES:
        if stage.task == task and not stage.chained:
            for step in stage.plan(current):
                yield stage, step


def _size(current: Build, stage: Stage, step: Step) -> int:
    if stage is extract.STAGE:
        return current.rows(PAGES, step.key) * ARTICLES_PER_PAGE
    return current.rows(ARTICLES, step.key)
