"""Ids and URLs that come again: with another article, or with a revision."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from redian.algorithms.dedup.revisions import Wording, is_revision
from redian.home import Home
from redian.ingest.import_files import import_files
from redian.ingest.imports import list_imports, undo_imports
from redian.lake.records import IMPORTS
from redian.stages.planner import build
from tests.ingest.crawl.sites import command
from tests.news import FOG, RAIL, report
from tests.support import sql
from tests.unpublished import in_lake

NOON = datetime(2020, 6, 1, 4, tzinfo=UTC)
CLOSE = "青岚交易所今日收盘，综合指数报{}点，成交{}亿元，银行板块领涨，地产板块走弱，分析人士认为短期仍将维持震荡格局。"
NOTICE = "有关部门表示，后续安排将及时向社会公布。"


@pytest.mark.parametrize(
    ("one", "other", "hours", "expected"),
    [
        (("云溪港停航", FOG), ("云溪港停航", f"{FOG}下午已经复航。"), 3, True),
        (("云溪港停航", FOG), ("大雾锁港", FOG), 48, True),
        (("云溪港因大雾全线停航", "详情稍后。"), ("云溪港因大雾全线停航", FOG), 1, True),
        (("收盘", CLOSE.format(3012, 88)), ("收盘（更正）", CLOSE.format(3021, 88)), 0, True),
        (("收盘", CLOSE.format(3012, 88)), ("收盘", CLOSE.format(3021, 91)), 24, False),
        (("快讯", FOG), ("快讯", RAIL), 1, False),
        (("云溪港停航", FOG), ("高铁开通", RAIL), 0, False),
        (
            ("水库蓄水", f"云溪水库今天开始蓄水，水位回升。{NOTICE}"),
            ("渡口停运", f"青岚渡口停运，居民改走新桥。{NOTICE}"),
            0,
            False,
        ),
    ],
)
def test_what_counts_as_a_revision(one, other, hours, expected):
    one, other = Wording.of(*one, NOON, False), Wording.of(*other, NOON + timedelta(hours=hours), False)
    assert is_revision(one, other) == is_revision(other, one) == expected


def export(day):
    """Two rows that are known by their numbers, and one by its address."""
    names = [{"id": 1}, {"id": 2}, {"url": "https://a.example/today"}]
    return [
        dict(zip(("title", "text"), report(f"topic {day} {n}", n), strict=True), date=f"2020-06-0{day} 0{n}:30", **name)
        for n, name in enumerate(names)
    ]


def add(home, *files, publish=True):
    for rows in files:
        path = home.path.with_name("export.json")
        path.write_text(json.dumps(rows))
        import_files(home, [path])
    build(home, None if publish else "stories")
    return dict((sql if publish else in_lake)(home, "select article_id, title from articles"))


@pytest.mark.slow
def test_ids_that_restart_lose_nothing_in_any_order(home, tmp_path, caplog):
    first, both = add(home, export(1), publish=False), add(home, export(2))
    assert len(both) == 6
    assert first.items() <= both.items()
    assert sql(home, "from article_versions") == []
    assert "new id" not in caplog.text
    backwards = Home(tmp_path / "backwards")
    add(backwards, export(2))
    assert add(backwards, export(1)) == both
    assert "3 articles have a new id" in caplog.text


def test_a_further_export_has_only_its_own_rows_and_their_neighbours_compared(home, monkeypatch):
    add(home, export(1), export(2), export(3), publish=False)
    read, wording_of = set(), Wording.of
    monkeypatch.setattr(Wording, "of", lambda *record: read.add(record[2].day) or wording_of(*record))
    assert len(add(home, [row | {"date": row["date"].replace(" 0", " 1")} for row in export(4)], publish=False)) == 12
    assert 4 in read
    assert not any(day < 2 for day in read)


@pytest.mark.slow
def test_a_revision_replaces_its_own_article_and_is_on_record(home):
    old = export(2)[0]
    before = add(home, export(1), export(2))
    (old_id,) = (one for one, title in before.items() if title == old["title"])
    after = add(home, [old | {"title": "改过的标题", "text": old["text"] + "补充一句。", "date": "2020-06-02 00:10"}])
    assert sorted(after.values()) == sorted((before | {old_id: "改过的标题"}).values())
    assert sql(home, "select v.title, v.text, a.title from article_versions v join articles a using (article_id)") == [
        (old["title"], old["text"], "改过的标题")
    ]
    assert "改过的标题" in command("story", old_id, "--home", home.path).stdout


@pytest.mark.slow
@pytest.mark.parametrize("day", [1, 2])
def test_a_takedown_spares_the_other_articles_of_its_id(home, day):
    gone = {export(day)[0]["title"], export(day)[2]["title"]}
    ids = [one for one, title in add(home, export(1), export(2), publish=False).items() if title in gone]
    home.corrections_file.write_text(f"take_down: {json.dumps(ids)}")
    everything = {row["title"] for one in (1, 2, 3) for row in export(one)}
    build(home, "stories")
    left = add(home, export(3), export(day))
    assert set(left.values()) == everything - gone
    stored = home.lake.read_many(IMPORTS, home.lake.names(IMPORTS))
    assert set(stored["title"].drop_null().to_pylist()) == everything - gone
    undo_imports(home, [list_imports(home)[-1].id])
    assert set(add(home, publish=False).values()) == everything - {row["title"] for row in export(day)}


def test_a_time_that_a_source_gives_to_everything_is_not_known(home):
    rows = [row | {"source": "noon", "date": f"{row['date'][:10]} 12:00"} for day in (1, 2) for row in export(day)]
    add(home, [*rows, rows[-1] | {"source": "other", "url": "https://b.example/1", "date": "2020-06-02 15:00"}])
    # The first day's three are too few to tell, and a later day does not rewrite them.
    known = "select source, day(day), bool_or(time_is_known) from articles group by all order by all"
    assert sql(home, known) == [("noon", 1, True), ("noon", 2, False), ("other", 2, True)]
    assert sql(home, "select source from articles where is_reprint") == [("noon",)]
