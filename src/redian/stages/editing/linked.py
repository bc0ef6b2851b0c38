"""Reading stories as the links made them, before any correction."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date

import numpy as np
import pyarrow as pa

from redian.core.arrays import looked_up, positions
from redian.lake.tables import DUPLICATES, EVENT_ARTICLES, STORY_LINKS
from redian.stages.engine.lookup import Found
from redian.stages.engine.stage import Build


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
    """Return every article of the stories that the given articles were linked into, earliest first."""
    if not articles:
        return []
    wanted = pa.array([article.article_id for article in articles], pa.string())
    story_ids: set[str] = set()
    for day in {article.day for article in articles}:
        linked = _linked_on(build, day)
        story_ids.update(linked["story_id"].filter(positions(linked["article_id"], wanted) >= 0).to_pylist())

    stories, found = pa.array(sorted(story_ids), pa.string()), []
    for day in build.days:
        if (positions(build.columns(STORY_LINKS, day, ["story_id"])[0], stories) >= 0).any():
            linked = _linked_on(build, day)
            rows = linked.filter(positions(linked["story_id"], stories) >= 0)
            found += [Linked(day, **row) for row in rows.to_pylist()]
    return found


def _linked_on(build: Build, day: date) -> pa.Table:
    build.check_ids(EVENT_ARTICLES, DUPLICATES, day)
    article_ids, event_ids = build.columns(EVENT_ARTICLES, day, ["article_id", "event_id"])
    return pa.table(
        {
            "row": np.arange(len(article_ids)),
            "article_id": article_ids,
            "duplicate_group_id": build.columns(DUPLICATES, day, ["duplicate_group_id"])[0],
            "event_id": event_ids,
            "story_id": looked_up(event_ids, *build.columns(STORY_LINKS, day, ["event_id", "story_id"])),
        }
    )
