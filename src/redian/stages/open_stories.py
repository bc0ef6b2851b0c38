"""The stories that a day's events may join, read back from the days before it."""

import math
from dataclasses import dataclass
from datetime import date

import pyarrow as pa
import pyarrow.compute as pc

from redian.arrays import looked_up, positions
from redian.engine.stage import Build
from redian.lake.tables import DUPLICATES, EVENT_ARTICLES, EVENTS, PLACEMENTS, STORIES, STORY_LINKS
from redian.topics.aliases import current_ids, merges


@dataclass(frozen=True)
class OpenStories:
    rows: pa.Table
    """Oldest first: each story's latest row, with its vector and its `day`."""
    reprinted: pa.Table
    """The `event_id` of each reprint of an earlier day's article, and the `story_id` of that original."""

    def with_events(self, events: pa.Table) -> pa.Table:
        """The stories, then the events. All are in time order, so the first row of a cluster has its id."""
        sides = (self.rows.rename_columns({"story_id": "id"}), events.rename_columns({"event_id": "id"}))
        return pa.concat_tables(
            [side.select(["id", "headline", "article_count", "terms", "weights"]) for side in sides]
        )


def days_read(build: Build, day: date) -> list[date]:
    return build.before(day, max(build.settings.stories.quiet_days, build.settings.duplicates.window_days))


def read_open_stories(build: Build, day: date) -> OpenStories:
    """A story is open until it has been quiet too long, and whenever one of its articles is reprinted."""
    lake, settings, days = build.lake, build.settings.stories, days_read(build, day)
    links = lake.read_many(STORY_LINKS, days)
    reprinted = _reprinted(build, day, merges(links))
    is_reprinted = pc.field("story_id").isin(reprinted["story_id"].combine_chunks())
    parts = [lake.read_days(STORIES, [])]
    for earlier in days:
        went_on = links.filter(pc.field("last_day") == earlier)["earlier_id"].combine_chunks()
        quiet = (day - earlier).days
        least_size = quiet / settings.quiet_days_per_article if quiet <= settings.quiet_days else math.inf
        is_open = (pc.field("article_count").cast(pa.float64()) >= least_size) | is_reprinted
        rows = lake.read_days(STORIES, [earlier]).filter(is_open & ~pc.field("story_id").isin(went_on))
        parts.append(_with_lone_vectors(build, earlier, rows))
    oldest_first = [("first_published_at", "ascending"), ("story_id", "ascending")]
    return OpenStories(pa.concat_tables(parts).sort_by(oldest_first), reprinted)


def _reprinted(build: Build, day: date, merged: pa.Table) -> pa.Table:
    lake = build.lake
    events = lake.read(EVENT_ARTICLES, day, ["event_id"])["event_id"]
    reprints = lake.read(DUPLICATES, day).append_column("event_id", events).filter(pc.field("original_day") < day)
    placed = lake.read_many(PLACEMENTS, reprints["original_day"].unique().to_pylist(), ["article_id", "story_id"])
    stories = looked_up(reprints["duplicate_group_id"], placed["article_id"], placed["story_id"])
    return pa.table({"event_id": reprints["event_id"], "story_id": current_ids(stories, merged)})


def _with_lone_vectors(build: Build, day: date, rows: pa.Table) -> pa.Table:
    is_lone = pc.field("article_count") == 1
    lone = rows.filter(is_lone)
    if not len(lone):
        return rows
    events = build.lake.read(EVENTS, day, ["event_id", "terms", "weights"])
    events = events.take(positions(lone["story_id"], events["event_id"]))
    for name in ("terms", "weights"):
        lone = lone.set_column(lone.schema.get_field_index(name), name, events[name])
    return pa.concat_tables([rows.filter(~is_lone), lone])
