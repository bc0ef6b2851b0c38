"""Putting a client's report together: its opening, its sections in their order, and its method."""

from collections.abc import Iterator, Sequence

from redian.presentation.briefing.model import shortened
from redian.presentation.client import counts, news
from redian.presentation.client.cautions import Cautions
from redian.presentation.client.document import Cell, Change, Document, Section, Table
from redian.presentation.client.material import LONGEST_TITLE, Material
from redian.reads import coverage, trends
from redian.reads.concerns import concern_name, severity_name
from redian.reads.periods import Period
from redian.reads.reader import Row

_FIGURES = {
    "articles": "article_count",
    "negative": "negative_count",
    "positive": "positive_count",
    "stories": "story_count",
    "outlets": "outlet_count",
    "passing": "passing_count",
}


def compose(report: Material) -> Document:
    """Compose a report. A section that would have no rows is left out."""
    cautions = Cautions(report)
    periods = report.periods if cautions.is_comparable else report.periods[:1]
    totals = [_totals(report, period) for period in periods]
    bad = coverage.gravest(report.about, report.ranking)
    top = coverage.top_stories(report.reader, report.ranking)
    sections = [
        news.gravest(report, bad),
        *([counts.volume(report, periods)] if totals[0]["article_count"] else []),
        news.top_stories(report, top),
        news.negative(report),
        counts.share_of_voice(report, periods),
        news.rival_stories(report),
        counts.outlet_classes(report),
        counts.outlets(report),
        *counts.names(report),
        news.all_articles(report),
    ]
    lead = _lead(report, totals, bad, top)
    spans = zip(("period", "period before"), periods, strict=False)
    return Document(
        title=report.say("title", report.title()),
        period="".join(report.say(key, period.first, period.last) for key, period in spans),
        language=report.request.language,
        notices=list(cautions.notices()),
        overview=Section(report.say("overview"), lead, _figures(report, totals)),
        sections=[section for section in sections if section.table.rows],
        method_title=report.say("method"),
        method=list(_method(report, has_bad_news=bool(bad))),
    )


def _totals(report: Material, period: Period) -> Row:
    days = trends.watchlist_trends(report.reader, period, report.request.watchlist).rows()
    passing = sum(day["article_count"] - day["about_count"] for day in days)
    return report.totals(report.request.watchlist, period) | {"passing_count": passing}


def _lead(report: Material, totals: Sequence[Row], bad: Sequence[Row], top: Sequence[Row]) -> str:
    """Word the opening: the gravest news, the counts, and the top story if that is another."""
    now, *before = totals
    language, lead = report.request.language, ""
    if not now["article_count"]:
        return report.say("lead nothing", report.title())
    if bad:
        title = shortened(bad[0]["headline"] or bad[0]["title"], LONGEST_TITLE)
        grade = concern_name(bad[0]["concern"], language), severity_name(bad[0]["severity"], language)
        lead += report.say("lead gravest", title, *grade)
        lead += news.denial(report, bad[0])
    lead += report.say("lead", report.counted("article", now["article_count"]), report.title())
    lead += report.say("lead before", before[0]["article_count"]) if before else ""
    lead += report.say("lead tones" if bad else "lead no bad news", now["negative_count"], now["positive_count"])
    if top and not (bad and bad[0]["story_id"] == top[0]["story_id"]):
        lead += report.say("lead story", shortened(news.headline(report, top[0]), LONGEST_TITLE))
    return lead


def _figures(report: Material, totals: Sequence[Row]) -> Table:
    rows: list[list[Cell]] = []
    for figure, column in _FIGURES.items():
        values = [one[column] for one in totals]
        rows.append([report.say(figure), *values])
        if len(values) > 1:
            rows[-1].append(Change(values[0] / values[1] - 1) if values[1] else None)
    names = ("figure", "this period", "before", "change")[: len(rows[0])]
    # A workbook sets its paragraphs and charts across this table, so its whole width stays the same.
    return Table([report.column(name, 88 // len(names)) for name in names], rows)


def _method(report: Material, has_bad_news: bool) -> Iterator[str]:
    period = report.request.period
    query = "select count(distinct site) as sites from articles where day between $first and $last"
    (found,) = report.reader.rows(query, first=period.first, last=period.last)
    articles, sources = (
        report.counted("article", report.ranking.article_count),
        report.counted("source", found["sites"]),
    )
    yield report.say("method basis", articles, sources)
    yield from map(report.say, ("method about", "method moves"))
    if has_bad_news:
        yield report.say("method severity")
    yield report.say("method tone")
