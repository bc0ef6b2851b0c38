"""The page's part of each story's report."""

from collections.abc import Iterable, Sequence
from datetime import date
from itertools import groupby
from operator import itemgetter
from typing import Any
from zoneinfo import ZoneInfo

from redian.core.bundled import query
from redian.reads.reader import Reader, Row
from redian.reads.telling import Telling, tell

MILESTONE = ("article_id", "day", "clock", "source", "title", "url")

_COURSE = ("state", "day", "share", "share_before", "peak_day", "peak_share", "quiet_days", "days_left_out")
_RESPONSE = ("party", "words", "day", "source", "url")
_CLASS = ("outlet_class", "day", "clock", "article_count", "outlet_count", "sites")
_SITES_A_CLASS = 8
_MOST_TEXTS = 50_000
"""A day's texts are one file, so a page reads only the latest days that have this many articles between them."""


def first_day_read(reader: Reader, last: date) -> date:
    """Return the first day whose texts a page that ends on `last` reads, for the parties' words."""
    first, total = last, 0
    for day in (day for day in reversed(reader.days) if day["day"] <= last):
        if (total := total + day["article_count"]) > _MOST_TEXTS:
            break
        first = day["day"]
    return first


def tellings(reader: Reader, zone: ZoneInfo, texts_since: date) -> dict[str, Any]:
    """Pack the reports of the stories in the temporary table `listed`. They are made from all their articles."""
    rows = reader.rows(query("page/milestone_articles"))
    articles = {story_id: list(own) for story_id, own in groupby(rows, itemgetter("story_id"))}
    told = tell(reader.answer("from listed"), articles, texts_since)
    tables = {
        "milestones": (MILESTONE, lambda one: one.timeline),
        "courses": (_COURSE, lambda one: [_rounded(one.course)]),
        "responses": (_RESPONSE, lambda one: one.responses if any(row["words"] for row in one.responses) else []),
        "classes": (_CLASS, _classes),
    }
    return {"texts_since": texts_since} | {
        name: packed(("story_id", *columns), (row | {"story_id": key} for key in told for row in part(told[key])), zone)
        for name, (columns, part) in tables.items()
    }


def packed(columns: Sequence[str], rows: Iterable[Row], zone: ZoneInfo) -> list[tuple[Any, ...]]:
    """Pack rows after their columns' names. `clock` is an article's local time, if that is known."""

    def clock(row: Row) -> str | None:
        return f"{row['published_at'].astimezone(zone):%H:%M}" if row.get("time_is_known") else None

    return [tuple(columns), *(itemgetter(*columns)(row | {"clock": clock(row)}) for row in rows)]


def _rounded(row: Row) -> Row:
    return {name: round(value, 6) if isinstance(value, float) else value for name, value in row.items()}


def _classes(told: Telling) -> list[Row]:
    def sites(outlet_class: str) -> list[str]:
        return [row["site"] for row in told.outlets if row["outlet_class"] == outlet_class][:_SITES_A_CLASS]

    return [row | {"sites": sites(row["outlet_class"])} for row in told.classes]
