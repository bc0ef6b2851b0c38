"""Hot topics: the stories of a day or a week, as they stood at its end, ranked."""

from collections.abc import Iterator
from datetime import date, timedelta
from functools import partial

import pyarrow as pa
import pyarrow.compute as pc

from redian.days import week_start
from redian.engine.stage import Build, Stage, Step
from redian.lake import queries
from redian.lake.tables import ARTICLES, EVENT_ARTICLES, HOT_DAILY, HOT_WEEKLY, PLACEMENTS, STORIES, STORY_LINKS
from redian.topics.aliases import merges, with_current_ids
from redian.topics.keywords import telling_keywords
from redian.topics.routine import routine_titles

_MEMORY_DAYS = 7
"""The days before a period in which the trend's base, and earlier copies of a routine title, are sought."""


def _step(build: Build, first: date, length: int) -> Step:
    read = build.window(first + timedelta(length - 1), length + _MEMORY_DAYS)
    outputs = [build.outputs(table, read) for table in (ARTICLES, EVENT_ARTICLES, PLACEMENTS, STORIES, STORY_LINKS)]
    return Step(first, outputs, partial(_make, build, first, length, read), build.settings.hot)


def _make(build: Build, first: date, length: int, read: list[date]) -> list[pa.Table]:
    lake, settings = build.lake, build.settings.hot
    days = [day for day in read if day >= first]
    compared = [day for day in read if day >= first - timedelta(length)]
    merged = merges(lake.read_many(STORY_LINKS, compared))
    placed = with_current_ids(lake.read_days(PLACEMENTS, compared), merged)
    earlier, articles = placed.filter(pc.field("day") < first), placed.filter(pc.field("day") >= first)

    titles = lake.read_days(ARTICLES, read, ["title"])
    articles = articles.append_column("is_routine", routine_titles(titles, len(articles), settings.routine_titles))
    stories = lake.read_days(STORIES, days, ["story_id", "first_day", "day_headline", "day_article_count"])
    stories = with_current_ids(stories, merged)
    heat = queries.run("heat", articles=articles, top=settings.top)
    ranking = queries.run("ranking", heat=heat, articles=articles, earlier=earlier, stories=stories, first_day=first)
    words = lake.read_many(EVENT_ARTICLES, days, ["keywords", "weights"]).append_column(
        "story_id", articles["story_id"]
    )
    return [ranking.append_column("keywords", telling_keywords(ranking, words))]


def _daily(build: Build) -> Iterator[Step]:
    return (_step(build, day, 1) for day in build.days)


def _weekly(build: Build) -> Iterator[Step]:
    return (_step(build, monday, 7) for monday in sorted(set(map(week_start, build.days))))


DAILY_STAGE = Stage("hot", 1, (HOT_DAILY,), _daily)
WEEKLY_STAGE = Stage("hot", 1, (HOT_WEEKLY,), _weekly)
