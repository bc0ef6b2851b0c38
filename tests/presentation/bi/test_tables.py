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

from redian.core.bundled import queries_in, query
from redian.home import Home
from redian.stages import planner
from redian.stages.publish.published import TABLES
from tests.news import add, stream, write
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
        ("story_curve", ["2020-06-01 3 2 3 2.556", "2020-06-02 1 1 1 1.0", "2020-06-08 1 1 1 1.0"]),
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
def test_an_example_query(news, name, rows, monkeypatch):
    monkeypatch.chdir(news.path)
    assert [" ".join(map(str, row)) for row in sql(news, query(f"examples/{name}"))] == rows


def test_the_tables_for_charts_agree_with_those_that_they_come_from(news):
    counts = "sum(article_count), sum(original_count)"
    assert sql(news, f"select story_id, {counts} from story_days group by all order by all") == sql(
        news, f"select story_id, {counts} from stories group by all order by all"
    )
    ranks = "select day, rank, story_id, headline, heat, article_count, source_count from {} order by all"
    assert sql(news, ranks.format("story_days")) == sql(news, ranks.format("hot_daily"))
    words = "select story_id, string_agg(keyword, ', ' order by position) from story_keywords group by all order by all"
    assert sql(news, words) == sql(news, "select story_id, keywords from stories order by all")


def test_texts_are_parquet_unless_a_setting_asks_for_more_and_a_takedown_reaches_both(news, home):
    def texts():
        return sorted(pq.read_table(home.published / "article_texts")["text"].to_pylist())

    shutil.copytree(news.path, home.path)
    assert len(before := texts()) == 7
    assert ("article_texts",) not in sql(home, "show tables")
    write(home.settings_file, "{workers: 1, publish: {texts_in_database: true}}")
    write(home.corrections_file, "take_down: [https://news.example/ferry]")
    planner.build(Home(home.path))
    assert set(before) - set(texts()) == {"云溪港清晨出现大雾，能见度不足百米，所有轮渡航线暂停。"}
    assert sorted(text for (text,) in sql(home, "select text from article_texts")) == texts()


def read_all(home, **environment):
    """Every table and every example, sorted here: DuckDB 1.1 puts short Chinese strings first, in any table."""
    tables = {table.name: f"from {table.name}" for table in TABLES if table.in_database(home.settings)}
    tables["articles"] = "select * replace (epoch(published_at) as published_at) from articles"  # Or 1.1 wants pytz.
    queries = json.dumps(
        [*tables.values(), *(text for text in queries_in("examples").values() if "read_parquet" not in text)]
    )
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
        ((count,),) = sql(home, f"select count(*) from {table.name.replace('article_texts', 'articles')}")
        assert (
            len(pd.read_parquet(home.published / table.name))
            == len(pq.read_table(home.published / table.name))
            == count
        )
