"""Days and ISO weeks in the configured zone."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from redian.errors import RedianError

_FIRST_YEAR, _LAST_YEAR = 1971, 2999


def day_of(instant: datetime, zone: ZoneInfo) -> date:
    """Return the day that an instant belongs to. No other function decides this."""
    return instant.astimezone(zone).date()


def start_of(day: date, zone: ZoneInfo) -> datetime:
    return datetime.combine(day, time.min, zone)


def end_of(day: date, zone: ZoneInfo) -> datetime:
    """Return the first instant after the day."""
    return start_of(day + timedelta(1), zone)


def day_range(first: date, last: date) -> list[date]:
    """Return the days from `first` to `last`, with both ends included."""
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
    """Return the Monday of a week that is given as 2026-W23, or as any day in it."""
    try:
        return week_start(date.fromisoformat(text.upper()))
    except ValueError:
        raise RedianError(f"{text!r} is not a week; write it as 2026-W23") from None


def instant_of(given: datetime | date | str, zone: ZoneInfo) -> datetime:
    """Return the instant that a user means. A time without an offset is in `zone`, and a day alone is its start."""
    try:
        instant = datetime.fromisoformat(str(given).strip())
    except ValueError:
        instant = None
    if instant is None or not _FIRST_YEAR <= instant.year <= _LAST_YEAR:
        raise RedianError(f"{str(given)[:80]!r} is not a time; write it as '2026-06-01 08:30'")
    return (instant if instant.tzinfo else instant.replace(tzinfo=zone)).astimezone(UTC)
