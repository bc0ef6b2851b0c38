"""The views of drafts and of sent messages, on a phone."""

import shutil
from datetime import datetime

import pytest
from fastapi.testclient import TestClient

from redian.airflow import draft_routes
from redian.airflow.api import create_api
from redian.airflow.editors import User
from tests.browser import click, find, resize, serving, text, texts
from tests.delivery.news import publish_week
from tests.delivery.services import Clock, Services
from tests.news import write

SUBSCRIPTIONS = """
channels: {group: {type: wecom, address_env: GROUP_URL}}
subscriptions: {morning: {channel: group, send: daily, approval: true}}
"""


class Morning(datetime):
    @classmethod
    def now(cls, zone):
        return datetime.fromisoformat("2026-06-02 08:00+08:00")


@pytest.mark.browser
@pytest.mark.slow
def test_a_viewer_reads_the_draft_and_an_editor_sends_it(made_once, home, page, monkeypatch):
    shutil.copytree(made_once("week", publish_week).path, home.path)
    write(home.subscriptions_file, SUBSCRIPTIONS)
    monkeypatch.setattr(draft_routes, "datetime", Morning)
    users = [User("guest", can_edit=False)]
    api = TestClient(create_api(lambda: None, lambda: users[-1]))
    with Services(Clock()) as services, serving(home, api=api) as address:
        for name, value in (
            ("REDIAN_HOME", home.address),
            ("GROUP_URL", services.address("wecom")),
            ("no_proxy", "*"),
        ):
            monkeypatch.setenv(name, value)
        resize(page, 390, 844)
        page.get(f"{address}#/drafts/morning")
        find(page, ".draft-line")
        assert "青岚港" in text(page, "main")
        assert not texts(page, "#approve, .draft-line .act, main a[href*=evil]")
        assert page.execute_script("return document.documentElement.scrollWidth") == 390

        users.append(User("lin", can_edit=True))
        page.get(f"{address}framed#/drafts")
        page.switch_to.frame(find(page, "iframe"))
        click(page, "a.draft-card")
        find(page, "#approve")
        assert not texts(page, ".other-changes")
        page.execute_script("""
            const key = "draft morning 2026-06-02", { lines } = JSON.parse(sessionStorage[key]);
            sessionStorage[key] = JSON.stringify({ lines: [...lines.reverse(), { story_id: "gone", number: 11 }] });
        """)
        click(page, ".kicker a")
        click(page, "a.draft-card")
        assert "line 11 has left · the order · the notices" in text(page, ".other-changes")
        click(page, "#approve")
        find(page, ".draft-state[data-state=sent]")
        assert len(services.arrived["wecom"]) == 1
        click(page, ".kicker a")
        find(page, "a.draft-card [data-state=sent]")
        click(page, "a[href='#/messages']")
        find(page, "details.sent")
        assert "Approved by lin" in text(page, "main")
