"""Python, the command line, HTTP and MCP give the same answers, and the same errors."""

import asyncio
import json
import re
import subprocess
import sys
from datetime import date, datetime
from functools import cache

import feedparser
import pandas as pd
import pytest
from fastapi import HTTPException
from fastapi.testclient import TestClient
from mcp import Client, StdioServerParameters

import redian
from redian.airflow.api import create_api
from redian.errors import NotBuiltError, NotFoundError, RedianError
from redian.home import Home
from redian.presentation.assistant import server_for
from tests.api import anonymous_client
from tests.news import MUSEUM, write
from tests.presentation.news import altered
from tests.reads.news import PLANT, command, id_of, printed, url

made_server = cache(server_for)
"""Each call of a tool opens the latest edition, so the tests of one home share its server."""


class Paths:
    """The four ways to one home."""

    def __init__(self, home, monkeypatch):
        monkeypatch.setenv("REDIAN_HOME", home.address)
        self.home, self.http, self._server = home, anonymous_client(), made_server(home.address)

    def python(self, read, *arguments, **options):
        with redian.open() as news:
            return comparable(getattr(news, read)(*arguments, **options).to_dict("records"))

    def cli(self, *words, **options):
        return printed(self.home, *words, *(f"--{key}={value}" for key, value in options.items()))

    def get(self, path, **options):
        reply = self.http.get(path, params=options)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def call(self, tool, **arguments):
        async def run():
            async with Client(self._server) as client:
                return await client.call_tool(tool, arguments)

        return asyncio.run(run())

    def mcp(self, tool, **arguments):
        result = self.call(tool, **arguments)
        assert not result.is_error, result.content
        return result.structured_content


@pytest.fixture
def paths(late, monkeypatch):
    return Paths(late, monkeypatch)


def comparable(rows):
    """Each path writes days, times and nulls in its own way."""

    def plain(name, value):
        if pd.isna(value):
            return None
        return pd.Timestamp(value) if name in ("published_at", "week_start") or name.endswith("day") else value

    return [{name: plain(name, value) for name, value in row.items()} for row in rows]


def assert_part_of(shown, rows):
    """An assistant gets some of each row's fields, and the crawled ones under `quoted`."""
    assert len(shown) == len(rows)
    for one, row in zip(shown, rows, strict=True):
        assert not {"headline", "summary", "title", "snippet", "text", "source"} & one.keys()
        (common,) = comparable([{name: value for name, value in (one | one["quoted"]).items() if name in row}])
        assert len(common) > 4 and common.items() <= row.items()


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"week": "2026-W23"},
        {"day": "2026-06-01", "watchlist": "cars"},
        {"week": "2026-W23", "category": "domestic", "name": "Qinglan", "place": "四川"},
    ],
    ids=str,
)
def test_a_ranking(paths, options):
    rows = paths.python("hot", **options)
    assert rows and rows == comparable(paths.cli("hot", **options)) == comparable(paths.get("/hot", **options)["rows"])
    assert_part_of(paths.mcp("hot_topics", **options)["stories"], rows)


@pytest.mark.parametrize("key", ["later3", "hidden"])
def test_a_story_even_if_it_is_hidden(paths, key):
    whole, told = paths.cli("story", id_of(key)), paths.mcp("story", id=id_of(key))
    rows = paths.python("story", id_of(key))
    assert rows == comparable([whole["story"]]) == comparable([paths.get(f"/stories/{id_of(key)}")])
    assert rows[0]["is_hidden"] == (key == "hidden")
    assert_part_of([told], rows)
    for part in ("articles", "events", "timeline"):
        rows = paths.python(part, id_of(key))
        assert rows and rows == comparable(whole[part]) == comparable(
            paths.get(f"/stories/{id_of(key)}/{part}")["rows"]
        )
    assert_part_of(told["timeline"], rows)


