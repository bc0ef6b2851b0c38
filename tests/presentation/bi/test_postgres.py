"""The example that keeps a PostgreSQL copy in step, against a real server."""

import json
import re
import subprocess
import sys
from collections import Counter

import numpy
import psycopg
import pytest

from redian.home import Home
from redian.ingest.import_files import import_files
from redian.stages.planner import build
from redian.stages.publish.manifest import latest_manifest
from tests.buckets import free_port
from tests.news import FOG, RAIL, row, stream
from tests.programs import running_postgres
from tests.support import ROOT, published, sql

pytestmark = pytest.mark.slow

AWKWARD = row("awkward", '引号"与,逗号\\N', f'{RAIL}\n\\.\n"', 9, url="https://news.example/awkward")


@pytest.fixture
def database():
    with running_postgres(free_port(), "news", "only-for-this-test") as address:
        yield f"postgresql://news:only-for-this-test@{address}/news"


def comparable(rows):
    """PostgreSQL gives a `real` as its shortest decimal, and DuckDB as the nearest double."""
    rounded = [[float(numpy.float32(cell)) if isinstance(cell, float) else cell for cell in row] for row in rows]
    return Counter(map(tuple, rounded))


def copy_and_compare(home, database):
    """Returns how many files were loaded."""
    said = subprocess.check_output(
        [sys.executable, ROOT / "examples/postgres_copy.py", home.address, database], text=True
    )
    with psycopg.connect(database) as db:
        for name, rows in published(home).items():
            copied = db.execute(f"select * from redian.{name}").fetchall()
            assert comparable(row[1:] for row in copied) == comparable(rows), name
    return int(re.search(r"loaded (\d+)", said)[1])


def test_the_copy_equals_the_database_after_a_late_article_a_merge_and_a_takedown(any_home, database, tmp_path):
    def publish(rows=(), corrections=""):
        if rows:
            (path := tmp_path / f"{rows[0]['id']}.json").write_text(json.dumps(rows))
            import_files(home, [path])
        home.save(home.corrections_file, corrections.encode())
        build(Home(home.address))
        return copy_and_compare(home, database)

    home = any_home
    home.save(home.settings_file, b"{workers: 1, publish: {texts_in_database: true}}")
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
