"""Graded bad news and a list's title, in the report and on the page."""

import json
import re
import shutil

import docx
import duckdb
import openpyxl
import pytest
from lxml import html

from redian.errors import RedianError
from redian.home import Home
from redian.presentation.page.contents import Limits
from redian.presentation.page.html import render_page
from redian.presentation.page.live import answer
from redian.stages.planner import build
from redian.user_files.corrections import load_corrections
from redian.user_files.watchlists import load_watchlists
from tests.news import write
from tests.presentation.client.news import EVIDENCE, url
from tests.presentation.client.test_report import FORMATS, markup, rows, written
from tests.reads.news import command

ASKED = ("--watchlist=青岚", "--against=yunxi", "--language=en")
RECALL = "青岚汽车致信三万名车主"


def grade(home, key, concern, severity):
    with duckdb.connect(home.database) as db:
        db.execute(
            "update mentions set tone = 'negative', concern = $1, severity = $2, is_ordinary_move = $3 "
            "where article_id in (select article_id from articles where url = $4)",
            [concern, severity, (concern, severity) == ("share_price", 1), url(key)],
        )


@pytest.fixture(scope="module")
def graded(months, tmp_path_factory):
    """One story is slight but in two outlets, a lone article is grave, and the visit's stop is an ordinary move."""
    home = Home(shutil.copytree(months.path, tmp_path_factory.mktemp("graded") / "home", symlinks=True))
    for key in ("recall", "copy", "plant"):
        grade(home, key, "legal", 1)
    grade(home, "hostile", "safety", 3)
    grade(home, "stop", "share_price", 1)
    with duckdb.connect(home.database) as db:
        db.execute("update watchlists set title = 'Yunxi & Co' where watchlist = 'yunxi'")
        db.execute("update articles set outlet_class = 'central' where source = 'beta'")
    return home


@pytest.fixture(scope="module")
def files(graded, tmp_path_factory):
    folder = tmp_path_factory.mktemp("reports")
    return {form: written(graded, folder / f"a.{form}", *ASKED) for form in FORMATS}


@pytest.mark.slow
def test_the_gravest_news_leads_by_severity_and_then_by_reach(files, own, tmp_path):
    book = openpyxl.load_workbook(files["xlsx"])
    assert re.match(r"The gravest news is “=HYPERLINK.*” \(safety, grave\)", book["Overview"]["A4"].value)
    gravest = rows(book.worksheets[1])
    assert [(row[0], row[5]) for row in gravest] == [("Grave", 1), ("Slight", 2)]
    assert gravest[1][2] == RECALL
    grade(own, "hostile", "safety", 3)
    assert f"The gravest news is “{RECALL}” (legal, grave)" in markup(written(own, tmp_path / "a.html", *ASKED))


@pytest.mark.slow
@pytest.mark.parametrize("days_before", [0, 1])
def test_a_denial_stands_beside_the_gravest_news_and_evidence_has_no_list_marks(own, tmp_path, days_before):
    with duckdb.connect(own.database) as db:
        earlier = "day = day - $1::int, published_at = published_at - to_days($1::int)"
        db.execute(f"update articles set {earlier} where url = $2", [days_before, url("copy")])
        db.execute("update mentions set evidence = evidence || ?", ["网传如此。" * days_before])
        db.execute("update articles set title = '青岚汽车：消息不实' where url = ?", [url("copy")])
        db.execute("update mentions set evidence = '* _1_ ' || evidence")
    text = markup(written(own, tmp_path / "a.html", *ASKED))
    assert text.count("The same story has a denial: “青岚汽车：消息不实”") == 2
    assert EVIDENCE in text and "_1_" not in text


@pytest.mark.slow
def test_a_document_groups_bad_news_by_concern_and_stories_by_rival(files):
    expected = ["Safety", "Legal", "Yunxi & Co"]
    assert html.fromstring(markup(files["html"])).xpath("//tr[@class='group']/th/text()") == expected
    firsts = [row.cells[0].paragraphs[0] for table in docx.Document(files["docx"]).tables for row in table.rows]
    assert [one.text for one in firsts if one.style.name == "Heading 2"] == expected


