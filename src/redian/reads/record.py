"""The record: a ranking as it stood at an earlier time."""

from datetime import UTC, date, datetime

from redian.core.days import instant_of, parse_week
from redian.errors import NotFoundError, RedianError
from redian.reads.filters import Filter
from redian.reads.periods import Day, Period, as_day
from redian.reads.rankings import Ranking
from redian.reads.reader import Answer, Reader, Row

TAKEN_DOWN = "（已撤稿）"
"""It stands in for the headline of a past line that had a taken-down article."""

_STANDING = "valid_from <= $at and (valid_to is null or valid_to > $at)"
PRESENT = datetime.max.replace(year=9000, tzinfo=UTC)
"""A time at which the latest versions stand, whatever the clock of the machine that published them said."""


def time_of(reader: Reader, time: datetime | str) -> datetime:
    """Check a user's time against the days that the record keeps."""
    settings = reader.home.settings
    at = instant_of(time, settings.timezone).astimezone(settings.timezone)
    if at > datetime.now(UTC):
        raise RedianError(f"{at:%Y-%m-%d %H:%M} has not yet come in {settings.timezone}")
    if (first_kept := settings.first_recorded_day()) and at.date() < first_kept:
        raise NotFoundError(f"the record begins on {first_kept}, because of the setting record.keep_days")
    return at


def periods_at(reader: Reader, at: datetime) -> Answer:
    """Read the version of each day and week that stood at a time."""
    return reader.answer(f"from period_versions where {_STANDING} order by day, period", at=at)


def lines_at(reader: Reader, at: datetime) -> Answer:
    """Read the lines of all the rankings that stood at a time."""
    query = f"select * replace (coalesce(headline, $gone) as headline) from line_versions where {_STANDING}"
    return reader.answer(query, at=at, gone=TAKEN_DOWN)


def named_period(day: Day | None, week: Day | None) -> Period | None:
    """Return the day or week that a user named, published today or not, or None if it is left to be the latest."""
    if day is not None and week is not None:
        raise RedianError("give either a day or a week")
    if week not in (None, "latest"):
        return Period.week(parse_week(week) if isinstance(week, str) else as_day(week))
    return None if day is None or day == "latest" else Period.day(as_day(day))


def hot(reader: Reader, time: datetime | str, day: Day | None, week: Day | None, only: Filter) -> Answer:
    """Read a ranking as it stood at a time; by default that of the day which was then the latest."""
    at, period, _ = _version(reader, time, day, week, only)
    return _lines(reader, at, period)


def ranking(reader: Reader, time: datetime | str, day: Day | None, week: Day | None, only: Filter) -> Ranking:
    """Read a ranking as it stood at a time, with all that its readers were then told about it."""
    at, period, version = _version(reader, time, day, week, only)
    columns, *rows = _lines(reader, at, period).packed()
    topics = [dict(zip(columns, row, strict=True)) for row in rows]
    bad_days = (one.split(" ", 1) for one in _listed(version["bad_days"]))
    return Ranking(
        period,
        only,
        list(columns),
        topics,
        article_count=version["article_count"],
        is_partial=version["is_partial"],
        bad_days=[{"day": date.fromisoformat(day), "status": status, "findings": "then"} for day, status in bad_days],
        failed_sources=_listed(version["failed_sources"]),
        if_empty="No hot topics.",
        title=f"{period}, as of {at:%Y-%m-%d %H:%M}",
        entries={topic["story_id"]: topic for topic in topics if topic["board_name"]},
        is_recorded=True,
    )


def _lines(reader: Reader, at: datetime, period: Period) -> Answer:
    query = "select * exclude (article_ids) from answer where period = $unit and day = $first order by rank"
    return lines_at(reader, at).within(query, unit=period.unit, first=period.first)


def _version(
    reader: Reader, time: datetime | str, day: Day | None, week: Day | None, only: Filter
) -> tuple[datetime, Period, Row]:
    if only.labels:
        raise RedianError("the record has only the overall rankings, so a past time takes no filter")
    at, period = time_of(reader, time), named_period(day, week)
    standing = {(row["period"], row["day"]): row for row in periods_at(reader, at).rows()}
    days = [
        first for (unit, first), row in standing.items() if unit == "day" and (row["article_count"] or row["bad_days"])
    ]
    if period is None and days:
        period = Period.day(days[-1]) if week is None else Period.week(days[-1])
    if period and (period.unit, period.first) in standing:
        return at, period, standing[period.unit, period.first]
    (found,) = reader.rows(
        "select min(valid_from) as first from period_versions "
        "where $unit::text is null or (period, day) = ($unit, $first)",
        unit=period and period.unit,
        first=period and period.first,
    )
    begins = (
        f"; the record of it begins at {found['first'].astimezone(at.tzinfo):%Y-%m-%d %H:%M:%S}"
        if found["first"]
        else ""
    )
    raise NotFoundError(f"nothing was published{f' for {period}' if period else ''} at {at:%Y-%m-%d %H:%M:%S}{begins}")


def _listed(text: str | None) -> list[str]:
    return text.split(", ") if text else []
