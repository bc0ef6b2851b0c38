"""What imported rows become: their texts, titles, sources and versions."""

import json
from datetime import datetime
from urllib.parse import quote

import pytest

from redian.ingest import import_files
from redian.stages import planner
from tests.ingest.crawl.sites import command
from tests.ingest.tabular.files import HEADER, records, row, workbook
from tests.news import FOG, RAIL
from tests.support import published, sql
from tests.unpublished import in_lake


@pytest.mark.slow
def test_versions_rejects_and_repeated_imports(run, home, monkeypatch):
    monkeypatch.setattr(import_files, "BATCH_ROWS", 2)
    a = json.dumps([row(id=1, title="甲"), row(id=2), row(id=2, text="别的"), row(id=1, text=""), row(id=1, text="")])
    b = json.dumps([row(id=1, title="乙")])

    def after(files):
        summary = run(files)
        planner.build(home)
        return summary, published(home)

    summary, first = after({"a.json": a})
    assert "2 articles, 2 rejects" in summary
    assert "1 row repeated" in summary
    assert sql(home, "select location from rejects order by all") == [("a.json, row 4",), ("a.json, row 5",)]
    assert after({"a.json": a})[1] == first
    after({"b.json": b})
    assert sql(home, "select title from articles where external_id = '1'") == [("乙",)]
    assert after({"a.json": a})[1]["articles"] == first["articles"]
    after({"b.json": b, "a.json": a, "again.json": b})
    assert sql(home, "select title from articles where external_id = '1'") == [("乙",)]


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ('<div class="a"><p>甲&nbsp;<b>乙</b></p><script>x()</script><p>丙<br>丁</p></div>', "甲 乙\n丙\n丁"),
        ("&lt;p&gt;甲&amp;amp;乙&lt;/p&gt;", "甲&乙"),
        ("<![CDATA[<p>甲</p><p hidden>乙</p>]]>", "甲"),
        ("<em>甲</em>\n乙", "甲\n乙"),
        *[
            (plain, plain)
            for plain in ("若a<b且c>d，则<三体>加印", "p<0.05, R&D, a?x=1&copy=2", "Vector<T> <a@b.example>")
        ],
    ],
)
def test_html_in_a_cell_becomes_its_text(run, home, cell, text):
    run({"a.json": json.dumps([row(title="<title>标<em>题</em></title>", text=cell)])})
    assert records(home, "title", "text") == [("标题", text)]


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("【青岚港恢复夜航】示例社6月1日电，今起执行。", "青岚港恢复夜航"),
        ("示例社6月1日电，青岚港今起恢复夜航。首班船八点开。", "示例社6月1日电，青岚港今起恢复夜航"),
        ("【快讯】夜航恢复了！真好", "【快讯】夜航恢复了！"),
        ("原标题：青岚港恢复夜航 首班八点开", "青岚港恢复夜航 首班八点开"),
        ("（原标题：青岚港恢复夜航）今起执行。", "青岚港恢复夜航"),
        ("#身边事# #青岚#【好消息！夜航恢复】今起执行[赞]", "好消息！夜航恢复"),
        ("【#青岚港恢复夜航#】今起执行。", "青岚港恢复夜航"),
        ("#身边事#青岚港今起恢复夜航[赞] #出行#", "青岚港今起恢复夜航"),
        ('"（原标题：青岚港恢复夜航）\n今起执行。"', "青岚港恢复夜航"),
        ('"原标题 青岚港恢复夜航\n今起执行。"', "青岚港恢复夜航"),
        ('"原标题：\n青岚港恢复夜航\n今起执行。"', "青岚港恢复夜航"),
        ("【原标题】青岚港恢复夜航。今起执行。", "青岚港恢复夜航"),
        ("原标题丨《青岚港今起恢复夜航》", "青岚港今起恢复夜航"),
        ('"#早安青岚# #民生#\n【青岚港恢复夜航】今起执行。"', "青岚港恢复夜航"),
        ("[话筒]#青岚快讯#【注意！夜航恢复】今起执行。", "注意！夜航恢复"),
        ("📢#青岚快讯#[Doge] #出行[话题]#【注意！夜航恢复】今起执行。", "注意！夜航恢复"),
        ("#出行 #青岚 青岚港今起恢复夜航#夜航 #港口", "青岚港今起恢复夜航"),
        ("青岚港今起恢复夜航[更正][赞]", "青岚港今起恢复夜航[更正]"),
        ("长" * 200, "长" * 80 + "…"),
    ],
)
def test_a_flash_takes_its_title_from_its_text(run, home, text, title):
    assert "1 row had no title" in run({"a.csv": f"内容,发布时间\n{text},2020-06-01"})
    assert records(home, "title", "text") == [(title, text.strip('"'))]


