"""What the hot-topics page holds. It is bounded, so that the page opens as fast after years as after a month."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from datetime import date, timedelta
from operator import itemgetter
from typing import Any
from zoneinfo import ZoneInfo

import pyarrow as pa

from redian.algorithms.lines.wording import dated_sentences
from redian.algorithms.search.spelling import plain_forms
from redian.core.bundled import query
from redian.errors import RedianError
from redian.presentation.page import moment, versions
from redian.presentation.page.subjects import subjects
from redian.presentation.page.telling import first_day_read, tellings
from redian.reads import boards, periods, trends, verdicts
from redian.reads.categories import CHINESE_NAMES
from redian.reads.concerns import CONCERN_NAMES, SEVERITY_NAMES
from redian.reads.filters import SCOPES, Filter, filter_of
from redian.reads.outlets import CLASS_NAMES
from redian.reads.own_lines import OWN_LINES, day_lines, own_articles, period_lines, weightiest, with_written
from redian.reads.periods import Period
from redian.reads.rankings import rankable_lines
from redian.reads.reader import Answer, Reader, Row

_HOURLY_DAYS, _SPREAD_SOURCES = 3, 10


@dataclass(frozen=True)
class Limits:
    """How much the page holds. Days are counted back from its latest."""

    days: int = 366
    """The days that have rankings."""
    top: int = 30
    category_days: int = 31
    """The days on which each category has a top of its own. Before them it has its leader, and its overall top."""
    summary_days: int = 62
    """The days whose lines have their summaries."""
    articles: int = 15_000
    articles_per_story: int = 150
    health_days: int = 92
    watched: int = 1000
    """The rows of one watchlist's view, each a story on one day."""
    negative: int = 100
    """The gravest negative articles of one watchlist."""
    names: int = 60
    """The leading names of the last day, of the last week and of the last month, which each have a view."""
    revised_periods: int = 10
    """The latest revised periods, which have their earlier versions."""
    versions: int = 5


@dataclass(frozen=True)
class Selection:
    """What a small file is cut down to."""

    first: date | None = None
    last: date | None = None
    watchlist: str | None = None
    """If a watchlist is named, the file has that list and no ranking."""
    category: str | None = None
    place: str | None = None
    name: str | None = None
    outlet_class: str | None = None
    """If any of these four is given, the file has only its rankings, and no watchlist."""


