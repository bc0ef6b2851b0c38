"""Each webhook against a stand-in that enforces its service's limits."""

import logging
import re
import socket
from types import SimpleNamespace

import pytest

from tests.delivery.news import TOPICS
from tests.delivery.services import HANG_UP, PATHS, SECRET, TOKEN
from tests.ingest.kills import killed_at
from tests.news import write
from tests.support import sql


def headlines(desk):
    return [text for (text,) in sql(desk.home, "select headline from hot_daily where day = '2026-06-02' order by rank")]


@pytest.mark.slow
@pytest.mark.parametrize("kind", PATHS)
def test_a_long_briefing_is_split_between_topics(desk, kind):
    desk.subscribe(f"all: {{channel: {kind}, send: daily, top: {TOPICS}}}")
    outcome = desk.deliver()
    texts = desk.services.texts(kind)
    assert outcome.startswith(f"all: sent {len(texts)} message")
    assert (len(texts) > 1) == (kind != "webhook")
    assert desk.services.refused == []
    assert re.findall("|".join(headlines(desk)), "".join(texts))[0] == headlines(desk)[0]
    for rank, headline in enumerate(headlines(desk), 1):
        (text,) = [text for text in texts if headline in text]
        assert f"{rank}." in text
    assert all(text.count("https://alpha.example/") == text.count("首发 alpha") > 0 for text in texts)
    assert ["（续）" in text for text in texts] == [False] + [True] * (len(texts) - 1)


@pytest.mark.parametrize("kind", ["wecom", "dingtalk", "feishu", "slack"])
def test_subscriptions_that_share_a_bot_keep_to_its_rate(desk, kind):
    desk.subscribe(*(f"s{n}: {{channel: {kind}, send: failures}}" for n in range(25)))
    desk.delivery().test()
    assert (len(desk.services.arrived[kind]), desk.services.refused) == (25, [])


@pytest.mark.parametrize("kind", PATHS)
def test_a_headline_mentions_no_one_and_makes_no_link(desk, kind):
    desk.subscribe(f"s: {{channel: {kind}, send: daily}}")
    desk.deliver("06-02 08:00")
    (text,) = desk.services.texts(kind)
    assert "点我" in text
    assert not re.search(r"<[@!ab]|@|&lt;|evil\.example|\u202e|^Bcc|热\*", text, re.MULTILINE)
    assert set(re.findall(r"https?://[\w./%]+", text)) == {"https://alpha.example/fog", "https://a.example/x%29y"}


def test_slack_gets_its_own_markup(desk):
    desk.subscribe("s: {channel: slack, send: daily, watchlist: 港口, language: en}")
    desk.deliver("06-02 08:00")
    assert "\n\n*1.* *<https://alpha.example/fog|" in desk.services.texts("slack")[0]


@pytest.mark.parametrize(
    ("kind", "variable", "cause"),
    [
        ("wecom", "WECOM_URL", "error 93000"),
        ("dingtalk", "DINGTALK_URL", "error 300005"),
        ("dingtalk", "KEY", "error 310000"),
        ("feishu", "FEISHU_URL", "error 19001"),
        ("feishu", "KEY", "error 19021"),
        ("slack", "SLACK_URL", "HTTP 404, invalid_token"),
        ("webhook", "KEY", "HTTP 400"),
    ],
)
def test_a_refusal_is_a_fault_with_no_secret_in_it_and_the_message_stays_owed(
    desk, monkeypatch, caplog, kind, variable, cause
):
    caplog.set_level(logging.DEBUG)
    desk.subscribe(f"s: {{channel: {kind}, send: daily, top: 1}}")
    with monkeypatch.context() as wrong:
        wrong.setenv(
            variable, "wr0ng-key" if variable == "KEY" else desk.services.address(kind).replace(TOKEN, "wr0ng-key")
        )
        outcome = desk.deliver()
    assert cause in outcome
    assert len(desk.services.refused) == 1
    assert desk.deliver().startswith("s: sent")
    kept = b"".join(path.read_bytes() for path in desk.home.path.rglob("*") if path.is_file()).decode("latin-1")
    assert not any(secret in outcome + caplog.text + kept for secret in (TOKEN, SECRET, "wr0ng-key"))


@pytest.mark.parametrize(
    ("kind", "answer", "wait"),
    [
        ("wecom", (200, {"errcode": 45009}), 60),
        ("dingtalk", (200, {"errcode": -1}), 5),
        ("feishu", (400, {"code": 11232, "StatusCode": 0}), 30),
        ("dingtalk", (200, {"errcode": 660026}), 60),
        ("feishu", (400, {"code": 9499, "msg": "too many request"}), 30),
        ("slack", (429, "rate_limited"), 7),
        ("webhook", (503, ""), 7),
    ],
)
def test_a_busy_service_is_tried_again_after_a_wait(desk, kind, answer, wait):
    desk.subscribe(f"s: {{channel: {kind}, send: daily, top: 1}}")
    desk.services.script, started = [answer], desk.services.clock.now
    assert str(*desk.delivery().run()) == "s: sent 1 message"
    assert (desk.services.clock.now - started, len(desk.services.arrived[kind])) == (wait, 1)


@pytest.mark.parametrize(
    ("kind", "answer"),
    [("dingtalk", (200, {"errcode": 410100})), ("wecom", (200, "<html>Log in</html>")), ("webhook", (302, ""))],
)
def test_what_only_looks_like_success_is_left_to_the_next_run(desk, kind, answer):
    desk.subscribe(f"s: {{channel: {kind}, send: daily, top: 1}}")
    desk.services.script = [answer]
    assert "sent" not in desk.deliver()
    assert desk.deliver() == "s: sent 1 message"


