import math
import shutil
import subprocess
import sys

import duckdb
import pytest

from redian.core import bundled
from redian.errors import RedianError
from redian.home import Home
from redian.stages.planner import build
from redian.stages.publish import database, runs
from redian.stages.publish.manifest import latest_manifest
from redian.stages.publish.published import TABLES
from tests.news import FOG, RAIL, add, built, report, row, two_days, write
from tests.support import published, redian, sql


def test_every_story_id_joins_and_every_column_has_a_comment(clean):
    for (table,) in sql(clean, "select table_name from duckdb_columns() where column_name = 'story_id'"):
        assert sql(clean, f"select count(*) from {table} anti join stories using (story_id)") == [(0,)]
    comments = sql(clean, "select table_name, count(comment) from duckdb_columns() where not internal group by all")
    assert dict(comments) == {table.name: len(table.schema) for table in TABLES if table.in_database(clean.settings)}


def test_ids_are_those_of_the_earliest_article(clean):
    for column in ("duplicate_group_id", "event_id", "story_id"):
        earliest = (
            f"select {column} = first(article_id order by published_at, article_id) from articles group by {column}"
        )
        assert set(sql(clean, earliest)) == {(True,)}


def test_the_parquet_holds_the_same_rows(clean, clean_tables):
    for name, rows in clean_tables.items():
        assert duckdb.sql(f"from '{clean.published}/{name}/*.parquet' order by all").fetchall() == rows


def test_the_database_can_be_copied_elsewhere(copy, clean_tables, tmp_path):
    shutil.move(copy.database, Home(tmp_path).database)
    shutil.rmtree(copy.path)
    assert published(Home(tmp_path)) == clean_tables


