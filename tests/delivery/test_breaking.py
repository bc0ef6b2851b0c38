"""The last hours and the boards: on the command line, on the page, and as alerts."""

import json
import shutil
from operator import itemgetter

import duckdb
import pytest

import redian
from redian.errors import RedianError
from redian.home import Home
from redian.lake.messages import MESSAGES
from redian.stages.planner import build
from tests.api import anonymous_client
from tests.browser import follow, texts
from tests.ingest.crawl.sites import said
from tests.news import FOG, FOG_AGAIN, MUSEUM, RAIL, built, report, row, write
from tests.support import sql

pytestmark = pytest.mark.slow

SEEN = """\
board,seen_at,rank,title
weibo,2026-06-03 07:00,2,青岚港因大雾封航
baidu,2026-06-03 12:00,5,云溪至白鹭高铁今天开通
weibo,2026-06-03 12:00,1,望屿夜空现不明光带
baidu,2026-06-03 12:00,3,望屿夜空出现不明光带引热议
baidu,2026-06-03 12:00,4,今年第一口西瓜
"""


@pytest.fixture(scope="module")
def week(tmp_path_factory):
    """Two wires fill every morning. On the third, they carry one more story, and two quiet papers another."""
    top = tmp_path_factory.mktemp("hours")
    rows = [
        row(f"{day}-{n}-{wire}", *report(f"{day} {n}", wire), day, wire, f"09:{n}{day}")
        for day in (1, 2, 3)
        for n in range(6)
        for wire in ("wire1", "wire2")
    ]
    rows += [
        row("rail1", "云溪至白鹭高铁开通", RAIL, 3, "wire1", "09:05"),
        row("rail2", "云溪高铁今天开通", RAIL, 3, "wire2", "09:15"),
        row("fog1", "大雾致青岚港封航", FOG, 3, "paper1", "09:10", url="https://paper.example/fog"),
        row("fog2", "青岚港因大雾停航", FOG_AGAIN, 3, "paper2", "09:40"),
        row("fog3", "青岚港全面封航", FOG, 3, "paper3", "15:00"),
        row("art", "苍梧博物馆新馆落成", MUSEUM, 3, "paper1", ""),
    ]
    write(top / "seen.csv", SEEN)
    said(home := Home(top / "home"), "import", top / "seen.csv", "--boards")
    write(home.watchlists_file, "sky: {match: 光带}")
    built(home, rows, "workers: 1")
    return home


def test_sources_that_seldom_publish_at_that_hour_count_most_and_nothing_later_is_read(week):
    with redian.open(week.address) as news:
        lines = news.hot(hours=2, now="2026-06-03 10:00")
        assert (
            news.hot(hours=2, now="2026-06-03 09:20").set_index("headline").loc["大雾致青岚港封航", "source_count"] == 1
        )
    assert ("青岚港" in lines["headline"][0], lines["article_count"][0], lines["is_breaking"][0]) == (True, 2, True)
    assert lines["original_count"][1] == lines["source_count"][1] == 2 and lines["heat"][0] > 1.2 * lines["heat"][1]
    words = ("hot", "--hours", 2, "--now", "2026-06-03T02:00Z")
    assert [line["story_id"] for line in json.loads(said(week, *words, "--json"))] == lines["story_id"].tolist()
    assert "time is not known: 1 article" in said(week, *words)
    assert "the latest before them is of 2026-06-03 15:00" in said(week, "hot", "--hours", 1)
    assert sql(week, "select sum(article_count) + 1 from story_hours") == sql(week, "select count(*) from articles")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--hours 0", "from 1 to 48"),
        ("--hours 3 --now noon", "is not a time"),
        ("--now 2026-06-03", "goes with a number of hours"),
        ("--hours 3 --day 2026-06-03", "takes no day"),
        ("--hours 3 --boards", "for a day or a week"),
        ("--hours 3 --watchlist none", "no watchlist"),
    ],
)
def test_bad_hours_name_their_cause(week, words, message):
    with pytest.raises(RedianError, match=message):
        said(week, "hot", *words.split())


