"""Days and ISO weeks in the configured zone."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from redian.errors import RedianError


def day_of(instant: datetime, zone: ZoneInfo) -> date:
    """The day that an instant belongs to. Nothing else decides this."""
    return instant.astimezone(zone).date()


def start_of(day: date, zone: ZoneInfo) -> datetime:
    return datetime.combine(day, time.min, zone)


def end_of(day: date, zone: ZoneInfo) -> datetime:
    """The first instant after the day."""
    return start_of(day + timedelta(1), zone)


def day_range(first: date, last: date) -> list[date]:
    """Both ends are included."""
    return [first + timedelta(n) for n in range((last - first).days + 1)]


def week_start(day: date) -> date:
    return day - timedelta(day.weekday())


def week_name(day: date) -> str:
    return f"{day:%G-W%V}"


def parse_day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise RedianError(f"{text!r} is not a day; write it as 2026-06-01") from None


def parse_week(text: str) -> date:
    """The Monday of a week given as 2026-W23, or as any day in it."""
    try:
        return week_start(date.fromisoformat(text.upper()))
    except ValueError:
        raise RedianError(f"{text!r} is not a week; write it as 2026-W23") from None
