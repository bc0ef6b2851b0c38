"""What each reply and each service's fault costs."""

import json
from datetime import date

import pytest

from redian.lake.answers import ANSWERS, LINE
from redian.lake.writer_requests import WRITER_REQUESTS
from redian.writer import asking
from redian.writer.asking import Asker, characters_asked_today
from redian.writer.question import Question, RefusedError
from tests.writer import stand_in as faults
from tests.writer.stand_in import Fault, StandIn, completion, error

DAY, KEY, GOOD = date(2026, 6, 1), "sk-invented-0123456789", {"headline": "云溪大桥通车"}


def checked(reply):
    if "headline" not in reply:
        raise RefusedError("缺少标题")
    return reply


def question(material):
    return Question(LINE, DAY, 1, "", material, {material: "hash"}, "用 JSON 回答", material, checked)


def stored(home, table, column):
    return home.lake.read_many(table, home.lake.names(table))[column].to_pylist()


@pytest.fixture
def ask(home, stand_in):
    """Asks two questions. The first gets the given replies in turn, and the second a good answer."""

    def run(*replies, key=KEY, seconds=None, **settings):
        left = list(replies)
        stand_in.answer = lambda messages: (
            GOOD if messages[1]["content"] == "乙" else left.pop(0) if len(left) > 1 else left[0]
        )
        stand_in.set_as_writer(home, requests_at_once=1, **settings)
        asker = Asker(home, key, seconds)
        asker.ask_all([question("甲"), question("乙")])
        return asker

    return run


@pytest.mark.parametrize("form", ["{}", "```json\n{}\n```", "<think>先想想</think>\n{}", "想完了</think>{}"])
def test_an_answer_is_stored_with_its_cost(ask, home, stand_in, form):
    asker = ask(form.format(json.dumps(GOOD)), extra_body={"enable_thinking": False})
    assert list(map(json.loads, stored(home, ANSWERS, "answer"))) == [GOOD, GOOD]
    assert (asker.outcomes, asker.tokens, len(home.lake.names(ANSWERS, str(DAY)))) == ({"answered": 2}, 200, 1)
    sent = stand_in.requests[0]
    assert (sent["path"], sent["authorization"]) == ("/v1/chat/completions", f"Bearer {KEY}")
    assert sent["enable_thinking"] is False
    assert [characters_asked_today(home, DAY, days) for days in (1, 7)] == [2 * question("甲").size, 0]


@pytest.mark.parametrize(
    "junk",
    ["你好，我无法给到相关内容。", [GOOD], {}, '{"headline": "\\ud800"}', completion(json.dumps(GOOD), "length")],
)
def test_junk_is_asked_for_once_more_and_then_never(ask, home, stand_in, junk):
    ask(junk)
    assert (len(stand_in.requests), stored(home, ANSWERS, "answer")[0]) == (3, None)


def test_the_second_question_says_what_was_wrong(ask, home, stand_in):
    assert ask({}, GOOD).outcomes == {"answered": 2}
    assert "缺少标题" in stand_in.requests[1]["messages"][-1]["content"]
    assert stored(home, WRITER_REQUESTS, "outcome") == ["failed check", "answered", "answered"]


@pytest.mark.parametrize(
    "fault",
    [
        faults.MODERATION,
        error(400, code="data_inspection_failed"),
        error(400, code="1301"),
        error(400, type="content_filter"),
        error(400, code="InputTextRiskDetection"),
        error(400, code="OutputTextSensitiveContentDetected"),
        completion(None, "sensitive"),
        completion(json.dumps(GOOD), "content_filter"),
    ],
)
def test_moderation_costs_one_line_once(ask, home, stand_in, fault):
    assert ask(fault).outcomes == {"moderated": 1, "answered": 1}
    assert (len(stand_in.requests), stored(home, ANSWERS, "answer")[0]) == (2, None)