@pytest.mark.parametrize("answer", [HANG_UP, (504, "")])
def test_a_message_whose_fate_is_unknown_goes_once_more_as_a_repeat_even_after_midnight(desk, answer):
    desk.subscribe("s: {channel: webhook, send: daily, top: 2}")
    desk.services.script = [answer]
    assert "the message with topic 1, 2 will go once more" in desk.deliver("06-03 20:00")
    assert [desk.deliver("06-04 07:00") for _ in range(2)] == ["s: sent 1 message", "s: nothing is due"]
    *_, repeat = arrived = desk.services.arrived["webhook"]
    assert (repeat["is_repeat"], repeat["markdown"].partition("\n")[0]) == (True, "# 热点日报 · 2026-06-02（可能重复）")
    assert len({message["id"] for message in arrived}) == 1


def test_a_service_that_never_answers_gets_two_and_then_only_what_the_user_asks_for(desk):
    desk.subscribe("s: {channel: webhook, send: daily, top: 2}")
    desk.services.script = [HANG_UP] * 2
    desk.deliver()
    assert "redian deliver --again" in desk.deliver()
    assert desk.deliver() == "s: nothing is due"
    assert str(*desk.delivery("06-03 15:00").again()) == "s: sent 1 message"
    arrived = desk.services.arrived["webhook"]
    assert [message["is_repeat"] for message in arrived] == [False, True, True]
    assert len({message["id"] for message in arrived}) == 1


@pytest.mark.slow
@pytest.mark.parametrize("write_number", range(5))
def test_a_kill_at_any_receipt_loses_no_topic_and_marks_any_repeat(desk, write_number):
    desk.subscribe("s: {channel: wecom, send: daily, top: 15}")
    with killed_at(desk.home.storage, 2 * write_number) as was_killed:  # Each receipt counts as two writes.
        desk.deliver()
    desk.deliver()
    ranks = {text: re.findall(r"### (\d+)", text) for text in desk.services.texts("wecom")}
    unmarked = [rank for text in desk.services.texts("wecom") if "可能重复" not in text for rank in ranks[text]]
    assert was_killed
    assert {int(rank) for own in ranks.values() for rank in own} == set(range(1, 16))
    assert len(unmarked) == len(set(unmarked))


@pytest.mark.parametrize("kind", ["dingtalk", "feishu"])
def test_one_filtered_headline_does_not_hold_back_the_others(desk, kind):
    desk.subscribe(f"s: {{channel: {kind}, send: daily, top: 5}}")
    first, desk.services.banned_word, *rest = headlines(desk)[:5]
    assert "filter refused the message with topic 2" in desk.deliver()
    assert re.findall(r"\d\. \[?(\w+?)(?:\]|https)", "".join(desk.services.texts(kind))) == [first, *rest]
    assert desk.deliver() == "s: nothing is due"


def test_wecom_in_plain_text_has_every_topic_and_link_and_no_markup(desk):
    channel = "plain: {type: wecom, address_env: WECOM_URL, plain_text: true}"
    desk.subscribe("s: {channel: plain, send: daily, top: 12}", channels=[channel])
    desk.deliver()
    text = "\n".join(message["text"]["content"] for message in desk.services.arrived["wecom"])
    assert (desk.services.refused, text.count("\nhttps://"), re.findall(r"[#\[*]", text)) == ([], 12, [])


def test_a_dead_channel_stops_no_other(desk, monkeypatch):
    desk.subscribe(*(f"{kind}: {{channel: {kind}, send: daily, top: 1}}" for kind in PATHS))
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        monkeypatch.setenv("WECOM_URL", f"http://127.0.0.1:{unheard.getsockname()[1]}/{TOKEN}")
        monkeypatch.setenv("DINGTALK_URL", TOKEN)
        monkeypatch.delenv("FEISHU_URL")
        dead, *others = desk.deliver().splitlines()
    assert dead.startswith("wecom: cannot reach the service") and TOKEN not in dead
    assert others == [
        "dingtalk: the variable DINGTALK_URL must hold an address that starts with https:// or http://",
        "feishu: the environment variable FEISHU_URL is not set",
        "slack: sent 1 message",
        "webhook: sent 1 message",
    ]


def test_a_connection_gives_the_address_and_the_key(desk):
    desk.subscribe("s: {channel: bot, send: failures}", channels=["bot: {type: dingtalk, connection: ding}"])
    connections = {"ding": SimpleNamespace(password=desk.services.address("dingtalk"), extra_dejson={"secret": SECRET})}
    assert str(*desk.delivery(connections=connections.get).test()) == "s: sent 1 message"
    assert "only Airflow" in str(*desk.delivery().test())


def test_the_homes_template_shapes_the_chat_message_too(desk):
    write(desk.home.templates / "briefing.md", "早安\n{% for topic in topics %}\n- {{ topic.headline }}\n{% endfor %}")
    desk.subscribe("s: {channel: feishu, send: daily, top: 2}")
    desk.deliver()
    assert desk.services.texts("feishu") == ["早安\n• {}\n• {}".format(*headlines(desk))]


def test_a_failure_is_told_even_from_where_the_home_cannot_be_written(desk, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError

    desk.subscribe("s: {channel: webhook, send: failures}")
    monkeypatch.setattr(type(desk.home.storage), "create", refuse)
    assert str(*desk.delivery().report("the worker was killed")) == "s: sent 1 message"
    assert desk.services.arrived["webhook"][0]["notices"] == ["the worker was killed"]
