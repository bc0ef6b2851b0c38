"""The client's report, read back from each of its formats."""

import io
import zipfile
from datetime import date, datetime, timedelta
from types import SimpleNamespace
from urllib.parse import unquote

import docx
import duckdb
import openpyxl
import pytest
from lxml import html

from redian.cli.commands.report import report
from redian.errors import RedianError
from redian.home import Home
from redian.presentation.client import cautions
from redian.presentation.client.request import Request, request_of
from redian.reads.periods import Period
from redian.stages.planner import build
from tests.news import write
from tests.presentation.client.news import EVIDENCE, HOSTILE, HOSTILE_SOURCE, url
from tests.reads.news import command

ASKED = ("--watchlist=青岚", "--against=yunxi", "--from=2026-06-03", "--to=2026-06-04", "--language=en")
FORMATS = ("xlsx", "docx", "html")


def written(home, file, *words):
    command(home, "report", file, *(words or ASKED))
    return file


def markup(file):
    if file.suffix == ".html":
        return file.read_text("utf-8")
    with zipfile.ZipFile(file) as archive:
        return "".join(archive.read(name).decode() for name in archive.namelist() if name.endswith((".xml", ".rels")))


def rows(sheet):
    return list(sheet.iter_rows(min_row=5, values_only=True))


@pytest.fixture(scope="module")
def files(months, tmp_path_factory):
    folder = tmp_path_factory.mktemp("reports")
    return {form: written(months, folder / f"a.{form}") for form in FORMATS}


def test_the_workbook_counts_what_is_about_the_subject_against_the_period_before(files):
    book = openpyxl.load_workbook(files["xlsx"])
    figures = {name: values for name, *values in book["Overview"].iter_rows(max_col=4, values_only=True)}
    assert [figures[name] for name in ("Articles", "Negative", "In passing")] == [[4, 1, 3], [2, 0, None], [1, 0, None]]
    day = lambda number: datetime.fromisoformat(f"2026-06-0{number}")  # noqa: E731
    assert rows(book["Volume by day"]) == [(day(3), 2, 0, 0, 2, day(1), 1), (day(4), 0, 1, 1, 2, day(2), 0)]
    assert rows(book["Negative coverage"]) == [
        ("Legal", "Grave", day(3), "alpha", "青岚汽车致信三万名车主", EVIDENCE, 2)
    ]
    assert book["Negative coverage"]["E5"].hyperlink.target == url("recall")
    assert [row[:4] for row in rows(book["Share of voice"])] == [("青岚", 4, 0.8, 0.5), ("yunxi", 1, 0.2, 0.5)]
    assert rows(book["Outlets"])[0] == ("beta", 2, 0, 1, 1, 0)
    assert rows(book["People"])[0][0] == "陈望舒"
    assert "Organisations" not in book.sheetnames  # The subject itself is the only one.
    articles, _, negative = zip(*(row[4:] for row in rows(book["Top stories"])), strict=True)
    assert (sum(articles), sum(negative)) == (4, 2)
    assert [len(book[name]._charts) for name in ("Overview", "Volume by day", "Share of voice")] == [2, 1, 1]


def test_crawled_text_stays_text_in_every_format(files):
    title = HOSTILE.rstrip("\x0b")
    cells = [cell for sheet in openpyxl.load_workbook(files["xlsx"]) for row in sheet for cell in row if cell.value]
    assert {cell.data_type for cell in cells} == {"s", "n", "d"}
    assert {title, HOSTILE_SOURCE} <= {str(cell.value).strip() for cell in cells}
    tables = docx.Document(files["docx"]).tables
    assert HOSTILE_SOURCE in [cell.text for table in tables for row in table.rows for cell in row.cells]
    page = html.fromstring(markup(files["html"]))
    assert page.xpath("//script | //r") == []
    assert title in page.text_content()


def test_a_document_has_its_evidence_links_and_charts(files):
    for form in ("docx", "html"):
        assert EVIDENCE in markup(files[form]) and url("recall") in markup(files[form])
    charts = [part for part in docx.Document(files["docx"]).part.related_parts.values() if "charts" in part.partname]
    assert len(charts) == len(html.fromstring(markup(files["html"])).xpath("//figure")) == 4
    behind = openpyxl.load_workbook(io.BytesIO(charts[0].related_parts["rId1"].blob))
    assert rows(behind.active)[0][:2] == ("06-03", 2)


@pytest.mark.parametrize("form", FORMATS)
def test_an_empty_report_says_so_and_has_no_sections(months, tmp_path, form, capsys):
    report(file := tmp_path / f"a.{form}", watchlist="mars", client=True, home=months.path)
    assert "The report is empty" in capsys.readouterr().err
    text = markup(file)
    assert "2026-06-01 至 2026-06-04" in text and "本期没有关于“mars”的报道" in text
    assert not any(words in text for words in ("上期", "每日报道量", "重点负面", "媒体分布", "全部报道", "火星"))


def test_a_period_before_that_lacks_days_gives_no_change(months, tmp_path):
    text = markup(written(months, tmp_path / "a.html", "--watchlist=青岚", "--client", "--from=2026-06-02"))
    assert "上期 3 天中有 2 天没有数据" in text and "因此不与上期比较" in text
    assert "上期为" not in text and "<small>上期" not in text and "折线" not in text


