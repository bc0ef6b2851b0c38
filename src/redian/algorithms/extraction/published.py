"""When an article was published, and which part of the page says so."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import islice
from zoneinfo import ZoneInfo

from redian.algorithms.extraction.byline import Surroundings
from redian.algorithms.extraction.dates import ParsedTime, parse_written_time
from redian.algorithms.extraction.head import Head
from redian.algorithms.extraction.tree import Line
from redian.core.days import day_of

_FACT = re.compile(r"pub(?:lish(?:ed)?)?[-_:]?(?:date|time)|date[-_.]?(?:published|issued)|create_at|release_date")
_WEAK_FACTS = ("og:time", "date", "dc.date", "dcterms.created", "createtime")
_FIELD = re.compile(
    r"""(?:[pP]ub(?:lish(?:ed)?)?_?(?:[tT]ime|[dD]ate|[aA]t)|datePublished|newsTime|create_?[tT]ime)"""
    r"""["']?\s{0,9}[:=]\s{0,9}["']?(\d[^"',;}\n]{7,35})"""
)
_WECHAT = re.compile(r"""\bvar (?:ct|oriCreateTime|create_time) ?= ?["'](\d{10})["']""")
_IN_URL = re.compile(r"(?<!\d)((?:19|20)\d\d)[-/_]?([01]\d)[-/_]?([0-3]\d)(?!\d)")
_MONTH_IN_URL = re.compile(r"/((?:19|20)\d\d)[-/]?([01]\d)/")
_LABEL = re.compile(r"[发發][布佈表稿]|时间|時間|日期|[来來]源|本[贴帖]由|[pP]osted|[pP]ublished")
_DATE_LABEL = re.compile(
    r"(?P<own>(?:[发發][布佈表稿]|公[开開布佈]|刊[发發登]|上网)(?:时间|時間|日期|于|於)|[pP]ublished|[pP]osted)"
    r"|(?:最[后後近])?(?:更新|修改|[编編][辑輯](?=[于於时時]))(?:时间|時間|日期|于|於)?|[uU]pdated"
    r"|(?:成文|[发發]文|[印签簽][发發]|生成|生效|[实實]施|施行|失效|[废廢]止|截止|收稿|活[动動]|[开開]始|[结結]束)(?:时间|時間|日期)|有效期"
)
_YEAR_WITHIN = timedelta(31)

Dated = tuple[ParsedTime, str]


def find_time(
    ruled: ParsedTime | None, around: Surroundings, head: Head, url: str, fetched_at: datetime, zone: ZoneInfo
) -> tuple[ParsedTime | None, str | None]:
    """Return an article's time and its origin: the rule's time, else the most trusted full date.

    A less trusted date of the same day may add the hour.
    """
    if ruled:
        return _in_its_year(ruled, around, head, url, fetched_at, zone), "rule"
    best: Dated | None = None
    relative: Dated | None = None
    for origin, text in _witnesses(around, head, url):
        parsed = parse_written_time(text, fetched_at, zone)
        if parsed and not parsed.has_year:
            relative = relative or (parsed, origin)
        elif parsed and (not best or (parsed.has_clock and _days(parsed, zone) == _days(best[0], zone))):
            best = parsed, origin
            if parsed.has_clock:
                break
    if relative and not (best and best[0].has_clock):
        parsed = _in_its_year(relative[0], around, head, url, fetched_at, zone)
        if not best or (parsed.has_clock and _days(parsed, zone) == _days(best[0], zone)) or parsed.has_year:
            return parsed, relative[1]
    return best or (None, None)


def _in_its_year(
    parsed: ParsedTime, around: Surroundings, head: Head, url: str, now: datetime, zone: ZoneInfo
) -> ParsedTime:
    """Give a time such as 06-01 08:05 the year of any full date on the page that falls on that day or soon after."""
    if parsed.has_year:
        return parsed
    texts = [text for _, text in _witnesses(around, head, url)]
    texts += [value for name, value in head.facts.items() if "date" in name or "time" in name]
    texts += [f"{year}-{month}-{parsed.instant.day}" for year, month in _MONTH_IN_URL.findall(url)]
    for other in filter(None, (parse_written_time(text, now, zone) for text in texts)):
        for year in (other.instant.year, other.instant.year - 1) if other.has_year else ():
            with suppress(ValueError):  # That year may have no 29 February.
                instant = parsed.instant.replace(year=year)
                if timedelta(0) <= other.instant.date() - instant.date() <= _YEAR_WITHIN:
                    return ParsedTime(instant, parsed.has_clock)
    return parsed


def _days(parsed: ParsedTime, zone: ZoneInfo) -> int:
    return day_of(parsed.instant, zone).toordinal()


def _witnesses(around: Surroundings, head: Head, url: str) -> Iterator[tuple[str, str]]:
    """Yield the texts that may hold an article's time, with their origins, the most trusted first.

    What the reader sees comes first, because meta tags often hold the time of an edit.
    """
    byline = _by_label(around.byline)
    yield from (("byline", text) for text in (*byline["own"], *_by_label(around.table)["own"], *byline["none"]))
    yield from (("meta", value) for name, value in head.facts.items() if _FACT.search(name))
    yield from (("meta", value) for value in head.values(*_WEAK_FACTS))
    yield from (("script", match[1]) for script in head.scripts if (match := _WECHAT.search(script)))
    fields = (match[1] for script in head.scripts for match in _FIELD.finditer(script))
    yield from (("script", value) for value in islice(fields, 1))
    labelled = [line for line in (*around.below, *around.above) if line.has_hint("byline") or _LABEL.search(line.text)]
    nearby = _by_label(labelled)
    yield from (("byline", text) for text in (*nearby["own"], *nearby["none"]))
    if match := _IN_URL.search(url):
        yield "url", "-".join(match.groups())
    yield from (("byline", text) for text in (*byline["other"], *nearby["other"]))
    yield from (("byline", line.text) for line in around.above if line.size < 9)


def _by_label(lines: Sequence[Line]) -> dict[str, list[str]]:
    """Sort the pieces of some lines by their label: that of publication (`own`), of another date
    (`other`), or `none`.
    """
    pieces: dict[str, list[str]] = {"own": [], "other": [], "none": []}
    carried = "none"
    for line in lines:
        start, last = 0, carried
        for label in _DATE_LABEL.finditer(line.text):
            pieces[last].append(line.text[start : label.start()].strip(": ："))
            start, last = label.end(), "own" if label["own"] else "other"
        if line.node.end - line.node.start == 1:
            pieces[last] += [element.get("datetime", "") for element in line.node.element.iter("time")]
        rest = line.text[start:].strip(": ：")
        pieces[last].append(rest)
        carried = "none" if rest else last  # A label that fills its cell belongs to the next one.
    return pieces
