"""Schedules, alerts and failures: each thing is sent once, and nothing is sent for the past."""

import json
import re
import shutil
import time
from datetime import date, datetime

import duckdb
import pytest

from redian.delivery.receipts import Receipts
from redian.delivery.scheduled import due_days, period_of
from redian.errors import RedianError
from redian.home import Home
from redian.ingest.import_files import import_files
from redian.stages.planner import build
from redian.user_files.subscriptions import Subscription
from redian.writer.writing import write_recent
from tests.delivery.services import TOKEN
from tests.news import FOG, MUSEUM, built, row, write
from tests.support import redian, sql
from tests.writer.stand_in import MODERATION

pytestmark = pytest.mark.slow

REFUSAL = (200, {"errcode": 40058, "errmsg": "no"})


@pytest.mark.parametrize(
    ("fields", "now", "period"),
    [
        ({"send": "daily"}, "06-03 07:59", None),
        ({"send": "daily"}, "06-03 08:00", "06-02"),
        ({"send": "daily"}, "06-03 23:59", "06-02"),
        ({"send": "daily", "at": "23:55", "so_far": True}, "06-04 00:05", "06-03"),
        ({"send": "weekly"}, "06-08 08:00", "06-01"),
        ({"send": "weekly"}, "06-09 08:00", None),
        ({"send": "weekly", "weekday": "Friday", "at": "17:00", "so_far": True}, "06-05 17:10", "06-01"),
    ],
)
def test_which_period_is_due(fields, now, period):
    subscription, now = Subscription(channel="a", **fields), datetime.fromisoformat(f"2026-{now}+08:00")
    periods = [f"{period_of(subscription, day):%m-%d}" for day in due_days(subscription, now, now.date())]
    assert periods == ([period] if period else [])


@pytest.mark.parametrize("is_answered", [False, True])
def test_a_briefing_waits_for_the_writer_but_not_for_long(desk, stand_in, is_answered):
    stand_in.set_as_writer(desk.home, top=2, wait_minutes=15)
    desk.subscribe("a: {channel: wecom, send: daily}")
    assert desk.deliver("06-03 08:00") == "a: waits for the writer, until 08:15 at the latest"
    if is_answered:
        stand_in.answer = lambda _: MODERATION
        write_recent(desk.home, days=[date(2026, 6, 2)])
    assert desk.deliver("06-03 08:10" if is_answered else "06-03 08:15") == "a: sent 1 message"


def test_briefings_that_were_refused_or_fell_due_while_nothing_ran_are_sent_late(desk):
    desk.subscribe("d: {channel: webhook, send: daily}", "w: {channel: webhook, send: weekly}")
    desk.services.script = [(404, "")]
    desk.deliver("06-02 09:00")
    desk.deliver("06-09 07:00")
    titles = [message["title"] for message in desk.services.arrived["webhook"]]
    assert titles == ["热点日报 · 2026-06-01", "热点日报 · 2026-06-02", "热点周报 · 2026-W23 (06-01 – 06-07)"]


def test_a_briefing_goes_once_whatever_is_rebuilt(desk):
    desk.subscribe("s: {channel: webhook, send: daily, at: 18:00}", "w: {channel: webhook, send: weekly}")
    assert desk.deliver("06-02 17:59") == "s: nothing is due\nw: nothing is due"
    assert desk.deliver("06-02 18:00") == "s: sent 1 message\nw: nothing is due"
    shutil.rmtree(desk.home.path / "lake/articles")
    desk.home.database.unlink()
    built(desk.home, [row("late", "苍梧博物馆新馆落成", MUSEUM, 1)])
    desk.deliver("06-02 19:00")
    desk.deliver("06-03 18:30")
    assert "nothing is published for 2026-06-07" in desk.deliver("06-08 18:30")
    titles = [message["title"] for message in desk.services.arrived["webhook"]]
    assert titles == ["热点日报 · 2026-06-01", "热点日报 · 2026-06-02", "热点周报 · 2026-W23 (06-01 – 06-07)"]


def test_a_briefing_that_broke_off_goes_on_with_the_topics_that_are_left(desk):
    desk.subscribe("s: {channel: wecom, send: daily, top: 40}")
    desk.services.script = [None, REFUSAL]
    assert desk.deliver() == "s: sent 1 message; error 40058, no"
    desk.deliver()
    assert re.findall(r"### (\d+)", "".join(desk.services.texts("wecom"))) == [str(n) for n in range(1, 41)]


def test_of_two_senders_that_read_one_receipt_only_one_sends(home):
    first, second = (Receipts(home, "s", datetime.fromisoformat("2026-06-03").date()) for _ in range(2))
    with first.sending(["a"], "id"), pytest.raises(RedianError, match="another process"), second.sending(["a"], "id"):
        pass


def alerts(desk):
    """The trend and article count of each topic of each alert since the last look."""
    arrived = desk.services.arrived.pop("webhook", [])
    return [[(topic["trend"], topic["article_count"]) for topic in message["topics"]] for message in arrived]


