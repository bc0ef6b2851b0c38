import os
import random
import shutil
import signal
import subprocess
import sys
import threading
from datetime import date

import pytest

from redian.errors import RedianError
from redian.home import Home
from redian.lake.tables import EVENTS, STORIES, VOCABULARY
from redian.stages.planner import build
from tests.news import FOG, RAIL, add, built, report, row, stream, two_days, write
from tests.support import published, redian_process, sql
from tests.unpublished import in_lake


def modified(home):
    return {path: path.stat().st_mtime_ns for path in [*home.path.glob("[!.]*/**/*.parquet"), home.database]}


def test_a_second_build_recomputes_and_writes_nothing(copy):
    before = modified(copy)
    assert not build(copy).built.total()
    assert modified(copy) == before


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
def test_any_order_of_arrival_and_any_workers_give_the_same_tables(home, clean_tables, seed):
    rows = stream()
    random.Random(seed).shuffle(rows)
    late = [item for item in rows if item["published_at"] < "2026-06-04"]
    rest = [item for item in rows if item not in late]
    for part in (rest[::2], late, rest[1::2], late):
        built(home, part, f"workers: {seed}")
    assert published(home) == clean_tables


@pytest.mark.slow
def test_tomorrow_does_not_rewrite_today(home, clean):
    built(home, [item for item in stream() if item["published_at"] < "2026-06-08"])
    for query in (
        "from hot_daily where day < '2026-06-08' order by all",
        "from hot_weekly where week_start = '2026-06-01' order by all",
        "from articles where day < '2026-06-08' order by all",
        "from article_keywords where day < '2026-06-08' order by all",
    ):
        assert sql(home, query) == sql(clean, query) != []


@pytest.mark.slow
def test_only_an_untouched_home_skips_the_planning(copy, monkeypatch):
    def add_meanwhile(task, done, total):
        if task == "hot" and not added:
            added.append(add(copy, [row("meanwhile", "云溪高铁开通", RAIL, day=11)]))

    added = []
    build(copy, progress=add_meanwhile)
    assert build(copy).rows["terms"] == 1
    with monkeypatch.context() as patch:
        patch.delattr("redian.stages.planner._analyse")
        assert not build(copy).built
    copy.database.unlink()
    assert build(copy).built["publish"]


def test_a_new_day_builds_only_that_day(copy):
    done = built(copy, [row("new", *report("story 1", "more"), day=11)], until="stories").built
    assert (done["terms"], done["events"], done["stories"]) == (1, 1, 1)


def test_a_setting_redoes_its_stage_and_stops_where_nothing_changed(copy):
    write(copy.settings_file, "duplicates: {overlap: 0.71}")
    assert dict(+build(copy).built) == {"duplicates": 10}


@pytest.mark.slow
def test_the_later_version_wins_even_on_another_day(home):
    built(home, [row("a", "青岚港封航", FOG, day=1), row("b", "高铁开通", RAIL, day=2)])
    built(home, [row("a", "青岚港复航", FOG, day=9)])
    assert sql(home, "select day::varchar, title from articles order by 1") == [
        ("2026-06-02", "高铁开通"),
        ("2026-06-09", "青岚港复航"),
    ]
    assert home.lake.days(STORIES) == [date(2026, 6, 2), date(2026, 6, 9)]


@pytest.mark.slow
def test_within_a_batch_the_order_of_versions_does_not_matter(tmp_path):
    versions, titles = [row("a", "青岚港封航", FOG), row("a", "青岚港复航", FOG)], []
    for name, rows in (("forwards", versions), ("backwards", versions[::-1])):
        built(home := Home(tmp_path / name), rows, until="stories")
        titles += in_lake(home, "select title from articles")
    assert len(titles) == 2
    assert titles[0] == titles[1]


@pytest.mark.slow
def test_a_day_is_a_day_in_the_configured_zone(home):
    built(home, [row("a", "青岚港封航", FOG, day=2, time="00:30")])
    assert sql(home, "select day from hot_daily") == [(date(2026, 6, 2),)]
    write(home.settings_file, "timezone: UTC")
    build(Home(home.path))
    assert sql(home, "select day from hot_daily") == [(date(2026, 6, 1),)]


