"""The page's views of names and provinces."""

import json

import pytest

from redian.home import Home
from redian.presentation.page.contents import Limits, Selection
from redian.presentation.page.live import answer
from tests.browser import find, follow, resize, serving, texts
from tests.news import built, row, write
from tests.presentation.news import altered

pytestmark = pytest.mark.slow

PLANT = "青岚汽车宣布将在四川成都建设电池工厂。青岚汽车董事长陈望舒说，成都工厂明年投产。"
FLOOD = "广东韶关遭遇暴雨，韶关多条道路积水，广东已转移群众三百人。"
AWARD = "陈望舒在上海获得年度工程师奖。陈望舒曾主持设计多座桥梁。"


@pytest.fixture(scope="module")
def named(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("named") / "home")
    write(home.names_file, "people: {陈望舒: []}\norganisations: {青岚汽车: [Qinglan]}")
    rows = [row(f"plant{n}", "青岚汽车陈望舒：将在成都建电池工厂", PLANT, 1, f"site{n}") for n in range(3)]
    built(
        home,
        [*rows, row("flood", "广东韶关遭遇暴雨", FLOOD, 9), row("award", "陈望舒获年度工程师奖", AWARD, 9)],
        "workers: 1",
    )
    return home


def test_a_name_is_found_by_an_alias_and_a_hidden_story_is_not_counted(named, tmp_path):
    reply = json.loads(answer(named, "name", "Qinglan"))
    assert reply["curves"][1:] == [["name", "青岚汽车", [[8, 3]]]]
    assert reply["company"][1:] == [["name", "青岚汽车", 31, [["陈望舒", "3"]]]]
    hidden = json.loads(answer(altered(named, tmp_path, "update stories set is_hidden = true"), "name", "青岚汽车"))
    assert hidden["curves"][1:] == hidden["stories"][1:] == []
    assert "no article has the person" in json.loads(answer(named, "name", "<b>无名氏"))["error"]


@pytest.mark.browser
def test_provinces_lead_to_their_stories_and_on_to_names(named, visit):
    page = visit(named, "province/四川")
    assert texts(page, ".headlines li") == []
    follow(page, ".top .filter a:last-child")
    assert find(page, ".tiles [aria-current]").text == "四川\n3"
    follow(page, ".headlines li a")
    follow(page, ".names a[href*='%E9%9D%92']")
    assert (texts(page, "h1 small"), texts(page, ".company a")) == (["3 articles"], ["陈望舒"])
    follow(page, ".company a")
    assert find(page, "h1").text.split() == ["陈望舒4", "articles"]
    resize(page, 360, 740)
    follow(page, "#province-tab")
    assert page.execute_script("return document.documentElement.scrollWidth") <= 360
    assert "Names" not in texts(visit(named, selection=Selection(place="四川")), "nav a")


@pytest.mark.browser
def test_a_name_that_a_file_lacks_comes_from_the_server(named, visit):
    page = visit(named, "name/青岚汽车", Limits(names=0))
    assert texts(page, ".empty code") == ["redian hot --week latest --name '青岚汽车'"]
    with serving(named, Limits(names=0)) as address:
        page.get(f"{address}#/name/Qinglan")
        assert find(page, ".headlines li h2").text.endswith("将在成都建电池工厂")
        assert find(page, ".curve a[href]").get_attribute("href").split("#")[1].startswith("/day/2026-06-01/name")
