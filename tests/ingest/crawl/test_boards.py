"""Boards, from a stand-in or a file to the published entries."""

import json
from datetime import UTC, datetime

import pytest

from redian.errors import RedianError
from redian.home import Home
from redian.ingest.crawl.boards import read_board
from redian.ingest.crawl.sources import bundled_rules, source_names
from redian.ingest.source_crawl import crawl_sources, most_failed
from redian.lake.boards import SNAPSHOTS
from redian.stages.planner import build
from redian.stages.upkeep.retention import expire_pages
from redian.user_files.rules import Board, load_rule
from tests.ingest.crawl.sites import ZONE, command, day
from tests.news import FOG, MUSEUM, RAIL, add, row, write
from tests.support import published, sql

ONE, TWO = "青岚港大雾封航", "今年第一口西瓜"
PINNED = json.dumps({"data": {"cards": [{"content": [{"word": "置顶", "isTop": True}, {"word": ONE}, {"word": TWO}]}]}})
STAND_INS = {
    "baidu": f"<html><body><div><!--s-data:{PINNED}--></div></body></html>",
    "toutiao": {"data": [{"Title": ONE, "HotValue": "9"}, {"Title": TWO}]},
    "thepaper-hot": {"data": {"hotNews": [{"name": ONE}, {"name": TWO}]}},
}
OWN = {"site": "自家热榜", "hosts": ["own.test"]}
NEWSNOW = {"url": "http://own.test:4444/api/s?id=weibo", "items": "$.items.*", "title": "$.title"}
SEEN = """\
board,seen_at,rank,title
weibo,2026-06-01 08:00,7,青岚港因大雾封航
ＷＥＩＢＯ,2026-06-01 12:00,2,青岚港因大雾封航
微博热搜榜,2026-06-01 12:00,1,今年第一口西瓜
weibo,2026-06-01T16:30:00Z,9,青岚港因大雾封航
other,2026-06-01 12:00,3,云溪至白鹭高铁今天开通
other,2026-06-20 12:00,1,云溪至白鹭高铁今天开通
other,2026-06-01 12:00,first,名次不是数字
other,soon,4,时间不是时间
"""


def test_the_bundled_boards_are_off_until_their_group_is_named_and_obey_robots(sites, tmp_path):
    boards = {name: rule.board for name, rule in bundled_rules().items() if rule.board}
    assert boards.keys() == STAND_INS.keys() and boards.keys().isdisjoint(source_names(sites.home(tmp_path)))
    sites.pages = {boards[name].url.partition("://")[2]: page for name, page in STAND_INS.items()}
    home = sites.home(tmp_path, sources=[], groups=["boards"])
    results = crawl_sources(home, source_names(home), [day(1), day()])
    assert [result.status for result in results] == ["no history"] * 3 + ["ok"] * 3
    assert not any("Cookie" in request.headers for request in sites.requests)

    sites.pages["www.toutiao.com/robots.txt"], sites.requests = "User-agent: *\nDisallow: /hot-event", []
    del sites.pages["cache.thepaper.cn/contentapi/wwwIndex/rightSidebar"]
    results = crawl_sources(home, ["toutiao", "thepaper-hot"], [day()])
    assert [result.status for result in results] == ["forbidden", "no entries"] and not most_failed(results)
    assert not any("hot-event" in url for url in sites.hits())

    build(home)
    assert sql(
        home,
        "select board, day, list(title order by best_rank), max(best_rank) from board_entries group by all order by all",
    ) == [(name, day(), [ONE, TWO], 2) for name in sorted(STAND_INS)]
    assert sql(home, "from days") == [], "a board says nothing of how complete a day's news is"


def test_a_mended_rule_reads_the_stored_snapshot_and_expiry_keeps_the_entries(sites, tmp_path):
    sites.pages["own.test:4444/api/s?id=weibo"] = {"items": [{"title": ONE}]}
    home = sites.home(tmp_path, {"own": OWN | {"board": NEWSNOW | {"title": "$.name"}}})
    assert [result.status for result in crawl_sources(home, ["own"], [day()])] == ["no entries"]
    assert "finds no entry" in command("sources", "check", "own", "--home", tmp_path).stdout

    home = sites.home(tmp_path, {"own": OWN | {"board": NEWSNOW}}, keep_pages_days=1)
    assert f"1. {ONE}" in command("sources", "check", "own", "--home", tmp_path).stdout
    build(home)
    assert sql(home, "select title, board_name from board_entries") == [(ONE, "自家热榜")]
    assert expire_pages(home, day(-3)) == 1
    assert home.lake.read_many(SNAPSHOTS, home.lake.names(SNAPSHOTS))["body"].to_pylist() == [None]
    build(home)
    assert sql(home, "select title from board_entries") == [(ONE,)]


