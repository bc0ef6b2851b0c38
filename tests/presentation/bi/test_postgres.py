"""The example that keeps a PostgreSQL copy in step, against a real server."""

import io
import re
import runpy
import subprocess
import sys
from collections import Counter
from contextlib import redirect_stdout
from functools import partial
from unittest import mock

import numpy
import psycopg
import pytest

from redian.home import Home
from redian.stages.planner import build
from redian.stages.publish.manifest import latest_manifest
from tests.buckets import free_port
from tests.news import FOG, RAIL, add, row, stream
from tests.programs import running_postgres
from tests.support import ROOT, published, sql

pytestmark = pytest.mark.slow

EXAMPLE = str(ROOT / "examples/postgres_copy.py")
SETTINGS = b"{workers: 1, publish: {texts_in_database: true}}"
AWKWARD = row("awkward", '引号"与,逗号\\N', f'{RAIL}\n\\.\n"', 9, url="https://news.example/awkward")


@pytest.fixture(scope="module")
def server():
    with running_postgres(free_port(), "news", "only-for-this-test") as address:
        yield f"postgresql://news:only-for-this-test@{address}/news"


@pytest.fixture
def database(server):
    with psycopg.connect(server) as db:
        db.execute("drop schema if exists redian cascade")
    return server


def comparable(rows):
    """PostgreSQL gives a `real` as its shortest decimal, and DuckDB as the nearest double."""
    rounded = [[float(numpy.float32(cell)) if isinstance(cell, float) else cell for cell in row] for row in rows]
    return Counter(map(tuple, rounded))


def in_this_process(*words):
    with mock.patch.object(sys, "argv", list(words)), redirect_stdout(io.StringIO()) as said:
        runpy.run_path(words[0], run_name="__main__")
    return said.getvalue()


def in_its_own_process(*words):
    return subprocess.check_output([sys.executable, *words], text=True)


def publish_and_copy(home, database, rows=(), corrections="", run=in_this_process):
    """Compares the copy with the database, and returns how many files were loaded."""
    if rows:
        add(home, rows)
    home.save(home.corrections_file, corrections.encode())
    build(Home(home.address))
    said = run(EXAMPLE, home.address, database)
    with psycopg.connect(database) as db:
        for name, rows in published(home).items():
            copied = db.execute(f"select * from redian.{name}").fetchall()
            assert comparable(row[1:] for row in copied) == comparable(rows), name
    return int(re.search(r"loaded (\d+)", said)[1])


def test_the_copy_equals_the_database_after_a_late_article_a_merge_and_a_takedown(home, database):
    publish = partial(publish_and_copy, home, database)
    home.save(home.settings_file, SETTINGS)
    home.save(home.watchlists_file, "fog: {match: 大雾}".encode())
    assert publish([*stream(9), row("fog", "青岚港封航", FOG, 9), AWKWARD]) == len(latest_manifest(home.storage).files)
    assert sql(home, "select max(simhash) from articles")[0][0] >= 2**63
    assert publish() == 0
    assert 0 < publish([row("late", "大雾致青岚港封航", FOG, 8)]) < len(latest_manifest(home.storage).files) / 2

    ((fog,), (rail,)) = sql(home, "select story_id from articles where external_id in ('fog', 'awkward')")
    merge = f"merge: [[{fog}, {rail}]]\n"
    assert publish(corrections=merge)
    assert sql(home, "select count(distinct story_id) from articles where external_id in ('fog', 'awkward')") == [(1,)]
    assert publish(corrections=f"{merge}take_down: [{AWKWARD['url']}]")
    assert sql(home, "from article_texts where contains(text, '高速铁路')") == []


@pytest.mark.bucket
def test_the_copy_follows_a_bucket_from_one_edition_to_the_next(bucket_home, database):
    home, publish = bucket_home, partial(publish_and_copy, bucket_home, database, run=in_its_own_process)
    home.save(home.settings_file, SETTINGS)
    assert publish([row("fog", "青岚港封航", FOG, 9), AWKWARD]) == len(latest_manifest(home.storage).files)
    assert 0 < publish(corrections=f"take_down: [{AWKWARD['url']}]") < len(latest_manifest(home.storage).files)
    assert sql(home, "from article_texts where contains(text, '高速铁路')") == []
