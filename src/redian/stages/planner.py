"""Building like make: look at the lake, redo what is stale in date order, and stop where nothing changed."""

import logging
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

import pyarrow as pa

from redian.core.progress import Progress, silent
from redian.core.workers import map_threads
from redian.errors import ChangedError, DamagedFileError, RedianError
from redian.home import Home
from redian.ingest.taken_down import TRACES
from redian.lake.boards import SNAPSHOTS
from redian.lake.crawls import CRAWLS, PAGES
from redian.lake.messages import MESSAGES
from redian.lake.records import IMPORTS
from redian.lake.snapshot import Snapshot
from redian.lake.storage.base import Lock
from redian.lake.store import Key
from redian.lake.tables import ARTICLES, SUCCESSORS, WHOLE
from redian.stages.analysis import (
    articles,
    boards,
    catalog,
    categories,
    checks,
    completeness,
    duplicates,
    events,
    extract,
    habits,
    hot,
    idf,
    lines,
    links,
    mentions,
    placements,
    readings,
    stories,
    subjects,
    terms,
)
from redian.stages.editing import complaints, successors, withheld
from redian.stages.engine.daily import SMALL_DAY, Daily
from redian.stages.engine.shortcut import Shortcut
from redian.stages.engine.stage import Build, Stage, Step
from redian.stages.names import STAGE_NAMES
from redian.stages.publish import publishing
from redian.stages.publish.manifest import Manifest
from redian.stages.upkeep import exports, quotes, retention, takedown

STAGES = (
    extract.STAGE,
    catalog.STAGE,
    articles.STAGE,
    terms.STAGE,
    readings.STAGE,
    idf.STAGE,
    duplicates.STAGE,
    events.STAGE,
    links.STAGE,
    placements.STAGE,
    habits.STAGE,
    lines.STAGE,
    stories.STAGE,
    hot.DAILY_STAGE,
    hot.WEEKLY_STAGE,
    subjects.STAGE,
    categories.STAGE,
    mentions.STAGE,
    boards.ENTRIES_STAGE,
    boards.LINKS_STAGE,
    checks.STAGE,
)

MAX_PASSES = 100
_IRREPLACEABLE = (CRAWLS, MESSAGES, PAGES, SNAPSHOTS, SUCCESSORS, TRACES, IMPORTS)

log = logging.getLogger(__name__)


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


def build(home: Home, until: str | None = None, progress: Progress = silent) -> Report:
    """Bring every stage up to `until`, by default all, up to date."""
    if until not in (None, *STAGE_NAMES):
        raise RedianError(f"there is no stage {until!r}; the stages are {', '.join(STAGE_NAMES)}")
    wanted = STAGE_NAMES[: STAGE_NAMES.index(until or "publish") + 1]
    report = Report()
    repaired: set[Path] = set()
    for _ in range(MAX_PASSES):
        try:
            with home.lake.lock("build") as lock:
                if _pass(home, lock, wanted, report, repaired, progress):
                    return report
        except ChangedError as change:
            log.info("%s, so the build looks again", change)
    raise RedianError(f"the build gave up, because {home.address} changed under it {MAX_PASSES} times")


def _pass(
    home: Home, lock: Lock, wanted: Sequence[str], report: Report, repaired: set[Path], progress: Progress
) -> bool:
    """Go through the wanted stages once. Return False if the build must look at the lake again."""
    own_files = home.refresh()  # The user's files may have been edited while this process waited.
    pa.set_cpu_count(home.settings.workers)
    lake = Snapshot(home.storage, lock)
    lake.sweep()
    current = Build(home, progress, lake)
    if (shortcut := Shortcut(home, own_files, lake)).holds():
        _complain_of_corrections(current, wanted)
        return True
    try:
        is_done = _run(current, lake, wanted, report)
    except DamagedFileError as damage:
        if damage.path in repaired or not _is_rebuildable(current, damage.path):
            raise
        log.warning("%s is damaged, and is being rebuilt", damage.path)
        repaired.add(damage.path)
        lake.delete(damage.path.relative_to(home.storage.local).as_posix())
        is_done = False
    except RedianError:
        lock.check()  # If another build has taken over, that explains it.
        raise
    lock.check()
    lake.remember()
    if is_done and "publish" in wanted:
        shortcut.record()
        _complain_of_corrections(current, wanted)
    return is_done


def _complain_of_corrections(current: Build, wanted: Sequence[str]) -> None:
    for message in [*complaints.complaints(current), *withheld.messages(current)] if "publish" in wanted else ():
        log.warning(message)