@pytest.mark.parametrize("has_data", [True, False])
@pytest.mark.parametrize("is_nested", [True, False])
def test_each_shape_of_baidus_page(has_data, is_nested):
    items = [{"word": "置顶", "isTop": True}, {"word": ONE}, {"title": TWO}]
    cards = {"cards": [{"content": [{"content": items}] if is_nested else items}]}
    page = f"<!--s-data:{json.dumps({'data': cards} if has_data else cards)}-->".encode()
    found = read_board(page, bundled_rules()["baidu"].board, datetime.now(UTC), ZONE)
    assert [(one["rank"], one["title"]) for one in found] == [(1, ONE), (2, TWO)]


def test_a_board_in_html():
    board = Board(url="http://own.test/", format="html", items="ol li", title="a", rank="b")
    page = f"<ol><li><b>荐</b><a>广告</a></li><li><b>4</b><a> {ONE} </a></li></ol>".encode()
    now = datetime.now(UTC)
    assert read_board(page, board, now, ZONE) == [{"seen_at": now, "rank": 4, "title": ONE}]
    assert read_board(b"", board, now, ZONE) == []


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"headers": {"cookie": "SUB=1"}}, "without a login"),
        ({"hosts": ["other.test"]}, "board.url"),
        ({"board": NEWSNOW | {"title": "a"}}, "selectors that start with"),
        ({"board": NEWSNOW | {"url": "http://own.test/{day}"}}, "needs `time`"),
    ],
)
def test_a_mistake_in_a_board_rule_is_named(tmp_path, fields, message):
    write(tmp_path / "own.yaml", json.dumps(OWN | {"board": NEWSNOW} | fields))
    with pytest.raises(RedianError, match=message):
        load_rule(tmp_path / "own.yaml")


@pytest.mark.slow
def test_imported_entries_are_linked_watched_taken_down_and_undone(any_home, tmp_path):
    home, file = any_home, tmp_path / "seen.csv"
    rows = [
        row("fog", "大雾致青岚港封航", FOG),
        row("rail", "云溪至白鹭高铁开通", RAIL),
        row("art", "苍梧博物馆新馆落成", MUSEUM),
    ]
    add(home, rows)
    home.save(home.watchlists_file, "melon: {match: 西瓜}".encode())
    build(home)
    press = published(home, ["hot_daily", "hot_weekly", "days"])

    write(file, SEEN)
    assert "6 rows of 2 boards, 2 rejects" in command("import", file, "--boards", "--home", home.address).stderr
    build(home)
    assert published(home, list(press)) == press
    query = """select board_name, day(e.day), best_rank, hour(first_seen at time zone 'Asia/Shanghai'),
        hour(last_seen at time zone 'Asia/Shanghai'), external_id
        from board_entries e left join articles a on a.story_id = coalesce(e.story_id, earlier_story_id) order by e.day, best_rank"""
    assert sql(home, query) == [
        ("微博热搜", 1, 1, 12, 12, None),
        ("微博热搜", 1, 2, 8, 12, "fog"),
        ("other", 1, 3, 12, 12, "rail"),
        ("微博热搜", 2, 9, 0, 0, "fog"),
        ("other", 20, 1, 12, 12, None),
    ]
    assert sql(home, "select day(day) from board_entries where earlier_story_id is not null") == [(2,)]
    assert sql(home, "select watchlist, title from board_mentions") == [("melon", TWO)]
    assert sql(home, "select location from rejects order by 1") == [("seen.csv, row 8",), ("seen.csv, row 9",)]

    ((rail,),) = sql(home, "select article_id from articles where external_id = 'rail'")
    write(file, SEEN.replace("今天开通", "开通"))
    command("import", "--undo", "seen.csv", "--home", home.address)
    build(home)
    assert sql(home, "from board_entries") == [] and not home.lake.names(SNAPSHOTS)

    home.save(home.corrections_file, f"take_down: ['{rail}']".encode())
    build(home)
    command("import", file, "--boards", "--home", home.address)
    build(Home(home.address))
    assert sql(home, "select distinct board from board_entries") == [("weibo",)]
    assert "云溪" not in str(home.lake.read_many(SNAPSHOTS, home.lake.names(SNAPSHOTS)).to_pylist())


def test_a_file_of_articles_is_no_file_of_boards(home, tmp_path):
    write(tmp_path / "news.csv", "title,text,published_at\n题,文,2026-06-01\n")
    error = command("import", tmp_path / "news.csv", "--boards", "--home", home.path).exception
    assert "it names no board; give one with --board" in str(error) and "nothing was imported" in str(error)
