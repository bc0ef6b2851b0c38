"""The one grammar of dates and times, for pages, lists, feeds and imported cells.

A relative time, such as 3小时前, counts from the fetch and never from the clock.
"""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from typing import Literal, get_args
from zoneinfo import ZoneInfo

from redian.algorithms.extraction.spoken_times import in_figures
from redian.core.days import day_of

CLOCK_SKEW = timedelta(minutes=10)
"""How far a site's clock may run ahead of the crawler's."""
FIRST_YEAR = 1990

DateOrder = Literal["ymd", "dmy", "mdy"]

MOMENT = re.compile(
    r"\d:\d\d|\d{4}[-/.年]\d\d?[-/.月]\d|\d[-/.]\d\d?[-/.]\d\d|\d ?(?:[分小秒天周月年个個].?前|\w{1,7} ago)"
    r"|[A-Z][a-z]{2,8} \d\d?\b.{0,4}\d\d"
)
"""A pattern for what looks like a date or a time, in Chinese or not. It is far quicker than reading one."""

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = rf"\b(?P<month>{'|'.join(_MONTHS)})[a-z]{{0,6}}\.?"
_DAYS_AGO = {"今天": 0, "今日": 0, "昨天": 1, "昨日": 1, "前天": 2}
_SECONDS = {"秒": 1, "分": 60, "小": 3600, "天": 86400, "周": 604800, "週": 604800}

_ZONES = {"Z": 0, "UT": 0, "UTC": 0, "GMT": 0, "CST": 8, "HKT": 8, "SGT": 8, "JST": 9}
_ZONES |= {"EDT": -4, "EST": -5, "CDT": -5, "MDT": -6, "MST": -7, "PDT": -7, "PST": -8}
"""Hours ahead of UTC. On a Chinese site, CST is China's time and not Chicago's."""

_CLOCK = (
    r"(?:[\sT,|_@-]{0,4}(?:at|HKT)? ?"
    r"(?P<hour>\d\d?)(?: ?: ?(?P<minute>\d\d?)(?::(?P<second>\d\d?)(?:[.,]\d+)?)?|(?= ?[ap]m\b))"
    r"(?: ?(?P<suffix>[ap]m)\b)?"
    r"(?: ?\(?(?P<offset>(?:GMT|UTC) ?[+-]\d\d?(?::?\d\d)?|[+-]\d\d:?\d\d)(?!\d)"
    rf"| ?\(?(?P<zone>{'|'.join(_ZONES)})(?![a-z]))?)"
)
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_WITH_YEAR = (
    rf"(?<!\d)(?P<year>(?:19|20)\d\d) ?[-/.年] ?(?P<month>\d\d?) ?[-/.月] ?(?P<day>\d\d?) ?[日号號]?{_CLOCK}?",
    rf"{_MONTH}[ -]{_DAY}(?:, ?|[ -])(?P<year>\d{{4}}){_CLOCK}?",
    rf"{_MONTH} (?P<day>\d\d?){_CLOCK} (?P<year>\d{{4}})",
    rf"(?<!\d){_DAY}[ /-]{_MONTH},?[ /-](?P<year>\d{{4}}){_CLOCK}?",
)
_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        *_WITH_YEAR,
        rf"(?<![\d/.-])(?P<year>\d\d)[-/年](?P<month>\d\d?)[-/月](?P<day>\d\d?)日?{_CLOCK}",
        rf"(?<![\d/.年-])(?P<month>\d\d?)[-/月](?P<day>\d\d?)日?{_CLOCK}",
        rf"(?P<word>{'|'.join(_DAYS_AGO)}){_CLOCK}",
    )
]
"""The forms that are sought anywhere in a text. Those below are too common in running text, and must fill it."""

