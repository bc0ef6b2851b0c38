"""The published tables, as other programs read them."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pyarrow.parquet as pq
import pytest

from redian.bundled import queries_in, query
from redian.publish.published import TABLES
from tests.news import add, stream
from tests.support import sql

OLD_DUCKDB = Path(sys.prefix, "duckdb-1.1")
READ_ALL = """
import duckdb, json, sys
with duckdb.connect(sys.argv[1], read_only=True) as db:
    print(json.dumps([duckdb.__version__, [db.execute(query).fetchall() for query in json.load(sys.stdin)]], default=str))
"""


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("story_curve", ["2020-06-01 3 2 3", "2020-06-02 1 1 1", "2020-06-08 1 1 1"]),
        ("first_to_publish", ["晨报 1"]),
        ("keyword_over_time", ["2020-06-01 3 0.75", "2020-06-02 1 0.5", "2020-06-08 1 1.0"]),
        (
            "share_of_voice",
            [
                *("2020-06-01 晚报 0.333", "2020-06-01 晨报 0.333", "2020-06-01 <b>周刊</b> 0.167"),
                *("2020-06-01 电台 0.167", "2020-06-08 晨报 1.0"),
            ],
        ),
    ],
)
def test_an_example_query(news, name, rows):
    assert [" ".join(map(str, row)) for row in sql(news, query(f"examples/{name}"))] == rows


def read_all(home, **environment):
    """Every table and every example, sorted here: DuckDB 1.1 puts short Chinese strings first, in any table."""
    tables = {table.name: f"from {table.name}" for table in TABLES}
    tables["articles"] = "select * replace (epoch(published_at) as published_at) from articles"  # Or 1.1 wants pytz.
    queries = json.dumps([*tables.values(), *queries_in("examples").values()])
    command = [sys.executable, "-c", READ_ALL, home.database]
    version, results = json.loads(
        subprocess.check_output(command, input=queries.encode(), env=os.environ | environment)
    )
    return version, [sorted(map(str, rows)) for rows in results]


@pytest.mark.slow
def test_old_and_new_clients_read_whole_publishes_while_a_build_runs(news, home):
    if not OLD_DUCKDB.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("`make test-slow` installs DuckDB 1.1")
    shutil.copytree(news.path, home.path)
    _, before = read_all(home)
    add(home, stream())
    seen, counts = [], set()
    with subprocess.Popen([sys.executable, "-m", "redian", "build", "--home", home.path]) as build:
        while build.poll() is None:
            seen += [read_all(home), read_all(home, PYTHONPATH=str(OLD_DUCKDB))]
            counts |= {read(home.published / "days").shape[0] for read in (pd.read_parquet, pq.read_table)}
    (new, after), (old, after_by_old) = read_all(home), read_all(home, PYTHONPATH=str(OLD_DUCKDB))
    assert (build.returncode, old[:4]) == (0, "1.1.")
    assert new != old
    assert after_by_old == after != before
    assert seen[0][1] == before
    assert all(results in (before, after) for _, results in seen)
    assert {3} <= counts <= {3, 13}
    for table in TABLES:
        ((count,),) = sql(home, f"select count(*) from {table.name}")
        assert (
            len(pd.read_parquet(home.published / table.name))
            == len(pq.read_table(home.published / table.name))
            == count
        )
