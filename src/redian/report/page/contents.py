"""What the hot-topics page holds. It is bounded, so that the page opens as fast after years as after a month."""

from dataclasses import asdict, dataclass
from datetime import date, timedelta
from itertools import groupby
from operator import itemgetter
from typing import Any
from zoneinfo import ZoneInfo

from redian.algorithms.search.spelling import plain_forms
from redian.core.bundled import query
from redian.errors import RedianError
from redian.report.milestones import milestones
from redian.report.rankings import failed_crawls
from redian.report.reader import Reader
from redian.report.watched import check_watchlist

_HOURLY_DAYS, _SPREAD_SOURCES = 3, 10


@dataclass(frozen=True)
class Limits:
    days: int = 366
    """Rankings, counted back from the latest day."""
    top: int = 30
    category_days: int = 31
    """For so long each category has a top of its own. Before that it has its leader, and those of the overall top."""
    articles: int = 15_000
    articles_per_story: int = 150
    health_days: int = 92
    watched: int = 1000
    """Rows of one watchlist's view, each a story on one day."""


@dataclass(frozen=True)
class Selection:
    """What a small file is cut down to."""

    first: date | None = None
    last: date | None = None
    watchlist: str | None = None
    """If a watchlist is named, the file has that list and no ranking."""


def contents(reader: Reader, zone: ZoneInfo, limits: Limits, selection: Selection) -> dict[str, Any]:
    first, last = _span(reader, limits, selection)
    span, watchlist = {"first": first, "last": last}, selection.watchlist
    if watchlist is not None:
        check_watchlist(reader, watchlist)
    top, health_days = (0, 0) if watchlist else (limits.top, limits.health_days)
    ranked = span if top else {"first": last + timedelta(7), "last": last}
    reader.keep("topics", query("report/topics"), **ranked, top=top, category_days=limits.category_days)
    reader.keep("watched", query("report/watched"), **span, watchlist=watchlist, most=limits.watched)
    reader.keep("held", query("report/held"), top=top)
    chosen = "watchlist = coalesce($watchlist, watchlist)"
    failed = failed_crawls(reader, first - timedelta(6), last + timedelta(6))
    return {
        "since": first,
        "until": last,
        "watchlist": watchlist,
        "zone": zone.key,
        "limits": asdict(limits),
        "hourly_days": _HOURLY_DAYS,
        "simplified": _simplified(),
        # The weeks at both ends reach past the span.
        "days": reader.packed("from days where day between $first - 6 and $last + 6 order by day", **span),
        "failed": [("day", "source"), *((row["day"], row["source"]) for row in failed)],
        "topics": reader.packed("from topics"),
        "watchlists": reader.packed(f"from watchlists where {chosen} order by watchlist", watchlist=watchlist),
        "watchlist_days": reader.packed(query("report/watched_days"), watchlist=watchlist, **span),
        "watched": reader.packed("from watched"),
        "health": reader.packed(
            "from source_health where day between greatest($first, $last + 1 - $n) and $last order by source, day",
            n=health_days,
            **span,
        ),
        **held_stories(reader, zone, limits, first),
    }


def held_stories(reader: Reader, zone: ZoneInfo, limits: Limits, since: date) -> dict[str, Any]:
    """Pack what the views of the stories in the temporary table `held` show. Their curves count days from `since`."""
    reader.keep(
        "listed", query("report/articles"), budget=limits.articles, per_story=limits.articles_per_story, zone=zone.key
    )
    return {
        "curves_since": since,
        "stories": reader.packed(query("report/stories"), since=since, zone=zone.key),
        "events": reader.packed(
            "select event_id, story_id, day, headline, article_count, source_count "
            "from events semi join listed using (event_id) order by day desc, article_count desc, event_id"
        ),
        "articles": reader.packed("select * exclude (story_id) from listed"),
        "milestones": _milestones(reader, zone),
        "spread": reader.packed(
            query("report/spread"), zone=zone.key, hourly_days=_HOURLY_DAYS, sources=_SPREAD_SOURCES
        ),
    }


def _milestones(reader: Reader, zone: ZoneInfo) -> list[tuple[Any, ...]]:
    """Pack the milestones of the stories in the temporary table `listed`. They are chosen among all their articles."""
    articles = reader.rows(query("report/milestone_articles"), zone=zone.key)
    columns = ("story_id", "article_id", "day", "clock", "source", "title", "url")
    chosen = (one for _, own in groupby(articles, itemgetter("story_id")) for one in milestones(list(own)))
    return [columns, *map(itemgetter(*columns), chosen)]


def _span(reader: Reader, limits: Limits, selection: Selection) -> tuple[date, date]:
    (found,) = reader.rows(
        "select min(day) as first, max(day) as last from days where day between $first and $last",
        first=selection.first or date.min,
        last=selection.last or date.max,
    )
    if found["last"] is None and (selection.first or selection.last):
        raise RedianError("no day of that range is published; `redian status` shows the days")
    last = found["last"] or date(1970, 1, 1)
    return found["first"] if selection.first else last - timedelta(limits.days - 1), last


def _simplified() -> list[str]:
    """Return the traditional characters, and their simplified forms in the same order, for the page's search."""
    pairs = {one: plain for one, plain in plain_forms().items() if "\u3400" <= one <= "\u9fff"}
    return ["".join(pairs), "".join(pairs.values())]
