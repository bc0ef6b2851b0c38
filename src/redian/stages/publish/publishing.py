"""Publish: the tables as Parquet and as `redian.duckdb`. All is written and checked, and then committed in one step."""

import hashlib
import shutil
import uuid
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import pyarrow as pa

from redian.core import bundled
from redian.core.workers import map_threads
from redian.errors import ChangedError, DamagedFileError, RedianError
from redian.home import Home
from redian.lake import files
from redian.lake.digests import digest
from redian.lake.layout import DATABASE, PURGED
from redian.lake.snapshot import Snapshot
from redian.lake.storage.base import naming
from redian.stages.analysis.short_posts import titles_to_cut
from redian.stages.editing.withheld import withholding
from redian.stages.engine.build import Build
from redian.stages.publish import copies, published, recording, runs, texts
from redian.stages.publish.coverage import BAD, Coverage
from redian.stages.publish.declaring import ByDay, Shard
from redian.stages.publish.edition import Edition
from redian.stages.publish.manifest import File, Manifest, TableFile, TableSummary, commit, manifests, read_manifest
from redian.stages.publish.tables.operations import DAYS
from redian.stages.publish.tables.record import RECORDED

if TYPE_CHECKING:
    from redian.stages.publish.database import Database

VERSION = 9
"""Raise it when the same inputs would give other rows in a published table."""


@dataclass
class Outcome:
    manifest: Manifest
    files: int = 0
    rows: int = 0
    failures: list[str] = field(default_factory=list)
    """The days whose status has turned bad."""


def publish(build: Build, lake: Snapshot) -> Outcome:
    plan = _Plan(build, lake)
    failures = _new_failures(plan)
    outcome = Outcome(plan.last) if plan.last and plan.is_published else _Writer(plan).write_and_commit()
    outcome.files = max(outcome.files, copies.renew_copies(lake, outcome.manifest))
    recording.keep_copies(lake, outcome.manifest)
    copies.clear_old_editions(lake, outcome.manifest)
    outcome.failures = failures
    return outcome


def unpublished_weeks(build: Build, lake: Snapshot) -> set[date | None]:
    """Return the Mondays of the weeks that a publish would write, with None for a file of no one week."""
    plan = _Plan(build, lake)
    if weeks := {shard.monday for file, shard in plan.shards.items() if file not in plan.standing}:
        return weeks
    return set() if plan.last and plan.is_published and not copies.outdated_copies(lake, plan.last) else {None}


class _Plan:
    """What should be published, beside what the last edition has."""

    def __init__(self, build: Build, lake: Snapshot) -> None:
        self.build, self.lake, self.with_texts = build, lake, build.settings.publish.texts
        self.edition = Edition(build, build.once(Home.load_corrections), Coverage(build))
        self.shards = {
            shard.file: shard
            for table in published.TABLES
            for shard in table.shards(self.edition, [VERSION, self.with_texts or not texts.has_any(table)])
        }
        self.last_number = max(manifests(lake.storage).numbers_in(lake.files), default=0)
        self.last = read_manifest(lake.storage, self.last_number)
        # The list may have been edited since the build purged, so what was carried out counts too.
        purged, withheld = str(lake.storage.get(PURGED)), build.remembered(withholding).inputs
        self.takedowns = digest(sorted(self.edition.corrections.take_down), purged, withheld, self.with_texts)
        self.loaded_tables = [table for table in published.TABLES if table.in_database(build.settings)]
        # A takedown starts a new database, because deleted rows could linger in an old one's free blocks.
        schemas = [(table.comment, table.schema.to_string(truncate_metadata=False)) for table in self.loaded_tables]
        self.layout = digest(schemas, self.takedowns)

    @cached_property
    def earlier(self) -> dict[str, TableFile]:
        """The last edition's files, by name."""
        return {file.name: file for file in self.last.files} if self.last else {}

    @cached_property
    def standing(self) -> dict[str, TableFile]:
        """The last edition's files that need not be made again, by name."""
        return {
            name: file
            for name, file in self.earlier.items()
            if name in self.shards and file.inputs == self.shards[name].inputs and self.is_whole(file)
        }

    @cached_property
    def database(self) -> File | None:
        """The last edition's database, if it can be brought up to date by replacing some of its rows."""
        if self.last and self.last.database.inputs == self.layout and self.earlier.keys() <= self.shards.keys():
            return self.last.database if self.is_whole(self.last.database) else None
        return None

    @property
    def is_published(self) -> bool:
        return self.database is not None and self.standing.keys() == self.shards.keys()

    def is_whole(self, file: File) -> bool:
        return self.lake.sha256(file.path) == file.sha256

    def whole_file(self, name: str) -> TableFile | None:
        """Return a file of the last edition by its name, unless it is missing or damaged."""
        return file if (file := self.earlier.get(name)) and self.is_whole(file) else None


