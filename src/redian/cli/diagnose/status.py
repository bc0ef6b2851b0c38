"""What a build would do, and why. It takes no lock and writes nothing."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date

from redian.core.days import week_start
from redian.errors import ChangedError, DamagedFileError, RedianError
from redian.home import Home
from redian.lake import files
from redian.lake.corrections import read_batches
from redian.lake.crawls import PAGES
from redian.lake.layout import DATABASE
from redian.lake.records import EXTRACTED
from redian.lake.snapshot import Snapshot
from redian.lake.tables import CATALOG_DAYS
from redian.presentation import day_log
from redian.reads.reader import reading
from redian.stages.analysis import articles, catalog, extract
from redian.stages.engine.build import PENDING, Build
from redian.stages.engine.stage import MISSING, Stage, Step
from redian.stages.pipeline import STAGES
from redian.stages.publish import publishing
from redian.stages.publish.copies import outdated_copies
from redian.stages.publish.manifest import latest_manifest

_TRIES = 5
WAITING = "an earlier stage or day comes first"


@dataclass
class Status:
    days: dict[date, dict[str, str]] = field(default_factory=dict)
    """For each day, the tasks that are not up to date, each with the cause."""
    unextracted: dict[str, str] = field(default_factory=dict)
    """The batches of pages that need extracting, each with the cause.

    Until they are extracted, the days that they will touch are not known.
    """
    warnings: list[str] = field(default_factory=list)
    """What the published edition says is wrong with the sources and the data of its last week."""


def status(home: Home) -> Status:
    home.require_lake()
    for _ in range(_TRIES - 1):
        with suppress(ChangedError):  # A build is running.
            return _status(home)
    return _status(home)


def _status(home: Home) -> Status:
    lake = Snapshot(home.lake.storage)
    build, found = Build(home, snapshot=lake), Status()
    found.unextracted = {
        str(step.key): cause for step, cause in _causes(build, extract.STAGE, extract.STAGE.plan(build), False)
    }
    build.listings[PAGES] = [
        name for name in build.batches(PAGES) if name not in found.unextracted or _is_readable(build, name)
    ]

    (step,) = catalog.STAGE.plan(build)
    is_stale = any(_causes(build, catalog.STAGE, [step], False))
    catalog_days = step.work()[catalog.STAGE.tables.index(CATALOG_DAYS)] if is_stale else None
    steps = list(articles.plan(build, catalog_days))
    build.days = [step.key for step in steps if isinstance(step.key, date)]
    found.days = {day: {} for day in build.days}

    for stage in STAGES[STAGES.index(articles.STAGE) :]:
        for step, cause in _causes(build, stage, steps if stage is articles.STAGE else stage.plan(build), True):
            for day in found.days.keys() & step.days:
                found.days[day].setdefault(stage.task, cause)
    is_published = not is_stale and not any(found.days.values())
    unpublished = publishing.unpublished_weeks(build, lake) if is_published else None
    for day, causes in found.days.items():
        if causes or (unpublished is None and DATABASE not in lake.files):
            causes.setdefault("publish", WAITING)
        elif unpublished and unpublished & {week_start(day), None}:
            causes["publish"] = "the published tables are behind the lake"
    if DATABASE in lake.files:
        with suppress(RedianError), reading(home) as reader:  # The days say so if it must be published again.
            found.warnings = day_log.warnings(reader)
    return found


def verify(home: Home) -> list[DamagedFileError]:
    """Read every file whole, to find the damage that a build would not meet until it needed that file."""
    home.require_lake()
    storage, damaged = home.lake.storage, []
    for top in ("lake", "editions", "published"):
        for name, version in storage.list(top).items():
            try:
                if name.endswith(".parquet"):
                    files.read(storage, name, version=version)
            except DamagedFileError as damage:
                damaged.append(damage)
            except ChangedError:
                pass  # A running build has just replaced it.
    try:
        read_batches(storage)
    except DamagedFileError as damage:
        damaged.append(damage)
    known = {damage.path for damage in damaged}
    return damaged + [damage for damage in _not_current(home) if damage.path not in known]


def _not_current(home: Home) -> list[DamagedFileError]:
    """Find the files at the fixed paths that are not those of the latest edition, as after a killed build."""
    with suppress(ChangedError):  # A build is publishing.
        lake = Snapshot(home.storage)
        if manifest := latest_manifest(home.storage):
            cause = f"it is not that of edition {manifest.edition}"
            return [DamagedFileError(home.storage.local / name, cause) for name in outdated_copies(lake, manifest)]
    return []


def _causes(build: Build, stage: Stage, steps: Iterable[Step], spreads: bool) -> Iterable[tuple[Step, str]]:
    """Yield each stale step with its cause. If staleness `spreads`, later steps see their outputs as changed."""
    for step in steps:
        try:
            cause = stage.why_stale(build, step)
        except DamagedFileError:
            cause = "damaged"
        if cause not in (None, MISSING, "damaged") and PENDING.output in str(step.inputs):
            cause = WAITING
        if cause:
            build.stamps |= {(table, step.key): PENDING for table in stage.tables if spreads}
            yield step, cause


def _is_readable(build: Build, batch: str) -> bool:
    return bool(build.stamps.get((EXTRACTED, batch)))
