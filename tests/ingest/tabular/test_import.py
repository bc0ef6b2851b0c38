"""Import, from files as people have them to the lake's records and the published tables."""

import csv
import io
import json
import re
from datetime import UTC, datetime
from urllib.parse import quote

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from redian.cli.app import app
from redian.errors import RedianError
from redian.home import Home
from redian.ingest import import_files
from redian.ingest.tabular import workbooks
from redian.ingest.tabular.columns import NAMES, REQUIRED, Columns
from redian.ingest.tabular.readers import MAX_CELL, read_rows
from redian.lake.records import IMPORTS
from redian.stages import planner
from tests.ingest.crawl.sites import command
from tests.news import FOG, RAIL
from tests.support import published, sql

HEADER = ["id", "title", "text", "published_at", "source", "url"]
ROWS = [
    ["007", "青岚高铁开通", '青岚高铁今天开通, 全程两小时。\n乘客王喆说"很快"。', "2020-06-01 00:30:00", "晨报", ""],
    ["12", "NA", "云溪港因大雾停航。", "2020-06-02 09:00:00", "", "https://News.example/2?utm_source=a"],
    ["", "图书馆夜间开放", "市图书馆延长开放时间。", "2020-06-03 19:30:00", "", ""],
]
OBJECTS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
TYPED = [[int(row[0]) if row[0] == "12" else row[0] or None, *row[1:3], pd.Timestamp(row[3]), *row[4:]] for row in ROWS]


