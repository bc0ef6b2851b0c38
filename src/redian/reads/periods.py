"""The days that a read is about, and how far what was published for them can be trusted."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Literal

from redian.core.days import parse_day, parse_week, week_name, week_start
from redian.errors import NotFoundError, RedianError
from redian.reads.reader import Answer, Reader, Row

TRUSTED = ("ok", "partial")

Day = date | str
"""A day as a caller gives it: a date, or text such as 2026-06-01."""


@dataclass(frozen=True)
class Period:
    """A day, an ISO week, or any other span of whole days."""

    unit: Literal["day", "week", "span"]
    first: date
    last: date
    is_news: bool = False
    """A span whose lines are sent as news, as in an alert or Monday's briefing.

    It keeps what an editor has done to its days' lines. Of a story's pins, drops and folds, the latest day's holds.
    """

    @classmethod
    def day(cls, day: date) -> "Period":
        return cls("day", day, day)

    @classmethod
    def week(cls, day: date) -> "Period":
        """Return the week that a day is in."""
        monday = week_start(day)
        return cls("week", monday, monday + min(timedelta(6), date.max - monday))

    @property
    def length(self) -> int:
        return (self.last - self.first).days + 1

    @property
    def shows_day_edits(self) -> bool:
        """Whether a correction of one of its days shows in it."""
        return self.length == 1 or self.is_news

    def __str__(self) -> str:
        if self.unit == "day":
            return f"{self.first} {self.first:%A}"
        span = f"{self.first} to {self.last}"
        return f"{week_name(self.first)} ({span})" if self.unit == "week" else span


ALL_DAYS = Period("span", date.min, date.max)


def period_of(reader: Reader, day: Day | None = None, week: Day | None = None) -> Period:
    """Return the published day or week that was asked for, or else the latest day. Either may be `latest`."""
    if day is not None and week is not None:
        raise RedianError("give either a day or a week")
    if week is None:
        period = Period.day(latest_day(reader) if day is None or day == "latest" else as_day(day))
    elif week == "latest":
        period = Period.week(latest_day(reader))
    else:
        period = Period.week(parse_week(week) if isinstance(week, str) else as_day(week))
    if not days_of(reader, period):
        days = [row["day"] for row in reader.days]
        known = f"the published days are from {days[0]} to {days[-1]}" if days else "no day is"
        raise NotFoundError(f"nothing is published for {period}; {known}")
    return period


def span_of(first: Day | None = None, last: Day | None = None) -> Period:
    """Return the days from `first` to `last`. An end that is not given is left open."""
    span = Period("span", date.min if first is None else as_day(first), date.max if last is None else as_day(last))
    if span.first > span.last:
        raise RedianError(f"the first day, {span.first}, is after the last, {span.last}")
    return span


def latest_day(reader: Reader) -> date:
    """Return the latest day that has articles or that failed. A day that has only just begun is passed over."""
    if not reader.days:
        raise NotFoundError("no article has been published yet; the rejects table says why, if any was tried")
    begun = (row for row in reversed(reader.days) if row["article_count"] or row["status"] not in TRUSTED)
    return next(begun, reader.days[-1])["day"]


def days_of(reader: Reader, period: Period) -> list[Row]:
    return [row for row in reader.days if period.first <= row["day"] <= period.last]


def days(reader: Reader, span: Period) -> Answer:
    """Read each published day's status and counts."""
    return reader.answer("from days where day between $first and $last order by day", first=span.first, last=span.last)


def health(reader: Reader, span: Period) -> Answer:
    """Read how each source's crawl went on each day."""
    query = "from source_health where day between $first and $last order by day, source"
    return reader.answer(query, first=span.first, last=span.last)


def failed_crawls(reader: Reader, span: Period) -> Answer:
    query = "from answer where status in ('no links', 'unavailable', 'failed') order by day, source"
    return health(reader, span).within(query)


def as_day(day: Day) -> date:
    # A day that was taken from a DataFrame is a pandas Timestamp, which is a datetime.
    return day.date() if isinstance(day, datetime) else day if isinstance(day, date) else parse_day(str(day))