_PACKED_DAY = r"(?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)"
_WHOLE_WITH_YEAR = (
    rf"{_PACKED_DAY}(?:[ T]?(?P<hour>\d\d)(?P<minute>\d\d)(?P<second>\d\d)?)?(?:\.0+)?",
    rf"{_PACKED_DAY}{_CLOCK}",
    rf"(?P<year>\d\d) ?年 ?(?P<month>\d\d?) ?月 ?(?P<day>\d\d?) ?[日号號]?{_CLOCK}?",
    rf"(?P<year>\d{{4}})[ /-]{_MONTH}[ /-](?P<day>\d\d?){_CLOCK}?",
    rf"(?P<day>\d\d?)[ -]{_MONTH}[ -](?P<year>\d\d){_CLOCK}?",
)
_WHOLE_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (*_WHOLE_WITH_YEAR, r"(?P<month>\d\d?)[-/月](?P<day>\d\d?)日?", rf"(?P<word>{'|'.join(_DAYS_AGO)})")
]
_DATED_FORMS = [re.compile(form, re.IGNORECASE) for form in (*_WITH_YEAR, *_WHOLE_WITH_YEAR)]
_THREE_NUMBERS = re.compile(rf"(\d\d?)[-/.](\d\d?)[-/.](\d{{4}}|\d\d?){_CLOCK}?", re.IGNORECASE)
_ISO_START = re.compile(r"\d{4}-\d\d-\d\d(?:$|[ T])|\d{8}T")
_BARE_CLOCK = re.compile(_CLOCK, re.IGNORECASE)
_CLOCK_FIRST = re.compile(r"(\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?)[ ,]+(\w[\w ,./-]{5,18})", re.IGNORECASE)
_SAYS_NOTHING = re.compile(
    r"\(?(?:星期|周|週|礼拜)[一二三四五六日天]\)?,?|\b(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b[.,]?"
    r"|(?<=[+-]\d{4}) \([^()]{1,40}\)$",
    re.IGNORECASE,
)
"""A day of the week, or the name of a zone after its offset."""
_AGO = re.compile(r"(?<!\d)(?P<count>\d{1,3}|半) ?个?(?P<unit>秒钟?|分[钟鐘]?|小[时時]|天|周|週)前|^(?:刚刚|剛剛)$")
_EPOCH = re.compile(r"(?P<seconds>\d{9,10}?)(?P<part>(?:\d{3}){0,3})(?P<fraction>\.\d+)?")
"""Seconds since 1970, or thousandths of them, and so on."""


@dataclass(frozen=True)
class ParsedTime:
    """A time, with how exactly it was written, which decides between the times that a page gives."""

    instant: datetime
    has_clock: bool = True
    has_year: bool = True


def parse_time(value: str | int | float, fetched_at: datetime, zone: ZoneInfo) -> datetime | None:
    """Return the first time in the value that is not later than the fetch, in the zone."""
    parsed = parse_written_time(value, fetched_at, zone)
    return parsed.instant if parsed else None


def parse_written_time(value: str | int | float, fetched_at: datetime, zone: ZoneInfo) -> ParsedTime | None:
    """Find the time that `parse_time` does, together with how exactly it was written."""
    for parsed in _times_in(_plain(str(value)), fetched_at, zone):
        if parsed.instant.year >= FIRST_YEAR and parsed.instant <= fetched_at + CLOCK_SKEW:
            return ParsedTime(min(parsed.instant, fetched_at).astimezone(zone), parsed.has_clock, parsed.has_year)
    return None


def read_whole_time(value: str, zone: ZoneInfo, order: DateOrder | None = None) -> list[ParsedTime]:
    """Return each reading of a value that is nothing but a date with its year, and perhaps a time of day.

    01/02/2026 has two readings unless `order` is given. Anything that is not such a date has none.
    """
    with suppress(ValueError, OverflowError):
        if _ISO_START.match(value):  # The library reads these far more quickly than the forms do.
            instant = datetime.fromisoformat(value)
            instant = instant if instant.tzinfo else instant.replace(tzinfo=zone)
            return [ParsedTime(instant, len(value) > 10 and not _is_padded(instant, "00:00:00" in value, zone))]
    text = _plain(value)
    readings: dict[ParsedTime, None] = {}  # Two orders may give one day, as in 02/02/2026.
    for parts in _dated_parts(text, order):
        with suppress(ValueError, OverflowError):
            readings[_time_of(parts, datetime.now(UTC), zone)] = None
    return list(readings or _since_1970(text))


def is_clock(value: str) -> bool:
    """Say whether a value is nothing but a time of day."""
    return bool(_BARE_CLOCK.fullmatch(_plain(value)))


