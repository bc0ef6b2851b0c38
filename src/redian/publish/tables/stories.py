"""The published tables about events and stories."""

from typing import TYPE_CHECKING

import pyarrow as pa

from redian.engine.daily import Inputs, on
from redian.lake import tables as lake
from redian.publish.declaring import (
    COUNT,
    COUNTS,
    DAY,
    FLAG,
    KEYWORDS,
    STORY_ID,
    TEXT,
    Weekly,
    Whole,
    published_table,
)
from redian.topics.aliases import with_current_ids

if TYPE_CHECKING:
    from redian.publish.edition import Week


def _stories(week: "Week", inputs: Inputs) -> pa.Table:
    columns = [name for name in lake.STORIES.schema.names if name not in ("terms", "weights")]
    return inputs.query(
        "publish/stories",
        stories=inputs.read_days(lake.STORIES, *columns),
        links=week.during(week.edition.links, "last_day"),
        articles=week.placed(inputs),
        corrected=week.edition.corrected,
    )


STORIES = published_table(
    "stories",
    "One row per story: events joined across days.",
    Weekly(
        "last_day",
        _stories,
        lambda week: on(week.days, lake.STORIES, lake.PLACEMENTS, lake.CATEGORIES),
        ["publish/stories"],
        lambda week: [week.merged, week.went_on, week.edition.corrected.to_pylist()],
    ),
    story_id=(TEXT, "The id of its earliest article."),
    headline=(TEXT, "A central title from its busiest day, unless a correction renames it."),
    keywords=KEYWORDS,
    category=(TEXT, "The commonest category among its articles in the week of its last day."),
    first_day=(DAY, "The day of its earliest article."),
    last_day=(DAY, "The day of its latest article."),
    event_count=(COUNT, "Events."),
    **COUNTS,
    is_hidden=(FLAG, "A correction keeps it out of the rankings."),
)


def _events(week: "Week", inputs: Inputs) -> pa.Table:
    events = inputs.read_days(lake.EVENTS, "event_id", "headline", "keywords")
    articles = with_current_ids(inputs.read_days(lake.PLACEMENTS), week.edition.merged)
    return inputs.query("publish/events", events=events, articles=articles)


EVENTS = published_table(
    "events",
    "One row per event: one day's articles on one happening.",
    Weekly(
        "day",
        _events,
        lambda week: on(week.days, lake.EVENTS, lake.PLACEMENTS),
        ["publish/events"],
        lambda week: week.merged,
    ),
    event_id=(TEXT, "The id of its earliest article."),
    story_id=STORY_ID,
    day=(DAY, "The event's day."),
    first_day=(DAY, "The same as day, for queries that serve stories too."),
    last_day=(DAY, "The same as day, for queries that serve stories too."),
    headline=(TEXT, "The title of a central article."),
    keywords=KEYWORDS,
    **COUNTS,
)


STORY_ALIASES = published_table(
    "story_aliases",
    "One row per story id that merged into an older story.",
    Whole(lambda edition: edition.merged.rename_columns({"earlier_id": "alias_id", "day": "merged_on"})),
    alias_id=(TEXT, "The id that merged away."),
    story_id=STORY_ID,
    merged_on=(DAY, "The day whose news joined the two."),
)
