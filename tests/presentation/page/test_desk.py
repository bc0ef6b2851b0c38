"""The desk's controls, against the real routes. The test does the publishing, so it can look at the page before that."""

import pytest
from selenium.webdriver import Keys

from redian.desk import publishing
from redian.stages.planner import build
from tests.api import client_of
from tests.browser import click, find, new_edition, resize, serving, shows, text, texts
from tests.news import FOG, FOG_AGAIN, MUSEUM, RAIL, built, row, write
from tests.support import sql

pytestmark = [pytest.mark.browser, pytest.mark.slow]

PORT, STRANDED = "青岚港因大雾全面封航", "青岚港大雾停航 数百名旅客滞留码头"
TRAIN, SHOW = "云溪至白鹭高铁正式开通运营", "苍梧博物馆新馆落成首展青铜器"
NEWS = [
    row("fog", PORT, FOG, url="https://news.example/fog"),
    row("again", STRANDED, FOG_AGAIN, source="beta", time="10:00", url="https://beta.example/again"),
    row("rail", TRAIN, RAIL, url="https://news.example/0123456789abcdef.html"),
    row("show", SHOW, MUSEUM, url="https://news.example/show"),
]
BRIEFING, FOLDED = ".card > ol > .topic h2", ".folded .topic h2"


def publish(home):
    write(home.watchlists_file, "port: {match: 青岚港}")
    built(home, NEWS, "workers: 1")


@pytest.fixture
def home(made_once, monkeypatch):
    home = made_once("desk-page", publish)
    monkeypatch.setenv("REDIAN_HOME", home.address)
    monkeypatch.setattr(publishing, "start", lambda _: None)
    return home


@pytest.fixture
def ids(home):
    return dict(sql(home, "select external_id, article_id from articles"))


@pytest.fixture
def visit(home, driver):
    with serving(home, api=client_of("lin")) as address:

        def open_page(route):
            driver.get(f"{address}#/{route}")
            return driver

        resize(driver, 390, 600)
        yield open_page
        driver.get("about:blank")


def posted():
    return [(row["correction"], row["why"]) for row in client_of("lin").get("/corrections").json()["rows"]][::-1]


def test_a_lines_corrections_show_at_once_and_the_same_after_the_publish(home, ids, visit, monkeypatch):
    page = visit("day/2026-06-01")
    fog, rail, show = ids["fog"], ids["rail"], ids["show"]
    click(page, f"#reword-{fog}")
    click(page, f"[name=article][value='{ids['again']}']")
    find(page, "[name=summary]").send_keys(Keys.CONTROL + "a", Keys.NULL, "<b>十二条航线停运。</b>")
    find(page, "[name=why]").send_keys("更具体")
    click(page, ".save")
    shows(page, ".topic:first-child .summary", ["<b>十二条航线停运。</b>"])
    click(page, f"#drop-{show}")
    shows(page, BRIEFING, [STRANDED, TRAIN])
    click(page, ".folded summary")
    click(page, f"#pin-{show}")
    shows(page, BRIEFING, [SHOW, STRANDED, TRAIN])
    click(page, f"#fold-{rail}")
    click(page, f"[name=into][value='{fog}']")
    click(page, ".save")
    shows(page, ".desk-status p", ["Folded · Publishing…"])
    assert posted()[0] == (
        {"edit": [{"story": fog, "day": "2026-06-01", "article": ids["again"], "summary": "<b>十二条航线停运。</b>"}]},
        "更具体",
    )
    monkeypatch.setattr(publishing, "run_build", lambda _: "the disk is full")
    publishing.publish_waiting(home)
    shows(page, ".desk-status p", ["Folded · Saved, but the publish failed: the disk is full"])

    # What is being typed outlasts the publish, and the scrolling outlasts the new edition.
    click(page, f"#reword-{fog}")
    find(page, "[name=why]").send_keys("half")
    with new_edition(page):
        build(home)
        shows(page, ".desk-status p", ["Folded · Published"])
        assert find(page, "[name=why]").get_attribute("value") == "half"
        click(page, ".sheet .shut")
        top = page.execute_script("return scrollY")
    shows(page, ".pending", [])
    assert page.execute_script("return scrollY") == top > 0
    assert (texts(page, BRIEFING), texts(page, ".tag.pinned")) == ([SHOW, STRANDED], ["pinned"])

    click(page, ".desk-status .undo")
    shows(page, BRIEFING, [SHOW, STRANDED, TRAIN])
    click(page, "#corrections-tab")
    shows(page, ".deed", ["Folded", "Pinned", "Dropped", "Reworded"])
    assert texts(page, ".correction q") == ["更具体"] and "Undone by lin" in text(page, ".is-undone")
    assert page.execute_script("return document.documentElement.scrollWidth") == 390


