"""The page as an analyst uses it, at a desktop's width and at a phone's."""

from datetime import date

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

from redian.home import Home
from redian.presentation.page.contents import Limits, Selection
from redian.presentation.page.html import render_page
from tests.browser import find, follow, serving, texts
from tests.news import FOG, FOG_AGAIN, MUSEUM, RAIL, built, report, row, write
from tests.presentation.news import altered
from tests.support import redian, sql

pytestmark = [pytest.mark.browser, pytest.mark.slow]

TIGHT = Limits(top=1, category_days=0, articles_per_story=2)


@pytest.fixture(params=[(1280, 900), (360, 740)], ids=["desktop", "phone"])
def screen(request, driver):
    yield request.param
    assert driver.execute_script("return document.documentElement.scrollWidth") <= request.param[0]


@pytest.fixture(scope="module")
def month(tmp_path_factory):
    """A story that runs for 20 days, and on the 18th some others, of which the fog's has a copy with no time."""
    rows = [
        row(f"long{day}-{n}", *report("long", f"{day} {n}"), day, f"site{n}") for day in range(1, 21) for n in range(2)
    ]
    rows += [
        row("fog", "大雾致青岚港封航", FOG, 18, "alpha", "08:00", channel="交通"),
        row("untimed", "青岚港全面封航", FOG, 18, "beta", "", channel="交通"),
        row("again", "青岚港因大雾停航", FOG_AGAIN, 18, "gamma", "10:00", channel="交通"),
        row("rail", "云溪至白鹭高铁开通", RAIL, 18, channel="交通"),
        row("museum", "苍梧博物馆新馆落成", MUSEUM, 18, channel="文化"),
        row("library", "图书馆延长夜间开放", "市立图书馆宣布，读者可以借阅到深夜。", 18, channel="文化"),
    ]
    home = Home(tmp_path_factory.mktemp("month") / "home")
    write(home.watchlists_file, "港口: {match: 青岚港 OR 高铁}\nmars: {match: 火星}")
    built(home, rows, "workers: 1")
    return home


@pytest.fixture(scope="module")
def served(month):
    """What Airflow's plugin serves, with so little in the page that the rest must come from the server."""
    with serving(month, TIGHT) as address:
        yield address


def story_of(home, key):
    return sql(home, "select story_id from articles where external_id = ?", key)[0][0]


def press(page, *keys):
    ActionChains(page).send_keys(*keys).perform()


def heading(page):
    return page.execute_script("return document.querySelector('h1').firstChild.textContent")


def test_search_folds_traditional_characters_and_marks_what_matched(month, visit):
    page = visit(month)
    find(page, "#search").send_keys("蒼梧博物館")
    assert texts(page, ".result h2, .result mark") == ["苍梧博物馆新馆落成", "苍梧博物馆"]


def test_a_hit_shows_each_word_even_if_no_one_title_has_them_all(month, visit):
    assert {"全面", "停航"} <= set(texts(visit(month, "search/全面 停航"), ".result mark"))


def test_the_file_says_what_its_search_lacks_and_names_the_command(month, visit):
    assert texts(visit(month, "search/竹简's"), ".notice code") == ["redian search '竹简'\\''s'"]


def test_a_served_page_searches_all_text_and_opens_any_story(month, served, visit, driver):
    driver.get(served)
    find(driver, "#search").send_keys("竹簡 NOT 高铁")
    assert find(driver, ".result mark").text == "竹简"
    find(driver, ".result h2 a").click()
    assert find(driver, ".first").text.splitlines()[-1] == heading(driver) == "苍梧博物馆新馆落成"

    driver.get(f"{served}#/story/{story_of(month, 'long1-0')}")
    assert find(driver, ".day:nth-child(20)")
    assert texts(driver, ".notice") == []

    driver.get(f"{served}#/search/(竹简")
    assert find(driver, ".empty:not(.loading)").text.startswith("this bracket is never closed")


def test_a_category_goes_past_the_overall_top_or_says_what_it_lacks(month, visit):
    page = visit(month, "day/2026-06-18", Limits(top=2))
    assert len(texts(page, ".topic")) == 2
    follow(page, ".filter a[href$='%E6%96%87%E5%8C%96']")
    assert sorted(texts(page, ".topic h2")) == ["图书馆延长夜间开放", "苍梧博物馆新馆落成"]
    page = visit(month, "day/2026-06-18/文化", TIGHT)
    assert texts(page, ".notice code") == ["redian hot --day 2026-06-18 --top 2 --category '文化'"]


def test_a_story_opens_with_who_was_first_and_how_it_spread_and_an_unknown_time_never_wins(month, visit):
    page = visit(month, f"story/{story_of(month, 'fog')}")
    assert [(text,) for text in texts(page, ".summary")] == sql(
        month, "select summary from stories where story_id = ?", story_of(month, "fog")
    )
    assert texts(page, ".first p") == ["alpha · 18 June 2026 08:00", "大雾致青岚港封航"]
    assert [lane.split() for lane in texts(page, "li.lane")] == [
        ["alpha", "1", "+", "0"],
        ["gamma", "1", "+", "0"],
        ["beta", "0", "+", "1"],
    ]
    first, second, untimed = page.find_elements(By.CSS_SELECTOR, ".track .dot")
    assert first.location["x"] < second.location["x"]
    assert untimed.get_attribute("title") == "18 Jun (time unknown) · 0 originals · 1 reprint"
    find(page, ".reprints summary").click()
    assert texts(page, ".reprints time") == ["--:--"]


