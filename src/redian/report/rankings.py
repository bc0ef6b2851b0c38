"""One day's or one week's hot topics."""

from dataclasses import dataclass
from datetime import date, timedelta

from redian.days import week_name, week_start
from redian.errors import RedianError
from redian.report.reader import Reader, Row

TRUSTED = ("ok", "partial")


@dataclass(frozen=True)
class Ranking:
    period: str
    columns: list[str]
    topics: list[Row]
    article_count: int
    is_partial: bool
    bad_days: list[Row]
    """The period's rows of `days` whose status says to distrust it."""


def daily(reader: Reader, day: date | None, category: str | None = None) -> Ranking:
    day = day or _latest_day(reader)
    return _ranking(reader, f"{day} {day:%A}", "hot_daily", "day", day, day, category)


def weekly(reader: Reader, monday: date | None, category: str | None = None) -> Ranking:
    monday = monday or week_start(_latest_day(reader))
    sunday = monday + min(timedelta(6), date.max - monday)
    period = f"{week_name(monday)} ({monday} to {sunday})"
    return _ranking(reader, period, "hot_weekly", "week_start", monday, sunday, category)


def _latest_day(reader: Reader) -> date:
    """A day that has only just begun is passed over, but not one that is empty because it failed."""
    days = reader.rows("from days order by day desc")
    if not days:
        raise RedianError("no article has been published yet; the rejects table says why, if any was tried")
    return next((row for row in days if row["article_count"] or row["status"] not in TRUSTED), days[0])["day"]


def _ranking(
    reader: Reader, period: str, table: str, key: str, first: date, last: date, category: str | None
) -> Ranking:
    days = reader.rows("from days where day between $first and $last order by day", first=first, last=last)
    if not days:
        (span,) = reader.rows("select min(day) as first, max(day) as last from days")
        known = f"the published days are from {span['first']} to {span['last']}" if span["first"] else "no day is"
        raise RedianError(f"nothing is published for {period}; {known}")
    topics = reader.rows(f"from {table} where {key} = $first order by rank", first=first)
    if category is not None:
        _check_category(reader, table, category)
    return Ranking(
        period,
        [row["column_name"] for row in reader.rows(f"describe {table}")],
        [topic for topic in topics if category in (None, topic["category"])],
        sum(day["article_count"] for day in days),
        any(row["is_partial"] for row in topics or days),
        [day for day in days if day["status"] not in TRUSTED],
    )


def _check_category(reader: Reader, table: str, category: str) -> None:
    query = f"select distinct category from {table} where category is not null order by all"
    known = [row["category"] for row in reader.rows(query)]
    if category not in known:
        hint = f"there are {', '.join(known)}" if known else "none has one; see the setting categories.channels"
        raise RedianError(f"no hot topic has the category {category!r}; {hint}")
