"""The time in a cell. Unlike a time in a page, it must fill the cell and name its year, and nothing is guessed."""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from typing import Literal
from zoneinfo import ZoneInfo

from dateutil import parser

from redian.algorithms.extraction.spoken_times import in_figures
from redian.errors import RedianError

DateOrder = Literal["ymd", "dmy", "mdy"]

_NUMBER = re.compile(r"(\d+)(\.\d+)?")
_PACKED = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)(?:(\d\d)(\d\d)(\d\d)?)?")
_SPREADSHEET_EPOCH = datetime.fromisoformat("1899-12-30")
_DEFAULTS = (datetime.fromisoformat("2000-01-01"), datetime.fromisoformat("2004-03-02"))
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\(?(?:星期|周|週)[一二三四五六日天]\)?,?", " "),
        (r"^(\d\d) ?年", r"20\1年"),
        (r"(\d+) ?年 ?(\d+) ?月 ?(\d+) ?[日号]?", r"\1-\2-\3 "),
        (r"(?:GMT|UTC) ?(?=[+-])", ""),  # dateutil would read GMT+8 as POSIX does: eight hours behind.
    )
]


def read_time(text: str, zone: ZoneInfo, order: DateOrder | None = None) -> datetime | None:
    """The instant in UTC, or None if the text is not a time. One that can be read in two ways is an error."""
    with suppress(ValueError, ArithmeticError, OSError):
        written = _from_number(text) if _NUMBER.fullmatch(text) else _from_words(text, order)
        return (written if written.tzinfo else written.replace(tzinfo=zone)).astimezone(UTC)
    return None


def has_clock(text: str) -> bool:
    """Whether a time that `read_time` has read gives more than its day."""
    if _NUMBER.fullmatch(text):
        return len(text) > 8 if _PACKED.fullmatch(text) else float(text) % 1 > 0 or float(text) > 99_999
    return bool(re.search(r"\d:\d|\dT\d|\d ?[ap]m", in_figures(unicodedata.normalize("NFKC", text)), re.IGNORECASE))


def _from_number(text: str) -> datetime:
    """20260601080500, a spreadsheet's count of days, or seconds (or thousandths of them, and so on) since 1970."""
    if packed := _PACKED.fullmatch(text):
        return datetime.fromisoformat("{}-{}-{} {}:{}:{}".format(*packed.groups("00")))
    digits = len(text.partition(".")[0])
    if digits == 5:
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(float(text) * 86400))
    if not 9 <= digits <= 19:
        raise ValueError("it is some other number")
    return datetime.fromtimestamp(float(text) / 1000 ** ((digits - 8) // 3), UTC)


def _from_words(text: str, order: DateOrder | None) -> datetime:
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    plain = in_figures(unicodedata.normalize("NFKC", text))
    for pattern, replacement in _REWRITES:
        plain = pattern.sub(replacement, plain)
    plain, is_next_day = re.subn(r"(?<= )24(?=:\d\d)", "00", plain, count=1)
    orders = ["ymd"] if re.match(r"\s*\d{4}", plain) else [order] if order else ["ymd", "dmy", "mdy"]
    readings = {_parse(plain, each, _DEFAULTS[0]) for each in orders}
    if _parse(plain, orders[0], _DEFAULTS[1]) not in readings:
        raise ValueError("the year, the month or the day is missing")
    if len(readings) > 1:
        days = " or ".join(sorted(f"{reading:%Y-%m-%d}" for reading in readings))
        raise RedianError(f"{text!r} could be {days}; say which with --date-order dmy, mdy or ymd")
    return readings.pop() + timedelta(is_next_day)


def _parse(text: str, order: str, default: datetime) -> datetime:
    return parser.parse(text, default=default, yearfirst=order == "ymd", dayfirst=order == "dmy", tzinfos=_zone)


def _zone(name: str | None, offset: int | None) -> tzinfo | None:
    if name and offset is None:
        raise ValueError(f"{name} names several zones")  # CST is in China, and in Chicago.
    return None if offset is None else timezone(timedelta(seconds=offset))
