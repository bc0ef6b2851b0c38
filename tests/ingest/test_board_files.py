"""Archives of boards in the shapes that people keep them in, and the names that boards go by."""

import json

import pytest

from redian.ingest.board_names import board_of
from redian.lake.boards import SNAPSHOTS
from redian.user_files.rules import Rule
from tests.ingest.crawl.sites import ZONE, command
from tests.news import write

TITLES = ["青岚港因大雾封航", "守灯人票房破两亿", "鹿汀隧道通车"]
PLAIN = [{"url": "/s", "title": title} for title in TITLES]
AT = "2026-06-01 08:20"


def numbered(key, start, **more):
    return [{key: rank, "title": title, **more} for rank, title in enumerate(TITLES, start)]


def imported(home, path, content, *options):
    write(path, content if isinstance(content, str) else json.dumps(content))
    return command("import", path, "--boards", *options, "--home", home.path)


def stored(home):
    return sorted(
        (board_of(row["board"], {})[0], f"{one['seen_at'].astimezone(ZONE):%F %R}", one["rank"], one["title"])
        for row in home.lake.read_many(SNAPSHOTS, home.lake.names(SNAPSHOTS)).to_pylist()
        for one in row["sightings"]
    )


@pytest.mark.parametrize(
    ("name", "content", "options"),
    [
        ("a.json", {"type": "weibo", "update_time": AT, "list": numbered("index", 1)}, ()),
        ("a.json", {"name": "weibo", "title": "微博", "type": "热搜榜", "updateTime": "2026-06-01T00:20:00.000Z", "data": numbered("id", 7, timestamp=1700000000)}, ()),
        ("a.json", {"meta": {"platform": "微博", "date": AT, "source": "https://a.example"}, "data": numbered("index", 0)}, ()),
        ("a.json", {"weibo": {AT: TITLES}, "tags": ["热"]}, ()),
        ("a.jsonl", json.dumps({"id": "weibo", "updatedTime": 1780273200000, "items": PLAIN}) + "\n", ()),
        ("微博热搜_202606010820.json", {"ok": 1, "data": {"realtime": [{"word": "广告", "is_ad": 1}, *({"word": one} for one in TITLES)]}}, ()),
        ("weibo-archive/2026-06-01/08-20.json", PLAIN, ()),
        ("weibo-2026-06-01.csv", "时间,标题\n" + "\n".join(f"08:20,{title}" for title in TITLES), ()),
        ("a.csv", "平台,日期,时间,标题\n" + "\n".join(f"微博,2026-06-01,08:20,{title}" for title in TITLES), ()),
        ("baidu-2026-05-01.json", [{"x": one} for one in TITLES], ("--board=微博", f"--seen-at={AT}", "--column=title=x")),
    ],
)  # fmt: skip
def test_the_board_and_the_time_may_stand_once_and_the_rank_may_be_the_order(home, tmp_path, name, content, options):
    assert not imported(home, tmp_path / name, content, *options).exception
    assert stored(home) == [("weibo", AT, rank, title) for rank, title in enumerate(TITLES, 1)]


def test_a_merged_day_has_its_ranks_in_its_links(home, tmp_path):
    links = ["/s?q=a&Refer=new_time", "/s?q=b&band_rank=1", "/s?q=c&band_rank=1"]
    entries = [{"url": url, "title": title} for url, title in zip(links, TITLES, strict=True)]
    assert "2 rows of 1 board, 1 reject" in imported(home, tmp_path / "weibo-2026-06-01.json", entries).stderr
    assert {row[1:3] for row in stored(home)} == {("2026-06-01 00:00", 1)}


def test_equal_files_of_two_hours_are_two_imports(home, tmp_path):
    for hour in ("08", "09"):
        imported(home, tmp_path / f"weibo/2026-06-01/{hour}.json", PLAIN)
    imported(home, tmp_path / "weibo/2026-06-02/09.json", PLAIN)
    command("import", "--undo", tmp_path / "weibo/2026-06-01/09.json", "--home", home.path)
    assert {row[1] for row in stored(home)} == {"2026-06-01 08:00", "2026-06-02 09:00"}


@pytest.mark.parametrize(
    ("name", "content", "advice"),
    [
        ("weibo.json", PLAIN, "--seen-at"),
        ("hot-2026-06-01.json", PLAIN, "--board NAME"),
        ("weibo-2026-06-01.json", [{"x": "题"}], "--column title=KEY"),
        ("weibo-2026-06-01.json", '{\n"list": [\n{"title": "题"},\n', "not valid JSON"),
    ],
)
def test_what_is_lacking_is_named_with_its_option(home, tmp_path, name, content, advice):
    assert advice in str(imported(home, tmp_path / name, content).exception)


def test_a_board_is_one_in_any_spelling():
    assert {board_of(name, {}) for name in ("baidu", "BAIDU", "ｂａｉｄｕ", "百度", "百度熱搜榜")} == {
        ("baidu", "百度热搜")
    }
    assert board_of("百度贴吧", {})[0] == "百度贴吧"
    assert board_of("Ｌinxi  Top", {})[0] == board_of("linxi top", {})[0]
    rules = {"Own": Rule(site="自家热榜", hosts=["own.test"])}
    assert {board_of(name, rules) for name in ("Own", "OWN", "自家熱榜")} == {("Own", "自家热榜")}


def test_entries_with_times_of_their_own_are_not_all_first(home, tmp_path):
    entries = [{"title": title, "time": f"{AT}:0{second}"} for second, title in enumerate(TITLES)]
    imported(home, tmp_path / "weibo.json", entries)
    assert [row[2] for row in stored(home)] == [1, 2, 3]
