"""The hot-topics page as a file, in a real browser."""

import pytest
from selenium.webdriver import Keys

from redian.presentation.page.contents import Limits
from redian.presentation.page.html import render_page
from tests.algorithms.search.queries import ARTICLES, BAD_QUERIES, QUERIES
from tests.browser import find, follow, resize, texts
from tests.presentation.news import BRIDGE, FERRY, HOSTILE, altered
from tests.support import ROOT, redian, sql

pytestmark = [pytest.mark.browser, pytest.mark.slow]

TROUBLE = """
update days set status = 'sources failed', sources_failed = 1 where day = '2020-06-02';
insert into source_health values
    ('晨报', '2020-06-01', 'ok', 9, 8, 7, 1, 0, 8, null),
    ('晨报', '2020-06-02', 'unavailable', 0, 0, 0, 0, 0, 8, '<i>HTTP 404</i>'),
    ('晚报', '2020-06-01', 'many fallbacks', 9, 9, 1, 8, 0, 9, null)
"""


def test_the_command_writes_one_file_that_loads_nothing(news, driver, tmp_path):
    redian("report", tmp_path / "hot.html", "--home", news.path)
    assert [path.name for path in tmp_path.iterdir()] == ["hot.html"]
    driver.get((tmp_path / "hot.html").as_uri())
    assert texts(driver, ".topic h2") == ["青岚大桥通车一周点亮夜景"]
    assert driver.execute_script("return performance.getEntriesByType('resource')") == []
    assert "ends in .html" in redian("report", tmp_path / "redian.duckdb", "--home", news.path, check=False).stderr


def test_days_and_weeks(news, visit):
    page = visit(news)
    assert find(page, "h1").text.startswith("8 June 2020")
    follow(page, ".pager .earlier")
    assert find(page, "h1").text.startswith("2 June 2020")
    follow(page, ".bars a")
    assert texts(page, ".topic .heat") == [f"{h:.1f}" for (h,) in sql(news, "select heat from hot_daily limit 2")]
    assert texts(page, ".topic .trend") == ["★ new", "★ new"]
    follow(page, ".filter a[href$='%E6%B0%94%E8%B1%A1']")
    assert texts(page, ".topic h2") == [FERRY]
    follow(page, "#week-tab")
    assert texts(page, ".topic h2") == [FERRY]
    follow(page, ".filter a:first-child")
    follow(page, ".pager .later")
    assert texts(page, ".kicker") == ["HOT TOPICS OF WEEK 24"]
    assert "partial" in find(page, ".notice").text
    follow(page, ".pager .earlier")
    assert texts(page, ".rank") == ["1", "2", "3"]
    assert texts(page, ".notice") == []


def test_a_sparkline_is_the_heat_of_each_day(news, visit):
    title = find(visit(news), ".spark title").get_attribute("textContent")
    assert title == "Heat by day: 2.6, 1, 0, 0, 0, 0, 0, 1"


def test_a_timeline_folds_reprints_and_links_to_originals(news, visit):
    page = visit(news, "day/2020-06-01")
    follow(page, ".topic h2 a")
    assert texts(page, ".when time") == ["8 Jun", "2 Jun", "1 Jun"]
    assert find(page, ".article .line").text.split()[:3] == ["08:00", BRIDGE, "晨报"]
    assert texts(page, ".milestone")[0].split() == ["1", "Jun", "08:00", BRIDGE, "晨报"]
    assert "of the news on 8 Jun" in find(page, ".course").text
    assert "晨报 →" in find(page, ".carrier").text
    page.execute_script(
        "arguments[0].value = '2020-06-03'; arguments[0].dispatchEvent(new Event('change'))",
        find(page, ".milestones input"),
    )
    assert texts(page, ".milestone time") == ["8 Jun"]
    assert find(page, ".article a").get_attribute("href") == "https://news.example/bridge"
    assert texts(page, ".reprints a") == [""]
    find(page, ".reprints summary").click()
    assert texts(page, ".reprints a") == ["转载：青岚大桥正式通车"]
    page.back()
    assert find(page, ".topic")


def test_an_old_id_opens_the_story_that_it_merged_into(news, visit, tmp_path):
    merged = f"insert into story_aliases select 'abc', story_id, last_day from stories where headline = '{FERRY}'"
    assert find(visit(altered(news, tmp_path, merged), "story/abc"), "h1").text == FERRY


