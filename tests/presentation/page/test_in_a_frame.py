"""The page in a frame like Airflow's: its history, its theme, its fields, and its faults."""

import json
import re

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from redian.presentation.page.live import answer
from tests.browser import find, follow, resize, serving, texts

pytestmark = [pytest.mark.browser, pytest.mark.slow]


@pytest.fixture(scope="module")
def served(news):
    with serving(news) as address:
        yield address


@pytest.fixture
def framed(served, driver):
    def open_page(route):
        driver.get("about:blank")
        driver.get(f"{served}framed#/{route}")
        return entered(driver)

    resize(driver, 1280, 900)
    yield open_page
    driver.switch_to.default_content()
    driver.get_log("browser")  # Chromium warns of a sandbox like Airflow's.


def entered(page):
    page.switch_to.default_content()
    page.switch_to.frame(find(page, "iframe"))
    find(page, "main > :not(noscript)")
    return page


def comes_true(page, condition):
    return WebDriverWait(page, 20, 0.05).until(lambda _: page.execute_script(f"return {condition}"))


def is_at(page, address):
    both = "[location, parent.location].every((one) => decodeURIComponent(one.hash) === "
    return comes_true(page, f"{both}'#/{address}') && !document.querySelector('.loading')")


def test_back_and_forward_work_after_a_reload(framed):
    page = framed("day/2020-06-01")
    follow(page, "#week-tab")
    follow(page, ".topic h2 a")
    story = page.execute_script("return location.hash.slice(2)")
    page.refresh()
    assert is_at(entered(page), story)
    for step, address in ((-1, "week/2020-06-01"), (-1, "day/2020-06-01"), (2, story)):
        page.execute_script("parent.history.go(arguments[0])", step)
        assert is_at(page, address)
    assert find(page, ".timeline")
    assert page.execute_script("return parent.history.state.router") == "kept"


def test_what_is_typed_outlasts_the_servers_reply_and_the_filters_outlast_the_tabs(framed):
    page = framed("day/2020-06-01")
    find(page, "#only-place").send_keys("四川", Keys.TAB, "青岚")
    assert is_at(page, "day/2020-06-01/place=四川")
    ActionChains(page).send_keys("汽车", Keys.ENTER).perform()
    assert is_at(page, "day/2020-06-01/place=四川/name=青岚汽车")
    find(page, "#week-tab").click()
    assert is_at(page, "week/2020-06-01/place=四川/name=青岚汽车")
    page.execute_script("document.querySelector('#only-name').focus(); parent.history.go(-2)")
    assert is_at(page, "day/2020-06-01/place=四川")
    assert comes_true(page, "document.querySelector('#only-name').value === ''")


def test_the_theme_is_airflows_in_its_frame_and_else_the_systems(framed, visit, news):
    def has_paper(colour):
        return comes_true(page, f"getComputedStyle(document.body).backgroundColor === 'rgb{colour}'")

    def prefer(scheme):
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        page.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})

    light, dark, page = (247, 244, 238), (23, 21, 19), framed("day")
    page.execute_script("parent.document.documentElement.className = 'dark'")
    assert has_paper(dark)
    try:
        prefer("dark")
        page.execute_script("parent.document.documentElement.className = 'light'")
        assert has_paper(light)
        page.get_log("browser")
        assert visit(news) and has_paper(dark)
    finally:
        prefer("")
    assert has_paper(light)


SHOWN_FAULT = "document.querySelector('.fault')?.textContent"
BAD_QUERIES = ('"雾', '""', "作:雾 by:雾", "雾)", "(雾", "雾 OR", "-雾", "雾OR港", "雾、港", "'雾", "雾*", "雾" * 900)
BAD_QUESTIONS = [
    *(("ranking", f"day=2020-06-01&{key}=无此") for key in ("place", "name", "category", "outlet_class")),
    *(("ranking", period) for period in ("day=2019-01-01", "day=2026-02-31", "week=2026-W60")),
    *(("search", query) for query in (*BAD_QUERIES, "(" * 40 + "雾", "雾 " * 90_000)),
    ("story", "0" * 16),
    ("name", "无此"),
]


def test_a_servers_faults_are_in_chinese_on_the_chinese_page(framed, news):
    faults = [(200, json.loads(answer(news, *asked))) for asked in BAD_QUESTIONS]
    page = framed("day/2020-06-01/place=无此")
    assert find(page, ".fault").text.startswith("there is no place '无此'")
    find(page, "#language").click()
    try:
        assert find(page, ".fault").text.startswith("没有“无此”这个地点")
        said = []
        for number, (status, reply) in enumerate([*faults, (403, {}), (502, {}), (0, {})]):
            page.execute_script(
                "const [status, reply, number] = arguments;"
                "window.fetch = async (to) => to.startsWith('name') && new Response(JSON.stringify(reply), {status});"
                "location.replace(`#/name/n${number}`)",
                *(status, reply, number),
            )
            said.append(comes_true(page, f"parent.location.hash === '#/name/n{number}' && {SHOWN_FAULT}"))
    finally:
        find(page, "#language").click()
    assert [text for text in said if re.search("[a-z]{2} [a-z]{2}|无法完成", text)] == []
    assert "权限" in said[-3] and "没有应答" in said[-2] and "没有应答" in said[-1]


def test_a_period_that_no_calendar_has_is_named(visit, news):
    page = visit(news, "week/2020-W23")
    assert texts(page, ".kicker") == ["HOT TOPICS OF WEEK 23"]
    for route in ("day/2026-02-31", "day/2026-13-01", "day/soon", "week/2026-06-31", "week/2025-W53", "week/2026-W00"):
        page.execute_script("location.hash = arguments[0]", f"#/{route}")
        unit, named = route.split("/")
        assert comes_true(page, f"document.body.innerText.includes('There is no such {unit} as {named}.')")


@pytest.mark.parametrize("screen", [(390, 800)])
def test_no_summary_is_cut_on_a_phone(visit, news):
    page = visit(news, "day/2020-06-01")
    is_whole = """
        const summary = document.querySelector('.topic .summary');
        summary.append('雾'.repeat(200));
        return summary.scrollHeight === summary.clientHeight && document.documentElement.scrollWidth === 390
    """
    assert page.execute_script(is_whole)
