"""Publish: the tables as Parquet and as `redian.duckdb`. All is written aside, checked, and only then swapped in."""

import shutil
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from datetime import date

import pyarrow as pa

from redian import bundled
from redian.corrections import load_corrections
from redian.engine.stage import Build
from redian.errors import RedianError
from redian.lake import files
from redian.lake.digests import digest
from redian.lake.tables import PUBLICATION, WHOLE
from redian.publish import published
from redian.publish.coverage import BAD, Coverage
from redian.publish.shards import Edition, Shard, shards
from redian.workers import map_threads

_VERSION = 1


@dataclass
class Outcome:
    files: int = 0
    rows: int = 0
    failures: list[str] = field(default_factory=list)
    """The days whose status has turned bad."""


def publish(build: Build) -> Outcome:
    edition, wanted = _plan(build)
    loaded = _loaded(build, edition)
    stale = _stale_files(build, wanted)
    if not stale and loaded == {file: inputs for file, (_, inputs) in wanted.items()}:
        return Outcome()

    from redian.publish.database import writing  # DuckDB is not loaded for a build with nothing to do.

    home, scratch = build.home, build.lake.scratch / "publish"
    shutil.rmtree(scratch, ignore_errors=True)  # A killed build may have left a whole database.
    outcome = Outcome(failures=_new_failures(build, edition.coverage))
    # The stack swaps in the last file entered first, so the database goes last.
    with ExitStack() as swaps:
        database_file = swaps.enter_context(files.replacing(home.database, scratch))
        loaded = loaded if loaded.keys() <= wanted.keys() else {}
        due = [file for file, (_, inputs) in wanted.items() if file in stale or loaded.get(file) != inputs]
        asides = {file: swaps.enter_context(files.replacing(home.published / file, scratch)) for file in stale}

        def make(file: str) -> pa.Table:
            shard, inputs = wanted[file]
            if file not in stale:
                return files.read(home.published / file)
            rows = shard.table.conform(shard.make())
            with files.naming(home.published / file):
                files.write(asides[file], rows, inputs)
            return rows

        if loaded:
            with files.naming(home.database):
                shutil.copyfile(home.database, database_file)
        made = swaps.enter_context(closing(map_threads(make, due, build.settings.workers)))
        with writing(database_file, home.database) as database:
            if not loaded:
                database.create_tables()
            for file, rows in zip(due, made, strict=True):
                build.progress("publish", outcome.files, len(due))
                shard, _ = wanted[file]
                database.replace(shard.table, shard.monday, rows)
                outcome.files += 1
                outcome.rows += len(rows)
            for check, query in bundled.queries_in("checks/stop").items():
                if faults := database.messages(query):
                    raise RedianError(f"nothing was published, because sql/{check}.sql found: {'; '.join(faults)}")
    for path in set(home.published.glob("*/*.parquet")) - {home.published / file for file in wanted}:
        path.unlink()
    rows = PUBLICATION.from_columns(file=list(wanted), digest=[inputs for _, inputs in wanted.values()])
    build.lake.write(PUBLICATION, WHOLE, rows, _identity(build, edition))
    build.progress("publish", len(due), len(due))
    return outcome


def unpublished_weeks(build: Build) -> set[date | None]:
    """The Mondays of the weeks that publishing would write; None stands for the tables that are one file."""
    edition, wanted = _plan(build)
    loaded, stale = _loaded(build, edition), _stale_files(build, wanted)
    return {shard.monday for file, (shard, inputs) in wanted.items() if file in stale or loaded.get(file) != inputs}


def _plan(build: Build) -> tuple[Edition, dict[str, tuple[Shard, str]]]:
    """Each file that should be published, with the digest of its inputs."""
    edition = Edition(build, load_corrections(build.home.corrections_file), Coverage(build))
    code = digest(_VERSION, bundled.queries_in("publish"))
    return edition, {shard.file: (shard, digest(code, shard.inputs)) for shard in shards(edition)}


def _stale_files(build: Build, wanted: dict[str, tuple[Shard, str]]) -> set[str]:
    stamps = {file: files.read_stamp(build.home.published / file) for file in wanted}
    return {file for file, stamp in stamps.items() if not stamp or stamp.inputs != wanted[file][1]}


def _loaded(build: Build, edition: Edition) -> dict[str, str]:
    """What the database holds; nothing, if it is not the very file that was last published."""
    stamp = build.stamp(PUBLICATION, WHOLE)
    if not stamp or stamp.inputs != _identity(build, edition):
        return {}
    return {row["file"]: row["digest"] for row in build.lake.read(PUBLICATION, WHOLE).to_pylist()}


def _identity(build: Build, edition: Edition) -> str:
    """A takedown counts, so that it starts a new file: deleted rows could linger in an old one's free blocks."""
    path = build.home.database
    file = (path.stat().st_size, path.stat().st_mtime_ns) if path.exists() else None
    schemas = [table.schema.to_string(truncate_metadata=False) for table in published.TABLES]
    return digest(file, schemas, edition.corrections.take_down)


def _new_failures(build: Build, coverage: Coverage) -> list[str]:
    path = build.home.published / published.DAYS.name / f"{WHOLE}.parquet"
    before: dict[date, str] = (
        {row["day"]: row["status"] for row in files.read(path).to_pylist()} if path.exists() else {}
    )
    bad = [row for day, row in coverage.days.items() if row["status"] in BAD and row["status"] != before.get(day)]
    return [
        f"{row['day']} was published as '{row['status']}'" + (f" ({row['findings']})" if row["findings"] else "")
        for row in bad
    ]
