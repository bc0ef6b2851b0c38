"""A watchlist's lines and alerts, which count what is about its subject, and its monthly report."""

import base64
import io
import re

import docx
import pytest

from redian.algorithms.lines.subject_summaries import summary_about
from tests.delivery.conftest import Desk
from tests.delivery.services import SECRET, Clock, Services
from tests.presentation.client.news import EVIDENCE, url
from tests.presentation.news import altered
from tests.reads.news import command, printed


@pytest.fixture
def desk(own, monkeypatch):
    with Services(Clock()) as services:
        monkeypatch.setenv("no_proxy", "*")
        monkeypatch.setenv("KEY", SECRET)
        monkeypatch.setenv("WEBHOOK_URL", services.address("webhook"))
        yield Desk(own, services)


def test_a_mention_in_passing_is_not_ranked_and_bad_news_is_quoted(months):
    text = command(months, "brief", "--day=2026-06-03", "--watchlist=青岚").stdout
    assert "2 篇文章报道 青岚，占全部新闻的 66.7%，涉及 1 个话题。另有 1 篇文章只是顺带提及。" in text
    assert EVIDENCE in text and "2 篇负面" in text and "收盘" not in text


def test_a_line_speaks_of_the_subject_unless_an_editor_wrote_it(months, tmp_path):
    def visit(home, *words):
        return next(one for one in printed(home, "hot", "--day=2026-06-04", *words) if "总统" in one["headline"])

    overall, own = visit(months), visit(months, "--watchlist=青岚")
    assert (overall["story_id"], overall["article_count"], own["article_count"]) == (own["story_id"], 3, 1)
    assert "青岚汽车" not in overall["headline"]
    assert own["headline"] == "白鹭国总统访问苍梧市 参观青岚汽车"
    assert own["summary"] == "白鹭国总统6月4日下午参观青岚汽车工厂，试乘了青岚汽车的新车。"
    edited = visit(altered(months, tmp_path, "update story_days set is_edited = true"), "--watchlist=青岚")
    assert (edited["headline"], edited["summary"]) == (overall["headline"], overall["summary"])


@pytest.mark.parametrize(
    ("text", "summary"),
    [
        (
            "大盘今日高开。\n青岚汽车发布了新的年报。营收增长了一成以上。",
            "青岚汽车发布了新的年报。营收增长了一成以上。",
        ),
        ("青岚汽车发布年度报告。\n青岚汽车的营收增长一成。", "青岚汽车的营收增长一成。"),
        ("他说，青岚汽车的年报令人满意。", None),
        ("青岚汽车跌7%，净利润锐减；栖霞跌2%", "青岚汽车跌7%，净利润锐减。"),
    ],
    ids=["further down", "not the title again", "leans on another sentence", "a market report"],
)
def test_a_summary_of_the_subject(text, summary):
    spans = [found.span() for found in re.finditer("青岚汽车", text)]
    assert summary_about("青岚汽车发布年度报告", text, spans) == summary


def test_negative_alerts_tell_only_bad_news_and_once(desk):
    desk.subscribe(
        "bad: {channel: webhook, send: alerts, watchlist: 青岚, tone: negative}",
        "all: {channel: webhook, send: alerts, watchlist: 青岚}",
    )
    desk.deliver("06-04 20:00")
    bad, everything = desk.services.arrived["webhook"]
    assert bad["title"] == "青岚 · 负面提醒"
    assert url("stop") in [one["url"] for one in everything["topics"]]
    assert [(one["negative_count"], one["tone"], one["evidence"]) for one in bad["topics"]] == [
        (2, "negative", EVIDENCE)
    ]
    assert EVIDENCE in bad["markdown"]
    assert desk.deliver("06-04 21:00") == "bad: nothing is due\nall: nothing is due"


def test_a_monthly_report_goes_once_on_its_day_and_only_where_a_file_can_go(desk):
    desk.subscribe(
        "m: {channel: webhook, send: monthly, watchlist: 青岚, against: yunxi, format: [docx, html], day: 2}",
        "chat: {channel: slack, send: monthly, watchlist: 青岚}",
    )
    assert desk.deliver("07-01 09:00").startswith("m: nothing is due\n")
    sent, refused = desk.deliver("07-04 09:00").splitlines()
    assert sent == "m: sent 1 message" and "only email and webhook" in refused
    assert desk.deliver("07-04 10:00").startswith("m: nothing is due\n")
    (body,) = desk.services.arrived["webhook"]
    assert [file["name"] for file in body["files"]] == ["青岚-2026-06.docx", "青岚-2026-06.html"]
    paragraphs = docx.Document(io.BytesIO(base64.b64decode(body["files"][0]["content"]))).paragraphs
    assert paragraphs[1].text == "2026-06-01 至 2026-06-30"
    assert "本期关于“青岚”共有 5 篇文章" in body["overview"]