@pytest.mark.parametrize(("lacking", "is_comparable"), [(1, True), (3, True), (4, False)])
def test_a_few_days_without_a_source_leave_the_periods_comparable(monkeypatch, lacking, is_comparable):
    def days(period):
        return [period.first + timedelta(n) for n in range(period.length)]

    monkeypatch.setattr(cautions, "days_of", lambda _, period: [{"day": d, "article_count": 9} for d in days(period)])
    periods = [Period("span", date(2026, month, 1), date(2026, month, 31)) for month in (8, 7)]
    monkeypatch.setattr(cautions.Cautions, "_absences", {day: ["beta"] for day in days(periods[1])[:lacking]})
    assert cautions.Cautions(SimpleNamespace(reader=None, periods=periods)).is_comparable == is_comparable


def test_html_with_only_a_watchlist_is_still_the_page(months, tmp_path):
    assert '<script id="contents"' in markup(written(months, tmp_path / "a.html", "--watchlist=青岚"))


@pytest.mark.parametrize(
    ("words", "fault"),
    [
        ("a.xlsx", "name it with --watchlist"),
        ("a.pdf --watchlist=青岚", r"ends in \.html, \.xlsx or \.docx"),
        ("a.html --watchlist=青岚 --language=en", "add --client"),
        ("a.docx --watchlist=青岚 --place=四川", "takes no --category"),
        ("a.docx --watchlist=青岚 --against=yunxi，byd", "no watchlist 'byd'"),
        ("a.docx --watchlist=青岚 --against=青岚", "cannot also be against"),
        ("a.docx --watchlist=青岚 --from=2020-01-01", "at most 366 days"),
        ("a.docx --watchlist=青岚 --to=2026-05-31", "nothing is published"),
    ],
)
def test_a_mistake_is_named(months, tmp_path, words, fault):
    name, *options = words.split()
    with pytest.raises(RedianError, match=fault):
        command(months, "report", tmp_path / name, *options)


@pytest.mark.parametrize(
    ("first", "last", "before"),
    [
        ("2026-03-01", "2026-03-31", "2026-02-01 to 2026-02-28"),
        ("2026-01-01", "2026-03-31", "2025-10-01 to 2025-12-31"),
        ("2026-03-01", "2026-03-07", "2026-02-22 to 2026-02-28"),
    ],
)
def test_whole_months_are_compared_with_whole_months(first, last, before):
    assert str(Request("a", (), Period("span", *map(date.fromisoformat, (first, last))), "zh").before) == before


@pytest.mark.parametrize(
    ("runs", "is_partial", "expected"),
    [
        ([("2026-04-20", 50)], True, "2026-05-01 to 2026-05-31"),
        ([("2026-05-01", 61)], False, "2026-06-01 to 2026-06-30"),
        ([("2026-05-01", 61)], True, "2026-05-01 to 2026-05-31"),
        ([("2026-04-01", 30), ("2026-05-03", 35)], False, "2026-05-01 to 2026-05-31"),
        ([("2026-05-02", 50)], False, "2026-05-22 to 2026-06-20"),
        ([("2023-01-01", 1), ("2026-06-01", 28)], False, "2026-06-01 to 2026-06-28"),
    ],
)
def test_the_default_is_the_last_whole_month_or_else_the_last_30_days(runs, is_partial, expected):
    days = [date.fromisoformat(first) + timedelta(n) for first, length in runs for n in range(length)]
    published = [{"day": day, "article_count": 1, "is_partial": is_partial and day == days[-1]} for day in days]
    reader = SimpleNamespace(days=published, watchlist_titles={"a": "a"})
    assert str(request_of(reader, "a", (), None, None, "zh").period) == expected


@pytest.mark.slow
def test_a_takedown_deletes_the_reports_that_quote_it_and_no_text_is_quoted_where_none_is_published(own):
    quoting = [written(own, own.path / f"a.{form}") for form in FORMATS]
    other = written(own, own.path / "b.xlsx", "--watchlist=yunxi")
    write(own.corrections_file, f"{own.corrections_file.read_text('utf-8')}take_down: [{url('hostile')}]")
    write(own.settings_file, "{workers: 1, publish: {texts: false}}")
    build(Home(own.path))
    assert [file.exists() for file in (*quoting, other)] == [False, False, False, True]
    for text in (markup(written(own, file)) for file in quoting):
        assert "青岚汽车致信三万名车主" in text
        assert not any(words in text for words in ("刹车缺陷", "公开信", "试乘", "HYPERLINK("))


def test_word_opens_the_document_in_todays_mode_and_in_chinese(files):
    settings = docx.Document(files["docx"]).settings.element
    assert settings.xpath("//w:compatSetting[@w:name='compatibilityMode']/@w:val") == ["15"]
    assert settings.xpath("//w:themeFontLang/@w:eastAsia") == ["zh-CN"]
    assert "ja-JP" not in markup(files["docx"])


@pytest.mark.parametrize("tail", ["青" * 300, "a#" + "b" * 2100], ids=["escaped", "anchor"])
def test_an_address_too_long_for_an_excel_link_is_given_as_text(own, tmp_path, tail):
    with duckdb.connect(own.database) as db:
        db.execute("update articles set url = ? where url = ?", [url(tail), url("recall")])
    cell = openpyxl.load_workbook(written(own, tmp_path / "a.xlsx"))["Negative coverage"]["E5"]
    assert unquote(cell.value) == f"青岚汽车致信三万名车主\n{url(tail)}"
