"""Dividing one task's stale steps among workers that share only the home.

A chunk takes no lock, deletes nothing and may stop short. Each file that it writes carries the stamp of its inputs, so
the build that follows keeps what is right and does the rest.
"""

import logging
import time
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate, groupby

import pyarrow as pa

from redian.core.processes import Pool
from redian.errors import ChangedError, DamagedFileError
from redian.home import Home
from redian.lake.snapshot import Snapshot
from redian.lake.storage.base import Lock
from redian.stages import pipeline
from redian.stages.engine.build import Build
from redian.stages.engine.stage import Stage
from redian.stages.making import Report, make, write

MOST_CHUNKS = 64

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Chunk:
    """The steps whose keys, as text, run from `first` to `last`."""

    task: str
    first: str
    last: str


def plan(home: Home, task: str) -> list[Chunk]:
    """Divide a task's stale steps into chunks of about equal size, or none if there is work for only one."""
    sizes: dict[str, int] = {}
    current, stage = Build(home, snapshot=Snapshot(home.lake.storage)), _spread_stage(task)
    with suppress(ChangedError, DamagedFileError):  # Such things are for the build, which holds the lock.
        stale = [step for step in stage.plan(current) if stage.why_stale(current, step)]
        sizes = dict(sorted((str(step.key), step.size) for step in stale))
    total = sum(sizes.values())
    if (count := min(total // home.settings.chunk_articles, len(sizes), MOST_CHUNKS)) < 2:
        return []
    # A step goes to the chunk in which its middle lies.
    middles = {key: end - sizes[key] / 2 for key, end in zip(sizes, accumulate(sizes.values()), strict=True)}
    parts = [list(keys) for _, keys in groupby(sizes, lambda key: int(middles[key] * count / total))]
    return [Chunk(task, keys[0], keys[-1]) for keys in parts]


def build(home: Home, chunk: Chunk) -> Report:
    pa.set_cpu_count(home.settings.workers)
    report, lake = Report(), Snapshot(home.lake.storage, Lock())
    current = Build(home, snapshot=lake, pool=Pool(home.settings.workers, pipeline.__name__))
    stage, started = _spread_stage(chunk.task), time.perf_counter()
    try:
        with current.pool:
            own = (step for step in stage.plan(current) if chunk.first <= str(step.key) <= chunk.last)
            for run, made in make(current, stage, [step for step in own if stage.why_stale(current, step)]):
                lake.check_unchanged(lake.file(stage.tables[0], run[0].key))  # A build may be doing the same steps.
                write(current, stage, run, made, report, started)
                started = time.perf_counter()
    except (ChangedError, DamagedFileError) as error:
        log.info("%s, so the rest is left to the task itself", error)
    return report


def _spread_stage(task: str) -> Stage:
    """Return a task's first stage. Its others wait for that one, and are left to the task itself."""
    return next(stage for stage in pipeline.STAGES if stage.task == task)
