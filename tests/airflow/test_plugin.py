"""The hot-topics page inside Airflow's UI, in a real browser."""

import json
import shutil

import pytest
from selenium.webdriver import Keys

from redian.home import Home
from tests.airflow.support import ask, start_afresh
from tests.browser import chromium, find, follow, texts
from tests.presentation.news import FERRY, HOSTILE, publish_news

pytestmark = [pytest.mark.airflow, pytest.mark.browser, pytest.mark.xdist_group("local")]

API = "/redian/api/v1"


def token_of(airflow, user):
    passwords = json.loads((airflow.folder / "simple_auth_manager_passwords.json.generated").read_text())
    return ask(airflow, "/auth/token", json={"username": user, "password": passwords[user]}).json()["access_token"]


def test_the_page_needs_a_permission(airflow):
    tokens = ("forged", token_of(airflow, "roleless"), token_of(airflow, "viewer"), airflow.token)
    assert [ask(airflow, "/redian/", token).status_code for token in tokens] == [403, 403, 200, 200]
    assert all("/api/v2/auth/login" in ask(airflow, "/redian/", token).text for token in tokens[:2])
    for path in (
        "/redian/edition",
        "/redian/search?q=a",
        "/redian/story?q=a",
        "/redian/ranking?q=a",
        f"{API}/openapi.json",
    ):
        assert [ask(airflow, path, token).status_code for token in tokens] == [403, 403, 200, 200]
    description = ask(airflow, f"{API}/openapi.json", airflow.token).json()
    assert description["servers"] == [{"url": API}] and description["components"]["securitySchemes"]
    for path in description["paths"]:
        refusals = [ask(airflow, API + path.format(id="a"), token) for token in (None, *tokens[:2])]
        assert [(one.status_code, list(one.json())) for one in refusals] == [(n, ["detail"]) for n in (401, 403, 403)]
    assert [ask(airflow, f"/redian/{path}").status_code for path in ("docs", "openapi.json")] == [404, 404]


def test_logged_out_the_page_leads_to_the_login_and_back_to_the_story(airflow):
    assert ask(airflow, "/redian/").status_code == 401
    with chromium() as page:
        page.get(f"{airflow.url}/redian/#/story/abc")
        find(page, "input[name=username]").send_keys("admin")
        find(page, "input[name=password]").send_keys(airflow.password, Keys.ENTER)
        airflow.wait_for("the way back", lambda: page.current_url == f"{airflow.url}/redian/#/story/abc")


def test_the_page_works_in_its_frame_after_a_login(airflow, tmp_path):
    start_afresh(airflow)
    published = publish_news(Home(tmp_path))
    shutil.copytree(published.path / "lake", airflow.home / "lake", dirs_exist_ok=True)
    published.database.resolve().replace(Home(airflow.home).database)
    ranking = ask(airflow, f"{API}/hot?day=2020-06-01&offset=1", token_of(airflow, "viewer")).json()
    assert [row["headline"] for row in ranking["rows"]] == [FERRY]
    with chromium() as page:
        page.get(airflow.url)
        find(page, "input[name=username]").send_keys("admin")
        find(page, "input[name=password]").send_keys(airflow.password, Keys.ENTER)
        link = find(page, "a[href$='/plugin/hot-topics']")
        page.get_log("browser")  # Airflow's own pages log the 401 that leads to its login.
        link.click()
        page.switch_to.frame(find(page, "iframe"))
        assert find(page, "h1").text.startswith("8 June 2020")
        follow(page, ".pager .earlier")
        assert HOSTILE in texts(page, ".topic h2")
        assert page.execute_script("return window.hacked") is None
        find(page, "#search").send_keys("能見度")  # It is in no title.
        assert find(page, "mark").text == "能见度"
        follow(page, "main a[href^='#/story/']")
        assert find(page, "h1").text.startswith(FERRY)
        assert [entry for entry in page.get_log("browser") if entry["level"] == "SEVERE"] == []
        page.refresh()
        page.switch_to.frame(find(page, "iframe"))
        assert find(page, "h1").text.startswith(FERRY)
