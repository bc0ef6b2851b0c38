"""Finding one article in the lake."""

from dataclasses import dataclass
from datetime import date

import pyarrow.compute as pc

from redian.engine.stage import Build
from redian.lake.tables import CATALOG, PLACEMENTS, WHOLE


@dataclass(frozen=True)
class Found:
    day: date
    row: int
    """In each of that day's tables that have a row per article."""
    story_id: str
    """As of that day."""


def find_article(build: Build, article_id: str) -> Found | None:
    """An id of another address of a page finds the article that stands for that page."""
    catalog = build.lake.read(CATALOG, WHOLE, ["article_id", "day", "is_current", "reject_reason", "same_page_as"])
    standing = catalog.filter(pc.field("article_id") == article_id)["same_page_as"].drop_null().to_pylist()
    article_id = next(iter(standing), article_id)
    is_article = pc.field("is_current") & pc.field("reject_reason").is_null()
    for day in catalog.filter((pc.field("article_id") == article_id) & is_article)["day"].to_pylist():
        placements = build.lake.read(PLACEMENTS, day, ["article_id", "story_id"])
        row = pc.index(placements["article_id"], article_id).as_py()
        return Found(day, row, placements["story_id"][row].as_py())
    return None