def delimited(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def workbook(**sheets):
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


CLEAN = delimited([HEADER, *ROWS])
LINES = "\n".join(json.dumps(row, ensure_ascii=False) for row in OBJECTS)
CHINESE = ["ID", "标题", "正文", "发布时间", "来源", "链接"]
FORMS = {
    "bom.csv": CLEAN.encode("utf-8-sig"),
    "gbk.CSV": delimited([CHINESE, *ROWS]).encode("gbk"),
    "unicode.txt": delimited([HEADER, *ROWS], delimiter="\t").encode("utf-16"),
    "tabs.tsv": delimited([HEADER, *ROWS], delimiter="\t"),
    "semicolons.csv": "sep=;\n" + delimited([HEADER, *ROWS], delimiter=";"),
    "windows.csv": CLEAN.replace("。\n", "。\r\n\r\n\u3000\u3000"),
    "floats.csv": CLEAN.replace("\n12,", "\n12.0,"),
    "mac.csv": CLEAN.replace("\r\n", "\n").replace("\n", "\r"),
    "words.csv": delimited([[" Id", "TITLE ", "Content", "Published At", "Source", "Link"], *ROWS]),
    "titled.csv": delimited([["六月新闻"], [], HEADER, ROWS[0], [], [" ", ""], *ROWS[1:], [""] * 9]),
    "labelled.csv": delimited([["label", "序号", "内容", *HEADER], *([n, n, n, *row] for n, row in enumerate(ROWS))]),
    "lines.jsonl": "\ufeff" + LINES.replace("\n", "\r\n\r\n"),
    "lines.json": LINES,
    "lines.txt": LINES,
    "array.jsonl": json.dumps(OBJECTS),
    "wrapped.json": json.dumps({"total": 3, "data": OBJECTS}).replace('"12"', "12.0").replace('""', "null"),
    "paragraphs.json": json.dumps([row | {"text": row["text"].split("\n")} for row in OBJECTS]),
    "plain.xlsx": workbook(news=[HEADER, *TYPED]),
    "titled.xlsx": workbook(notes=[["说明"]], news=[["六月新闻"], [], *([None, *row] for row in [CHINESE, *TYPED])]),
    "sheets.xlsx": workbook(a=[HEADER, TYPED[0]], b=[CHINESE, *TYPED[1:]]),
    "text.parquet": pd.DataFrame(OBJECTS).to_parquet(),
    "typed.parquet": pd.DataFrame(OBJECTS)
    .assign(published_at=lambda rows: pd.to_datetime(rows["published_at"] + "+08:00", utc=True))
    .astype({"source": "category"})
    .to_parquet(),
}


@pytest.fixture
def run(home, tmp_path):
    """Imports files, given by name and content, and returns the summary."""

    def import_(files, *options, home=home):
        for name, content in files.items():
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        words = ["import", *(str(tmp_path / name) for name in files), *options, "--home", str(home.path)]
        return CliRunner().invoke(app, words, catch_exceptions=False).stderr.replace(f"{tmp_path}/", "")

    return import_


def records(home, *columns):
    rows = home.lake.read_many(IMPORTS, home.lake.names(IMPORTS)).drop_columns("received_at").to_pylist()
    return [tuple(row[column] for column in columns) for row in rows] if columns else rows


def row(**cells):
    return {"title": "标题", "text": "正文", "published_at": "2020-06-01"} | cells


def test_the_clean_file(run, home):
    assert run({"news.csv": CLEAN}) == "news.csv: 3 articles, 0 rejects\n"
    assert records(home, "external_id", "title", "source", "url") == [
        ("007", "青岚高铁开通", "晨报", None),
        ("12", "NA", "news.example", "https://news.example/2"),
        (None, "图书馆夜间开放", "import", None),
    ]
    assert records(home, "text", "published_at")[0] == (ROWS[0][2], datetime(2020, 5, 31, 16, 30, tzinfo=UTC))


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_records_of_the_clean_file(run, home, tmp_path, name):
    clean = Home(tmp_path / "clean")
    run({"clean.csv": CLEAN}, home=clean)
    run({name: FORMS[name]})
    assert records(home) == records(clean)


@given(st.lists(st.text("a中\"',;\t \r\n\x00\u2028\\", min_size=1).map("x{}".format), min_size=3, max_size=3))
def test_any_text_survives_csv(tmp_path_factory, cells):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    path.write_bytes(delimited([HEADER[1:4], cells]).encode())
    assert [list(row.cells.values()) for row in read_rows(path, Columns(NAMES, REQUIRED))] == [cells]


def test_naive_times_are_in_the_configured_zone(run, home):
    home.path.mkdir()
    home.settings_file.write_text("timezone: Europe/London")
    run({"news.csv": CLEAN})
    assert records(home, "published_at")[0] == (datetime(2020, 5, 31, 23, 30, tzinfo=UTC),)


def test_numbers_as_ids_keep_their_digits(run, home):
    floats = pd.DataFrame([row(id=1.0), row(id=None)]).to_parquet()
    run({"a.parquet": floats, "b.json": json.dumps([row(id=2**70), row(id=0)])})
    assert set(records(home, "external_id")) == {("1",), (None,), (str(2**70),), ("0",)}


def test_columns_can_be_named(run, home):
    text = delimited([["名称", "来源", "text", "刊出"], ["甲", "乙", "不用", "02/06/2020"]])
    run({"a.csv": text}, "--column=title=名称", "--column=text=来源", "--column=published_at=刊出", "--date-order=dmy")
    assert records(home, "title", "text", "source", "published_at") == [
        ("甲", "乙", "import", datetime(2020, 6, 1, 16, tzinfo=UTC))
    ]


def test_a_url_that_is_no_address_joins_nothing(run, home):
    rows = [row(text=f"正文{n}", url=url) for n, url in enumerate(["无", "无", "http://", "http://", "javascript:x"])]
    assert "5 articles" in run({"a.json": json.dumps(rows)})
    assert set(records(home, "url")) == {(None,)}


def edited_workbook(change):
    book, file = openpyxl.load_workbook(io.BytesIO(FORMS["titled.xlsx"])), io.BytesIO()
    change(book["news"])
    book.save(file)
    return file.getvalue()


def test_a_stray_cell_changes_nothing_or_is_named(run, home):
    assert "3 articles, 0 rejects" in run({"a.xlsx": edited_workbook(lambda sheet: sheet.cell(30, 16384, " "))})
    with pytest.raises(RedianError, match="delete the stray cells"):
        run({"b.xlsx": edited_workbook(lambda sheet: sheet.cell(1048576, 16384, "x"))})


def test_cells_that_are_merged_downwards_fill_their_rows(run, home):
    def merge(sheet):
        sheet["A1"] = None
        for cells in ("E4:E5", "F4:F6"):
            sheet.merge_cells(cells)

    run({"a.xlsx": edited_workbook(merge)})
    assert [(source, time.day) for source, time in records(home, "source", "published_at")] == [
        *[("晨报", 31)] * 2,
        ("晨报", 3),
    ]


def test_a_huge_workbook_or_cell_is_refused_by_a_stated_limit(run, monkeypatch):
    monkeypatch.setattr(workbooks, "MAX_UNPACKED_MB", 0.001)
    with pytest.raises(RedianError, match=r"unpacks to .* the limit for a workbook"):
        run({"a.xlsx": FORMS["plain.xlsx"]})
    for cell in ("x" * (MAX_CELL + 1), '"' + ("x" * 999 + "\n") * (MAX_CELL // 999) + '"'):
        with pytest.raises(RedianError, match="line 2 is over the limit of 10,000,000 characters"):
            run({"a.csv": f"date,text\n2020-06-01,{cell}"})


def test_extended_json_is_unwrapped(run, home):
    dates = [{"$date": "2020-06-01T01:30:00.000Z"}, {"$date": {"$numberLong": "1590975000000"}}]
    rows = [row(_id={"$oid": f"a{n}"}, published_at=date, source={"name": "晨报"}) for n, date in enumerate(dates)]
    run({"a.jsonl": "\n".join(map(json.dumps, rows))})
    time = datetime(2020, 6, 1, 1, 30, tzinfo=UTC)
    assert records(home, "external_id", "published_at", "source") == [("a0", time, "晨报"), ("a1", time, "晨报")]


@pytest.mark.parametrize("header", ["发布日期,发布时间", "日期,时间", "Date,Time", "date,发布时间"])
def test_a_column_of_days_and_one_of_times(run, home, header):
    run({"a.csv": f",内容,{header}\n0,正文,2020-06-01,10:30:12"})
    assert records(home, "published_at", "time_is_known") == [(datetime(2020, 6, 1, 2, 30, 12, tzinfo=UTC), True)]


def test_a_source_is_found_under_other_names_or_its_lack_is_explained(run, home):
    rows = [[name, n, f"第{n}篇正文", "2020-06-01", f"https://mp.example/{n}"] for n, name in enumerate("甲乙甲丙")]
    assert "heat" not in run({"a.csv": delimited([["公众号", "阅读", "正文", "日期", "URL"], *rows])})
    assert [source for (source,) in records(home, "source")] == list("甲乙甲丙")
    summary = run({"b.csv": delimited([["哪家", "阅读", "正文", "日期"], *(one[:4] for one in rows)])})
    assert re.search(r"one source.*heat.*--column source=哪家$", summary)


def test_terminal_codes_leave_nothing_behind(run, home):
    link = "\x1b]8;;http://a.example/\x1b\\正文\x1b]8;;\x07"
    run({"a.json": json.dumps([row(title="\x1b[1;32m标\x1b[0m题[32m]", text=f"{link}\x1b[K")])})
    assert records(home, "title", "text") == [("标题[32m]", "正文")]


def test_half_an_emoji_is_no_crash(run, home):
    run({"a.json": json.dumps([row(text="好\ud83d", title="好\x1b\ud83d")])})
    assert records(home, "title", "text") == [("好 \ufffd", "好\ufffd")]


@pytest.mark.parametrize(
    ("cells", "reason"),
    [
        ({"text": "<div>" * 999 + "深</div>"}, "the HTML of its text is too deep"),
        ({"text": None}, "no text"),
        ({"text": {"a": 1}}, "text is not text"),
        ({"text": "长" * 200_001}, "text is over 200,000 characters"),
        ({"url": "http://a.example/" + "a" * 2000}, "url is over 2,000 characters"),
        ({"published_at": ""}, "no published_at"),
        ({"published_at": "昨天"}, "published_at is not a date"),
        ({"published_at": "1970-01-01 08:00"}, "published before 1971"),
        ({"published_at": "2999-01-01"}, "published in the future"),
        ({"published_at": "9999-12-31T23:59:59Z"}, "published in the future"),
        ({"id": "4.51E+15"}, "a spreadsheet rounded the id"),
    ],
)
def test_a_bad_row_is_a_reject(run, home, cells, reason):
    summary = run({"a.jsonl": f"{json.dumps(row())}\n\n{json.dumps(row(**cells))}"})
    assert summary.startswith(f"a.jsonl: 1 article, 1 reject ({reason}: 1), the first in row 3\n")
    assert records(home, "location", "reject_stage", "reject_reason")[1] == ("a.jsonl, row 3", "import", reason)


def test_broken_rows_are_numbered_as_an_editor_shows_them(run, home):
    run(
        {
            "a.csv": '说明\n\ntitle,published_at,text\na,2020-06-01,"b\nc"\na,2020-06-01,b,c\n"a"b,2020-06-01,c\na\n',
            "b.jsonl": f'{json.dumps(row())}\n{{"title": \n[1]',
            "c.xlsx": workbook(甲=[[], HEADER, [2**60, *TYPED[0][1:]]], 乙=[HEADER, [], [1, "a"]]),
        }
    )
    assert set(records(home, "location", "reject_reason")) - {(None, None)} == {
        ("a.csv, row 5", "more cells than the header"),
        ("a.csv, row 6", "its quotes do not pair up"),
        ("a.csv, row 7", "no text"),
        ("b.jsonl, row 2", "not a JSON object"),
        ("b.jsonl, row 3", "not a JSON object"),
        ("c.xlsx, sheet 甲, row 3", "a spreadsheet rounded the id"),
        ("c.xlsx, sheet 乙, row 3", "no text"),
    }


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("b.csv", "", "the file is empty"),
        ("b.csv", "title,摘要,date\n", "no column for text among 'title', '摘要', 'date'; .* --column text=HEADER"),
        ("b.csv", "title,text,date,日期\n", "'date' and '日期' could each be the published_at"),
        ("b.csv", "text,日期,时间\na,2020-06-01,2020-06-05 08:00", "in row 2, .* could each be the published_at"),
        ("b.xlsx", workbook(a=[[None, "甲", "乙"], [1, "短", "文"]]), "among '甲', '乙'"),
        ("b.csv", "title,text,date\na,b,01/02/2020", "in row 2, '01/02/2020' could be 2020-01-02 or 2020-02-01"),
        ("b.csv", 'title,text,date\na,"b,2020-06-01\nc,d,2020-06-01\n', "line 2 has a quote that is not closed"),
        ("b.csv", "title,text,date\né,b,2020-06-01".encode("latin-1"), "not UTF-8, GBK or UTF-16"),
        ("b.csv", "title,text,date\né,b,2020-06-01\n".encode("latin-1"), "not UTF-8, GBK or UTF-16"),
        ("b.csv", CLEAN.encode()[:60], "not UTF-8, GBK or UTF-16"),
        ("b.json", json.dumps(OBJECTS)[:-9], "not valid JSON"),
        ("b.json", "[" * 99_999, "not valid JSON"),
        ("b.jsonl", CLEAN, "no JSON objects"),
        ("b.xlsx", CLEAN, "not a readable workbook"),
        ("b.xlsx", FORMS["plain.xlsx"][:999], "not a readable workbook"),
        ("b.parquet", FORMS["text.parquet"][:999], "not a readable Parquet file"),
        ("b.docx", "x", "must end in one of .csv"),
        ("b.warc", "junk\n", "not a readable WARC file"),
    ],
    ids=lambda value: value if len(value) < 10 else "",
)
def test_an_unreadable_file_stops_the_import_of_all(run, home, name, content, message):
    with pytest.raises(RedianError, match=f"{name}.*{message}"):
        run({"a.csv": CLEAN, name: content})
    assert records(home) == []
    assert list(home.lake.scratch.iterdir()) == []


def test_a_warc_file_is_stored_as_pages(run):
    file = io.BytesIO()
    writer, headers = WARCWriter(file), StatusAndHeaders("200 OK", [("Content-Type", "text/html")], "HTTP/1.1")
    writer.write_record(
        writer.create_warc_record("http://a.example/", "response", io.BytesIO(b"x"), http_headers=headers)
    )
    assert run({"a.WARC.gz": file.getvalue(), "b.csv": CLEAN}).endswith("a.WARC.gz: 1 new page\n")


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
        ("长" * 200, "长" * 80 + "…"),
    ],
)
def test_a_flash_takes_its_title_from_its_text(run, home, text, title):
    assert "1 row had no title" in run({"a.csv": f"内容,发布时间\n{text},2020-06-01"})
    assert records(home, "title", "text") == [(title, text)]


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
    planner.build(home)
    assert sql(home, "select count(*) from stories") == [(2,)]
