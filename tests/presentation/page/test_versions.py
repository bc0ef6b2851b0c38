"""A revised period's earlier versions on the page, and the commands that the page prints."""

import json
import shlex
import shutil
from datetime import date

import pytest

from redian.home import Home
from redian.presentation.page.contents import Limits, Selection
from redian.presentation.page.html import render_page
from redian.presentation.page.live import answer
from redian.presentation.page.versions import held_versions
from redian.reads.periods import Period
from redian.reads.reader import reading
from redian.stages.planner import build
from redian.user_files.settings import Settings
from tests.browser import find, follow, serving, texts
from tests.news import FOG, FOG_AGAIN, MUSEUM, RAIL, built, row, write
from tests.presentation.news import altered
from tests.support import redian, sql

DAY, VERSIONS = "day/2026-06-01", "versions/day/2026-06-01"
REWORDED = "<b>高铁</b>通车了"


@pytest.fixture(scope="module")
def revised(tmp_path_factory):
    """A home whose first day got late news, and then an editor's headline."""
    home = Home(tmp_path_factory.mktemp("versions") / "the desk home")
    write(home.watchlists_file, "港口: {match: 青岚港 OR 高铁}\nmars: {match: 火星}")
    morning = [
        row("rail", "云溪至白鹭高铁开通", RAIL),
        row("copy", "云溪高铁今天开通", RAIL, source="beta", time="09:30"),
        row("art", "苍梧博物馆新馆落成", MUSEUM, url="https://alpha.example/art"),
        row("next", "图书馆延长夜间开放", "市立图书馆宣布，读者可以借阅到深夜。", day=2),
    ]
    built(home, morning, "workers: 1")
    built(
        home, [row(f"fog{n}", "大雾致青岚港封航", text, source=f"s{n}") for n, text in enumerate([FOG, FOG_AGAIN] * 2)]
    )
    ((story,),) = sql(home, "select story_id from articles where external_id = 'rail'")
    write(home.corrections_file, f"edit: [{{story: '{story}', day: 2026-06-01, headline: '{REWORDED}'}}]")
    build(home)
    return home


def changes_of(home):
    versions = json.loads(answer(home, "versions", "day=2026-06-01"))["versions"]
    return [[(one["change"], one["old_rank"], one["rank"]) for one in version["changes"]] for version in versions]


def commands_at(page, route):
    page.execute_async_script(
        "addEventListener('hashchange', () => arguments[1]()); location.hash = arguments[0]", f"#/{route}"
    )
    return texts(page, ":is(.notice, .empty) code")


def test_each_version_has_the_changes_that_made_it(revised):
    assert changes_of(revised) == [[("reworded", 2, 2)], [("moved", 1, 2), ("moved", 2, 3), ("entered", None, 1)], []]


def test_versions_that_read_alike_are_one_and_a_new_verdict_is_a_change(revised, tmp_path):
    changes = f"""
        update line_versions set headline = '{REWORDED}' where rank = 2 and article_count = 2;
        update line_versions set is_minor = (rank = 3)
    """
    latest, earliest = changes_of(altered(revised, tmp_path, changes))
    assert ("folded", None, 3) in latest and earliest == []


@pytest.mark.slow
def test_a_takedown_and_the_setting_on_texts_hold(revised, home):
    def shown():
        return answer(home, "versions", "day=2026-06-01") + render_page(home)

    shutil.copytree(revised.path, home.path)
    assert "苍梧" in shown() and RAIL[:20] in shown()
    write(home.corrections_file, "take_down: [https://alpha.example/art]")
    write(home.settings_file, "workers: 1\npublish: {texts: false}")
    assert RAIL[:20] not in answer(Home(home.path), "versions", "day=2026-06-01")
    build(home := Home(home.path))
    assert "苍梧" not in shown() and RAIL[:20] not in shown() and "（已撤稿）" in shown()
    assert ("left", 3, None) in changes_of(home)[0]


def test_a_file_gives_away_neither_its_home_nor_a_story_that_was_hidden_since(revised, tmp_path):
    hidden = altered(revised, tmp_path, "update stories set is_hidden = true where headline like '苍梧%'")
    with reading(hidden) as reader:
        held = str(held_versions(reader, Period.day(date(2026, 6, 1)), top=30, periods=1, most=5))
    assert "高铁" in held and "苍梧" not in held and "苍梧" in answer(hidden, "versions", "day=2026-06-01")
    assert revised.address not in render_page(revised) and revised.address in render_page(revised, is_served=True)


def test_a_file_for_part_of_the_news_holds_no_version(revised):
    assert "苍梧" not in render_page(revised, selection=Selection(watchlist="港口"))


@pytest.mark.browser
def test_the_notice_leads_to_the_versions_in_a_file_and_from_a_server(revised, visit):
    page = visit(revised, DAY)
    follow(page, ".revised a")
    assert texts(page, ".change b") == ["reworded", "entered", "moved", "moved"]
    assert texts(page, ".wording :is(del, ins)") == ["云溪至白鹭高铁开通", REWORDED]
    find(page, ".version:last-of-type summary").click()
    assert texts(page, ".version:last-of-type .past b") == ["云溪至白鹭高铁开通", "苍梧博物馆新馆落成"]
    in_the_file = texts(page, ".version h2, .change")
    with serving(revised) as address:
        page.get(f"{address}#/{VERSIONS}")
        assert find(page, ".version") and texts(page, ".version h2, .change") == in_the_file
        page.get("about:blank")


@pytest.mark.browser
@pytest.mark.slow
def test_each_command_works_as_printed(revised, visit, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("REDIAN_HOME", revised.address)
    ((story,),) = sql(revised, "select story_id from articles where external_id = 'fog0'")
    cases = {
        Limits(versions=1, articles_per_story=1, watched=1): {
            VERSIONS: REWORDED,
            f"{DAY}/outlet_class=unknown": "青岚港",
            f"story/{story}": "s3",
            "search/-5℃ OR 海事局's OR 高铁": "高铁",
            "watch/mars": "",
            "watch/港口": "青岚港",
        },
        Limits(days=1, revised_periods=0): {VERSIONS: "entered", DAY: "青岚港"},
    }
    for limits, routes in cases.items():
        page = visit(revised, "health", limits)
        for route, wanted in routes.items():
            commands = commands_at(page, route)
            assert len(commands) == 1, (route, texts(page, "main"))
            assert wanted in redian(*shlex.split(commands[0])[1:]).stdout, commands


@pytest.mark.browser
def test_no_command_is_printed_for_what_is_not_there(revised, visit, monkeypatch):
    monkeypatch.setattr(Settings, "first_recorded_day", lambda _: date(2999, 1, 1))
    page = visit(revised, "health", Limits(revised_periods=0))
    for route in ("day/2026-07-01", "week/2020-W01", "watch/none", VERSIONS):
        assert commands_at(page, route) == [] and texts(page, ".empty"), route
