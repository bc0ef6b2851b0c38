"""A hide, a rename or an edit stays with most of the articles that it covered, when their story regroups."""

import shutil

import pytest

from redian.core.ids import article_id
from redian.home import Home
from redian.stages.planner import build
from tests.news import built, report, row, write
from tests.support import sql

pytestmark = pytest.mark.slow


def on(topic, numbers, hour):
    return [
        row(f"{topic} {n}", *report(topic, n), time=f"{hour}:0{n}", url=f"https://a.test/{topic}/{n}") for n in numbers
    ]


STRAY, MATE, MAIN = (article_id(f"https://a.test/{page}") for page in ("stray/0", "stray/1", "main/0"))
JOINED = f"merge: [[{STRAY}, {MAIN}]]\n"
LINES = f"rename: {{{STRAY}: 改名}}\nedit: [{{story: {STRAY}, day: 2026-06-01, summary: 改写}}]\n"


@pytest.fixture(scope="module")
def joined(tmp_path_factory):
    """One story of two strays, which come first, and five other articles."""
    home = Home(tmp_path_factory.mktemp("joined") / "home")
    write(home.corrections_file, JOINED)
    built(home, [*on("stray", range(2), 10), *on("main", range(5), 11)])
    assert ranking(home) == [(7, False, False)]
    return home


@pytest.fixture
def home(joined, tmp_path):
    return Home(shutil.copytree(joined.path, tmp_path / "home", symlinks=True))


def ranking(home):
    query = "select article_count, headline = '改名', summary is not distinct from '改写' from hot_daily order by rank"
    return sql(home, query)


def corrected(home, text):
    write(home.corrections_file, text)
    build(home)
    return ranking(home)


def test_a_hide_stays_when_the_stray_that_it_names_is_taken_down_and_the_story_parts(home, caplog):
    assert corrected(home, f"hide: [{STRAY}]\ntake_down: [{STRAY}]") == [(1, False, False)]
    assert f"It stays with the 5 in {MAIN}, and has left 1 in {MATE}" in caplog.text
    assert sql(home, "select story_id from stories where is_hidden") == [(MAIN,)]


def test_a_rename_and_an_edit_stay_when_the_article_that_they_name_is_split_off(home, caplog):
    assert corrected(home, JOINED + LINES) == [(7, True, True)]
    assert corrected(home, f"{LINES}split: [{{articles: [{STRAY}]}}]")[0] == (5, True, True)
    assert caplog.text.count("no longer one story") == 2


def test_a_hide_that_is_written_with_a_split_means_the_part_that_it_names(home):
    assert corrected(home, f"hide: [{MATE}]\nsplit: [{{articles: [{MATE}]}}]\n{JOINED}") == [(6, False, False)]


def test_a_hide_covers_the_news_that_comes_later_but_not_a_story_that_is_merged_in(home):
    hide = f"hide: [{STRAY}]\n"
    assert corrected(home, "") == [(5, False, False), (2, False, False)]
    assert [corrected(home, text) for text in (hide + JOINED, hide)] == [[], [(5, False, False)]]
    built(home, on("stray", range(2, 7), 12))
    assert corrected(home, f"{hide}split: [{{articles: [{STRAY}, {MATE}]}}]") == [(5, False, False), (2, False, False)]
