"""Times as Chinese sites write them. Relative ones count from the fetch, never from the clock."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from redian.algorithms.extraction.spoken_times import in_figures
from redian.core.days import day_of

CLOCK_SKEW = timedelta(minutes=10)
"""How far a site's clock may run ahead of the crawler's."""
FIRST_YEAR = 1990

MOMENT = re.compile(
    r"\d:\d\d|\d{4}[-/.年]\d\d?[-/.月]\d|\d[-/.]\d\d?[-/.]\d\d|\d ?(?:[分小秒天周月年个個].?前|\w{1,7} ago)"
    r"|[A-Z][a-z]{2,8} \d\d?\b.{0,4}\d\d"
)
"""Looks like a date or a time, in Chinese or not. Far quicker than reading one."""

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = rf"\b(?P<month>{'|'.join(_MONTHS)})[a-z]{{0,6}}\.?"
_DAYS_AGO = {"今天": 0, "今日": 0, "昨天": 1, "昨日": 1, "前天": 2}
_SECONDS = {"秒": 1, "分": 60, "小": 3600, "天": 86400, "周": 604800, "週": 604800}

_ZONES = {"Z": 0, "UT": 0, "UTC": 0, "GMT": 0, "CST": 8, "HKT": 8, "SGT": 8, "JST": 9}
_ZONES |= {"EDT": -4, "EST": -5, "CDT": -5, "MDT": -6, "MST": -7, "PDT": -7, "PST": -8}
"""Hours ahead of UTC. On a Chinese site, CST is China's time and not Chicago's."""

_CLOCK = (
    r"(?:[\sT,|_@-]{0,4}(?:\(?(?:星期|周|週).\)?|at|HKT)? ?"
    r"(?P<hour>\d\d?) ?: ?(?P<minute>\d\d?)(?::(?P<second>\d\d)(?:\.\d+)?)?(?: ?(?P<suffix>[ap]m)\b)?"
    r"(?: ?\(?(?P<offset>(?:GMT|UTC) ?[+-]\d\d?(?::?\d\d)?|[+-]\d\d:?\d\d)(?!\d)"
    rf"| ?\(?(?P<zone>{'|'.join(_ZONES)})(?![a-z]))?)"
)
_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"(?<!\d)(?P<year>(?:19|20)\d\d) ?[-/.年] ?(?P<month>\d\d?) ?[-/.月] ?(?P<day>\d\d?) ?[日号]?{_CLOCK}?",
        rf"{_MONTH} (?P<day>\d\d?)(?:st|nd|rd|th)?,? (?P<year>\d{{4}}){_CLOCK}?",
        rf"{_MONTH} (?P<day>\d\d?){_CLOCK} (?P<year>\d{{4}})",
        rf"(?<!\d)(?P<day>\d\d?)[ -]{_MONTH},?[ -](?P<year>\d{{4}}){_CLOCK}?",
        rf"(?<![\d/.-])(?P<year>\d\d)[-/年](?P<month>\d\d?)[-/月](?P<day>\d\d?)日?{_CLOCK}",
        rf"(?<![\d/.年-])(?P<month>\d\d?)[-/月](?P<day>\d\d?)日?{_CLOCK}",
        rf"(?P<word>{'|'.join(_DAYS_AGO)}){_CLOCK}",
    )
]
_WHOLE_FORMS = [  # Too common in running text to be taken from it.
    re.compile(form)
    for form in (
        r"(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)(?:(?P<hour>\d\d)(?P<minute>\d\d)(?P<second>\d\d)?)?",
        r"(?P<month>\d\d?)[-/月](?P<day>\d\d?)日?",
        rf"(?P<word>{'|'.join(_DAYS_AGO)})",
    )
]
_AGO = re.compile(r"(?<!\d)(?P<count>\d{1,3}|半) ?个?(?P<unit>秒钟?|分[钟鐘]?|小[时時]|天|周|週)前|^(?:刚刚|剛剛)$")
_EPOCH = re.compile(r"(\d{9,10})(?:\d{3})?(?:\.\d+)?")


@dataclass(frozen=True)
class ParsedTime:
    """A time as it was written: how exact it was decides between rivals."""

    instant: datetime
    has_clock: bool = True
    has_year: bool = True


def parse_time(value: str | int | float, fetched_at: datetime, zone: ZoneInfo) -> datetime | None:
    """Return the first time in the value that is not later than the fetch, in the zone."""
    parsed = parse_written_time(value, fetched_at, zone)
    return parsed.instant if parsed else None


def parse_written_time(value: str | int | float, fetched_at: datetime, zone: ZoneInfo) -> ParsedTime | None:
    """Find the time that `parse_time` does, together with how exactly it was written."""
    text = " ".join(unicodedata.normalize("NFKC", str(value)[:400]).split())
    for parsed in _times_in(in_figures(text).strip(), fetched_at, zone):
        if parsed.instant.year >= FIRST_YEAR and parsed.instant <= fetched_at + CLOCK_SKEW:
            return ParsedTime(min(parsed.instant, fetched_at).astimezone(zone), parsed.has_clock, parsed.has_year)
    return None


def _times_in(text: str, fetched_at: datetime, zone: ZoneInfo) -> Iterator[ParsedTime]:
    if epoch := _EPOCH.fullmatch(text):
        yield ParsedTime(datetime.fromtimestamp(int(epoch[1]), UTC))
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
    is_padded = hour == 0 and bool(parts.get("second")) and instant.astimezone(zone).time() == time()  # As 00:00:00.
    return ParsedTime(instant, bool(parts.get("hour")) and not is_padded, bool(parts.get("year")))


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
