"""Hot topics: the stories of a day or a week, as they stood at its end, ranked."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from redian.algorithms.topics.headlines import best_headlines, day_weights
from redian.algorithms.topics.keywords import telling_keywords
from redian.algorithms.topics.routine import routine_articles
from redian.algorithms.topics.summaries import STALE_DAYS, summary
from redian.core.arrays import positions, rows_among
from redian.core.days import week_start
from redian.lake.tables import ARTICLES, EVENT_ARTICLES, HOT_DAILY, HOT_WEEKLY, PLACEMENTS, STORIES
from redian.stages.engine.daily import Daily, Inputs, Reads, on
from redian.stages.engine.stage import Build, Stage

_MEMORY_DAYS = 7
"""The days before a period in which the trend's base, and a series' earlier titles, are sought."""


def _make(length: int, inputs: Inputs) -> list[pa.Table]:
    first, settings = inputs.day, inputs.settings.hot
    placed = inputs.lined_up({PLACEMENTS: PLACEMENTS.schema.names, ARTICLES: ["title"]}, inputs.reads[PLACEMENTS])
    articles = placed.filter(pc.greater_equal(placed["day"], first))
    articles = articles.append_column("is_routine", routine_articles(placed, len(articles), settings.routine_titles))
    before = placed[: len(placed) - len(articles)]
    earlier = before.filter(pc.greater_equal(before["day"], first - timedelta(length)))
    heat = inputs.query("heat", articles=articles, top=settings.top)
    ranking = inputs.query("ranking", heat=heat, articles=articles, earlier=earlier)

    headlines, summaries = _wording(inputs, ranking["story_id"], articles)
    ranking = ranking.append_column("headline", headlines).append_column("summary", summaries)
    words = inputs.lined_up({PLACEMENTS: ["story_id"], EVENT_ARTICLES: ["keywords", "weights"]}, inputs.reads[STORIES])
    return [ranking.append_column("keywords", telling_keywords(ranking, words))]


def _wording(inputs: Inputs, story_ids: pa.ChunkedArray, articles: pa.Table) -> tuple[pa.ChunkedArray, pa.Array]:
    """The headline of each story's weightiest day in the period, and a summary that runs to its latest turn."""
    columns = ("story_id", "day_headline", "day_article_count", "day_lead", "opening", "opening_day")
    days = rows_among(inputs.read_days(STORIES, *columns), "story_id", story_ids)
    story, day_numbers = positions(days["story_id"], story_ids), days["day"].cast(pa.int32()).to_numpy()
    last_day = np.zeros(len(story_ids), int)
    np.maximum.at(last_day, story, day_numbers)
    weights = day_weights(days["day_article_count"].to_numpy(), day_numbers - last_day[story])
    # All the titles of a story that has several days stand beside their headlines, to show what it is about.
    of_article = positions(articles["story_id"], story_ids)
    shown = np.flatnonzero((of_article >= 0) & (np.bincount(story)[of_article] > 1))
    titles = pa.chunked_array([*days["day_headline"].chunks, *articles["title"].take(shown).chunks], pa.string())
    best = best_headlines(np.append(story, of_article[shown]), np.append(weights, np.zeros(len(shown))), titles)
    # The latest turn is the weightiest day after that one, if there is any.
    is_later = (day_numbers > day_numbers[best][story]) | (day_numbers == last_day[story])
    latest = days["day_lead"].take(best_headlines(story, weights * is_later, days["day_headline"])).to_pylist()
    summaries = [
        summary(row["opening"] if (inputs.day - row["opening_day"]).days <= STALE_DAYS else [], row["day_lead"], turn)
        for row, turn in zip(days.take(best).to_pylist(), latest, strict=True)
    ]
    return days["day_headline"].take(best), pa.array(summaries, pa.string())


def _reads(length: int, build: Build, first: date) -> Reads:
    last = first + timedelta(length - 1)
    remembered, period = build.window(last, length + _MEMORY_DAYS), build.window(last, length)
    return on(remembered, ARTICLES, PLACEMENTS) | on(period, EVENT_ARTICLES, STORIES)


def _plan(length: int, firsts: Callable[[Build], list[date]]) -> Daily:
    return Daily(partial(_make, length), partial(_reads, length), ["hot"], ["heat", "ranking"], days=firsts)


DAILY_STAGE = Stage("hot_daily", 2, (HOT_DAILY,), _plan(1, lambda build: build.days), task="hot")
WEEKLY_STAGE = Stage(
    "hot_weekly", 2, (HOT_WEEKLY,), _plan(7, lambda build: sorted(set(map(week_start, build.days)))), task="hot"
)
