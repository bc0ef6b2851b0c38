"""The published tables about events and stories."""

from datetime import date, timedelta

import pyarrow as pa

from redian.lake import tables as lake
from redian.lake.records import INSTANT
from redian.stages.analysis.home_files import load_style
from redian.stages.analysis.linking import reach
from redian.stages.editing.regrouping import regrouping
from redian.stages.editing.successors import successors
from redian.stages.engine.daily import Inputs, Reads, on
from redian.stages.publish.declaring import (
    COUNT,
    COUNTS,
    DAY,
    FLAG,
    KEYWORDS,
    STORY_ID,
    SUMMARY,
    TEXT,
    Published,
    Weekly,
    Whole,
    published_table,
)
from redian.stages.publish.edition import Edition, Weeks

_STORED = (
    *("story_id", "headline", "summary", "keywords", "first_day"),
    *("event_count", "article_count", "original_count", "sources", "headline_day"),
)


def _stories(weeks: Weeks, inputs: Inputs) -> pa.Table:
    continued = inputs.read_days(lake.STORIES, "story_id", "previous_day")
    return inputs.query(
        "publish/stories",
        stories=inputs.read_days(lake.STORIES, *_STORED, days=weeks.days),
        continued=continued.filter(continued["previous_day"].is_valid()),
        articles=weeks.placed(inputs),
        hidden=weeks.edition.hidden,
        renames=weeks.edition.renames,
    )


def _stories_read(weeks: Weeks) -> Reads:
    """Declare the weeks' own days, and the later ones on which their stories may have gone on."""
    build, days = weeks.edition.build, set[date]()
    length, joins = reach(build.settings), build.remembered(regrouping).previous_days
    for sunday in (monday + timedelta(6) for monday in weeks.mondays):
        days.update(build.window(sunday + timedelta(length), length + 7))
        days.update(day for day, first in joins.items() if first <= sunday < day)
    return on(sorted(days), lake.STORIES) | on(weeks.days, lake.PLACEMENTS, lake.CATEGORIES)


def _aliases(edition: Edition) -> pa.Table:
    build = edition.build
    gone = [(merged.alias_id, merged.into, merged.first_day) for merged in build.remembered(regrouping).merged]
    gone += [(article_id, heir, heir.day) for article_id, heir in sorted(successors(build).items())]
    rows = ({"alias_id": alias, "story_id": edition.story_of(heir), "merged_on": day} for alias, heir, day in gone)
    return STORY_ALIASES.from_rows(rows)


STORIES = published_table(
    "stories",
    "One row per story: events joined across days.",
    Weekly("last_day", _stories, _stories_read, ["publish/stories"], lambda weeks: weeks.edition.edits),
    story_id=(TEXT, "The id of its earliest article."),
    headline=(TEXT, "The title that best says what came of it, unless a correction renames it."),
    keywords=KEYWORDS,
    category=(TEXT, "The commonest category among its articles in the week of its last day."),
    first_day=(DAY, "The day of its earliest article."),
    last_day=(DAY, "The day of its latest article."),
    event_count=(COUNT, "Events."),
    **COUNTS,
    is_hidden=(FLAG, "A correction keeps it out of the rankings."),
    summary=SUMMARY,
    headline_day=(DAY, "The day whose line gives the headline and the summary; joins to story_days."),
)


def _events(weeks: Weeks, inputs: Inputs) -> pa.Table:
    events = inputs.read_days(lake.PLACED_EVENTS, "event_id", "headline", "keywords")
    articles = inputs.read_days(lake.PLACEMENTS)
    return inputs.query("publish/events", events=inputs.once(load_style).table(events), articles=articles)


EVENTS = published_table(
    "events",
    "One row per event: one day's articles on one happening.",
    Weekly(
        "day",
        _events,
        lambda weeks: on(weeks.days, lake.PLACED_EVENTS, lake.PLACEMENTS),
        ["publish/events"],
        lambda weeks: weeks.edition.house,
    ),
    event_id=(TEXT, "The id of its earliest article."),
    story_id=STORY_ID,
    day=(DAY, "The event's day."),
    first_day=(DAY, "The same as day, for queries that serve stories too."),
    last_day=(DAY, "The same as day, for queries that serve stories too."),
    headline=(TEXT, "The plain title that best tells it."),
    keywords=KEYWORDS,
    **COUNTS,
)


STORY_ALIASES: Published = published_table(
    "story_aliases",
    "One row per id that a correction has merged away or taken down. Any other old story id is an article_id.",
    Whole(_aliases),
    alias_id=(TEXT, "The id that no longer names a story."),
    story_id=STORY_ID,
    merged_on=(DAY, "The first day of the story that merged, or the day of the article that stands in for the id."),
)


def _hours(weeks: Weeks, inputs: Inputs) -> pa.Table:
    columns = {lake.PLACEMENTS: ["story_id", "source", "is_reprint"], lake.ARTICLES: ["published_at", "time_is_known"]}
    return inputs.query("publish/story_hours", articles=inputs.lined_up(columns, weeks.days))


STORY_HOURS = published_table(
    "story_hours",
    "One row per story and hour in which it has articles. Those whose time is not known are left out.",
    Weekly("day", _hours, lambda weeks: on(weeks.days, lake.PLACEMENTS, lake.ARTICLES), ["publish/story_hours"]),
    story_id=STORY_ID,
    day=(DAY, "The hour's day; joins with story_id to story_days, which has the headline."),
    hour=(INSTANT, "The hour's start."),
    **COUNTS,
)
