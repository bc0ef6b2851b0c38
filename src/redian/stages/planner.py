"""Building like make: look at the lake, redo what is stale in date order, and stop where nothing changed."""

import logging
import time
from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from pathlib import Path

import pyarrow as pa

from redian.core.processes import Pool
from redian.core.progress import Progress, silent
from redian.errors import ChangedError, DamagedFileError, RedianError
from redian.home import Home
from redian.ingest.traces import TRACES, UNDONE
from redian.lake.boards import SNAPSHOTS
from redian.lake.crawls import CRAWLS, PAGES
from redian.lake.messages import MESSAGES
from redian.lake.records import IMPORTS
from redian.lake.snapshot import Snapshot
from redian.lake.storage.base import Lock
from redian.lake.tables import COVERED, SUCCESSORS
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
    search_index,
    short_posts,
    stories,
    subjects,
    terms,
)
from redian.stages.editing import complaints, covering, successors, withheld
from redian.stages.engine.shortcut import Shortcut
from redian.stages.engine.stage import Build
from redian.stages.making import Report, update
from redian.stages.names import STAGE_NAMES
from redian.stages.publish import publishing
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
    search_index.STAGE,
    subjects.STAGE,
    categories.STAGE,
    mentions.STAGE,
    boards.ENTRIES_STAGE,
    boards.LINKS_STAGE,
    short_posts.STAGE,
    checks.STAGE,
)
_AHEAD = (search_index.STAGE, subjects.STAGE)
"""These read only the articles, so the helpers make them while the days are clustered.

The index comes first, so that a large day's has been written and let go before the events need the memory.
"""

MAX_PASSES = 100
_IRREPLACEABLE = (COVERED, CRAWLS, MESSAGES, PAGES, SNAPSHOTS, SUCCESSORS, TRACES, IMPORTS, UNDONE)

log = logging.getLogger(__name__)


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
    current = Build(home, progress, lake, Pool(home.settings.workers, __name__))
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
    covering.note_new(current, is_placed=False)
    with current.pool:
        if not _update_stages(current, wanted, report):
            return False
    if "publish" in wanted:
        started = time.perf_counter()
        retention.expire_messages(current)
        outcome = publishing.publish(current, lake)
        report.add("publish", outcome.files, outcome.rows, started)
        report.failures, report.manifest = outcome.failures, outcome.manifest
        exports.delete_quoting(current, outcome.manifest.takedowns)
        covering.follow(current)
    return True


def _update_stages(current: Build, wanted: Sequence[str], report: Report) -> bool:
    stages = [stage for stage in STAGES if stage.task in wanted]
    begun: dict[str, Callable[[], None]] = {}
    for stage in stages:
        if stage is duplicates.STAGE:  # From here on, much of the work takes only one core.
            ahead = [later for later in stages if later in _AHEAD]
            begun = {later.name: current.pool.in_background(partial(update, current, later, report)) for later in ahead}
        if stage is boards.ENTRIES_STAGE:
            quotes.remove_quotes(current)
        if finish := begun.get(stage.name):
            finish()
        else:
            update(current, stage, report)
        if stage is placements.STAGE:
            covering.note_new(current, is_placed=True)
        if stage in (catalog.STAGE, placements.STAGE) and _take_down(current, wanted):
            return False
    return True


def _take_down(current: Build, wanted: Sequence[str]) -> bool:
    """Erase the articles that are to be taken down, and say whether any batch changed.

    One that is not yet in a story waits for the placements, so that its id can go on leading to that story.
    """
    is_ready = successors.record(current) or placements.STAGE.task not in wanted
    return is_ready and takedown.purge(current)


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
