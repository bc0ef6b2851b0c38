"""What each command loads. Only a new process can show that."""

import os
import shutil
from datetime import datetime

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from redian.lake.records import IMPORTS
from tests.support import redian_process

pytestmark = pytest.mark.slow

NEVER = {"pandas", "requests", "selenium", "sklearn", "redian.cli.commands.run", "redian.delivery"}
ANALYSIS = {"numba", "scipy", "rjieba", "redian.stages.planner"}
LAKE = {"numpy", "pyarrow", "redian.user_files.settings"}


def loaded_by(*words):
    """Return the modules that a command imports."""
    said = redian_process(*words, env=os.environ | {"PYTHONVERBOSE": "1"}).stderr
    return {line.split("'")[1] for line in said.splitlines() if line.startswith("import '")}


@pytest.mark.parametrize(
    ("words", "used", "unused"),
    [
        (["--help"], "redian.cli.commands.run", ANALYSIS | LAKE | {"duckdb", "pandas", "requests", "yaml"}),
        (["hot", "--category=社会"], "duckdb", NEVER | ANALYSIS | LAKE | {"redian.algorithms.milestones"}),
        (["search", "大桥"], "duckdb", NEVER | ANALYSIS | {"lxml"}),
        (["sources", "list"], "yaml", NEVER | ANALYSIS | {"duckdb", "pyarrow"}),
    ],
    ids=["help", "hot", "search", "sources"],
)
def test_a_command_that_reads_loads_only_what_it_uses(news, monkeypatch, words, used, unused):
    monkeypatch.setenv("REDIAN_HOME", news.address)
    loaded = loaded_by(*words)
    assert used in loaded
    assert not loaded & unused


def test_a_build_loads_no_crawler(news, home):
    shutil.copytree(news.path, home.path, symlinks=True)
    loaded = loaded_by("build", "--home", home.path)
    assert "redian.stages.planner" in loaded
    assert not loaded & NEVER


def test_an_import_loads_no_analysis_and_reads_nanoseconds_without_pandas(home, tmp_path):
    at = pa.array([1_591_000_000_123_456_789], pa.timestamp("ns", "UTC"))
    pq.write_table(pa.table({"text": ["青岚大桥今日通车。"], "published_at": at}), tmp_path / "a.parquet")
    loaded = loaded_by("import", tmp_path / "a.parquet", "--home", home.path)
    assert "pyarrow" in loaded
    assert not loaded & (NEVER | ANALYSIS | {"duckdb", "python_calamine", "redian.user_files.rules"})
    (record,) = home.lake.read_many(IMPORTS, home.lake.names(IMPORTS)).to_pylist()
    assert record["published_at"] == datetime.fromisoformat("2020-06-01 08:26:40.123456Z")