KILLER = """
import os, pathlib, signal, sys
from redian.core.own_process import set_up_own_process
set_up_own_process()
import duckdb, pyarrow.dataset, scipy.sparse
from redian.home import Home
from redian.stages.planner import build
replace = pathlib.Path.replace
def dying(aside, target):
    if point.strip() in str(target):
        os.kill(os.getpid(), signal.SIGKILL)
    return replace(aside, target)
pathlib.Path.replace = dying
for point in sys.stdin:
    if not os.fork():
        build(Home(pathlib.Path(sys.argv[1])))
        os._exit(0)
    print(os.waitstatus_to_exitcode(os.wait()[1]), flush=True)
"""
"""For each line that it reads, it forks a build that dies there. So the libraries are loaded only once."""
KILL_POINTS = [
    "lake/catalog_batches",
    "lake/articles/day=2026-06-08",
    "lake/vocabulary",
    "lake/idf/day=2026-06-08",
    "lake/duplicates/day=2026-06-08",
    "lake/event_articles",
    "lake/story_links/day=2026-06-08",
    "lake/hot_weekly",
    "/events/2026-W",
    "/redian.duckdb",
    "manifests/",
    "home/redian.duckdb",
]
ONCE_THE_DATABASE_IS_NEW = [".published/current", "home/published"]


@pytest.mark.slow
def test_a_build_killed_at_every_stage_ends_with_the_tables_of_a_clean_one(home, small_tables):
    rows = two_days()
    built(home, rows[::2])
    before = published(home)
    add(home, rows[1::2])
    command = [sys.executable, "-c", KILLER, home.path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as killer:
        for point in KILL_POINTS + ONCE_THE_DATABASE_IS_NEW:
            print(point, file=killer.stdin, flush=True)
            assert int(killer.stdout.readline()) == -signal.SIGKILL, point
            assert published(home) == (before if point in KILL_POINTS else small_tables), point
    build(home)
    assert published(home) == small_tables
    assert not list(home.lake.scratch.glob("publish/*"))
    for path in home.lake.scratch.iterdir():
        os.utime(path, (0, 0))
    build(home)
    assert [path.name for path in home.lake.scratch.iterdir()] == ["publish"]


@pytest.mark.slow
def test_two_builds_at_once_take_turns(home, small_tables):
    add(home, two_days())
    reports = []
    threads = [threading.Thread(target=lambda: reports.append(build(Home(home.path)))) for _ in range(2)]
    for action in (threading.Thread.start, threading.Thread.join):
        for thread in threads:
            action(thread)
    assert sorted(done.built["events"] for done in reports) == [0, 2]
    assert published(home) == small_tables


@pytest.mark.slow
def test_damaged_or_deleted_derived_files_are_rebuilt(copy, clean_tables, caplog):
    cut = copy.lake.path(EVENTS, date(2026, 6, 3))
    cut.write_bytes(cut.read_bytes()[:100])
    scribbled = copy.lake.path(VOCABULARY, date(2026, 6, 3))  # Its footer is whole, so this shows only when it is read.
    content = scribbled.read_bytes()
    scribbled.write_bytes(content[:60] + b"x" * 40 + content[100:])
    (copy.published / "stories/2026-W23.parquet").write_text("damaged")
    shutil.rmtree(copy.lake.root / "catalog")
    copy.database.unlink()
    build(copy)
    assert published(copy) == clean_tables
    assert f"{cut} is damaged" in caplog.text
    assert f"{scribbled} is damaged" in caplog.text


def test_a_damaged_batch_is_named_and_kept_and_the_database_stays(copy, clean_tables):
    batch = next((copy.lake.root / "imports").iterdir())
    batch.write_text("damaged")
    with pytest.raises(RedianError, match=f"{batch} is damaged"):
        build(copy)
    assert batch.exists()
    assert published(copy) == clean_tables


@pytest.mark.parametrize(("limit", "file"), [(3000, ".parquet"), (200_000, "redian.duckdb")])
@pytest.mark.slow
def test_a_full_disk_names_the_file_and_leaves_the_database_whole(copy, clean_tables, limit, file):
    import resource

    add(copy, [row("new", "云溪高铁开通", RAIL, day=11)])
    for from_scratch in (False, True):
        if from_scratch:
            shutil.rmtree(copy.path / "manifests")
        done = redian_process(
            "build",
            "--home",
            copy.path,
            check=False,
            env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},  # The limit would cut those files short.
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
        )
        assert done.returncode == 1
        assert done.stderr.startswith(f"error: cannot write {copy.path}")
        assert f"{file}: " in done.stderr
        assert done.stderr.count("\n") == 1
        assert published(copy) == clean_tables


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("events: {treshold: 0.2}", "events.treshold: unknown key"),
        ("stories: {threshold: 7}", "stories.threshold"),
        ("timezone: Mars/Olympus", "timezone"),
        ("workers: 1\nworkers: 2", "line 2: workers is given twice"),
        ("events: [", "line 1"),
    ],
)
def test_bad_settings_are_named(home, text, cause):
    write(home.settings_file, text)
    with pytest.raises(RedianError, match=r"redian\.yaml") as error:
        build(home)
    assert cause in str(error.value)