def test_typing_a_day_goes_there_and_back_returns_in_one_step(month, visit):
    page = visit(month, "day/2026-06-05")
    page.execute_script("document.querySelector('#date').focus()")
    press(page, Keys.RIGHT, "18")
    assert heading(page) == "18 June 2026"
    page.back()
    assert heading(page) == "5 June 2026"


def test_enter_on_the_arrow_goes_on_working(month, visit):
    page = visit(month, "day/2026-06-05")
    page.execute_script("document.querySelector('#earlier').focus()")
    for day in (4, 3, 2):
        press(page, Keys.ENTER)
        assert find(page, f"#earlier[href$='0{day - 1}']")
    assert heading(page) == "2 June 2026"


def test_the_day_outlasts_the_weekly_view_and_a_search(month, visit):
    page = visit(month, "day/2026-06-04")
    follow(page, "#week-tab")
    assert heading(page) == "1 Jun – 7 Jun"
    follow(page, "#day-tab")
    find(page, "#search").send_keys("高铁")
    assert heading(page) == "高铁"
    press(page, Keys.BACKSPACE * 2)
    assert heading(page) == "4 June 2026"


def test_back_into_a_long_story_keeps_the_place(month, visit):
    page = visit(month, f"story/{story_of(month, 'long1-0')}")
    find(page, ".correct summary").click()
    page.execute_script("document.querySelector('.day:nth-child(14) .when a').scrollIntoView({block: 'center'})")
    place = page.execute_script("return scrollY")
    follow(page, ".day:nth-child(14) .when a")
    assert page.execute_script("return scrollY") == 0
    page.back()
    assert find(page, ".correct[open]")
    assert page.execute_script("return scrollY") == place > 900


def test_the_language_outlasts_a_reload_and_a_failed_source_is_named(month, visit, tmp_path):
    failed = "insert into source_health (source, day, status) values ('beta', '2026-06-18', 'unavailable')"
    page = visit(altered(month, tmp_path, failed), "day/2026-06-18")
    assert texts(page, ".notice") == ["News may be missing from sources that failed: beta"]
    find(page, "#language").click()
    try:
        page.refresh()
        assert (heading(page), texts(page, "nav a")) == (
            "2026年6月18日",
            ["日榜", "周榜", "此刻", "关注", "人物", "各地", "来源"],
        )
        follow(page, ".notice a")
        assert find(page, ".grid .bad").get_attribute("title") == "beta · 2026年6月18日 · 存档中没有这一天"
    finally:
        find(page, "#language").click()


def test_each_view_has_a_title_of_its_own(month, visit):
    page, titles = visit(month), set()
    routes = [
        "day/2026-06-01",
        "day/2026-06-02",
        "week",
        "watch/mars",
        "health",
        "search/雾",
        f"story/{story_of(month, 'rail')}",
    ]
    for route in routes:
        page.execute_async_script(
            "addEventListener('hashchange', () => arguments[1]()); location.hash = arguments[0]", f"#/{route}"
        )
        titles.add(page.title)
    assert len(titles) == len(routes)
    assert page.title == "云溪至白鹭高铁开通 · Story · 热点 redian"


def test_a_hidden_story_leaves_a_watchlists_header_as_it_leaves_its_rows_and_a_surge_is_a_link(month, visit, tmp_path):
    changes = f"""
        update stories set is_hidden = true where story_id = '{story_of(month, "rail")}';
        update watchlist_days set is_about_surge = true where day = '2026-06-18'
    """
    page = visit(altered(month, tmp_path, changes), "watch/港口")
    follow(page, ".surges a")
    assert page.current_url.endswith("/2026-06-18")
    assert texts(page, "h1 small") == ["3 articles"]
    assert [facts.split("\n")[1] for facts in texts(page, ".result .facts")] == ["3 matching"]


def test_each_watchlist_has_a_view_and_one_that_matches_nothing_says_so(month, visit):
    page = visit(month)
    follow(page, "#watch-tab")
    assert texts(page, ".empty code") == ["redian search '火星'"]
    follow(page, ".filter a:last-child")
    assert [facts.split("\n")[1] for facts in texts(page, ".result .facts")] == ["3 matching", "1 matching"]
    assert "高铁" in texts(page, ".result h2")[1]
    follow(page, ".bars a:first-child")
    assert texts(page, ".result") == []


def test_a_file_for_a_range_has_only_those_days(month, visit):
    page = visit(month, selection=Selection(date(2026, 6, 3), date(2026, 6, 4)))
    assert heading(page) == "4 June 2026"
    follow(page, "#earlier")
    assert find(page, "#earlier").get_attribute("href") is None
    assert "博物馆" not in page.page_source


def test_a_file_for_a_watchlist_opens_on_it_and_holds_nothing_else(month, visit):
    page = visit(month, selection=Selection(watchlist="港口"))
    assert (heading(page), texts(page, "nav a")) == ("港口", ["Watchlists"])
    assert not any(word in page.page_source for word in ("博物馆", "火星"))
    follow(page, ".result h2 a")
    assert find(page, ".first b").text == "alpha"


def test_the_command_takes_a_range_and_a_watchlist(month, tmp_path):
    redian(
        "report", tmp_path / "a.html", "--watchlist=港口", "--from=2026-06-18", "--to=2026-06-19", "--home", month.path
    )
    selection = Selection(date(2026, 6, 18), date(2026, 6, 19), "港口")
    assert (tmp_path / "a.html").read_text("utf-8") == render_page(month, selection=selection)
    assert "no day of that range" in redian("report", "--from=2027-01-01", "--home", month.path, check=False).stderr