def is_complete(home: Home, day: date) -> bool:
    """Say whether each of a day's usual sources has been crawled since its end."""
    crawls = completeness.crawls_of_news(home.lake)
    in_use = completeness.sources_in_use(home, crawls)
    return day in completeness.crawled_in_full(crawls, home.settings.timezone, in_use)


def _run(current: Build, lake: Snapshot, wanted: Sequence[str], report: Report) -> bool:
    """Update each wanted stage, and publish.

    Return False if a takedown changed the batches, so that the pass must start again.
    """
    for stage in STAGES:
        if stage.task in wanted:
            if stage is boards.ENTRIES_STAGE:
                quotes.remove_quotes(current)
            _update(current, stage, report)
            if stage in (catalog.STAGE, placements.STAGE) and _take_down(current, wanted):
                return False
    if "publish" in wanted:
        started = time.perf_counter()
        retention.expire_messages(current)
        outcome = publishing.publish(current, lake)
        report.add("publish", outcome.files, outcome.rows, started)
        report.failures, report.manifest = outcome.failures, outcome.manifest
        exports.delete_quoting(current, outcome.manifest.takedowns)
    return True


def _take_down(current: Build, wanted: Sequence[str]) -> bool:
    """Erase the articles that are to be taken down, and say whether any batch changed.

    One that is not yet in a story waits for the placements, so that its id can go on leading to that story.
    """
    is_ready = successors.record(current) or placements.STAGE.task not in wanted
    return is_ready and takedown.purge(current)


def _update(current: Build, stage: Stage, report: Report) -> None:
    """Make a stage's stale steps, and remove the partitions that it no longer plans."""
    keys: set[Key] = set()
    planned = stage.plan(current) if stage.chained else list(stage.plan(current))
    total = len(planned) if isinstance(planned, list) else len(current.days)

    def stale_steps() -> Iterator[Step]:
        for step in planned:
            if stage.why_stale(current, step):
                current.progress(stage.task, len(keys), total)
                yield step
            keys.add(step.key)

    make(current, stage, stale_steps(), report, _steps_at_once(current, stage))
    current.progress(stage.task, total, total)
    for table in stage.tables:
        for key in set(current.lake.keys(table)) - keys:
            current.lake.remove(table, key)


def _steps_at_once(current: Build, stage: Stage) -> int:
    """Return how many of a stage's steps to make side by side.

    Only small days are made so. A large one keeps the workers busy by itself, and needs the memory.
    """
    is_independent = isinstance(stage.plan, Daily) and not stage.chained
    if is_independent and all(current.rows(ARTICLES, day) <= SMALL_DAY for day in current.days):
        return current.settings.workers
    return 1


def make(current: Build, stage: Stage, steps: Iterable[Step], report: Report, at_once: int = 1) -> None:
    """Make some steps of a stage, and write them in their order, however many are made at once."""
    started = time.perf_counter()
    for step, made in map_threads(lambda step: (step, stage.make(current, step)), steps, at_once):
        _write(current, stage, step, made, report, started)
        del made  # A large day's tables must not stay in memory while the next day is made.
        started = time.perf_counter()


def _write(current: Build, stage: Stage, step: Step, made: Sequence[pa.Table], report: Report, started: float) -> None:
    recipe = stage.recipe(step)
    durable = stage is extract.STAGE  # Its pages may expire. Whatever else a power cut damages is made again.
    for table, rows in zip(stage.tables, made, strict=True):
        current.write(table, step.key, rows, recipe, durable)
    # A day counts once for a task, however many of the task's stages made it.
    is_counted = step.key != WHOLE and (stage.task, step.key) not in report.counted
    report.counted.add((stage.task, step.key))
    report.add(stage.task, *((1, len(made[0])) if is_counted else (0, 0)), started)
    if stage is articles.STAGE and isinstance(step.key, date):
        report.days.add(step.key)


def _is_rebuildable(current: Build, path: Path) -> bool:
    """Say whether a build can make a damaged file again.

    It cannot make an ingested batch, nor the extraction of pages that retention has removed.
    """
    lake = current.lake
    if any(path.is_relative_to(lake.root / table.name) for table in _IRREPLACEABLE):
        return False
    extracted = extract.STAGE.tables[0]
    if path.is_relative_to(lake.root / extracted.name):
        return not any(step.frozen and lake.path(extracted, step.key) == path for step in extract.STAGE.plan(current))
    return True
