"""Watchlists: their stage, their tables, and `redian hot --watchlist`."""

import json

import pytest

from redian.errors import RedianError
from redian.home import Home
from redian.presentation.page.contents import Selection
from redian.presentation.page.html import render_page
from redian.stages.analysis.home_files import load_watchlists
from redian.stages.planner import build
from tests.news import FOG, MUSEUM, RAIL, built, row, write
from tests.presentation.news import altered
from tests.presentation.test_hot import run
from tests.support import published, redian, sql

TABLES = ["watchlists", "mentions", "watchlist_days"]
LISTS = "fog: {match: 大霧}\nrail: {match: title:高铁}\nmars: {match: 火星}"


def news(day, fog, other):
    rows = [row(f"f{day}-{n}", "青岚港封航", FOG, day, f"site{n}") for n in range(fog)]
    return rows + [row(f"m{day}-{n}", "博物馆新馆落成", MUSEUM, day, f"site{n}") for n in range(other)]


ROWS = [*news(6, 1, 9), *news(7, 6, 54), *news(8, 8, 2), row("rail", "大雾中高铁开通", RAIL, 8)]


@pytest.fixture(scope="module")
def watched(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("watched") / "home")
    write(home.watchlists_file, LISTS)
    built(home, ROWS, "workers: 1")
    return home


@pytest.mark.slow
def test_a_surge_is_a_larger_share_and_not_just_more_articles(watched):
    query = "select article_count, title_count, share, usual_share, is_surge from watchlist_days where watchlist = ? order by day"
    assert sql(watched, query, "fog") == [
        (1, 0, 0.1, None, False),
        (6, 0, 0.1, 0.1, False),
        (9, 1, 0.818182, 0.1, True),
    ]
    assert [count for count, *_ in sql(watched, query, "mars")] == [0, 0, 0]
    assert sql(watched, "select in_title, snippet from mentions where watchlist = 'rail'") == [(True, "大雾中高铁开通")]


@pytest.mark.slow
def test_a_new_list_covers_history_a_new_day_costs_one_day_and_a_removed_list_leaves_nothing(
    watched, home, monkeypatch
):
    built(home, ROWS[:70], "workers: 1")
    assert not (home.path / "lake/mentions").exists()
    write(home.watchlists_file, LISTS)
    assert "The watchlist mars matches no article at all" in redian("build", "--home", home.path).stderr
    before = {path: path.stat().st_mtime_ns for path in home.path.glob("lake/mentions/*/*.parquet")}
    built(home, ROWS[70:])
    assert len(before) == 2 and all(path.stat().st_mtime_ns == then for path, then in before.items())
    assert published(home, TABLES) == published(watched, TABLES)
    home.watchlists_file.unlink()
    build(Home(home.path))
    assert published(home, TABLES) == {name: [] for name in TABLES}
    assert not list(home.path.glob("lake/mentions/*/*.parquet"))


@pytest.mark.slow
def test_hot_ranks_a_lists_stories_by_their_articles_about_it(watched):
    rows = json.loads(run(watched, "hot", "--watchlist=fog", "--json").stdout)
    assert [(row["rank"], row["article_count"], row["day"]) for row in rows] == [
        (1, 8, "2026-06-08"),
        (2, 1, "2026-06-08"),
    ]
    assert list(rows[0]) == [column for column, *_ in sql(watched, "describe hot_daily")]
    (week,) = json.loads(run(watched, "hot", "--watchlist=fog", "--week=2026-W23", "--json").stdout)
    assert (week["rank"], week["article_count"], week["headline"]) == (1, 7, "青岚港封航")


@pytest.mark.slow
def test_a_list_that_matches_nothing_says_so(watched):
    assert "matches no article at all" in run(watched, "hot", "--watchlist=mars").stdout
    assert "latest news is on 2026-06-08" in run(watched, "hot", "--watchlist=rail", "--day=2026-06-06", "--csv").stderr
    with pytest.raises(RedianError, match="there are fog, mars, rail"):
        run(watched, "hot", "--watchlist=fgo")


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("a: {match: 甲 (乙}", "a.match: this bracket is never closed.*甲 ▶"),
        ("a: 甲", "a: write a list as"),
        ("a: {macth: 甲}", "unknown key"),
    ],
)
def test_a_bad_list_is_named(home, text, fault):
    write(home.watchlists_file, text)
    with pytest.raises(RedianError, match=fault):
        load_watchlists(home)


def test_a_list_as_people_save_it(home):
    write(home.watchlists_file, '\ufeff315:\r\n  match: 315\r\n车:\r\n  match: |\r\n    "Model Y"\r\n    OR 特斯拉\r\n')
    queries = {name: watchlist.match for name, watchlist in load_watchlists(home).items()}
    assert queries == {"315": "315", "车": '"Model Y"\nOR 特斯拉'}


@pytest.mark.slow
def test_a_lists_page_has_its_second_story(watched):
    assert "高铁开通" in render_page(watched, selection=Selection(watchlist="fog"))


@pytest.mark.slow
@pytest.mark.parametrize(
    "change",
    [
        "update stories set is_hidden = headline = '大雾中高铁开通'",
        "update story_days set heat = 0, rank = null where headline = '大雾中高铁开通'",
        "update articles set genre = 'junk' where external_id = 'rail'",
    ],
    ids=["hidden", "a story of junk", "matches of junk"],
)
def test_what_is_hidden_or_junk_is_neither_in_a_lists_ranking_nor_on_its_page(watched, tmp_path, change):
    home = altered(watched, tmp_path, change)
    (row,) = json.loads(run(home, "hot", "--watchlist=fog", "--json").stdout)
    assert (row["rank"], row["headline"], row["day"]) == (1, "青岚港封航", "2026-06-08")
    assert "高铁开通" not in render_page(home, selection=Selection(watchlist="fog"))