def test_search(news, visit):
    page = visit(news)
    find(page, "#search").send_keys("大桥 通行费")
    assert "青岚大桥通车首日免收通行费" in find(page, ".result").text
    assert len(texts(page, ".result")) == 1
    assert {"大桥", "通行费"} <= set(texts(page, "mark"))
    find(page, "#search").send_keys(Keys.CONTROL + "a", Keys.NULL, '"(.*/%"')
    assert "None of the stories" in find(page, ".empty").text


def test_the_page_reads_a_query_as_the_command_does(news, visit):
    page = visit(news)
    source = (ROOT / "src/redian/presentation/page/assets/query.js").read_text()
    script = f"const contents = {{simplified: ['亞蘇乾馬貝爾納喬羅', '亚苏干马贝尔纳乔罗']}}; {source}"
    script += """const [query, entries] = arguments, parsed = parseQuery(query);
        return parsed && entries.filter(([, title, text]) =>
            parsed.holds({titles: folded(title), text: folded(`${title}\\n${text}`)})).map(([name]) => name)"""
    entries = [[name, title, text or ""] for name, (title, text) in ARTICLES.items()]
    for query, found in QUERIES:
        assert page.execute_script(script, query, entries) == found.split(), query
    for query, *_ in BAD_QUERIES[:-1]:
        assert page.execute_script(script, query, entries) is None, query
    find(page, "#search").send_keys("title:(通行费 OR 不存在) NOT 地震")
    assert "青岚大桥通车首日免收通行费" in find(page, ".result").text


def test_crawled_text_stays_text(news, visit, tmp_path):
    page = visit(altered(news, tmp_path, "update articles set url = 'javascript:window.hacked=1'"), "day/2020-06-02")
    assert HOSTILE in texts(page, ".topic h2")
    find(page, "#search").send_keys("<script>")
    follow(page, ".result h2 a")
    assert texts(page, "h1, h3, .source") == [HOSTILE, HOSTILE, "<b>周刊</b>"]
    assert texts(page, "a.out, main img, main script") == []
    assert page.execute_script("return window.hacked") is None


def test_bad_days_and_the_health_grid(news, visit, tmp_path):
    page = visit(altered(news, tmp_path, TROUBLE), "week/2020-06-01")
    assert texts(page, ".notice.bad") == ["Distrust this ranking: on 2020-06-02, most sources failed."]
    follow(page, "nav a[href='#/health']")
    assert texts(page, ".grid th[scope=row]") == ["Whole day", "晚报", "晨报"]
    assert find(page, ".grid .drift").get_attribute("title") == "晚报 · 1 June 2020 · many fallbacks"
    find(page, ".grid tr:last-child .bad").click()
    assert texts(page, ".detail h2, .detail p") == ["晨报 · 2 June 2020 · day not in the archive", "<i>HTTP 404</i>"]


@pytest.mark.parametrize("route", ["day/2020-06-02", "week", "search/script", "health", "story/{}"])
def test_a_phone_never_scrolls_sideways(news, visit, driver, route):
    resize(driver, 340, 700)
    page = visit(news, route.format(*sql(news, "select story_id from stories where headline = ?", HOSTILE)[0]))
    assert find(page, ".card")
    assert page.execute_script("return document.documentElement.scrollWidth") == 340


@pytest.mark.parametrize("route", ["day/2020-13-45", "day/2020-06-05", "week/%", "story", "story/x", "constructor"])
def test_a_wrong_address_shows_something(news, visit, route):
    assert find(visit(news, route), ".topic, .empty").text


def test_an_empty_database(news, visit, tmp_path):
    emptied = "".join(f"delete from {name};" for (name,) in sql(news, "show tables"))
    assert texts(visit(altered(news, tmp_path, emptied)), "main") == ["No article has been published yet."]


def test_what_is_left_out_is_said(news, visit):
    assert "redian hot --day 2020-06-01" in find(visit(news, "day/2020-06-01", Limits(days=7)), ".empty").text
    for limits, listed in ((Limits(articles_per_story=3), 3), (Limits(articles=1), 0)):
        page = visit(news, "day", limits)
        follow(page, ".topic h2 a")
        assert f"holds {listed} of the 5 articles" in find(page, ".notice").text
        assert texts(page, ".when time") == ["8 Jun", "2 Jun", "1 Jun"]


def test_a_hidden_story_is_not_in_the_file(news, tmp_path):
    hidden = f"update stories set is_hidden = true where headline = '{FERRY}'"
    assert FERRY in render_page(news)
    assert FERRY not in render_page(altered(news, tmp_path, hidden))
