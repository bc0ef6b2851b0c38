"""Reading the time in a cell. It is written as on a page, but must fill the cell and name its year."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from redian.algorithms.extraction.dates import DateOrder, ParsedTime, is_clock, read_whole_time
from redian.core.days import day_of
from redian.errors import RedianError

_SPREADSHEET_DAYS = re.compile(r"\d{5}(\.\d+)?")
_SPREADSHEET_EPOCH = datetime.fromisoformat("1899-12-30")
_DAY_OF_A_BARE_CLOCK = re.compile(r"^(?:1899-12-3[01]|1900-01-0[01]|1970-01-01)[ T]")
_SHARE_OF_A_DAY = re.compile(r"0\.\d+")


def read_time(text: str, zone: ZoneInfo, order: DateOrder | None = None) -> ParsedTime | None:
    """Return the time that a cell holds, or None if it holds none. One that can be read in two ways is an error."""
    if _SPREADSHEET_DAYS.fullmatch(text):
        instant = _SPREADSHEET_EPOCH + timedelta(seconds=round(float(text) * 86400))
        text = instant.isoformat()
    readings = read_whole_time(text, zone, order)
    if len(readings) > 1:
        days = " or ".join(sorted(f"{reading.instant:%Y-%m-%d}" for reading in readings))
        raise RedianError(f"{text!r} could be {days}; say which with --date-order dmy, mdy or ymd")
    with suppress(IndexError, OverflowError):
        return ParsedTime(readings[0].instant.astimezone(UTC), readings[0].has_clock)
    return None


def read_split_time(
    published_at: str, day: str, time_of_day: str, zone: ZoneInfo, order: DateOrder | None = None
) -> ParsedTime | None:
    """Return a row's time, whose day and time of day may stand in two columns."""
    if day and (not published_at or _bare_clock(published_at)):
        published_at, time_of_day = day, published_at
    found = read_time(published_at, zone, order) if published_at else None
    if not time_of_day:
        return found
    if clock := _bare_clock(time_of_day):
        return found and read_time(f"{day_of(found.instant, zone)} {clock}", zone)
    other = read_time(time_of_day, zone, order)
    if found and other and day_of(found.instant, zone) != day_of(other.instant, zone):
        raise RedianError(
            f"{published_at!r} and {time_of_day!r} could each be the published_at; "
            "choose with --column published_at=HEADER"
        )
    return other if other and (other.has_clock or not found) else found


def _bare_clock(text: str) -> str | None:
    """Return the time of day if that is all that a cell holds, however a spreadsheet stored it."""
    if _SHARE_OF_A_DAY.fullmatch(text):
        return f"{datetime.combine(date.min, time.min) + timedelta(seconds=round(float(text) * 86400)):%H:%M:%S}"
    clock = _DAY_OF_A_BARE_CLOCK.sub("", text)
    return clock if is_clock(clock) else None
