"""One day's or one week's hot topics."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

from redian.core import bundled
from redian.core.days import week_name, week_start
from redian.errors import RedianError
from redian.report.reader import Reader, Row
from redian.report.watched import watched_topics, why_nothing

TRUSTED = ("ok", "partial")


@dataclass(frozen=True)
class Ranking:
    period: str
    first: date
    last: date
    columns: list[str]
    topics: list[Row]
    article_count: int
    is_partial: bool
    bad_days: list[Row]
    """The period's rows of `days` whose status says to distrust it."""
    failed_sources: list[str]
    watchlist: str | None = None
    if_empty: str = "No hot topics."


def daily(reader: Reader, day: date | None, category: str | None = None, watchlist: str | None = None) -> Ranking:
    day = day or latest_day(reader)
    ranking = _ranking(reader, f"{day} {day:%A}", "hot_daily", day, day)
    return _in_category(reader, _watched(reader, ranking, watchlist), category)


def weekly(reader: Reader, monday: date | None, category: str | None = None, watchlist: str | None = None) -> Ranking:
    monday = monday or week_start(latest_day(reader))
    sunday = monday + min(timedelta(6), date.max - monday)
    ranking = _ranking(reader, f"{week_name(monday)} ({monday} to {sunday})", "hot_weekly", monday, sunday)
    return _in_category(reader, _watched(reader, ranking, watchlist), category)


def latest_day(reader: Reader) -> date:
    """A day that has only just begun is passed over, but not one that is empty because it failed."""
    days = reader.rows("from days order by day desc")
    if not days:
        raise RedianError("no article has been published yet; the rejects table says why, if any was tried")
    return next((row for row in days if row["article_count"] or row["status"] not in TRUSTED), days[0])["day"]


def _ranking(reader: Reader, period: str, table: str, first: date, last: date) -> Ranking:
    days = reader.rows("from days where day between $first and $last order by day", first=first, last=last)
    if not days:
        (span,) = reader.rows("select min(day) as first, max(day) as last from days")
        known = f"the published days are from {span['first']} to {span['last']}" if span["first"] else "no day is"
        raise RedianError(f"nothing is published for {period}; {known}")
    columns = [row["column_name"] for row in reader.rows(f"describe {table}")]
    topics = reader.rows(f"from {table} where {columns[0]} = $first order by rank", first=first)
    return Ranking(
        period,
        first,
        last,
        columns,
        topics,
        sum(day["article_count"] for day in days),
        any(row["is_partial"] for row in topics or days),
        [day for day in days if day["status"] not in TRUSTED],
        sorted({row["source"] for row in failed_crawls(reader, first, last)}),
    )


def failed_crawls(reader: Reader, first: date, last: date) -> list[Row]:
    return reader.rows(
        "from source_health where day between $first and $last and status in ('no links', 'unavailable', 'failed') "
        "order by day, source",
        first=first,
        last=last,
    )


def _watched(reader: Reader, ranking: Ranking, watchlist: str | None) -> Ranking:
    if watchlist is None:
        return ranking
    topics = watched_topics(reader, watchlist, ranking.first, ranking.last, ranking.topics)
    # A story below the overall ranking takes the period's own columns, such as its status, from the leader.
    rows = [{name: (ranking.topics[0] | topic)[name] for name in ranking.columns} for topic in topics]
    return replace(ranking, topics=rows, watchlist=watchlist, if_empty=why_nothing(reader, watchlist))


def _in_category(reader: Reader, ranking: Ranking, category: str | None) -> Ranking:
    if category is None:
        return ranking
    if category in ("world", "domestic"):
        scoped = reader.rows(bundled.query("report/in_scope"), first=ranking.first, last=ranking.last, scope=category)
        story_ids = {row["story_id"] for row in scoped}
        return replace(ranking, topics=[topic for topic in ranking.topics if topic["story_id"] in story_ids])
    query = "select category from hot_daily union select category from hot_weekly union select category from stories"
    known = sorted(row["category"] for row in reader.rows(query) if row["category"])
    if category not in known:
        hint = f"there are {', '.join(known)}" if known else "none has one; see the setting categories.channels"
        raise RedianError(f"no hot topic has the category {category!r}; {hint}")
    return replace(ranking, topics=[topic for topic in ranking.topics if topic["category"] == category])