def test_a_breaking_story_is_told_once_and_the_message_is_kept_until_a_takedown(desk):
    desk.subscribe("now: {channel: webhook, send: breaking, per_day: 1}")
    outcomes = [desk.deliver(f"06-03 {clock}") for clock in ("09:20", "09:50", "10:00", "15:10")]
    assert outcomes == ["now: nothing is due", "now: sent 1 message", *["now: nothing is due"] * 2]
    (message,) = desk.services.arrived["webhook"]
    assert [topic["board"] for topic in message["topics"]] == ["微博热搜第 2"]

    build(desk.home)
    assert sql(desk.home, "select subscription, text from sent_messages") == [("now", message["markdown"])]
    write(desk.home.corrections_file, "take_down: [https://paper.example/fog]")
    build(desk.home)
    assert sql(desk.home, "select subscription, text from sent_messages") == [("now", None)]
    assert desk.home.lake.read_many(MESSAGES, desk.home.lake.names(MESSAGES))["text"].to_pylist() == [None]


def test_a_watchlist_tells_once_of_an_entry_that_has_no_story(desk):
    desk.subscribe("sky: {channel: webhook, send: alerts, watchlist: sky}")
    assert [desk.deliver("06-03 13:00") for _ in range(2)] == ["sky: sent 1 message", "sky: nothing is due"]
    assert "望屿夜空现不明光带" in desk.services.arrived["webhook"][0]["markdown"]
    rehearsed = said(desk.home, "deliver", "--dry-run", "--from=2026-06-02", "--to=2026-06-04")
    assert rehearsed.count("望屿夜空现不明光带") == 1 and "2026-06-03 12:59 sky" in rehearsed
    assert "望屿夜空现不明光带" in said(desk.home, "brief", "--watchlist", "sky")


def test_the_boards_beside_the_ranking(week):
    rows = json.loads(said(week, "hot", "--boards", "--json"))
    assert [(one["title"], one["board_ranks"], bool(one["story_id"])) for one in rows] == [
        ("望屿夜空现不明光带", [1, 3], False),
        ("青岚港因大雾封航", [2], True),
        ("云溪至白鹭高铁今天开通", [5], True),
    ]
    assert "微博热搜第 2" in said(week, "hot")
    assert "The public came first" in said(week, "story", rows[1]["story_id"])
    assert "The press came first" in said(week, "story", rows[2]["story_id"])


def test_an_entry_with_only_a_day_is_not_said_to_be_first(desk):
    with duckdb.connect(desk.home.database) as db:
        db.execute("update board_entries set first_seen = '2026-06-03 00:00+08', last_seen = '2026-06-03 00:00+08'")
        query = "select story_id from board_entries where title = '青岚港因大雾封航'"
        ((story,),) = db.execute(query).fetchall()
    assert "Either came first" in said(desk.home, "story", story)


def test_http_gives_the_boards_that_the_command_does(week, monkeypatch):
    monkeypatch.setenv("REDIAN_HOME", week.address)
    served = anonymous_client().get("/boards").json()["rows"]
    printed = json.loads(said(week, "hot", "--boards", "--json"))
    fields = itemgetter("title", "board_ranks", "story_id", "headline", "rank")
    assert served and list(map(fields, served)) == list(map(fields, printed))


@pytest.mark.browser
def test_on_the_page(week, home, visit):
    shutil.copytree(week.path, home.path)
    built(home, [row("late", "苍梧博物馆新馆开放", MUSEUM, 1, "paper3")])
    page = visit(home, "hours/24")
    assert "青岚港" in texts(page, ".topic h2")[0] and "time is not known" in texts(page, ".notice")[0]
    follow(page, ".topic h2 a")
    assert texts(page, ".boards b") == ["The public came first"]
    assert "No. 2 on 微博热搜" in texts(visit(home, "day/2026-06-03"), ".topic .board")
    assert ["望屿夜空现不明光带" in entry for entry in texts(page, ".entry")] == [True]
    assert len(texts(visit(home, "watch"), ".entry")) == 2
    assert "was revised" in texts(visit(home, "day/2026-06-01"), ".notice")[0]
