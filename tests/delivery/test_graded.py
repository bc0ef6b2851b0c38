"""Bad news by its grade, and the dry run over a range of days."""

import re

import duckdb
import pytest

from tests.support import redian

CHANGES = """
    update articles set title = '青岚港因违规作业被罚款500万元', published_at = '2026-06-01 15:10+08',
        url = 'https://gamma.example/fine', duplicate_group_id = article_id where external_id = 'again';
    update articles set title = '青岚港发生事故全面停运' where external_id in ('fog', 'copy');
    update mentions set headline = title, evidence = title, tone = 'negative', is_ordinary_move = false,
        concern = if(external_id = 'again', 'regulatory', 'safety'), severity = if(external_id = 'again', 3, 2)
    from articles where articles.article_id = mentions.article_id and watchlist = '港口';
"""


@pytest.fixture
def graded(desk):
    change(desk, CHANGES)
    return desk


def change(desk, statements):
    with duckdb.connect(desk.home.database) as db:
        db.execute(statements)


def rehearsed(desk, last="2026-06-03"):
    return redian("deliver", "--dry-run", "--from=2026-06-01", f"--to={last}", "--home", desk.home.path)


def test_an_alert_is_of_its_gravest_article_and_keeps_its_receipts_under_a_new_name(graded):
    fields = "{channel: webhook, send: alerts, watchlist: 港口, severity: 2, concern: [%s]}"
    graded.subscribe(f"a: {fields % 'safety, regulatory'}", f"other: {fields % 'staff'}")
    assert graded.deliver("06-01 16:00") == "a: sent 1 message\nother: nothing is due"
    (message,) = graded.services.arrived["webhook"]
    (topic,) = message["topics"]
    assert message["title"] == "港口 · 负面提醒 · 监管/安全 · 较重及以上"
    assert (topic["concern"], topic["severity"], topic["url"]) == ("regulatory", 3, "https://gamma.example/fine")
    assert "被罚款500万元" in topic["headline"] and "监管 · 严重（3 级）" in topic["facts"]
    assert graded.deliver("06-01 16:10").startswith("a: sent 1 message"), "the accident is a development of its own"
    graded.subscribe(f"b: {fields % 'regulatory, safety'}")
    assert graded.deliver("06-01 17:00") == "b: nothing is due"


def test_two_developments_between_deliveries_are_both_told_once(graded):
    change(graded, "update articles set title = '青岚港总经理辞职' where external_id = 'copy'")
    change(graded, "update articles set duplicate_group_id = article_id")
    change(graded, "update mentions set headline = title from articles where articles.article_id = mentions.article_id")
    graded.subscribe("a: {channel: webhook, send: alerts, watchlist: 港口, severity: 2}")
    assert [graded.deliver("06-01 16:00") for _ in range(4)][-1] == "a: nothing is due"
    headlines = [message["topics"][0]["headline"] for message in graded.services.arrived["webhook"]]
    assert sorted(headlines) == ["青岚港发生事故全面停运", "青岚港因违规作业被罚款500万元", "青岚港总经理辞职"]


def test_a_dry_run_knows_a_story_that_was_told_weeks_before_it(graded):
    earlier = "set day = day - 20, published_at = published_at - interval 20 day where external_id != 'again'"
    change(graded, f"update articles {earlier}")
    change(
        graded, "update mentions set day = articles.day from articles where articles.article_id = mentions.article_id"
    )
    graded.subscribe("bad: {channel: webhook, send: alerts, watchlist: 港口, severity: 2}")
    assert "▲ 事态升级" in rehearsed(graded).stdout


def test_an_ordinary_move_is_told_only_if_it_is_asked_for(graded):
    change(graded, "update mentions set concern = 'share_price', severity = 1, is_ordinary_move = true")
    alerts = "{channel: webhook, send: alerts, watchlist: 港口"
    graded.subscribe(f"a: {alerts}}}", f"b: {alerts}, tone: negative}}", f"c: {alerts}, concern: share_price}}")
    assert graded.deliver("06-01 16:00") == "a: nothing is due\nb: nothing is due\nc: sent 1 message"
    briefing = redian("brief", "--day=2026-06-01", "--watchlist=港口", "--home", graded.home.path).stdout
    assert "3 篇文章" in briefing and "负面" not in briefing


@pytest.mark.parametrize(("is_move", "outcome"), [(False, "sent 1 message"), (True, "nothing is due")])
def test_an_ordinary_move_is_no_second_source_of_a_watchlist_s_breaking_alert(graded, is_move, outcome):
    change(graded, f"update mentions set concern = 'share_price', severity = 1, is_ordinary_move = {is_move}")
    graded.subscribe("now: {channel: webhook, send: breaking, watchlist: 港口}")
    assert graded.deliver("06-01 16:00") == f"now: {outcome}"


def test_a_dry_run_shows_each_message_once_in_time_order_and_writes_nothing(graded):
    graded.subscribe(
        "bad: {channel: webhook, send: alerts, watchlist: 港口, severity: 2}",
        "daily: {channel: webhook, send: daily, sections: [{title: 港, watchlist: 港口, severity: 3}]}",
        "noon: {channel: webhook, send: daily, at: '12:00', so_far: true, top: 1}",
    )
    files = sorted(graded.home.path.rglob("*"))
    done = rehearsed(graded, "2026-06-02")
    messages = dict(re.findall(r"----- 2026-(.+?), message \d+ -----\n(.+?)(?=-----|\Z)", done.stdout, re.DOTALL))
    assert list(messages) == [
        *("06-01 08:59 bad", "06-01 12:00 noon", "06-01 15:59 bad"),
        *("06-02 08:00 daily", "06-02 12:00 noon"),
    ]
    first, noon, graver, daily, _ = messages.values()
    assert "全面停运" in first and "1 篇文章" in first and "罚款" not in first
    assert "· 2 篇文章" in noon and "罚款" not in noon
    assert "▲ 事态升级" in graver and "[青岚港因违规作业被罚款500万元](https://gamma.example/fine)" in graver
    assert "1 篇文章 · 1 篇负面" in daily
    assert "nothing is published for what is due on 06-01" in done.stderr
    assert sorted(graded.home.path.rglob("*")) == files and not graded.services.arrived


def test_what_cannot_be_done_is_refused_with_its_cause(desk):
    desk.subscribe(
        "a: {channel: webhook, send: alerts, watchlist: 港口, severity: 4}",
        "b: {channel: webhook, send: alerts, watchlist: 港口, concern: []}",
        "c: {channel: webhook, send: daily, severity: 2}",
        "d: {channel: webhook, send: breaking, concern: legal}",
    )
    causes = ["1 (slight), 2", "there are regulatory, legal", "need a watchlist", "takes no concern"]
    assert all(cause in line for cause, line in zip(causes, desk.deliver().splitlines(), strict=True))
    for words, cause in {
        "--from=2026-06-01": "needs --dry-run",
        "--dry-run --to=2026-06-01": "needs --from",
        "--dry-run --from=2026-01-01 --to=2026-06-01": "at most 92 days",
        "--dry-run --from=2026-06-02 --to=2026-06-01": "is after the last",
        "--dry-run --from=2025-06-01 --to=2025-06-02": "nothing is published",
    }.items():
        assert cause in redian("deliver", *words.split(), "--home", desk.home.path, check=False).stderr