def test_a_storys_report(paths):
    story, since = id_of("later3"), "2026-06-02"
    whole, told = paths.cli("story", story, since=since), paths.mcp("story", id=story, since=since)
    served = paths.get(f"/stories/{story}/report", since=since)
    with redian.open() as news:
        frames = news.report(story, since=since)
    for part in ("timeline", "new", "responses", "classes", "outlets", "shares"):
        rows = comparable(frames[part].to_dict("records"))
        assert rows == comparable(whole[part]) == comparable(served[part])
    assert whole["course"] == served["course"] == told["course"]
    assert comparable(frames["course"].to_dict("records")) == comparable([whole["course"]])
    later = [one for one in whole["articles"] if one["day"] >= since]
    assert whole["since"]["article_count"] == served["since"]["article_count"] == len(later) > 0
    for part in ("new", "outlets", "classes"):
        assert [row["article_id"] for row in told[part]] == [row["article_id"] for row in whole[part]]
    assert sum(row["article_count"] for row in whole["outlets"]) == whole["story"]["article_count"]
    assert paths.http.get(f"/stories/{story}/report", params={"since": "lately"}).status_code == 400


def test_a_search_finds_the_hidden_and_not_the_taken_down(paths):
    query = "成都 OR 高铁 OR 博物馆"
    rows = paths.python("search", query, limit=4, offset=5)
    assert [row["article_id"] for row in rows][3:] == [id_of("hidden")]
    page = paths.get("/search", query=query, limit=4, offset=5)
    assert rows == comparable(paths.cli("search", query, limit=4, offset=5)) == comparable(page["rows"])
    found = paths.mcp("search", query=query, limit=4, offset=5)
    assert_part_of(found["articles"], rows)
    assert (found["total"], page["total"], page["next_offset"]) == (9, 9, None)
    assert paths.get("/search", query=query, limit=4)["next_offset"] == 4


def test_an_article_a_trend_and_the_days(paths):
    rows = paths.python("article", id_of("plant"))
    assert rows[0]["text"] == PLANT and rows == comparable([paths.get(f"/articles/{id_of('plant')}")])
    assert_part_of([paths.mcp("article", id=id_of("plant"))], rows)
    for subject in ({"name": "青岚汽车"}, {"watchlist": "cars"}):
        rows = paths.python("trend", **subject)
        assert len(rows) == 2 and rows == comparable(paths.get("/trend", **subject)["rows"])
        assert rows == comparable(subject | day for day in paths.mcp("trend", **subject)["days"])
    for read in ("days", "watchlists"):
        assert paths.python(read) == comparable(paths.get(f"/{read}")["rows"]) != []


def test_source_health(late, tmp_path, monkeypatch):
    crawls = "insert into source_health (source, day, status, message) values ('a', '2026-06-08', 'ok', null), ('b', '2026-06-08', 'failed', 'HTTP 500')"
    paths = Paths(altered(late, tmp_path, crawls), monkeypatch)
    assert paths.python("health") == comparable(paths.get("/health")["rows"]) != []
    troubled = [{"status": "failed", "quoted": {"source": "b", "message": "HTTP 500"}}]
    assert paths.mcp("source_health")["troubled_sources"] == troubled
    assert "sources that failed: b" in paths.mcp("hot_topics")["quoted"]["warnings"]


def test_no_path_gives_a_text_that_is_withheld(late, tmp_path, monkeypatch):
    home = altered(late, tmp_path, "select 1")
    (home.path / "lake").symlink_to(late.path / "lake")
    write(home.settings_file, "publish: {texts: false}")
    paths, key = Paths(home, monkeypatch), id_of("plant")
    answers = [paths.python("search", "年底"), paths.cli("search", "年底"), paths.get("/search", query="年底")]
    answers += [paths.mcp("search", query="年底"), paths.mcp("article", id=key)]
    for answer in [*answers, paths.python("article", key), paths.get(f"/articles/{key}")]:
        assert key in str(answer) and "年底" not in str(answer)


