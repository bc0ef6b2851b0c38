"""Reading stories as linking made them, before any correction."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date

import numpy as np
import pyarrow as pa

from redian.core.arrays import looked_up, rows_among
from redian.lake.tables import DUPLICATES, EVENT_ARTICLES, STORY_LINKS
from redian.stages.engine.build import Build
from redian.stages.engine.lookup import Found


@dataclass(frozen=True, order=True)
class Linked:
    """An article, with the event and story that clustering gave it. An earlier article sorts first."""

    day: date
    row: int
    """Its row in the day's tables of articles."""
    article_id: str
    duplicate_group_id: str
    event_id: str
    story_id: str


def whole_stories(build: Build, articles: Collection[Found]) -> list[Linked]:
    """Return every article of the stories that the given articles were linked into, earliest first.

    Days that are not linked yet are left out, because `redian status` also asks this of a half-built lake.
    """
    if not articles:
        return []
    wanted = pa.array([article.article_id for article in articles], pa.string())
    story_ids: set[str] = set()
    for day in {article.day for article in articles}:
        if (linked := _linked_on(build, day)) is not None:
            story_ids.update(rows_among(linked, "article_id", wanted)["story_id"].drop_null().to_pylist())

    stories, found = pa.array(sorted(story_ids), pa.string()), []
    for day in build.lake.days(STORY_LINKS):
        is_in_news = len(rows_among(build.lake.read(STORY_LINKS, day, ["story_id"]), "story_id", stories)) > 0
        if is_in_news and (linked := _linked_on(build, day)) is not None:
            found += [Linked(day, **row) for row in rows_among(linked, "story_id", stories).to_pylist()]
    return found


def _linked_on(build: Build, day: date) -> pa.Table | None:
    """Return the columns of `Linked` for a day's articles, or None if its tables are missing or out of step."""
    lake = build.lake
    if not all(lake.stamp(table, day) for table in (DUPLICATES, EVENT_ARTICLES, STORY_LINKS)):
        return None
    groups = lake.read(DUPLICATES, day, ["article_id", "duplicate_group_id"])
    events = lake.read(EVENT_ARTICLES, day, ["article_id", "event_id"])
    if not groups["article_id"].equals(events["article_id"]):
        return None
    joined = lake.read(STORY_LINKS, day, ["event_id", "story_id"])
    return pa.table(
        {
            "row": np.arange(len(events)),
            "article_id": events["article_id"],
            "duplicate_group_id": groups["duplicate_group_id"],
            "event_id": events["event_id"],
            "story_id": looked_up(events["event_id"], joined["event_id"], joined["story_id"]),
        }
    )