class _Made(NamedTuple):
    shard: Shard
    file: TableFile
    rows: pa.Table
    """The file's rows, if the database needs them."""


class _Writer:
    """Writes one edition into a folder of its own, where no reader looks until the manifest names it."""

    def __init__(self, plan: _Plan) -> None:
        self.plan, self.lake, self.number = plan, plan.lake, plan.last_number + 1
        self.folder = f"editions/{self.number:010}-{uuid.uuid4().hex[:6]}"
        self.files, self.made_files, self.made_rows = dict(plan.standing), 0, 0

    @cached_property
    def now(self) -> datetime:
        """The edition's time. It is first asked for by the record, when the other tables have been written."""
        now, last = datetime.now(UTC), self.plan.last
        # Whatever this machine's clock says, a later edition has a later time.
        return max(now, last.published_at + timedelta(microseconds=1)) if last else now

    def write_and_commit(self) -> Outcome:
        try:
            database = self._write()
        except Exception:
            with suppress(RedianError, OSError):  # Otherwise the next edition clears them away.
                self.lake.delete(*self.lake.listing(self.folder))
            raise
        listed, last, now = [self.files[name] for name in self.plan.shards], self.plan.last, self.now
        manifest = Manifest(
            edition=self.number,
            published_at=now,
            tables={table.name: _summary(table.name, listed, last, now) for table in published.TABLES},
            files=listed,
            database=database,
            takedowns=self.plan.takedowns,
        )
        self.lake.held.check()
        commit(self.lake.storage, manifest)
        name = manifests(self.lake.storage).name(self.number)
        self.lake.files[name] = self.lake.storage.version(name) or ""
        return Outcome(manifest, self.made_files, self.made_rows)

    def _write(self) -> File:
        from redian.stages.publish.database import writing  # DuckDB is not loaded for a build with nothing to do.

        plan, target = self.plan, self.lake.storage.local / DATABASE
        reloaded = () if plan.database else plan.loaded_tables
        due = [shard for name, shard in plan.shards.items() if name not in plan.standing or shard.table in reloaded]
        all_runs, workers = runs.runs_of(due, plan.edition), plan.build.settings.workers
        # The record is made from the other tables, once those are in the database.
        first = [run for run in all_runs if run[0].table.files is not RECORDED]
        last = [run for run in all_runs if run[0].table.files is RECORDED]
        articles = sum(day["article_count"] for day in plan.edition.coverage.days.values())
        with self._database_aside() as aside:
            made = map_threads(self._make, first, workers)
            with closing(made), writing(aside, target, workers, articles) as database:
                recorder = recording.Recorder(plan.edition, database, plan.whole_file, lambda: self.now)
                self._load(database, chain(made, (self._make(run, recorder) for run in last)), len(due))
            path, sha256 = f"{self.folder}/{DATABASE}", _sha256(aside)
            self.lake.move_in(aside, path, sha256)
        rows = sum(file.rows for file in self.files.values())
        return File(path=path, rows=rows, sha256=sha256, inputs=plan.layout)

    @contextmanager
    def _database_aside(self) -> Iterator[Path]:
        """Yield a local copy of the last database, or else a path for a new one."""
        storage, last = self.lake.storage, self.plan.database
        self.lake.held.check()
        shutil.rmtree(folder := storage.scratch / "publish", ignore_errors=True)  # A killed build may have left one.
        aside = folder / uuid.uuid4().hex
        try:
            with naming(storage.local / DATABASE):
                folder.mkdir(parents=True)
                if last and storage.download(last.path, aside) != self.lake.expected(last.path):
                    raise ChangedError.of(storage.local / last.path)
                yield aside
        finally:
            for left in folder.glob(f"{aside.name}*"):
                left.unlink()

    def _load(self, database: "Database", made: Iterable[list[_Made]], total: int) -> None:
        plan = self.plan
        if not plan.database:
            database.create_tables(plan.loaded_tables)
        for run in made:
            plan.build.progress("publish", self.made_files, total)
            self.files |= {shard.file: file for shard, file, _ in run}
            self.made_files += len(run)
            self.made_rows += sum(one.file.rows for one in run)
            changed = {shard: rows for shard, file, rows in run if self._is_new_to_database(shard, file)}
            for table, shards in runs.by_table(changed).items():
                rows = pa.concat_tables(changed[shard] for shard in shards)
                if plan.database:
                    database.replace(table, shards, rows)
                else:
                    database.insert(table, rows)
        plan.build.progress("publish", total, total)
        for check, query in bundled.queries_in("checks/stop").items():
            if faults := database.messages(query):
                raise RedianError(f"nothing was published, because sql/{check}.sql found: {'; '.join(faults)}")

    def _is_new_to_database(self, shard: Shard, file: TableFile) -> bool:
        plan, before = self.plan, self.plan.earlier.get(shard.file)
        return shard.table in plan.loaded_tables and not (plan.database and before and before.sha256 == file.sha256)

    def _make(self, run: runs.Run, recorder: recording.Recorder | None = None) -> list[_Made]:
        """Make a run's stale files, and read the others, which are due only because the database is new."""
        plan, made = self.plan, []
        for shard in run:
            if file := plan.standing.get(shard.file):
                rows = files.read(self.lake.storage, file.path, version=self.lake.expected(file.path))
                made.append(_Made(shard, file, shard.table.conform(rows)))
        if stale := [shard for shard in run if shard.file not in plan.standing]:
            made += self._written(stale, recorder)
        return made

    def _written(self, run: runs.Run, recorder: recording.Recorder | None) -> Iterator[_Made]:
        plan, table, days = self.plan, run[0].table, runs.first_days(run)
        if isinstance(table.files, ByDay) and plan.with_texts and table not in plan.loaded_tables:
            parts = map(table.conform, table.files.parts(plan.edition, days[0]))
            yield _Made(run[0], self._stored(run[0], parts), table.schema.empty_table())
            return
        tables = recorder.tables(days) if recorder else runs.made(run, plan.edition)
        for table, shards in runs.by_table(run).items():
            for shard, rows in zip(shards, runs.split(self._as_published(tables[table]), shards), strict=True):
                yield _Made(shard, self._stored(shard, [rows]), rows)

    def _as_published(self, rows: pa.Table) -> pa.Table:
        return rows if self.plan.with_texts else texts.left_out(rows, self.plan.build.remembered(titles_to_cut))

    def _stored(self, shard: Shard, parts: Iterable[pa.Table]) -> TableFile:
        """Write one file. If it comes out as before, it is not stored again."""
        with self.lake.storage.aside(f"published/{shard.file}") as aside:
            count = files.write_parts(aside, shard.table.schema, parts)
            path, sha256, before = f"{self.folder}/{shard.file}", _sha256(aside), self.plan.earlier.get(shard.file)
            if before and before.sha256 == sha256 and self.plan.is_whole(before):
                path = before.path
            else:
                self.lake.move_in(aside, path, sha256)
        return TableFile(table=shard.table.name, path=path, rows=count, sha256=sha256, inputs=shard.inputs)


def _summary(table: str, listed: list[TableFile], last: Manifest | None, now: datetime) -> TableSummary:
    """Sum up a table for the manifest. A new file with no rows, such as a new week's, is no change."""
    own = [file for file in listed if file.table == table and file.rows]
    content, before = digest([file.sha256 for file in own]), last.tables.get(table) if last else None
    if before and before.digest == content:
        return before
    return TableSummary(rows=sum(file.rows for file in own), digest=content, changed_at=now)


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _new_failures(plan: _Plan) -> list[str]:
    """Describe each day that has a bad status, unless the last edition gave it the same one."""
    coverage, before = plan.edition.coverage, dict[date, str]()
    for file in (file for file in plan.earlier.values() if file.table == DAYS.name):
        with suppress(DamagedFileError):
            before |= {row["day"]: row["status"] for row in files.read(plan.lake.storage, file.path).to_pylist()}
    bad = [row for day, row in coverage.days.items() if row["status"] in BAD and row["status"] != before.get(day)]
    return [
        f"{row['day']} was published as '{row['status']}'" + (f" ({row['findings']})" if row["findings"] else "")
        for row in bad
    ]