@pytest.mark.parametrize(
    ("fault", "outcome"),
    [
        ("  \n", "empty"),
        (completion("<think>想个不停", "length"), "empty"),
        (faults.BLANK_LINES, "timed out"),
        (faults.RATE_LIMIT, "rate limited"),
        (error(429, code="1302"), "rate limited"),
        (faults.SERVER_ERROR, "server error"),
        (faults.HANG_UP, "server error"),
        (Fault(200, {"choices": "?"}), "server error"),
        (error(400, "the request exceeds the available context size"), "rejected"),
    ],
)
def test_a_passing_fault_leaves_the_question_open(ask, home, stand_in, fault, outcome):
    asker = ask(fault, timeout_seconds=3 if outcome == "timed out" else 60)
    assert (asker.outcomes, asker.failure) == ({outcome: 1, "answered": 1}, None)
    assert stored(home, ANSWERS, "article_ids") == [["乙"]]
    assert {len(request["messages"]) for request in stand_in.requests} == {2}


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        (error(401, f"Incorrect key {KEY[:12]}***"), "does not accept the key (HTTP 401)"),
        (faults.NO_CREDIT, "no credit"),
        (error(400, code="Arrearage"), "no credit"),
        (error(429, code="1113"), "no credit"),
        (error(429, type="exceeded_current_quota_error"), "no credit"),
        (error(403, "Pay. Request id: 0217", code="AccountOverdueError"), "no credit (HTTP 403: Pay)"),
        (Fault(403, {"code": 30001, "message": f"Top up {KEY}"}), "no credit (HTTP 403: Top up ***)"),
        (error(400, "Model Not Exist"), "writer.model"),
        (Fault(404, {"error": "model 'qwen3' not found"}), "writer.model"),
        (Fault(404, "Not Found"), "writer.base_url"),
        (Fault(200, "<html>", {"Content-Type": "text/html"}), "writer.base_url"),
        (Fault(307, "", {"Location": "/elsewhere"}), "redirects"),
    ],
)
def test_a_lasting_fault_stops_the_asking(ask, home, stand_in, fault, words):
    assert words in ask(fault).failure
    assert (len(stand_in.requests), home.lake.names(ANSWERS)) == (1, [])


def test_a_server_that_is_off_is_a_failure(ask):
    with StandIn() as gone:
        pass
    assert "writer.base_url" in ask(GOOD, base_url=gone.base_url).failure


def test_a_setting_that_every_request_is_rejected_for_is_a_failure(home, stand_in):
    stand_in.answer = lambda _: error(400, "invalid temperature")
    stand_in.set_as_writer(home)
    asker = Asker(home)
    assert asker.ask(question("甲")) is None
    assert "invalid temperature" in asker.failure


@pytest.mark.parametrize("fault", [error(400, "response_format is unavailable"), Fault(400, {"code": 20024})])
def test_json_mode_is_dropped_when_rejected(ask, stand_in, fault):
    assert ask(fault, GOOD).outcomes == {"answered": 2}
    assert ["response_format" in request for request in stand_in.requests] == [True, False, False]


def test_the_cap_holds_over_runs(ask, stand_in):
    ask(GOOD)
    asker = ask(GOOD, daily_tokens=300)
    assert (asker.outcomes, asker.failure) == ({"answered": 1, "over the daily cap": 1}, None)
    assert len(stand_in.requests) == 3


def test_the_asking_ends_in_time(ask):
    assert ask(faults.BLANK_LINES, seconds=2).outcomes == {"timed out": 1, "out of time": 1}


def test_an_echoed_key_is_not_stored(ask, home):
    ask(json.dumps({"headline": KEY}).replace("s", "\\u0073"))
    assert stored(home, ANSWERS, "answer")[0] == '{"headline": "***"}'


@pytest.mark.parametrize(
    ("key", "settings", "words"),
    [(None, {"key_env": "NO_SUCH_KEY"}, "NO_SUCH_KEY"), (None, {"connection": "w"}, "Airflow"), ("密 钥", {}, "ASCII")],
)
def test_nothing_is_sent_without_a_usable_key(ask, stand_in, key, settings, words):
    assert words in ask(GOOD, key=key, **settings).failure
    assert not stand_in.requests


def test_answers_are_stored_while_others_are_awaited(home, stand_in, monkeypatch):
    monkeypatch.setattr(asking, "_STORE_EVERY_SECONDS", 0.01)

    def answer(messages):
        for _ in range(500 if messages[1]["content"] == "乙" else 0):
            if home.lake.names(ANSWERS) or stand_in.is_closing.wait(0.01):
                break
        return GOOD

    stand_in.answer = answer
    stand_in.set_as_writer(home)
    Asker(home).ask_all([question("甲"), question("乙")])
    assert len(home.lake.names(ANSWERS)) == 2