@pytest.mark.parametrize(
    ("read", "value", "kind", "status", "message"),
    [
        ("story", "0123", NotFoundError, 404, "no story, event or article has the id '0123'"),
        ("story", id_of("gone"), NotFoundError, 404, "taken down"),
        ("search", "青岚 (港", RedianError, 400, "this bracket is never closed"),
        ("story", id_of("fog"), NotBuiltError, 503, "nothing is published in"),
    ],
)
def test_an_error(late, home, monkeypatch, read, value, kind, status, message):
    paths = Paths(home if kind is NotBuiltError else late, monkeypatch)
    for path in (paths.python, paths.cli):
        with pytest.raises(kind, match=message) as raised:
            path(read, value)
    reply = paths.http.get(f"/stories/{value}" if read == "story" else f"/search?query={value}")
    assert (reply.status_code, reply.json()) == (status, {"detail": str(raised.value)})
    result = paths.call(read, **{"id" if read == "story" else "query": value})
    assert result.is_error and result.content[0].text.endswith(str(raised.value))
    assert not home.path.exists()


@pytest.mark.parametrize(
    ("query", "name"),
    [("limit=501", "limit"), ("offset=-1", "offset"), ("sql=from+articles", "sql"), ("place=四川&place=重庆", "place")],
)
def test_http_refuses_a_parameter_that_is_unknown_repeated_or_out_of_bounds(paths, query, name):
    reply = paths.http.get(f"/hot?{query}")
    assert (reply.status_code, reply.json()["detail"].partition(":")[0]) == (400, name)


def test_every_route_is_described_and_passes_the_guard(paths):
    def refuse():
        raise HTTPException(403)

    description, refusing = paths.get("/openapi.json"), TestClient(create_api(refuse))
    assert len(description["paths"]) > 10
    for path, methods in (description["paths"] | {"/openapi.json": ["get"]}).items():
        for method in methods:
            assert refusing.request(method, re.sub("{.*?}", id_of("fog"), path)).status_code == 403
    described = description["components"]["schemas"]
    assert paths.get("/hot")["rows"][0].keys() <= described["Topic"]["properties"].keys()
    assert paths.get("/search", query="成都")["rows"][0].keys() == described["Match"]["properties"].keys()


def test_the_edition_changes_with_a_publish(paths, early, monkeypatch):
    first, second = (paths.get("/days")["edition"] for _ in range(2))
    assert first == second != Paths(early, monkeypatch).get("/days")["edition"]


def test_an_assistant_is_told_of_an_argument_that_a_tool_lacks(paths):
    result = paths.call("hot_topics", company="青岚汽车")
    assert result.is_error and "takes no company; it takes day, week, name" in result.content[0].text


def test_an_assistant_may_leave_arguments_empty_and_pass_on_the_ids_that_it_got(paths):
    ranking = paths.mcp("hot_topics", day="2026-06-01", week="", place=" ", hours="", name=None, limit="2")
    assert ranking == paths.mcp("hot_topics", day="2026-06-01")
    story = paths.mcp("story", story_id=ranking["stories"][0]["story_id"], id="")
    assert paths.mcp("article", article_id=story["first"]["article_id"])["story_id"] == id_of("fog")
    assert "give one story_id" in paths.call("story", story_id=id_of("fog"), id=id_of("plant")).content[0].text
    assert "the query is empty" in paths.call("search", query="").content[0].text


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("hot --place 四川 --place=重庆", "--place can be given only once"),
        ("search 青岚 --from 2026-06-01 --json --from 2026-06-02", "--from can be given only once"),
        ("sources list --home elsewhere", "--home can be given only once"),
    ],
)
def test_a_command_refuses_an_option_that_is_repeated(late, words, message):
    result = command(late, *words.split())
    assert result.exit_code == 2 and message in result.stderr


def test_a_repeated_source_counts_each_time(paths):
    rows = printed(paths.home, "search", "青岚汽车", "--source=beta", "--source=gamma", "--json")
    assert len(rows) == paths.get("/search", query="青岚汽车", source=["beta", "gamma"])["total"] == 2


@pytest.mark.slow
def test_an_assistant_is_told_of_an_argument_that_it_repeats(late):
    lines = (
        '{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2024-11-05","capabilities":{},"clientInfo":{"name":"a","version":"1"}}}',
        '{"jsonrpc":"2.0","method":"notifications/initialized"}',
        '{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"hot_topics","arguments":{"place":"四川","place":"重庆"}}}',
    )
    words = [sys.executable, "-m", "redian", "mcp", "--home", late.address]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as server:
        print(*lines, sep="\n", file=server.stdin, flush=True)
        assert "takes only one place" in server.stdout.readline() + server.stdout.readline()


