"""Publishing commits once, and a reader of the manifest sees one edition."""

import hashlib
import json
import subprocess
import sys

import duckdb
import pytest

from redian.home import Home
from redian.lake.storage.folder import Folder
from redian.stages.planner import build
from redian.stages.publish.manifest import latest_manifest
from tests.news import RAIL, add, built, row, stream, two_days, write
from tests.support import published, redian, sql

pytestmark = pytest.mark.slow

NEW = [row("new", "云溪高铁开通", RAIL, day=11, url="https://news.example/rail")]


def by_manifest(home):
    """Every table, read as docs/bi.md says to."""
    manifest = json.loads(max(home.path.glob("manifests/*.json")).read_text())
    paths = {
        name: [str(home.path / file["path"]) for file in manifest["files"] if file["table"] == name]
        for name in manifest["tables"]
    }
    with duckdb.connect(config={"threads": 1}) as db:
        return {
            name: db.execute("from read_parquet(?) order by all", [paths[name]]).fetchall()
            for name in ("articles", "stories", "days")
        }


def test_the_manifest_names_each_file_with_its_rows_and_digest(clean, clean_tables):
    manifest = latest_manifest(clean.storage)
    assert manifest.edition == 1
    for file in (*manifest.files, manifest.database):
        assert hashlib.sha256((clean.path / file.path).read_bytes()).hexdigest() == file.sha256
    for name, rows in clean_tables.items():
        assert (
            manifest.tables[name].rows == sum(file.rows for file in manifest.files if file.table == name) == len(rows)
        )


def test_a_reader_sees_one_edition_at_every_step_of_a_publish(copy, monkeypatch):
    def then_look(real):
        def step(storage, *words, **options):
            answer = real(storage, *words, **options)
            if not any(word.startswith(("lake/", ".", "published/")) for word in words if isinstance(word, str)):
                seen.append(by_manifest(copy))
            return answer

        return step

    write(copy.settings_file, "workers: 1")
    seen = [by_manifest(copy)]
    add(copy, NEW)
    for name in ("move_in", "delete"):
        monkeypatch.setattr(Folder, name, then_look(getattr(Folder, name)))
    build(copy)
    old, new = seen[0], published(copy, seen[0])
    assert old != new
    assert seen == [old] * seen.count(old) + [new] * seen.count(new)
    assert min(seen.count(old), seen.count(new)) > 1


def test_the_edition_before_stays_for_its_readers_unless_there_was_a_takedown(copy):
    def editions():
        kept = [json.loads(path.read_text()) for path in sorted(copy.path.glob("manifests/*"))]
        named = {file["path"] for edition in kept for file in edition["files"]} | {kept[-1]["database"]["path"]}
        assert named == set(copy.storage.list("editions"))
        return [edition["edition"] for edition in kept]

    first = latest_manifest(copy.storage)
    second = built(copy, NEW).manifest
    assert editions() == [1, 2]
    assert second.tables["rejects"] == first.tables["rejects"]
    assert second.tables["articles"].changed_at == second.published_at > first.published_at
    built(copy, [row("more", "云溪高铁运营", RAIL, day=11)])
    assert editions() == [2, 3]
    write(copy.corrections_file, "take_down: [https://news.example/rail]")
    build(copy)
    assert editions() == [4]


def test_a_damaged_manifest_is_followed_by_a_whole_edition(copy, clean_tables):
    next(copy.path.glob("manifests/*")).write_text("{")
    assert build(copy).manifest.edition == 2
    assert published(copy) == clean_tables


@pytest.mark.parametrize("ending", ["os._exit(1)", "db.close()"], ids=["dies", "closes"])
def test_what_a_client_wrote_to_the_database_is_gone_after_the_next_build(copy, clean_tables, ending):
    edit = "db.execute('delete from hot_daily where rank = 1')"
    subprocess.run(
        [
            sys.executable,
            "-c",
            f"import duckdb, os, sys; db = duckdb.connect(sys.argv[1]); {edit}; {ending}",
            copy.database,
        ]
    )
    assert published(copy) != clean_tables
    build(copy)
    assert published(copy) == clean_tables


def test_a_file_that_is_replaced_during_a_build_is_never_mixed_with_its_earlier_version(home, tmp_path, small_tables):
    """A stalled worker's late write, of a day as it was with other articles."""

    def meddle(task, done, total):
        if task == "idf" and not meddled:
            meddled.append(home.storage.put(name, stale.storage.get(name)))

    meddled, name = [], "lake/vocabulary/day=2026-06-07/part.parquet"
    add(stale := Home(tmp_path / "stale"), two_days()[:3])
    build(stale, "terms")
    add(home, two_days())
    build(home, "terms")
    assert build(home, progress=meddle).built["terms"] == 1
    assert published(home) == small_tables


@pytest.mark.parametrize("name", ["data:2024", "a?b=c it's [1]* 新闻#%20"])
def test_a_home_may_have_any_name(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    home, rows = Home(name), stream(2)
    for part in (rows[:5], rows[5:]):
        built(home, part)
    assert len(json.loads(redian("hot", "--json", "--home", name).stdout)) > 1
    assert sql(Home(home.path.rename("plain")), "select count(*) from articles") == [(len(rows),)]
    assert [path.name for path in tmp_path.iterdir()] == ["plain"]
