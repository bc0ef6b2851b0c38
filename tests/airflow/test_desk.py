"""An editor's whole morning, in a real browser against a real Airflow."""

import json
import re
import time

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.expected_conditions import staleness_of
from selenium.webdriver.support.wait import WebDriverWait

from redian.home import Home
from redian.stages.planner import build
from tests.airflow.support import finished, start_afresh, trigger
from tests.browser import chromium, click, find, resize, shows, text, texts
from tests.delivery.services import SECRET, Services
from tests.news import FOG, FOG_AGAIN, MUSEUM, RAIL, add, row
from tests.support import sql

pytestmark = [pytest.mark.airflow, pytest.mark.browser, pytest.mark.xdist_group("local")]

TRAIN, SHOW, REWORDED = "云溪至白鹭高铁正式开通运营", "苍梧博物馆新馆落成首展青铜器", "青岚港封航，十二条航线停运"
NEWS = [
    row("fog", "青岚港因大雾全面封航", FOG),
    row("again", "青岚港大雾停航 数百名旅客滞留码头", FOG_AGAIN, source="beta"),
    row("rail", TRAIN, RAIL),
    row("show", SHOW, MUSEUM),
]
SUBSCRIPTIONS = """
channels:
  readers: {type: webhook, connection: readers}
  editors: {type: slack, connection: editors}
subscriptions:
  morning: {channel: readers, send: daily, at: "00:00", approval: true, reviewers: editors}
"""


@pytest.fixture
def services(airflow, sites):
    """Yesterday's news is published, and the delivery's DAG is about to find its briefing due."""
    start_afresh(airflow)
    home = Home(airflow.home)
    add(home, [one | {"published_at": f"{sites.anchor} 09:00"} for one in NEWS])
    build(home)
    with Services(time) as services:
        for name, kind in (("readers", "webhook"), ("editors", "slack")):
            secrets = {"password": services.address(kind), "extra": json.dumps({"secret": SECRET})}
            airflow.api("POST", "connections", connection_id=name, conn_type="generic", **secrets)
        home.save(home.subscriptions_file, SUBSCRIPTIONS.encode())
        yield services
    home.discard(home.subscriptions_file)
    airflow.api("PATCH", "dags/redian_deliver", is_paused=True)


def deliver(airflow):
    airflow.api("PATCH", "dags/redian_deliver", is_paused=False)
    assert finished(airflow, trigger(airflow, "redian_deliver"))["state"] == "success"


def log_in(airflow, page, address, user):
    passwords = json.loads((airflow.folder / "simple_auth_manager_passwords.json.generated").read_text())
    page.get(address)
    find(page, "input[name=username]").send_keys(user)
    find(page, "input[name=password]").send_keys(passwords[user], Keys.ENTER)


def test_an_editor_corrects_and_approves_and_readers_get_just_that_once(airflow, services):
    ids = dict(sql(Home(airflow.home), "select external_id, story_id from articles"))
    deliver(airflow)
    (notice,) = services.texts("slack")
    (link,) = re.findall(r"http://[^\s|>]+", notice)
    assert services.arrived["webhook"] == []

    with chromium() as page:
        # A viewer can read all, and gets no controls. The list of corrections shows once the page knows who they are.
        log_in(airflow, page, f"{airflow.url}/redian/#/corrections", "viewer")
        find(page, ".list-foot")
        for view, part in {"day": ".topic", "drafts/morning": ".draft-line", f"story/{ids['fog']}": ".event"}.items():
            page.get(f"{airflow.url}/redian/#/{view}")
            assert find(page, part) and texts(page, "button.act, .correct, .pick") == []
        page.get("about:blank")
        page.execute_cdp_cmd("Network.clearBrowserCookies", {})

        # On a phone, the reviewers' link leads through the login to the draft.
        resize(page, 390, 780)
        log_in(airflow, page, link, "admin")
        click(page, f"#reword-{ids['fog']}")
        find(page, "[name=headline]").send_keys(Keys.CONTROL + "a", Keys.NULL, REWORDED)
        find(page, "[name=why]").send_keys("要有数字")
        click(page, ".save")
        for action, story, told in (("pin", "show", "Pinned"), ("drop", "rail", "Dropped"), ("drop", "fog", "Dropped")):
            before = find(page, f"#{action}-{ids[story]}")
            click(page, f"#{action}-{ids[story]}")
            WebDriverWait(page, 60, 0.05).until(staleness_of(before))
            shows(page, ".desk-status b", [f"{told} · "])
        click(page, ".desk-status .undo")
        shows(page, ".desk-status p", ["Undone · Published"])
        find(page, "#approve:enabled")  # By itself, the page has come to the new edition.
        assert [SHOW in text(page, ".draft-line"), len(texts(page, ".draft-line"))] == [True, 2]
        assert page.execute_script("return document.documentElement.scrollWidth") == 390

        # At the desk, the same page stands in Airflow's frame.
        resize(page, 1280, 900)
        page.get(f"{airflow.url}/plugin/hot-topics#/corrections")
        page.switch_to.frame(find(page, "iframe"))
        shows(page, ".correction:not(.is-undone) .deed", ["Dropped", "Pinned", "Reworded"])
        assert texts(page, ".correction q") == ["要有数字"]
        click(page, "#day-tab")
        shows(page, ".card > ol > .topic h2", [SHOW, REWORDED])
        click(page, f"#reword-{ids['fog']}")
        click(page, ".sheet .shut")  # The frame's sandbox lets the sheet open.
        click(page, "#drafts-tab")
        click(page, "a.draft-card")
        assert services.arrived["webhook"] == []
        click(page, "#approve:enabled")
        find(page, ".draft-state[data-state=sent]")

        deliver(airflow)
        (message,) = services.arrived["webhook"]
        assert [topic["headline"] for topic in message["topics"]] == [SHOW, REWORDED]
        assert len(services.arrived["slack"]) == 1