def copies(day, count, start=0):
    return [row(f"{day}-{n}", "大雾致青岚港封航", FOG, day, f"site{n}", "12:00") for n in range(start, start + count)]


def test_a_story_is_new_once_whatever_becomes_of_its_id_and_then_only_surges(desk):
    desk.subscribe("s: {channel: webhook, send: alerts, watchlist: 港口}")
    story = "select story_id from articles where external_id = 'fog'"
    desk.deliver("06-01 12:30")
    assert alerts(desk) == [[("new", 3)]]

    before = sql(desk.home, story)
    built(desk.home, [row("earlier", "青岚港封航", FOG, 1, "delta", "05:00"), *copies(2, 2)])
    assert sql(desk.home, story) != before
    desk.deliver("06-02 12:30")
    assert alerts(desk) == []

    built(desk.home, copies(2, 8, start=2))
    desk.deliver("06-02 13:30")
    assert alerts(desk) == [[("surging", 14)]]

    built(desk.home, copies(2, 6, start=10) + copies(3, 12))
    desk.deliver("06-03 13:30")
    assert alerts(desk) == []


def test_what_a_dead_channel_missed_is_still_new_days_later(desk):
    desk.subscribe("s: {channel: webhook, send: alerts, watchlist: 港口}")
    desk.deliver("05-31 12:30")
    desk.services.script = [(404, "")] * 2
    assert [desk.deliver(f"06-0{day} 12:30") for day in (1, 3, 5, 6)] == [
        *["s: HTTP 404"] * 2,
        "s: sent 1 message",
        "s: nothing is due",
    ]


def test_history_and_backfills_are_no_news(desk):
    desk.subscribe("s: {channel: webhook, send: alerts, watchlist: 港口}")
    for day in range(4, 8):
        desk.deliver(f"06-0{day} 12:30")
    built(desk.home, [row("old", "码头旁的博物馆落成", MUSEUM, 4)])
    assert desk.deliver("06-07 13:30") == "s: nothing is due"
    assert alerts(desk) == []


def test_stories_past_the_top_go_with_the_next_alert(desk):
    write(desk.home.watchlists_file, "both: {match: 青岚港 OR 高铁}")
    build(desk.home)
    desk.subscribe("s: {channel: webhook, send: alerts, watchlist: both, top: 1}")
    for hour in (12, 13, 14):
        desk.deliver(f"06-01 {hour}:30")
    assert alerts(desk) == [[("new", 3)], [("new", 1)]]


def test_each_failure_is_told_once_even_after_the_channel_was_down(desk):
    desk.subscribe("s: {channel: wecom, send: failures, language: en}")
    with duckdb.connect(desk.home.database) as db:
        db.execute("update days set status = 'sources failed'")
        db.execute(
            "insert into source_health (source, day, status, message) values ('beta', '2026-06-02', 'failed', 'HTTP 403')"
        )
    write(desk.home.templates / "briefing.md", "{% broken")
    desk.services.script = [REFUSAL]
    desk.delivery().report("the disk is full")
    desk.deliver()
    desk.delivery().report("the disk is full")
    assert [text.splitlines()[-1] for text in desk.services.texts("wecom")] == [
        "> ⚠ the disk is full",
        "> ⚠ The data of 2026-06-02 cannot be trusted: most sources failed.",
        "> ⚠ Sources that failed for 2026-06-02: beta (HTTP 403)",
    ]


def test_the_command_previews_tests_and_fails_aloud(desk):
    desk.services.clock = time
    desk.subscribe("a: {channel: feishu, send: daily}", "b: {channel: wecom, send: alerts, watchlist: nothing}")
    preview = redian("deliver", "a", "--dry-run", "--now", "2026-06-02 08:00", "--home", desk.home.path)
    assert "# 热点日报 · 2026-06-01" in preview.stdout
    assert (preview.stderr, desk.services.arrived) == ("a: would send 1 message\n", {})
    assert not (desk.home.path / "state/receipts").exists()

    assert redian("deliver", "--test", "--home", desk.home.path).stderr == "a: sent 1 message\nb: sent 1 message\n"
    assert "测试消息" in desk.services.texts("feishu")[0]

    failed = redian("deliver", "b", "--home", desk.home.path, check=False)
    assert failed.returncode == 1
    assert failed.stderr.startswith("b: no watchlist 'nothing' is published; there are mars, rail, 港口")


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (f"channels: {{a: {{type: wecom, address_env: 'https://x.example/{TOKEN}'}}}}", "and not its value"),
        (f"channels: {{a: {{type: wecom, url: 'https://x.example/{TOKEN}'}}}}", "channels.a.url: unknown key"),
        ("channels: {a: {type: email, address_env: A}}", "email needs sender and to"),
        ('channels: {a: {type: email, address_env: A, sender: a@b.c, to: "a@b.c\\nBcc: x@y.z"}}', "one mail address"),
        ("subscriptions: {s: {channel: a, send: daily}}", "there is no channel 'a'"),
        ("subscriptions: {s: {channel: a, send: daily, at: 25:00}}", "write a time as 08:30"),
        ("subscriptions: {s: {channel: a, send: daily, weekday: monday}}", "takes no weekday"),
        ("subscriptions: {s: {channel: a, send: alerts}}", "alerts need a watchlist"),
        ("subscriptions: {../s: {channel: a, send: daily}}", "a name is up to 40"),
    ],
)
def test_a_bad_entry_is_named_without_repeating_a_secret(desk, text, fault):
    write(Home(desk.home.path).subscriptions_file, text)
    outcome = desk.deliver()
    assert (fault in outcome, TOKEN in outcome) == (True, False)


