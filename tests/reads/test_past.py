"""No view of a period changes when later news continues one of its stories."""

import json
import re
from datetime import date

import pytest
from selenium.webdriver import Keys

from redian.delivery.alerts import Alerts
from redian.delivery.receipts import Receipts
from redian.presentation.briefing.composing import Composer
from redian.presentation.page.contents import Selection
from redian.presentation.page.html import render_page
from redian.presentation.page.live import answer
from redian.reads.filters import Filter
from redian.reads.reader import reading
from tests.browser import find, follow, serving, texts
from tests.reads.news import command, id_of, printed, url
from tests.support import sql

DAY = date(2026, 6, 1)
HEADLINE = "成都建电池工厂"


def test_the_later_news_does_rewrite_the_story_itself(early, late):
    query = "select headline, summary, article_count from stories where story_id = ?"
    ((headline, summary, count),) = sql(late, query, id_of("plant"))
    assert ("正式开工" in headline, "五十亿元" in summary, count) == (True, True, 8)
    assert HEADLINE in sql(early, query, id_of("plant"))[0][0]
    assert sql(late, "select rank from story_days where story_id = ? and day = ?", id_of("plant"), DAY) == [(None,)]


@pytest.mark.parametrize(
    "words",
    [
        "hot --day 2026-06-01 --watchlist cars --json",
        "hot --week 2026-W23 --category finance",
        "brief --day 2026-06-01 --name 青岚汽车",
        "brief --week 2026-W23 --watchlist cars",
        "search 青岚汽车 --to 2026-06-07 --json",
    ],
)
def test_a_command_prints_the_same(early, late, words):
    before, after = (command(home, *words.split()).stdout for home in (early, late))
    assert HEADLINE in before
    # The week is partial until a later one has begun.
    partial = re.compile(r"> ⚠ 本期尚未.*\n\n|This period is partial.*\n")
    assert partial.sub("", after) == partial.sub("", before)


def test_an_alert_says_the_same(early, late):
    def alert(home):
        with reading(home) as reader:
            composer = Composer(reader, home.settings.timezone, "zh")
            return Alerts(composer, Filter(watchlist="cars"), Receipts(home, "desk", DAY), DAY).due(10).briefing

    assert HEADLINE in alert(early).topics[0].headline
    assert alert(late) == alert(early)


def test_the_page_holds_and_is_served_the_same_lines(early, late):
    def lines(home):
        page = render_page(home, selection=Selection(DAY, DAY))
        held = json.loads(re.search(r'type="application/json">(.*?)</script>', page)[1])
        served = json.loads(answer(home, "ranking", "week=2026-06-01&place=四川"))
        return [held[name] for name in ("topics", "listings", "watched")], served["topics"]

    assert all(HEADLINE in str(part) for part in lines(early))
    assert lines(late) == lines(early)


@pytest.mark.browser
@pytest.mark.slow
@pytest.mark.parametrize("route", ["watch/cars/2026-06-01", "day/2026-06-01/finance"])
def test_the_page_shows_the_same(early, late, visit, route):
    def shown(home):
        page = visit(home, route)
        return texts(page, ".topic"), find(page, ".spark title").get_attribute("textContent")

    (row,), curve = before = shown(early)
    assert HEADLINE in row
    assert curve.endswith(", 0, 1.6")  # The story was not in the day's overall ranking.
    assert shown(late) == before


@pytest.mark.browser
@pytest.mark.slow
def test_a_summarys_sentences_link_to_their_articles(late, visit):
    for route, word, key in (
        ("day/2026-06-01/finance", "三十亿元", "plant"),
        (f"story/{id_of('plant')}", "五十亿元", "later"),
    ):
        page = visit(late, route)
        assert word in find(page, ".summary").text == "".join(texts(page, ".summary a"))
        assert find(page, ".summary a").get_attribute("href").startswith(url(key))


@pytest.mark.browser
@pytest.mark.slow
def test_a_served_page_ranks_any_place_or_name_and_a_file_the_one_it_was_written_for(late, visit, driver):
    with serving(late) as address:
        driver.get(f"{address}#/day/2026-06-01")
        find(driver, "#only-place").send_keys("四川省", Keys.ENTER)
        assert find(driver, ".columns b:not(:empty)").text == "四川"
        assert (texts(driver, ".rank"), HEADLINE in find(driver, ".topic h2").text) == (["1"], True)
        find(driver, "#only-outlet_class [value=unknown]").click()
        follow(driver, "#later")
        assert "outlet_class%3Dunknown" in driver.current_url
        assert "正式开工" in find(driver, ".topic h2").text
        find(driver, "#only-name").send_keys("岚汽", Keys.ENTER)
        assert find(driver, ".empty:not(.loading)").text.endswith("there are 青岚汽车")

    page = visit(late, "day/2026-06-01/place=法国")
    assert find(page, ".empty code").text.startswith("redian hot --day 2026-06-01 --place '法国'")
    page = visit(late, "day/2026-06-01", selection=Selection(place="FR"))
    assert (find(page, ".kicker").text[-2:], texts(page, ".topic h2")) == ("法国", ["法国巴黎举办漆器展览"])
    assert "青岚" not in page.page_source


def test_a_line_links_to_the_article_of_its_headline(late):
    (line,) = printed(late, "hot", "--day=2026-06-01")
    (topic,) = printed(late, "brief", "--day=2026-06-01")["topics"]
    assert [(topic["url"],)] == sql(late, "select url from articles where article_id = ?", line["headline_id"])
