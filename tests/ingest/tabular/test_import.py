"""Import, from files as people have them to the lake's records, or to a clear refusal."""

import csv
import io
import json
import re
from datetime import UTC, datetime

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from redian.errors import RedianError
from redian.home import Home
from redian.ingest.tabular import workbooks
from redian.ingest.tabular.columns import NAMES, REQUIRED, Columns
from redian.ingest.tabular.readers import MAX_CELL, read_rows
from tests.ingest.tabular.files import HEADER, records, row, workbook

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