def test_a_mistake_in_one_subscription_or_channel_stops_no_other(desk):
    lines = ["a: {channel: wecom, send: weeky}", "b: {channel: odd, send: daily}", "c: {channel: webhook, send: daily}"]
    desk.subscribe(*lines, "d: {channel: webhook, send: failures}", channels=["odd: {type: wechat, address_env: A}"])
    outcomes = {outcome.subscription: str(outcome) for outcome in desk.delivery().run()}
    assert outcomes["a"].startswith("a: subscriptions.yaml: subscriptions.a.send: ")
    assert outcomes["b"].startswith("b: subscriptions.yaml: channels.odd.type: ")
    assert outcomes["c"] == "c: sent 1 message"
    assert "d: sent 1 message" in map(str, desk.delivery().report("the disk is full"))


@pytest.mark.bucket
def test_search_watchlists_and_receipts_in_a_bucket(desk, bucket_home, tmp_path):
    desk.subscribe("s: {channel: webhook, send: alerts, watchlist: 港口}")
    for name in ("subscriptions.yaml", "watchlists.yaml"):
        bucket_home.save(bucket_home.path / name, (desk.home.path / name).read_bytes())
    (tmp_path / "news.json").write_text(json.dumps(copies(1, 2)))
    import_files(bucket_home, [tmp_path / "news.json"])
    build(bucket_home)
    assert len(json.loads(redian("search", "封航", "--json", "--home", bucket_home.address).stdout)) == 2
    desk.home = bucket_home
    assert [desk.deliver("06-01 12:30") for _ in range(2)] == ["s: sent 1 message", "s: nothing is due"]


def test_a_source_that_stays_absent_is_told_once(desk):
    desk.subscribe("s: {channel: wecom, send: failures, language: en}")
    with duckdb.connect(desk.home.database) as db:
        db.execute("update days set status = 'sources absent', absent_sources = 'beta', findings = 'from beta'")
    desk.deliver("06-02 08:00")
    desk.deliver("06-03 08:00")
    (text,) = desk.services.texts("wecom")
    assert "usual sources are absent. from beta" in text


@pytest.mark.parametrize("is_of_an_earlier_release", [False, True])
def test_a_renamed_subscription_sends_nothing_again(desk, is_of_an_earlier_release):
    daily, alerts = "{channel: webhook, send: daily}", "{channel: webhook, send: alerts, watchlist: 港口}"
    desk.subscribe(f"a: {daily}", f"b: {alerts}")
    assert desk.deliver("06-02 09:00") == "a: sent 1 message\nb: sent 1 message"
    for path in (desk.home.path / "state/receipts").glob("*/*.json") if is_of_an_earlier_release else ():
        path.write_text(
            json.dumps({key: one for key, one in json.loads(path.read_text()).items() if key != "identity"})
        )
    desk.subscribe(f"d: {alerts}", f"c: {daily}")
    assert [one.messages for one in desk.delivery("06-02 09:05", preview=print).run()] == [0, 0]
    assert desk.deliver("06-02 09:10") == "d: nothing is due\nc: nothing is due"
    # The names are swapped, and then one is changed together with its channel's name and its length.
    desk.subscribe(f"c: {alerts}", f"d: {daily}")
    assert desk.deliver("06-02 09:20") == "c: nothing is due\nd: nothing is due"
    desk.subscribe(
        "a: {channel: own, send: daily, top: 5}",
        channels=["own: {type: webhook, address_env: WEBHOOK_URL, secret_env: KEY}"],
    )
    assert desk.deliver("06-02 09:30") == "a: nothing is due"
    assert desk.deliver("06-03 09:00") == "a: sent 1 message"


def test_a_new_subscription_takes_no_receipts_of_one_that_goes_on_or_that_went_elsewhere(desk):
    desk.subscribe("a: {channel: webhook, send: daily}", "b: {channel: wecom, send: daily}")
    desk.deliver("06-02 09:00")
    desk.subscribe(
        "en: {channel: webhook, send: daily, language: en}",
        "a: {channel: webhook, send: daily}",
        "c: {channel: slack, send: daily}",
    )
    assert desk.deliver("06-02 09:10") == "en: sent 1 message\na: nothing is due\nc: sent 1 message"