@pytest.mark.slow
def test_an_assistant_learns_over_stdio_what_happened_and_who_was_first(late):
    async def ask():
        server = StdioServerParameters(command=sys.executable, args=["-m", "redian", "mcp", "--home", late.address])
        async with Client(server) as client:
            return await client.list_tools(), await client.call_tool(
                "hot_topics", {"name": "青岚汽车", "week": "2026-W23"}
            )

    listed, result = asyncio.run(ask())
    assert len(listed.tools) == 6 and all(tool.annotations.read_only_hint for tool in listed.tools)
    (story,) = json.loads(result.content[0].text)["stories"]
    assert "成都建电池工厂" in story["quoted"]["headline"]
    assert story["first"] == {
        "article_id": id_of("plant"),
        "url": url("plant"),
        "published_at": "2026-06-01T07:30:00+08:00",
        "quoted": {"source": "beta"},
    }


def test_a_feed_has_the_latest_days_and_is_the_same_as_a_file(paths, tmp_path):
    command(paths.home, "feed", tmp_path / "cars.atom", "--watchlist=cars")
    reply = paths.http.get("/hot.atom?watchlist=cars")
    assert (reply.content, reply.headers["content-type"]) == (
        (tmp_path / "cars.atom").read_bytes(),
        "application/atom+xml",
    )
    feed = feedparser.parse(reply.content)
    assert (feed.bozo, feed.version, feed.feed.title) == (False, "atom10", "cars · 热点日报")
    assert feedparser.parse(paths.http.get("/hot.atom?category=财经").content).feed.title == "财经 · 热点日报"
    lines = [paths.python("hot", date(2026, 6, day), watchlist="cars")[0] for day in (8, 1)]
    assert [entry.title for entry in feed.entries] == [line["headline"] for line in lines]
    assert len({entry.id for entry in feed.entries}) == 2
    assert feed.entries[1].link.startswith(url("plant")) and "三十亿元" in feed.entries[1].content[0].value
    assert datetime.fromisoformat(feed.feed.updated) == datetime.fromisoformat("2026-06-08T09:00+08:00")


def test_crawled_text_stays_text_in_a_feed(late, tmp_path):
    changes = "update hot_daily set headline = '<b>a</b>]]>&amp;' || chr(7) || chr(65535) || 'z'; update articles set url = 'javascript:1'"
    feed = feedparser.parse(command(altered(late, tmp_path, changes), "feed", "--day=2026-06-01").stdout_bytes)
    (entry,) = feed.entries
    assert (feed.bozo, entry.title, entry.title_detail.type) == (False, "<b>a</b>]]>&amp;  z", "text/plain")
    assert "javascript" not in str(entry)


def test_a_takedown_checks_the_feeds_that_were_written_in_the_home(late, tmp_path):
    home = altered(late, tmp_path, "select 1")
    command(home, "feed", home.path / "hot.atom")
    assert [name for name, _ in Home(home.path).exported()] == ["hot.atom"]


def test_the_other_commands_that_read_print_json(late):
    explained = printed(late, "explain", url("plant-copy"))
    assert [explained[name] for name in ("article_id", "duplicate_group_id", "story_id")] == [
        id_of("plant-copy"),
        id_of("plant"),
        id_of("plant"),
    ]
    assert list(explained["reasons"]) == ["article", "group", "event", "story"]
    gone = printed(late, "explain", url("gone"))
    assert gone["story_id"] is None and "taken down" in gone["reasons"]["missing"][0] and MUSEUM[:6] not in str(gone)
    day = printed(late, "status")["days"][0]
    assert (day["day"], day["is_built"], day["stages"]["publish"]) == (
        "2026-06-01",
        True,
        {"state": "built", "cause": None},
    )
    assert sorted(one["rows"] for one in printed(late, "imports")) == [6, 8]
    assert {"sina": True}.items() <= {one["source"]: one["crawled"] for one in printed(late, "sources", "list")}.items()
