"""The hot-topics page inside Airflow's UI, in a real browser."""

import json
import re
import shutil
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
import requests
from selenium.webdriver import Keys

from redian.home import Home
from tests.airflow.support import ask, start_afresh
from tests.browser import chromium, find, follow, text, texts
from tests.desk.conftest import publish
from tests.presentation.news import FERRY, HOSTILE, publish_news
from tests.reads.news import id_of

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
    for path, method in ((path, method) for path, methods in description["paths"].items() for method in methods):
        body = {"json": {}} if method == "post" else {}
        refusals = [ask(airflow, API + re.sub("{.*?}", "1", path), token, **body) for token in (None, *tokens[:2])]
        if body:
            assert ask(airflow, API + re.sub("{.*?}", "1", path), tokens[2], **body).status_code == 403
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
        find(page, ".line-acts")  # The page is drawn again once it knows that the user is an editor.
        assert text(page, "h1").startswith("8 June 2020")
        follow(page, ".pager .earlier")
        assert HOSTILE in texts(page, ".topic h2")
        assert page.execute_script("return window.hacked") is None
        find(page, "#search").send_keys("能見度")  # It is in no title.
        assert text(page, "mark") == "能见度"
        follow(page, "main a[href^='#/story/']")
        assert text(page, "h1").startswith(FERRY)
        assert [entry for entry in page.get_log("browser") if entry["level"] == "SEVERE"] == []
        page.refresh()
        page.switch_to.frame(find(page, "iframe"))
        find(page, ".correct")
        assert text(page, "h1").startswith(FERRY)


def test_only_editors_correct_and_the_server_publishes_it(airflow, made_once):
    start_afresh(airflow)
    published = made_once("desk", publish)
    shutil.copytree(published.path / "lake", airflow.home / "lake", dirs_exist_ok=True)
    published.database.resolve().replace(Home(airflow.home).database)
    posted = {"correction": {"pin": [{"story": id_of("show"), "day": "2026-06-01"}]}}
    tokens = {role: token_of(airflow, role) for role in ("roleless", "viewer", "user", "op", "admin")}
    replies = [ask(airflow, f"{API}/corrections", token, json=posted) for token in tokens.values()]
    assert [reply.status_code for reply in replies] == [403, 403, 201, 201, 201]
    assert [reply.json()["made_by"] for reply in replies[2:]] == ["user", "op", "admin"]
    can_edit = [ask(airflow, f"{API}/desk", token).json().get("can_edit") for token in tokens.values()]
    assert can_edit == [None, False, True, True, True]

    def undo_by_cookie(role, **headers):
        with requests.Session() as session:
            session.trust_env = False
            address, cookies = f"{airflow.url}{API}/corrections/1/undo", {"_token": tokens[role]}
            return session.post(address, cookies=cookies, headers=headers, timeout=60).status_code

    desk = {"X-Redian-Desk": "1"}
    assert undo_by_cookie("viewer", **desk) == undo_by_cookie("user") == 403
    assert undo_by_cookie("user", Origin="http://localhost:1", **desk) == 403
    assert undo_by_cookie("user", Origin=airflow.url, **desk) == 200

    # Another port is another origin but the same site, so the browser does send the cookie with this form.
    with chromium() as page, serving_form(f"{airflow.url}{API}/corrections/2/undo") as elsewhere:
        page.get(f"{airflow.url}/api/v2/version")
        page.add_cookie({"name": "_token", "value": tokens["admin"], "sameSite": "Lax"})
        page.get(elsewhere)
        find(page, "button").click()
        airflow.wait_for("the refusal", lambda: "no request from another site" in page.page_source)

    airflow.wait_for("the publish", lambda: not ask(airflow, f"{API}/desk", airflow.token).json()["publishing"])
    rows = ask(airflow, f"{API}/corrections", airflow.token).json()["rows"]
    assert [(row["is_published"], row["undone_by"]) for row in rows] == [(True, None), (True, None), (True, "user")]
    briefing = ask(airflow, f"{API}/hot?day=2026-06-01&briefing=true", tokens["viewer"]).json()
    assert briefing["rows"][0]["story_id"] == id_of("show")


@contextmanager
def serving_form(action):
    class Form(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(f'<form method="post" action="{action}"><button>Go</button></form>'.encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Form) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
