"""When an article was published, and which part of the page says so."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import islice
from zoneinfo import ZoneInfo

from redian.days import day_of
from redian.page.byline import Surroundings
from redian.page.dates import Stamp, read_stamp
from redian.page.head import Head
from redian.page.tree import Line

_FACT = re.compile(r"pub(?:lish(?:ed)?)?[-_:]?(?:date|time)|date[-_.]?(?:published|issued)|create_at|release_date")
_WEAK_FACTS = ("og:time", "date", "dc.date", "dcterms.created", "createtime")
_FIELD = re.compile(
    r"""(?:[pP]ub(?:lish(?:ed)?)?_?(?:[tT]ime|[dD]ate|[aA]t)|datePublished|newsTime|create_?[tT]ime)"""
    r"""["']?\s{0,9}[:=]\s{0,9}["']?(\d[^"',;}\n]{7,35})"""
)
_IN_URL = re.compile(r"(?<!\d)((?:19|20)\d\d)[-/_]?([01]\d)[-/_]?([0-3]\d)(?!\d)")
_LABEL = re.compile(r"[发發][布佈表稿]|时间|時間|日期|[来來]源|本[贴帖]由|[pP]osted|[pP]ublished")
_UPDATE = re.compile(r"^\W*(?:最后|最後)?(?:更新|修改|编辑于|Updated)")


def find_time(
    around: Surroundings, head: Head, url: str, fetched_at: datetime, zone: ZoneInfo
) -> tuple[datetime | None, str | None]:
    """The most trusted full date. A later witness that agrees on the day may add the hour."""
    best: tuple[Stamp, str] | None = None
    relative: tuple[Stamp, str] | None = None
    for origin, text in _witnesses(around, head, url):
        stamp = read_stamp(text, fetched_at, zone)
        if stamp and not stamp.has_year:
            relative = relative or (stamp, origin)
        elif stamp and (not best or (stamp.has_clock and _days(stamp, zone) == _days(best[0], zone))):
            best = stamp, origin
            if stamp.has_clock:
                break
    if relative and relative[0].has_clock and best and not best[0].has_clock:
        day = day_of(best[0].instant, zone)
        if (relative[0].instant.month, relative[0].instant.day) == (day.month, day.day):
            best = Stamp(relative[0].instant.replace(year=day.year)), relative[1]
    found = best or relative
    return (found[0].instant, found[1]) if found else (None, None)


def _days(stamp: Stamp, zone: ZoneInfo) -> int:
    return day_of(stamp.instant, zone).toordinal()


def _witnesses(around: Surroundings, head: Head, url: str) -> Iterator[tuple[str, str]]:
    """In order of trust. What the reader sees comes first, because meta tags often hold the time of an edit."""
    byline = [line for line in around.byline if not _UPDATE.match(line.text)]
    yield from (("byline", text) for text in _texts(byline))
    yield from (("meta", value) for name, value in head.facts.items() if _FACT.search(name))
    yield from (("meta", value) for value in head.values(*_WEAK_FACTS))
    fields = (match[1] for script in head.scripts for match in _FIELD.finditer(script))
    yield from (("script", value) for value in islice(fields, 1))
    labelled = [line for line in (*around.below, *around.above) if line.has_hint("byline") or _LABEL.search(line.text)]
    yield from (("byline", text) for text in _texts(labelled))
    if match := _IN_URL.search(url):
        yield "url", "-".join(match.groups())
    yield from (("byline", text) for text in _texts([line for line in around.byline if line not in byline]))
    yield from (("byline", line.text) for line in around.above if line.size < 9)


def _texts(lines: Sequence[Line]) -> Iterator[str]:
    for line in lines:
        if line.node.end - line.node.start == 1:
            yield from (element.get("datetime", "") for element in line.node.element.iter("time"))
        yield line.text