def _plain(value: str) -> str:
    """Respell a value so that fewer forms need be known: in figures, without weekdays, and with the clock last."""
    text = _SAYS_NOTHING.sub(" ", " ".join(unicodedata.normalize("NFKC", value[:400]).split()))
    text = " ".join(in_figures(text).split())
    return f"{swapped[2]} {swapped[1]}" if (swapped := _CLOCK_FIRST.fullmatch(text)) else text


def _dated_parts(text: str, order: DateOrder | None) -> Iterator[dict[str, str]]:
    text = text.removesuffix(")")
    if match := next(filter(None, (form.fullmatch(text) for form in _DATED_FORMS)), None):
        yield match.groupdict()
    elif match := _THREE_NUMBERS.fullmatch(text):
        for letters in [order] if order else get_args(DateOrder):
            year, month, day = (match[letters.index(letter) + 1] for letter in "ymd")
            if len(year) > 1:
                yield match.groupdict() | {"year": year, "month": month, "day": day}


def _since_1970(text: str) -> Iterator[ParsedTime]:
    if epoch := _EPOCH.fullmatch(text):
        part = f"0.{epoch['part']}" if epoch["part"] else epoch["fraction"] or "0"
        yield ParsedTime(datetime.fromtimestamp(int(epoch["seconds"]) + float(part), UTC))


def _times_in(text: str, fetched_at: datetime, zone: ZoneInfo) -> Iterator[ParsedTime]:
    if not re.fullmatch(r"(?:19|20)\d{10}", text):
        yield from _since_1970(text)
    matches = [match for form in _FORMS for match in form.finditer(text)]
    matches += filter(None, (form.fullmatch(text) for form in _WHOLE_FORMS))
    end = 0
    for match in sorted(matches, key=re.Match.start):
        if match.start() >= end:  # Else it is the tail of a date that was refused.
            end = match.end()
            with suppress(ValueError):
                yield _time_of(match.groupdict(), fetched_at, zone)
    if ago := _AGO.search(text):
        count = 0.5 if ago["count"] == "半" else int(ago["count"] or 0)
        seconds = _SECONDS[ago["unit"][0]] if ago["unit"] else 0
        yield ParsedTime(
            fetched_at.astimezone(UTC) - timedelta(seconds=count * seconds), seconds < 86400, has_year=False
        )


def _time_of(parts: dict[str, str], fetched_at: datetime, zone: ZoneInfo) -> ParsedTime:
    hour = int(parts.get("hour") or 0)
    if suffix := parts.get("suffix"):
        hour = hour % 12 + 12 * (suffix.lower() == "pm")
    clock = time(0 if hour == 24 else hour, int(parts.get("minute") or 0), int(parts.get("second") or 0))
    day = _day(parts, day_of(fetched_at + CLOCK_SKEW, zone), fetched_at, zone) + timedelta(hour == 24)
    instant = datetime.combine(day, clock, _zone(parts, zone))
    is_padded = _is_padded(instant, hour == 0 and bool(parts.get("second")), zone)
    return ParsedTime(instant, bool(parts.get("hour")) and not is_padded, bool(parts.get("year")))


def _is_padded(instant: datetime, says_zeros: bool, zone: ZoneInfo) -> bool:
    """Say whether a time is only a day, to which a program has added 00:00:00."""
    return says_zeros and instant.astimezone(zone).time() == time()


def _zone(parts: dict[str, str], zone: ZoneInfo) -> tzinfo:
    if offset := re.search(r"([+-]\d\d??):?(\d\d)?$", parts.get("offset") or ""):
        sign = -1 if offset[1].startswith("-") else 1
        return timezone(timedelta(hours=int(offset[1]), minutes=sign * int(offset[2] or 0)))
    return timezone(timedelta(hours=_ZONES[parts["zone"].upper()])) if parts.get("zone") else zone


def _day(parts: dict[str, str], today: date, fetched_at: datetime, zone: ZoneInfo) -> date:
    if word := parts.get("word"):
        return day_of(fetched_at, zone) - timedelta(_DAYS_AGO[word])
    month = int(parts["month"]) if parts["month"].isdigit() else _MONTHS.index(parts["month"].lower()) + 1
    day = int(parts["day"])
    if year := parts.get("year"):
        return date(int(year) if len(year) == 4 else 2000 + int(year), month, day)
    return date(today.year - ((month, day) > (today.month, today.day)), month, day)
