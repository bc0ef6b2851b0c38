"""The demo holds the kinds of news that are easy to get wrong in a briefing. Each must come out right."""

import re
from datetime import timedelta

import pytest

from tests.cli.demo.written import ANCHOR, WRITTEN
from tests.support import sql

pytestmark = [pytest.mark.slow, pytest.mark.browser, pytest.mark.xdist_group("demo")]

FLASHES = {"lanfeng": ("岚峰电子", "62%"), "qingzhu": ("青渚医药", "45%"), "yuancen": ("远岑重工", "118%")}
COLUMNS = ("day", "headline", "summary", "rank", "heat", "is_routine", "article_count")


@pytest.fixture
def demo(whole_demo):
    return whole_demo[0]


def story_ids(demo, name):
    """Return the published stories that hold the articles of one list of news.yaml."""
    return {story for url, story in sql(demo, "select url, story_id from articles") if WRITTEN[url].story == name}


def lines_of(demo, name):
    """Return the lines of a list's stories: those of their days in order, and then those of their weeks."""
    weeks = "(select * rename (week_start as day) from story_weeks)"
    query = "select {} from {} where list_contains(?, story_id) order by day"
    return [
        dict(zip(COLUMNS, row, strict=True))
        for table in ("story_days", weeks)
        for row in sql(demo, query.format(", ".join(COLUMNS), table), list(story_ids(demo, name)))
    ]


def test_every_article_has_its_kind(demo):
    kinds = {"prices": "series", "market": "series", "roundup": "roundup", "credits": "junk"}
    assert dict(sql(demo, "select url, genre from articles")) == {
        url: kinds.get(article.story, "news") for url, article in WRITTEN.items()
    }


@pytest.mark.parametrize("name", FLASHES)
def test_a_flash_from_a_template_has_only_its_own_firm_and_figure(demo, name):
    day, week = lines_of(demo, name)
    for wording in (day["headline"], day["summary"], week["headline"], week["summary"]):
        assert {word for words in FLASHES.values() for word in words if word in wording} == set(FLASHES[name])


def test_an_outlets_furniture_is_in_no_summary(demo):
    summaries = [line["summary"] for name in FLASHES for line in lines_of(demo, name)]
    assert len(summaries) == 6 and not re.search("听潮|获悉|值班编辑", "".join(summaries))


def test_a_press_conference_has_one_line(demo):
    day, week = lines_of(demo, "conference")
    assert day["article_count"] == week["article_count"] == 3
    assert "育儿补贴" in day["headline"] and "四千元" in day["summary"]


def test_a_sentence_that_starts_with_a_pronoun_follows_the_one_that_names_the_person(demo):
    for line in lines_of(demo, "conference"):
        before, pronoun, _ = line["summary"].partition("他还表示")
        assert not pronoun or "费景行" in before.removesuffix("。").rpartition("。")[2]


@pytest.mark.parametrize("name", ["market", "prices"])
def test_a_series_ranks_below_all_the_news_of_its_day(demo, name):
    coolest_news = dict(sql(demo, "select day, min(heat) from hot_daily where not is_routine group by day"))
    lines = lines_of(demo, name)
    assert len(lines) > 3 and all(line["is_routine"] for line in lines)
    days = sql(demo, "select day, heat from hot_daily where list_contains(?, story_id)", list(story_ids(demo, name)))
    assert len(days) >= 3 and all(heat < coolest_news[day] for day, heat in days)


def test_a_round_up_neither_joins_its_stories_nor_heads_one(demo):
    names = ("whale", "tea", "probe")
    assert len(set().union(*(story_ids(demo, name) for name in names))) == 3
    assert not [line for name in names for line in lines_of(demo, name) if "早报" in line["headline"]]


def test_a_pages_credits_are_never_ranked(demo):
    assert [line["rank"] for line in lines_of(demo, "credits")] == [None, None]


def test_a_line_gives_the_latest_toll_of_its_period(demo):
    first_day, second_day, week = lines_of(demo, "landslide")
    assert first_day["day"] == ANCHOR - timedelta(6)
    for line, toll in ((first_day, "5"), (second_day, "8"), (week, "8")):
        for wording in (line["headline"], line["summary"]):
            assert set(re.findall(r"(\d+)人(?:遇难|$)", wording)) == {toll}


def test_no_line_has_a_page_number_a_columns_tag_a_caption_or_a_credit(demo):
    debris = re.compile(r"\d+版|[【丨]|望屿直击|财经快报|图为|资料图片|摄(?:。|$)|本报讯|记者")
    lines = lines_of(demo, "landslide") + lines_of(demo, "conference")
    assert len(lines) == 5
    assert not [wording for line in lines for wording in (line["headline"], line["summary"]) if debris.search(wording)]