@pytest.mark.parametrize("source", [{}, {"source": "云溪日报"}])
@pytest.mark.parametrize("name", ["aweme_url", "笔记地址"])
def test_a_column_of_links_under_an_unknown_name_is_named(run, name, source):
    others = {"home": "https://v.example/u/1", "avatar": "https://v.example/1.jpg", "note": "见 https://v.example"}
    rows = [
        {"text": f"第{n}条", "date": "2020-06-01", **others, name: f"https://v.example/{n}"} | source for n in (1, 2)
    ]
    said = " ".join(run({"a.json": json.dumps(rows)}).split())
    assert f"--column url={name} or --column url=home" in said.replace("'", "")
    assert "url=avatar" not in said
    assert "url=note" not in said


def test_details_are_imported_and_never_cost_a_row(run, home):
    details = {"作者": [{"name": "林小满"}, "周平"], "author": "另一列", "稿源": "云溪日报", "trail": {}, "image": "无"}
    run({"a.json": json.dumps([row(**details), row(text="别的", image="https://a.example/1.jpg")])})
    assert records(home, "author", "credited_source", "trail", "image_url") == [
        ("林小满 周平", "云溪日报", None, None),
        (None, None, None, "https://a.example/1.jpg"),
    ]


def test_a_day_without_a_time_is_marked_and_is_never_the_original(run, home):
    times = {"a": "2020-06-01", "b": "2020-06-01 08:00", "c": "20200601", "d": datetime.fromisoformat("2020-06-01")}
    rows = [[name, "港口", FOG, time] for name, time in [*times.items(), ("f", "2020-06-01 00:00:00")]]
    run({"a.xlsx": workbook(news=[HEADER[:4], *rows, ["e", "高铁", RAIL, "2020-06-01 00:00"]])})
    planner.build(home)
    assert sql(home, "select external_id from articles where time_is_known order by all") == [("b",), ("e",)]
    assert sql(home, "select external_id from articles where not is_reprint order by all") == [("b",), ("e",)]


def test_the_hosts_of_one_site_count_as_one_source(run, home):
    sources = ["www.b.example", "m.b.example", "", "news.b.com.cn", "news.c.com.cn", "J.P.Qinglan"]
    rows = [row(text=FOG, source=source, url=f"https://x.b.example/{n}") for n, source in enumerate(sources)]
    run({"a.json": json.dumps(rows)})
    planner.build(home)
    for table in ("hot_daily", "events", "stories"):
        assert sql(home, f"select article_count, source_count from {table}") == [(6, 4)]
    assert sql(home, "select count(distinct source) from articles") == [(6,)]


@pytest.mark.slow
def test_one_page_under_several_addresses_counts_once_and_its_old_id_still_leads_to_it(run, home):
    plain, others = "https://a.example/n?id=1", ["https://a.example/n?id=2", "https://a.example/n?from=3&id=1"]
    run({"a.json": json.dumps([row(text=FOG, url="http://a.example/n?id=1")])})
    planner.build(home)
    ((old_id,),) = sql(home, "select story_id from stories")
    home.corrections_file.write_text(f"rename: {{{old_id}: 编辑的标题}}")
    same = [plain, f"{plain}&from=timeline&shareuid=7", f"https://link.example/?target={quote(plain)}"]
    run({"b.json": json.dumps([row(text=FOG, url=url) for url in same + others])})
    planner.build(home)
    assert {url for (url,) in sql(home, "select url from articles")} == {plain, *others}
    folded = "select count(*) from rejects join articles on articles.article_id = same_page_as where articles.url = ?"
    assert sql(home, folded, plain) == [(3,)]
    assert "编辑的标题" in command("story", old_id, "--home", home.path).stdout


def test_posts_that_share_only_a_hashtag_are_no_story(run, home):
    posts = ["【云溪水库提前蓄水】水库今天开始蓄水，比往年提前一个月", "【松岭隧道今天贯通】两县车程将缩短到一个小时"]
    run({"a.json": json.dumps([row(title="", text=f"#云溪身边事#{post}") for post in posts])})
    planner.build(home, "stories")
    assert in_lake(home, "select count(distinct story_id) from articles") == [(2,)]


@pytest.mark.parametrize(
    ("text", "is_expected"), [("<p>正文</p>", True), ("&lt;p&gt;正文&lt;/p&gt;", True), ("若 a<b，则正文", False)]
)
def test_only_rows_of_html_are_worth_helpers(run, monkeypatch, text, is_expected):
    expected = []
    monkeypatch.setattr(import_files.Pool, "expect", lambda _, articles: expected.append(articles))
    run({"a.json": json.dumps([row(id=n, text=text * 50) for n in range(20)])})
    assert any(expected) == is_expected