def contents(reader: Reader, zone: ZoneInfo, limits: Limits, selection: Selection) -> dict[str, Any]:
    """Gather the page's data: its settings, and its tables as rows that follow their columns' names."""
    span = _span(reader, limits, selection)
    only = filter_of(
        reader, selection.watchlist, selection.category, selection.place, selection.name, selection.outlet_class
    )
    if only.watchlist and len(only.labels) > 1:
        raise RedianError("a watchlist's page has no ranking, so it takes no category, place, name or class of outlet")
    has_watchlists = bool(only.watchlist or not only.labels)

    def latest(days: int) -> Period:
        return Period("span", max(span.first, span.last + timedelta(1 - days)), span.last)

    _keep_listings(reader, span, only, limits)
    daily_lines = rankable_lines(reader, Period.day(span.first), Filter(), until=span.last)
    watching = {"is_wanted": has_watchlists, "watchlist": only.watchlist, "most": limits.watched}
    daily_lines.within(query("page/watched"), **watching).keep("watched")
    reader.keep("held", query("page/held"), top=limits.top)
    reader.keep("shown", query("page/shown"))
    hours = moment.last_hours(reader, span, only, limits.top)

    # The weeks at both ends reach past the span.
    around = Period("span", span.first - timedelta(6), span.last + timedelta(6))
    summaries_since = Period.week(latest(limits.summary_days).first).first
    wanted = {"is_wanted": has_watchlists, "watchlist": only.watchlist}
    chosen = "from answer where $is_wanted and watchlist = coalesce($watchlist, watchlist)"
    counts = trends.watchlist_trends(reader, span).within(
        "select watchlist, day, about_count as article_count, answer.article_count - about_count as passing_count, "
        f"is_about_surge as is_surge {chosen} order by day, watchlist",
        **wanted,
    )
    return {
        "since": span.first,
        "until": span.last,
        "summaries_since": summaries_since,
        "watchlist": only.watchlist,
        "only": {key: word for key in ("category", "place", "name", "outlet_class") if (word := getattr(only, key))},
        "zone": zone.key,
        "limits": asdict(limits),
        "hourly_days": _HOURLY_DAYS,
        "chinese_categories": CHINESE_NAMES,
        "outlet_classes": CLASS_NAMES,
        "concerns": CONCERN_NAMES,
        "severities": SEVERITY_NAMES,
        "outlet_names": reader.outlet_names,
        "simplified": _simplified(),
        "days": periods.days(reader, around).packed(),
        "failed": periods.failed_crawls(reader, around).within("select day, source from answer order by all").packed(),
        "partial_weeks": reader.packed("select distinct week_start from hot_weekly where is_partial order by all"),
        "listings": reader.packed(
            "select unit, period, category, size, list(story_id order by turn) as story_ids, "
            "list([story_id, repeats] order by position) filter (is_minor or repeats is not null) as folded "
            "from listings group by unit, period, category, size "
            "order by unit, period, category not in ('world', 'domestic'), category"
        ),
        "topics": shown_lines(reader, summaries_since, span, only),
        "watchlists": trends.watchlists(reader).within(f"{chosen} order by watchlist", **wanted).packed(),
        "watchlist_days": counts.packed(),
        "watched": _watched_lines(reader),
        "watched_negative": reader.answer(query("page/watched_negative"), first=span.first, last=span.last, **wanted)
        .within("from answer where $is_wanted and place <= $most order by watchlist, place", most=limits.negative)
        .packed(),
        "watched_entries": moment.watched_entries(reader, span, only.watchlist, limits.watched * has_watchlists),
        "hours": hours,
        "subjects": None if only.labels else subjects(reader, span, limits.names),
        "searched": moment.searched(reader, span, latest(0 if only.labels else limits.category_days)),
        "revised": versions.revised(reader, span),
        "versions": versions.held_versions(
            reader, span, limits.top, 0 if only.labels else limits.revised_periods, limits.versions
        ),
        "published": _published_runs(reader),
        "health": periods.health(reader, latest(0 if only.watchlist else limits.health_days))
        .within("from answer order by source, day")
        .packed(),
        **held_stories(reader, zone, limits, span.first, first_day_read(reader, span.last)),
    }


def _keep_listings(reader: Reader, span: Period, only: Filter, limits: Limits) -> None:
    """Fill the temporary table `listings` with the top of each ranking that the page holds."""
    parts = [*_listings(reader, span, only, limits)]
    parts[0].within("from answer limit 0").keep("listings")
    for part in [] if only.watchlist else parts:
        part.keep("part")
        reader.connection.execute("insert into listings from part")


def _listings(reader: Reader, span: Period, only: Filter, limits: Limits) -> Iterator[Answer]:
    """Yield the overall rankings of the days and of the weeks, and those of their categories."""
    recent = span.last + timedelta(1 - limits.category_days)

    def top_of(lines: Answer, period: Period, by_category: bool = False, scope: str | None = None) -> Answer:
        values = {"unit": period.unit, "by_category": by_category, "scope": scope, "recent": recent, "top": limits.top}
        ranked = lines.within(query("page/positions"), **values)
        return verdicts.in_view(ranked, only, is_category=by_category or bool(scope)).within(query("page/listings"))

    for period_of in (Period.day, Period.week):
        first = period_of(span.first)
        until = period_of(span.last).last
        lines = rankable_lines(reader, first, only, until)
        yield top_of(lines if only.labels else lines.within("from answer where rank is not null"), first)
        if not only.category:
            yield top_of(lines, first, by_category=True)
            # A scope is counted from the articles, which would take long for a whole year.
            start = period_of(max(span.first, recent))
            for scope in SCOPES:
                yield top_of(rankable_lines(reader, start, replace(only, category=scope), until), start, scope=scope)


def shown_lines(reader: Reader, summaries_since: date, span: Period, only: Filter) -> list[tuple[Any, ...]]:
    """Pack the lines of the temporary table `shown`, which has a `unit`, a `period`, a `story_id` and a `rank`."""
    parts = [OWN_LINES.append(pa.field("unit", pa.string())).empty_table()]
    for period_of in (Period.day, Period.week) if only.name or only.place else ():
        first = period_of(span.first)
        values = {"unit": first.unit, "first": first.first, "last": period_of(span.last).last, "length": first.length}
        shown = reader.answer("from shown where unit = $unit", **values, **only.parameters)
        own = period_lines(own_articles(shown, only), first, only.key)
        parts.append(own.append_column("unit", pa.repeat(first.unit, len(own))))
    tables = {"own_lines": pa.concat_tables(parts)}
    return Answer(reader, query("page/lines"), {"summaries_since": summaries_since}, tables).packed()


