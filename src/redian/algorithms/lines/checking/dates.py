"""The dates in a claim that its articles neither write nor mean."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta

from redian.algorithms.lines.checking.numerals import value_of
from redian.algorithms.lines.dating import with_dates

_SMALL = r"(?:\d\d?|[二三]?十[一二三四五六七八九]?|[一二三四五六七八九])"
_DATE = re.compile(
    rf"""
    (?=[\d〇一二三四五六七八九十今本去前明上下周星])(?<![\d])(?:
    (?P<iso>\d{{4}}[-/.]\d\d?[-/.]\d\d?)
    |(?P<week>[上下本])?(?:周|星期)(?P<weekday>[一二三四五六日])(?![度次])
    |(?<!\d\.)(?:(?P<year>(?:1[89]|20)\d\d|[一二][〇零九][〇零一二三四五六七八九]{{2}})(?:年|(?=财年|赛季))
      |(?P<near_year>[今去明]|(?<![此之目提])前)年)?
    (?:(?P<month>{_SMALL})月|(?P<near_month>[本上下])个?月)?
    (?:(?P<first>\d\d?)[-~至到和、])?(?:(?P<day>(?(month){_SMALL}|\d\d?))(?:日|(?(month)号|(?!))))?
    (?<=[年月日号\d])(?(first)(?(day)|(?!)))
    )
    """,
    re.VERBOSE,
)
_MONTHS = re.compile(r"(?<![\d.])(\d\d?)(?=[-~—至到、和]\d\d?月)")
_FIRST_MONTHS = re.compile(rf"前({_SMALL})个?月")
_YEAR = re.compile(r"(?<![\d.])(?:19|20)\d\d(?![\d.万亿元人名])")
_STEPS = {"前": -2, "去": -1, "上": -1, "今": 0, "本": 0, "明": 1, "下": 1}

_Date = tuple[int | None, int | None, int | None]
"""A year, a month and a day, as far as they are given."""


def without_dates(text: str) -> str:
    return _DATE.sub(lambda found: found[0] and "§", _spelt_out(text))


def unfounded_dates(claim: str, articles: Sequence[tuple[str, date]]) -> list[str]:
    """Each article is a folded text, and the day of its writing."""
    if not articles:
        return []
    known: set[_Date] = set()
    for text, day in articles:
        known |= {(day.year, day.month, day.day), *((int(year), None, None) for year in _YEAR.findall(text))}
        for _, meanings in _dates(f"{text}\n{with_dates(text, day)}", day):
            known.update(_completed(one, day) for one in meanings)
    day = articles[0][1]
    return [
        words
        for words, meanings in _dates(_FIRST_MONTHS.sub(r"\1月", with_dates(claim, day)), day)
        if not any(_is_within(one, other) for one in meanings for other in known)
    ]


def _spelt_out(text: str) -> str:
    """Write 1至5月 and 前五个月 as 1月至5月."""
    return _MONTHS.sub(r"\1月", _FIRST_MONTHS.sub(r"1月至\1月", text))


def _dates(text: str, today: date) -> Iterator[tuple[str, list[_Date]]]:
    """Yield the words of each date, and what they may mean."""
    month_before, end = None, -9
    for found in _DATE.finditer(_spelt_out(text)):
        if found["iso"]:
            numbers = list(map(int, re.split(r"\D", found[0])))
            yield found[0], [(numbers[0], numbers[1], numbers[2])]
        elif found["weekday"]:
            yield found[0], [(one.year, one.month, one.day) for one in _weekdays(found, today)]
        elif found[0]:
            year, month, day = (
                int(value_of(found[part])) if found[part] else None for part in ("year", "month", "day")
            )
            if found["near_year"]:
                year = today.year + _STEPS[found["near_year"]]
            if found["near_month"]:
                year, month = _month_after(today, _STEPS[found["near_month"]])
            if day and not month and found.start() - end <= 1:  # The second half of 7月1日至3日.
                month = month_before
            month_before, end = month, found.end()
            if found["first"]:
                yield found[0], [(year, month, int(found["first"]))]
            yield found[0], [(year, month, day)]


def _weekdays(found: re.Match[str], today: date) -> list[date]:
    """A bare 周一 is that of this week, or the nearest."""
    ahead = "一二三四五六日".index(found["weekday"]) - today.weekday()
    steps = [ahead + 7 * _STEPS[found["week"]]] if found["week"] else [ahead, (ahead + 3) % 7 - 3]
    return [today + timedelta(step) for step in steps]


def _month_after(today: date, months: int) -> tuple[int, int]:
    year, month = divmod(today.year * 12 + today.month - 1 + months, 12)
    return year, month + 1


def _completed(given: _Date, today: date) -> _Date:
    """Give an article's date the month and the year that its readers would."""
    year, month, day = given
    if day and not month:
        return (*_month_after(today, int((today.day - day) / 20)), day)
    if month and not year:
        return today.year + int((today.month - month) / 9), month, day
    return given


def _is_within(claimed: _Date, known: _Date) -> bool:
    return all(own in (None, other) for own, other in zip(claimed, known, strict=True))