def test_a_clash_a_refusal_a_mention_and_a_storys_corrections(home, ids, visit):
    page = visit("week/2026-06-01")
    click(page, f"#reword-{ids['rail']}")
    theirs = {"edit": [{"story": ids["rail"], "week": "2026-W23", "headline": "高铁通了"}]}
    assert client_of("zhou").post("/corrections", json={"correction": theirs}).status_code == 201
    find(page, "[name=headline]").send_keys("长" * 120, Keys.ENTER)
    assert "may have 120" in text(page, ".trouble .bad")
    find(page, "[name=headline]").send_keys(Keys.CONTROL + "a", Keys.NULL, "高铁开通", Keys.ENTER)
    assert texts(find(page, ".conflict"), "p")[:2] == [
        "zhou has corrected this story meanwhile. It now says:",
        "高铁通了",
    ]
    click(page, ".save")
    shows(page, f".topic:has(#pin-{ids['rail']}) h2", ["高铁开通"])

    visit("watch/port/2026-06-01")
    click(page, f"#drop-{ids['fog']}")
    shows(page, ".result .tag", ["Publishing…", "left out of the briefing"])
    click(page, ".watchedArticles")
    click(page, f"#passing-{ids['again']}")
    shows(page, f"[data-article='{ids['again']}'] .verdict", ["In passing"])

    visit(f"story/{ids['show']}")
    click(page, ".correct summary")
    click(page, "[value=merge]")
    find(page, "[name=other]").send_keys("https://news.example/0123456789abcdef.html?utm_source=a")
    shows(page, ".written .note", [f"It will be merged with: {TRAIN}"])
    click(page, "[value=take_down]")
    click(page, ".pick")
    click(page, ".save")
    assert "cannot be undone" in text(page, ".asking") and len(posted()) == 4
    click(page, ".sure")
    shows(page, ".desk-status p", ["Taken down · Publishing…"])
    assert texts(page, ".undo") == []
    assert [correction for correction, _ in posted()[3:]] == [
        {"mentions": {"port": {ids["again"]: "passing"}}},
        {"take_down": [ids["show"]]},
    ]

    # An open form holds an ordinary publish back, but not a takedown.
    click(page, ".correct summary")
    with new_edition(page):
        build(home)
    shows(page, ".correct", [])
    visit("watch/port/articles")
    shows(page, f"[data-article='{ids['again']}'] .facts :is(b, .tag)", ["In passing", "set by an editor"])
    assert "博物馆" not in page.page_source
    visit("watch/port/2026-06-01")
    shows(page, ".result .tag", ["left out of the briefing"])


def test_an_editor_grades_a_mention(ids, visit):
    page, fog = visit("watch/port/articles"), ids["fog"]
    graded = {"mentions": {"port": {fog: {"concern": "legal", "severity": 1}}}}
    assert client_of("lin").post("/corrections", json={"correction": graded}).status_code == 201
    page.refresh()
    shows(page, f"[data-article='{fog}'] .grade", ["slight · legal"])
    click(page, f"#severity-{fog} [value='3']")
    shows(page, f"[data-article='{fog}'] .grade", ["grave · legal"])
    assert posted()[-1][0] == {"mentions": {"port": {fog: {"concern": "legal", "severity": 3}}}}