@pytest.mark.slow
def test_an_ordinary_move_is_neither_good_nor_bad(files):
    book = openpyxl.load_workbook(files["xlsx"])
    assert ("Negative", 4) in book["Overview"].iter_rows(max_col=2, values_only=True)
    assert rows(book["Volume by day"])[3][1:] == (1, 1, 0, 2)
    assert rows(book["Outlets by class"]) == [("Central media", 1, 2, 1, 1, 0), ("Unclassed outlets", 2, 3, 3, 0, 0)]
    assert [row[4] for row in rows(book["All articles"]) if "白鹭国" in row[2]] == ["Neutral (share move)"]
    assert "白鹭国" not in markup(files["html"]).partition("<h2>Outlets by class")[0]


@pytest.mark.slow
def test_a_story_with_other_news_is_not_headed_by_its_ordinary_move(own, tmp_path):
    with duckdb.connect(own.database) as db:
        db.execute("update mentions set headline = '另一则消息' where concern = 'legal'")
        db.execute("update articles set title = '另一则消息' where url = ?", [url("copy")])
    grade(own, "recall", "share_price", 1)
    top = openpyxl.load_workbook(written(own, tmp_path / "a.xlsx", *ASKED))["Top stories"]
    assert (top["B5"].value, top["B5"].hyperlink.target) == ("另一则消息", url("copy"))


@pytest.mark.slow
@pytest.mark.parametrize("form", FORMATS)
def test_a_report_has_no_key_query_or_id(graded, files, form):
    with duckdb.connect(graded.database, read_only=True) as db:
        ids = [one for (one,) in db.execute("select article_id from articles").fetchall()]
    text = markup(files[form])
    assert "Yunxi &amp; Co" in text
    assert [word for word in ("yunxi", "query", *ids) if word in text] == []


@pytest.mark.slow
def test_the_page_holds_the_gravest_articles_and_its_server_gives_the_rest(graded):
    page = render_page(graded, Limits(negative=2))
    columns, *held = json.loads(re.search('<script id="contents"[^>]*>(.*?)</script>', page)[1])["watched_negative"]
    assert [row[columns.index("url")] for row in held] == [url("hostile"), url("copy")]
    served = json.loads(answer(graded, "mentions", "watchlist=青岚&negative=1&offset=3"))
    assert (served["total"], served["mentions"][1][columns.index("url")]) == (4, url("plant"))


@pytest.mark.slow
def test_a_new_title_heads_a_briefing_and_judges_nothing_again(own):
    def judged():
        return {file: file.stat().st_mtime_ns for file in (own.path / "lake" / "mentions").rglob("*.parquet")}

    before = judged()
    write(
        own.watchlists_file, own.watchlists_file.read_text("utf-8").replace("云溪汽车}", "云溪汽车, title: 云溪集团}")
    )
    build(own)
    assert before and judged() == before
    briefing = command(own, "brief", "--watchlist=yunxi").stdout
    assert "云溪集团 · " in briefing and "yunxi" not in briefing


def test_a_title_is_one_short_line(tmp_path):
    write(file := tmp_path / "watchlists.yaml", "a:\n  match: 甲\n  title: |\n    3M\n    中国\n")
    assert load_watchlists(file)["a"].title == "3M 中国"
    write(file, f"a: {{match: 甲, title: {'长' * 81}}}")
    with pytest.raises(RedianError, match=r"title.*80"):
        load_watchlists(file)


@pytest.mark.parametrize(
    ("verdict", "fault"),
    [
        ("{concern: legal, severity: 4}", "severity.*3"),
        ("{concern: law, severity: 1}", "'legal'"),
        ("bad", "'passing'"),
    ],
)
def test_a_wrong_grade_is_named(tmp_path, verdict, fault):
    write(file := tmp_path / "corrections.yaml", f"mentions: {{a: {{{'0' * 16}: {verdict}}}}}")
    with pytest.raises(RedianError, match=fault):
        load_corrections(file)