@pytest.mark.slow
def test_a_reader_does_not_block_a_publish_and_keeps_its_view(copy):
    code = "import duckdb, sys; db = duckdb.connect(sys.argv[1], read_only=True); print(flush=True); input(); print(db.sql('select count(*) from articles').fetchall()[0][0])"
    ((count,),) = sql(copy, "select count(*) from articles")
    with subprocess.Popen(
        [sys.executable, "-c", code, copy.database], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as reader:
        reader.stdout.readline()
        built(copy, [row("new", "云溪高铁开通", RAIL, day=11)])
        assert int(reader.communicate(b"\n")[0]) == count
    assert sql(copy, "select count(*) from articles") == [(count + 1,)]


@pytest.mark.slow
def test_an_unrelated_day_leaves_earlier_weeks_files_alone(copy):
    earlier = {path: path.stat().st_mtime_ns for path in copy.published.glob("*/2026-W23.parquet")}
    built(copy, [row("new", "云溪高铁开通", RAIL, day=11)])
    assert len(earlier) >= 7
    assert {path: path.stat().st_mtime_ns for path in earlier} == earlier


@pytest.mark.slow
def test_patching_only_the_changed_rows_gives_the_tables_of_a_clean_build(home, small_tables, monkeypatch):
    monkeypatch.setattr(database, "_MANY_ROWS", 1)
    rows = two_days()
    for part in (rows[5::2], rows[:5], rows[6::2]):
        built(home, part)
    assert published(home) == small_tables


def test_a_week_is_partial_until_its_sunday_is_complete(clean):
    assert sql(clean, "select distinct day(week_start), is_partial, status from hot_weekly order by 1") == [
        (1, False, "ok"),
        (8, True, "partial"),
    ]


@pytest.mark.slow
def test_idf_is_the_formula_over_the_window_and_an_export_serves_as_a_prior(home):
    texts = ["港口。铁路。", "港口。医院。", "港口。", "学校。", "港口。"]
    rows = [row(str(n), "的", text, day) for n, (text, day) in enumerate(zip(texts, (1, 2, 2, 3, 3), strict=True))]
    built(home, rows, "idf: {window_days: 2, prior_articles: 0}")
    found = {term: (count, pytest.approx(idf)) for term, count, idf in sql(home, "from idf")}
    assert found == {"港口": (3, 0), "医院": (1, math.log(2)), "学校": (1, math.log(2))}

    redian("idf", "export", home.dictionaries / "prior.txt", "--home", home.path)
    assert "铁路 0.9163" in (home.dictionaries / "prior.txt").read_text("utf-8").splitlines()
    write(home.settings_file, "idf: {window_days: 2, prior_articles: 10}")
    build(Home(home.path))
    assert sql(home, "select idf from idf where term = '医院'") == [
        (pytest.approx(math.log(14 / (1 + 4 + 1)), abs=1e-4),)
    ]


@pytest.mark.slow
def test_a_failed_check_fails_that_run_and_marks_that_day_only(home):
    garbled = [row(str(n), f"锟斤拷{n}", report(n, 0)[1], day=2) for n in range(12)]
    add(home, [*garbled, row("fine", "云溪高铁开通", RAIL)])
    done = redian("build", "--home", home.path, check=False)
    assert done.returncode == 1
    assert "2026-06-02 was published as 'check failed' (12 of 12 titles are garbled)" in done.stderr
    assert sql(home, "select distinct day(day), status from hot_daily order by 1") == [(1, "ok"), (2, "check failed")]
    assert sql(home, "select distinct status from hot_weekly") == [("check failed",)]
    assert built(home, [row("later", "青岚港封航", FOG, day=3)]).failures == []


@pytest.mark.parametrize(
    ("check", "change"),
    [
        ("stop/orphans", "delete from stories where article_count > 1"),
        ("stop/counts", "insert into articles from articles limit 1"),
        ("fail/one_text", "update articles set extractor = 'rule', duplicate_group_id = 'x', day = '2026-06-01'"),
        ("warn/undated", "update articles set date_origin = 'crawl day'"),
        (
            "warn/giant_story",
            "insert into articles select articles.* replace ('x' as story_id, '2026-06-01' as day) from articles, range(3)",
        ),
    ],
)
def test_each_check_finds_its_fault(copy, check, change):
    with duckdb.connect(copy.database) as db:
        assert db.sql(bundled.query(f"checks/{check}")).fetchall() == []
        db.execute(change)
        assert db.sql(bundled.query(f"checks/{check}")).fetchall() != []


@pytest.mark.slow
def test_a_stopping_check_leaves_all_that_was_published(copy, clean_tables, monkeypatch):
    real = bundled.queries_in
    monkeypatch.setattr(
        bundled, "queries_in", lambda folder: {"x": "select 'no good'"} if "stop" in folder else real(folder)
    )
    files = {path: path.read_bytes() for path in copy.published.glob("*/*")}
    with pytest.raises(RedianError, match=r"nothing was published.*no good"):
        built(copy, [row("new", "云溪高铁开通", RAIL, day=11)])
    assert published(copy) == clean_tables
    assert {path: path.read_bytes() for path in copy.published.glob("*/*")} == files


@pytest.mark.slow
def test_weeks_that_are_made_together_come_out_as_each_does_alone(home, tmp_path, monkeypatch):
    """A story crosses a Sunday and changes its category there, and a week without news lies among the others."""
    rows = [
        row(f"{day}-{n}", "青岚港因大雾封航", FOG + "港口" * (day + n), day, channel=channel, source=f"s{day}{n}")
        for day, count, channel in ((6, 2, "财经"), (7, 2, "财经"), (8, 1, "社会"))
        for n in range(count)
    ]
    write(home.watchlists_file, "港口: {match: 青岚港}")
    built(home, [*rows, row("later", "云溪高铁开通", RAIL, day=23)])
    assert sql(home, "select day(first_day), category from stories where day(last_day) = 8") == [(6, "社会")]

    alone = Home(tmp_path / "alone")
    shutil.copytree(home.lake.root, alone.path / "lake")
    shutil.copy(home.watchlists_file, alone.watchlists_file)
    monkeypatch.setattr(runs, "_ARTICLES_IN_A_RUN", 1)
    manifests = (latest_manifest(home.storage), build(alone).manifest)
    together, apart = (
        {file.name: file.rows if "_versions/" in file.name else file.sha256 for file in manifest.files}
        for manifest in manifests
    )
    assert together == apart


@pytest.mark.slow
@pytest.mark.parametrize(
    ("edit", "remade"),
    [
        ("day: 2026-06-02, headline: 改写", {"hot_daily", "story_days", "unedited_lines"}),
        ("week: 2026-W23, headline: 改写", {"hot_weekly", "story_weeks"}),
        ("day: 2026-06-02, summary: 改写。", {"hot_daily", "story_days", "unedited_lines", "summary_sentences"}),
    ],
)
def test_an_edit_remakes_only_the_files_that_show_it(copy, edit, remade):
    ((story_id,),) = sql(copy, "select story_id from hot_daily where day = '2026-06-02' and rank = 1")
    before = {file.inputs for file in latest_manifest(copy.storage).files}
    write(copy.corrections_file, f"edit: [{{story: '{story_id}', {edit}}}]")
    stale = {file.name for file in build(copy).manifest.files if file.inputs not in before}
    assert stale == {f"{table}/2026-W23.parquet" for table in (*remade, "line_versions", "period_versions")}
