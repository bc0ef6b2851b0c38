"""Stories: a day's events and the open stories, clustered again, each as a mean with a size."""

from collections.abc import Iterator
from datetime import date
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from redian.arrays import looked_up, positions
from redian.engine.stage import Build, Stage, Step
from redian.lake import queries
from redian.lake.tables import ARTICLES, DUPLICATES, EVENT_ARTICLES, EVENTS, PLACEMENTS, STORIES, STORY_LINKS
from redian.settings import STORY_THRESHOLD
from redian.stages.events import KEPT_TERMS
from redian.stages.open_stories import days_read, read_open_stories
from redian.text.vectors import Vectors, dots, only_rows, top
from redian.text.weighting import story_vectors
from redian.topics.clusters import cluster
from redian.topics.headlines import best_of_each, plainness
from redian.topics.keywords import keyword_lines
from redian.topics.linkage import pool
from redian.topics.thresholds import story_threshold

_TABLES = (STORIES, STORY_LINKS, PLACEMENTS)


def _plan(build: Build) -> Iterator[Step]:
    for day in build.days:
        own = [build.output(table, day) for table in (ARTICLES, DUPLICATES, EVENTS, EVENT_ARTICLES)]
        earlier = [build.outputs(table, days_read(build, day)) for table in (*_TABLES, EVENTS)]
        yield Step(day, [own, earlier], partial(_make, build, day), build.settings.stories)


def _make(build: Build, day: date) -> list[pa.Table]:
    workers, threshold = build.settings.workers, build.settings.stories.threshold
    events, earlier = build.lake.read(EVENTS, day), read_open_stories(build, day)
    rows = earlier.with_events(events)
    ids, sizes = rows["id"].combine_chunks(), rows["article_count"].to_numpy().astype(float)
    is_story = np.arange(len(rows)) < len(earlier.rows)

    # An event of late reprints says nothing new: it is tied to their originals' story, and takes that story's vector.
    tied = np.arange(len(rows))
    tied[positions(earlier.reprinted["event_id"], ids)] = positions(earlier.reprinted["story_id"], ids)
    vectors = Vectors.from_lists(rows["terms"], rows["weights"])
    vectors = Vectors(vectors.matrix[tied], vectors.terms)
    compared = story_vectors(vectors).matrix
    if threshold == "auto":
        threshold = story_threshold(compared, sizes) or STORY_THRESHOLD
    found = cluster(compared, sizes, tied, threshold, is_story[tied], workers)

    # Only the clusters with an event are written; the other stories stand as they were.
    written = np.unique(found.of_row[~is_story])
    story = np.where(np.isin(found.of_row, written), np.searchsorted(written, found.of_row), -1)
    story_ids = ids.take(found.first_row[written])
    went_on = story[is_story] >= 0
    links = earlier.rows.filter(went_on).rename_columns({"story_id": "earlier_id", "day": "last_day"})
    links = links.append_column("story_id", story_ids.take(story[is_story][went_on]))
    placements = _placements(build, day, events["event_id"], story_ids.take(story[~is_story]))

    means, totals = pool(vectors.matrix, sizes, story)
    fit = dots(vectors.matrix[~is_story], means, story[~is_story])
    leading = best_of_each(story[~is_story], fit * sizes[~is_story] * plainness(events["headline"]))
    today = pa.table({"story_id": story_ids, "day_headline": events["headline"].take(leading)})
    stories = queries.run(
        "stories", today=today, placements=placements, earlier=links.drop_columns(["terms", "weights"]), day=day
    )
    stories = stories.take(positions(story_ids, stories["story_id"]))
    kept = Vectors(top(only_rows(means, totals > 1), KEPT_TERMS), vectors.terms)
    stories = stories.append_column("keywords", keyword_lines(Vectors(means, vectors.terms)))
    stories = stories.append_column("terms", kept.term_lists()).append_column("weights", kept.weight_lists())
    return [stories, links, placements]


def _placements(build: Build, day: date, event_ids: pa.ChunkedArray, story_ids: pa.Array) -> pa.Table:
    lake = build.lake
    articles = lake.read(ARTICLES, day, ["article_id", "site", "published_at"]).rename_columns({"site": "source"})
    groups = lake.read(DUPLICATES, day, ["duplicate_group_id"])["duplicate_group_id"]
    events = lake.read(EVENT_ARTICLES, day, ["event_id"])["event_id"]
    return (
        articles.append_column("is_reprint", pc.not_equal(groups, articles["article_id"]))
        .append_column("event_id", events)
        .append_column("story_id", looked_up(events, event_ids, story_ids))
    )


STAGE = Stage("stories", 1, _TABLES, _plan, chained=True)
