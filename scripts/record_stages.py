"""Record the version of each stage and published table beside a digest of its rows on the demo.

    python scripts/record_stages.py [--inputs-changed]

A build keeps a partition whose inputs and stage version are as they were. So if a stage's code comes to write other
rows, and its version is not raised, users keep the old rows. The published tables, which share one version, are kept
likewise. To catch that, a test compares the demo with this record, which is tests/cli/demo/stages.json.
It needs Chromium, as the whole demo does.
"""

import argparse
import json
import math
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from pathlib import Path
from typing import TypedDict

import pyarrow as pa
import pyarrow.parquet as pq

from redian.home import Home
from redian.lake.digests import digest
from redian.lake.store import Key, Table
from redian.stages.analysis import articles, catalog, documents, extract
from redian.stages.engine.build import Build
from redian.stages.engine.daily import Daily
from redian.stages.pipeline import STAGES
from redian.stages.publish import publishing
from redian.stages.publish.coverage import Coverage
from redian.stages.publish.declaring import ByDay, Published, Weekly
from redian.stages.publish.edition import Edition
from redian.stages.publish.published import TABLES

RECORD = Path(__file__).resolve().parent.parent / "tests/cli/demo/stages.json"
ANCHOR = date(2025, 6, 8)

LEFT_OUT = {
    "extracted": {"received_at"},
    "catalog": {"received_at", "batch", "row"},
    "catalog_batches": {"batch", "digest"},
    "line_versions": {"valid_from", "valid_to"},
    "period_versions": {"valid_from", "valid_to", "revised_at"},
}
"""The columns that differ between runs, by table. They hold or depend on the times and the order of the fetches."""

TOLERANCE = 1e-5
"""The share by which a sum of floats may differ, since their last bits depend on the processor and the libraries."""


class Output(TypedDict):
    """What one stage or published table made of the demo."""

    version: int
    rows: str
    """A digest of all its rows, but for their floats and the columns that are left out."""
    floats: dict[str, float]
    """The sum of the sizes of the floats in each column that has any."""


def outputs(home: Home) -> dict[str, Output]:
    """Describe the rows of each stage and each published table in a built home."""
    found = {}
    for stage in STAGES:
        parts = ((table, key, home.lake.read(table, key)) for table in stage.tables for key in home.lake.keys(table))
        found[stage.name] = _output(stage.version, parts)
    for table in TABLES:
        files = home.published.glob(f"{table.name}/*.parquet")
        found[_entry(table)] = _output(publishing.VERSION, ((table, path.stem, pq.read_table(path)) for path in files))
    return found


def _entry(table: Published) -> str:
    return f"published/{table.name}"


def _output(version: int, parts: Iterable[tuple[Table, Key, pa.Table]]) -> Output:
    sums: dict[str, float] = defaultdict(float)

    def without_floats(value: object, column: str) -> object:
        """Return a value with each float in it replaced by 0, and add those floats to their column's sum."""
        if isinstance(value, float):
            sums[column] += abs(value)
            return 0
        if isinstance(value, dict):
            return {name: without_floats(inner, f"{column}.{name}") for name, inner in value.items()}
        return [without_floats(inner, column) for inner in value] if isinstance(value, list) else value

    digests = []
    for table, key, part in parts:
        rows = part.drop_columns(list(LEFT_OUT.get(table.name, ()))).to_pylist()
        own = [digest(table.name, without_floats(row, table.name)) for row in rows]
        # A day's rows have a fixed order. A batch's name and order are those of its fetches, and do not count.
        digests += [digest(key, own)] if isinstance(key, date) else own
    floats = {column: float(f"{total:.8g}") for column, total in sorted(sums.items())}
    return {"version": version, "rows": digest(sorted(digests)), "floats": floats}


def stages_read(home: Home) -> dict[str, set[str]]:
    """Return for each stage and published table the stages whose tables it reads."""
    build, writer = Build(home), {table: stage.name for stage in STAGES for table in stage.tables}
    read = {stage.name: set[str]() for stage in STAGES}
    read[catalog.STAGE.name] = {extract.STAGE.name}
    read[articles.STAGE.name] = {extract.STAGE.name, catalog.STAGE.name}
    read[documents.STAGE.name] = {articles.STAGE.name}
    for stage in STAGES:
        if isinstance(plan := stage.plan, Daily):
            tables = {table for day in plan.days(build) for table in plan.reads(build, day)}
            read[stage.name] = {writer[table] for table in tables if table in writer} - {stage.name}
    edition = Edition(build, home.load_corrections(), Coverage(build))
    for table in TABLES:
        read[_entry(table)] = {writer[one] for one in _tables_read(table, edition) or writer if one in writer}
    return read


def _tables_read(table: Published, edition: Edition) -> list[Table]:
    """Return the lake's tables that a published one declares. One that declares none may read any."""
    if isinstance(table.files, Weekly):
        return list(table.files.reads(edition.weeks(list(edition.days))))
    return [table.files.source] if isinstance(table.files, ByDay) else []


def has_same_rows(one: Output, other: Output) -> bool:
    return (
        one["rows"] == other["rows"]
        and one["floats"].keys() == other["floats"].keys()
        and all(math.isclose(total, other["floats"][name], rel_tol=TOLERANCE) for name, total in one["floats"].items())
    )


def unraised(before: dict[str, Output], now: dict[str, Output], read: dict[str, set[str]]) -> list[str]:
    """Name the entries whose rows have changed, though their version has not and nor have the rows that they read."""
    changed = [name for name in now if name not in before or not has_same_rows(before[name], now[name])]
    return [
        name
        for name in changed
        if name in before and now[name]["version"] <= before[name]["version"] and read[name].isdisjoint(changed)
    ]


def recorded() -> dict[str, Output]:
    return json.loads(RECORD.read_bytes())


def record(home: Home, inputs_changed: bool) -> None:
    """Rewrite the record from a built demo, or exit with the reason why that would hide a mistake."""
    now = outputs(home)
    if not inputs_changed and (names := unraised(recorded(), now, stages_read(home))):
        sys.exit(
            f"error: the rows of {', '.join(names)} changed under the same version; raise it, "
            "or give --inputs-changed if only the demo's news, a bundled model, a query or a default setting changed"
        )
    RECORD.write_text(json.dumps(now, indent=2) + "\n", "utf-8")


def _built_demo(folder: str) -> Home:
    command = [sys.executable, "-m", "redian", "run", "--demo", "--anchor", str(ANCHOR), "--home", folder]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    home = Home(folder)
    sources = home.lake.read_many(articles.STAGE.tables[0], Build(home).days, ["source"])["source"]
    if "feiyuan" not in sources.to_pylist():
        sys.exit("error: the demo's source feiyuan gave no articles; it needs Chromium and chromedriver")
    return home


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument(
        "--inputs-changed",
        action="store_true",
        help="accept new rows under old versions: the demo, a bundled model, a query or a default has changed",
    )
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        record(_built_demo(scratch), arguments.inputs_changed)
    print(f"Wrote {RECORD}")
