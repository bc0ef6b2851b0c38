"""Building like make: look at the lake, redo what is stale in date order, and stop where nothing changed."""

import logging
import time
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import NoReturn

import pyarrow as pa

from redian.core.processes import Pool
from redian.core.progress import Progress, silent
from redian.errors import ChangedError, DamagedFileError, RedianError
from redian.home import Home
from redian.ingest.traces import TRACES, UNDONE
from redian.lake import corrections
from redian.lake.answers import ANSWERS
from redian.lake.boards import SNAPSHOTS
from redian.lake.crawls import CRAWLS, PAGES
from redian.lake.messages import MESSAGES
from redian.lake.records import IMPORTS
from redian.lake.snapshot import Snapshot
from redian.lake.storage.base import Lock
from redian.lake.tables import COVERED, SUCCESSORS
from redian.lake.writer_requests import WRITER_REQUESTS
from redian.stages import pipeline
from redian.stages.analysis import completeness
from redian.stages.editing import complaints, covering, withheld
from redian.stages.engine.build import Build
from redian.stages.engine.libraries import versions_of
from redian.stages.engine.shortcut import Shortcut
from redian.stages.engine.stage import Stage
from redian.stages.making import Report, update
from redian.stages.publish import publishing
from redian.stages.tasks import TASKS
from redian.stages.upkeep import drafts, exports, retention

MAX_PASSES = 100
_IRREPLACEABLE = (
    ANSWERS,
    COVERED,
    CRAWLS,
    MESSAGES,
    PAGES,
    SNAPSHOTS,
    SUCCESSORS,
    TRACES,
    IMPORTS,
    UNDONE,
    WRITER_REQUESTS,
)

log = logging.getLogger(__name__)


def build(home: Home, until: str | None = None, progress: Progress = silent) -> Report:
    """Bring every task up to `until`, by default all, up to date."""
    if until not in (None, *TASKS):
        raise RedianError(f"there is no task {until!r}; the tasks are {', '.join(TASKS)}")
    tasks = TASKS[: TASKS.index(until or "publish") + 1]
    report = Report()
    repaired: set[Path] = set()
    for _ in range(MAX_PASSES):
        try:
            with home.lake.lock("build") as lock:
                _pass(home, lock, tasks, report, repaired, progress)
                return report
        except ChangedError as change:
            log.info("%s, so the build looks again", change)
    raise RedianError(f"the build gave up, because {home.address} changed under it {MAX_PASSES} times")


def is_complete(home: Home, day: date) -> bool:
    """Say whether each of a day's usual sources has been crawled since its end."""
    crawls = completeness.crawls_of_news(home.lake)
    in_use = completeness.sources_in_use(home, crawls)
    return day in completeness.crawled_in_full(crawls, home.settings.timezone, in_use)


def _pass(
    home: Home, lock: Lock, tasks: Sequence[str], report: Report, repaired: set[Path], progress: Progress
) -> None:
    """Go through the tasks once. Raise ChangedError if the build must look at the lake again."""
    own_files = home.refresh()  # The user's files may have been edited while this process waited.
    pa.set_cpu_count(home.settings.workers)
    lake = Snapshot(home.storage, lock)
    lake.sweep()
    current = Build(home, progress, lake, Pool(home.settings.workers, pipeline.__name__), tasks)
    libraries = versions_of(sorted({name for stage in pipeline.STAGES for name in stage.libraries}))
    if not (shortcut := Shortcut(home, own_files, lake, libraries)).holds():
        try:
            _analyse(current, report)
            if "publish" in tasks:
                _publish(current, lake, report)
        except DamagedFileError as damage:
            _discard(current, damage, repaired)
        except RedianError:
            lock.check()  # If another build has taken over, that explains it.
            raise
        lock.check()
        lake.remember()
        if "publish" in tasks:
            shortcut.record()
    for message in [*complaints.complaints(current), *withheld.messages(current)] if "publish" in tasks else ():
        log.warning(message)


def _analyse(current: Build, report: Report) -> None:
    with current.pool:
        for one in (one for one in pipeline.PIPELINE if one.task in current.tasks):
            if isinstance(one, Stage):
                update(current, one, report)
            else:
                one.do(current)


def _publish(current: Build, lake: Snapshot, report: Report) -> None:
    started = time.perf_counter()
    retention.expire_messages(current)
    outcome = publishing.publish(current, lake)
    report.add("publish", outcome.files, outcome.rows, started)
    report.failures, report.manifest = outcome.failures, outcome.manifest
    exports.delete_quoting(current, outcome.manifest.takedowns)
    drafts.erase_drafts(current, outcome.manifest.takedowns)
    covering.follow(current)


def _discard(current: Build, damage: DamagedFileError, repaired: set[Path]) -> NoReturn:
    """Delete a damaged file, so that the next pass makes it again. Raise the damage if that cannot help."""
    if damage.path in repaired or not _is_rebuildable(current, damage.path):
        raise damage
    log.warning("%s is damaged, and is being rebuilt", damage.path)
    repaired.add(damage.path)
    current.lake.delete(damage.path.relative_to(current.home.storage.local).as_posix())
    raise ChangedError.of(damage.path)


def _is_rebuildable(current: Build, path: Path) -> bool:
    """Say whether a build can make a damaged file again.

    It cannot make an ingested batch, nor the extraction of pages that retention has removed.
    """
    lake = current.lake
    kept = [lake.storage.local / corrections.FOLDER, *(lake.root / table.name for table in _IRREPLACEABLE)]
    if any(map(path.is_relative_to, kept)):
        return False
    return not any(
        step.frozen and lake.path(table, step.key) == path
        for stage in pipeline.STAGES
        for table in stage.tables
        if stage.is_durable and path.is_relative_to(lake.root / table.name)
        for step in stage.plan(current)
    )