def _watched_lines(reader: Reader) -> list[tuple[Any, ...]]:
    """Pack the rows of the temporary table `watched`, each worded for its watchlist."""

    def worded(articles: Answer, is_unedited: bool) -> list[Row]:
        lines = day_lines(articles, is_dated=True, is_unedited=is_unedited)
        return with_written(reader, lines, "day", lambda line: (Filter(line["view"]).key, line["headline_day"]))

    # The view of all days does without the corrections of single days.
    articles = reader.answer(query("page/watched_articles"))
    of_edited = (
        "from answer semi join (from articles semi join unedited_lines using (day, story_id)) using (article_id)"
    )
    days, unedited = worded(articles, is_unedited=False), worded(articles.within(of_edited), is_unedited=True)
    key = itemgetter("view", "story_id", "headline_day")
    of_all_days = list({key(line): line for line in (*days, *unedited)}.values())
    tables = {"own_days": days, "unedited_days": unedited, "weightiest_days": weightiest(of_all_days)}
    held = {name: pa.Table.from_pylist(rows, OWN_LINES) for name, rows in tables.items()}
    return Answer(reader, query("page/watched_lines"), {}, held).packed()


def held_stories(
    reader: Reader, zone: ZoneInfo, limits: Limits, since: date, texts_since: date = date.min
) -> dict[str, Any]:
    """Pack what the views of the stories in the temporary table `held` show. Their curves count days from `since`."""
    reader.keep(
        "listed", query("page/articles"), budget=limits.articles, per_story=limits.articles_per_story, zone=zone.key
    )
    return {
        "curves_since": since,
        "stories": reader.packed(query("page/stories"), since=since, zone=zone.key),
        "sentences": [("story_id", "summary"), *_linked_summaries(reader)],
        "events": reader.packed(
            "select event_id, story_id, day, headline, article_count, source_count "
            "from events semi join listed using (event_id) order by day desc, article_count desc, event_id"
        ),
        "articles": reader.packed("select * exclude (story_id) from listed"),
        "first_on_boards": boards.first_on_boards(reader.answer("from held"))
        .within(
            "select story_id, board_name, title, epoch_ms(first_seen) as first_seen, who_was_first "
            "from answer order by all"
        )
        .packed(),
        **tellings(reader, zone, texts_since),
        "spread": reader.packed(query("page/spread"), zone=zone.key, hourly_days=_HOURLY_DAYS, sources=_SPREAD_SOURCES),
    }


def _linked_summaries(reader: Reader) -> Iterator[tuple[str, list[list[str | None]]]]:
    """Yield each held story's id, and its summary as sentences, each with its article's source and address."""
    for row in reader.rows(query("page/story_sentences")):
        # A story's summary is that of one day's line, with dates in place of words such as 今天.
        dated = dated_sentences(row["sentences"], row["headline_day"])
        if "".join(dated) == row["summary"]:
            yield row["story_id"], [[text, *origin] for text, origin in zip(dated, row["origins"], strict=False)]


def _span(reader: Reader, limits: Limits, selection: Selection) -> Period:
    """Return the days that the page covers: the published ones of the selection, or else the latest."""
    days = [row["day"] for row in periods.days_of(reader, periods.span_of(selection.first, selection.last))]
    if not days and (selection.first or selection.last):
        raise RedianError("no day of that range is published; `redian status` shows the days")
    last = days[-1] if days else date(1970, 1, 1)
    return Period("span", days[0] if selection.first else last - timedelta(limits.days - 1), last)


def _published_runs(reader: Reader) -> list[list[date]]:
    """Return the first and last day of each run of published days, so that the page names no command for another."""
    runs: list[list[date]] = []
    for day in (row["day"] for row in reader.days):
        if runs and runs[-1][1] + timedelta(1) == day:
            runs[-1][1] = day
        else:
            runs.append([day, day])
    return runs


def _simplified() -> list[str]:
    """Return the traditional characters, and their simplified forms in the same order, for the page's search."""
    pairs = {one: plain for one, plain in plain_forms().items() if "\u3400" <= one <= "\u9fff"}
    return ["".join(pairs), "".join(pairs.values())]
