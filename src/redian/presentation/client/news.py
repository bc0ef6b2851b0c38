"""The sections of a client's report that list news: the gravest, all the bad, the top stories and every article."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from redian.algorithms.lines.titles import plain_title
from redian.presentation.briefing.inert import safe_url
from redian.presentation.briefing.model import shortened
from redian.presentation.client.document import Cell, Column, Entry, Section, Table
from redian.presentation.client.material import LONGEST_TITLE, Material
from redian.reads import coverage, rankings
from redian.reads.citing import citation
from redian.reads.concerns import concern_name, severity_name
from redian.reads.filters import Filter
from redian.reads.reader import Row

_SAME_WORDS = 0.9
_LIST_MARK = re.compile(r"^(?:[*#>•●▲△■◆|\s]|-\s|_\d+_)+|\*\*")
"""What a crawler leaves of a page's lists, headings and bold type."""


def gravest(report: Material, stories: Sequence[Row]) -> Section:
    """List the rows of `coverage.gravest`."""
    rows: list[list[Cell]] = [
        [
            _severity(report, story),
            _concern(report, story),
            _gravest_entry(report, story),
            story["day"],
            story["outlet_count"],
            story["negative_count"],
        ]
        for story in stories[: report.lengths.gravest]
    ]
    columns = [report.column("severity", 10), report.column("concern", 14), _entries(report, "story", "summary")]
    columns += [report.column("day", 14), report.column("outlets", 10), report.column("negative", 11)]
    return report.section("gravest", report.say("gravest note"), Table(columns, rows), len(stories))


def denial(report: Material, story: Row) -> str:
    """Word the denial of a row of `coverage.gravest`, if it has one."""
    found = story["denial"]
    return report.say("denied", shortened(plain_title(found["title"]), LONGEST_TITLE), found["day"]) if found else ""


def _gravest_entry(report: Material, story: Row) -> Entry:
    entry = _entry(story["headline"] or story["title"], story["url"], story["summary"] or _quoted(story).passage)
    return replace(entry, passage=f"{denial(report, story)}{entry.passage}".strip())


def negative(report: Material) -> Section:
    texts, sizes = coverage.negative_texts(report.about).rows(), Counter[str]()
    for text in texts:
        sizes[_concern(report, text)] += text["copy_count"]
    rows: list[list[Cell]] = [
        [
            _concern(report, text),
            _severity(report, text),
            text["day"],
            report.outlet(text["source"]),
            _quoted(text),
            text["copy_count"],
        ]
        for text in texts
        if text["turn"] <= report.lengths.negative
    ]
    columns = [report.column("concern", 14), report.column("severity", 10), report.column("day", 14)]
    columns += [report.column("outlet", 16), _entries(report, "headline", "evidence"), report.column("copies", 10)]
    by_concern = report.say("comma").join(report.say("of concern", *size) for size in sizes.items())
    note = report.say("bad news note", by_concern)
    note += report.say("evidence note") if any(_quoted(text).passage for text in texts) else ""
    return report.section("bad news", note, Table(columns, rows, is_grouped=True), len(texts))


def top_stories(report: Material, lines: Sequence[Row]) -> Section:
    """List the client's rows of `coverage.top_stories`."""
    rows: list[list[Cell]] = [
        [number, *_story_cells(report, report.request.watchlist, line)]
        for number, line in enumerate(lines[: report.lengths.stories], 1)
    ]
    table = Table([report.column("rank", 5), *_story_columns(report)], rows)
    return report.section("top", report.say("top note"), table, len(lines))


def rival_stories(report: Material) -> Section:
    rows: list[list[Cell]] = []
    for rival in report.request.against:
        ranking = rankings.ranking(report.reader, report.request.period, Filter(watchlist=rival))
        lines = coverage.top_stories(report.reader, ranking)[: report.lengths.rival_stories]
        rows += [[report.title(rival), *_story_cells(report, rival, line)] for line in lines]
    table = Table([report.column("subject", 18), *_story_columns(report)], rows, is_grouped=True)
    return Section(report.say("rivals"), report.say("rivals note", report.lengths.rival_stories), table)


def all_articles(report: Material) -> Section:
    articles = report.about.page(report.lengths.articles).rows() if report.lengths.articles else []
    rows: list[list[Cell]] = [
        [
            row["day"],
            report.outlet(row["source"]),
            _quoted(row),
            report.say("move" if row["is_ordinary_move"] else row["tone"]),
            _concern(report, row),
            _severity(report, row),
        ]
        for row in articles
    ]
    columns = [report.column("day", 14), report.column("outlet", 18), _entries(report, "headline", "evidence")]
    columns += [report.column("tone", 22), report.column("concern", 14), report.column("severity", 12)]
    if not any(row["concern"] for row in articles):
        columns, rows = columns[:-2], [row[:-2] for row in rows]
    return report.section("all", report.say("all note"), Table(columns, rows), report.about.count())


def headline(report: Material, line: Row) -> str:
    """Label a model's line at its start, where no shortening takes the label away."""
    return f"{report.say('by model') if line['has_model_words'] else ''}{line['headline']}"


def _story_cells(report: Material, watchlist: str, line: Row) -> list[Cell]:
    url = citation(report.reader, line, report.request.period, Filter(watchlist=watchlist)).linked["url"]
    entry = _entry(headline(report, line), url, line["summary"])
    return [entry, line["first_day"], line["article_count"], line["source_count"], line["negative_count"]]


def _story_columns(report: Material) -> list[Column]:
    counts = map(report.column, ("articles", "outlets", "negative"))
    return [_entries(report, "story", "summary"), report.column("since", 14), *counts]


def _entries(report: Material, key: str, passage_key: str) -> Column:
    return Column(report.say(key), 62, report.say(passage_key))


def _concern(report: Material, row: Row) -> str:
    return concern_name(row["concern"], report.request.language).capitalize() if row["concern"] else ""


def _severity(report: Material, row: Row) -> str:
    return severity_name(row["severity"], report.request.language).capitalize() if row["severity"] else ""


def _entry(title: str, url: str | None, passage: str | None) -> Entry:
    """Make an entry that does not say its title twice, as a flash does that opens with it in brackets."""
    passage = _LIST_MARK.sub("", passage or "").removeprefix(f"【{title}】")
    is_title = SequenceMatcher(None, title[:LONGEST_TITLE], passage[: 2 * LONGEST_TITLE]).ratio() >= _SAME_WORDS
    return Entry(shortened(title, LONGEST_TITLE), safe_url(url or ""), "" if is_title else passage)


def _quoted(article: Row) -> Entry:
    """Make an article's entry. Evidence that is the title is not said twice."""
    is_title = (article["evidence"] or "") in " ".join(article["title"].split())
    return _entry(article["title"], article["url"], None if is_title else article["evidence"])
