"""Stories: a day's events and the open stories, clustered again, each as a mean with a size."""

from collections.abc import Iterator
from datetime import date
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from redian.arrays import Ints
from redian.lake import queries
from redian.lake.tables import ARTICLES, DUPLICATES, EVENT_ARTICLES, EVENTS, PLACEMENTS, STORIES, STORY_LINKS
from redian.stages.events import KEPT_TERMS
from redian.stages.open_stories import days_read, read_open_stories
from redian.stages.stage import Build, Stage, Step
from redian.text.vectors import Vectors, dots, top
from redian.text.weighting import keywords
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
        yield Step(day, [own, earlier, build.settings.stories], partial(_make, build, day))


def _make(build: Build, day: date) -> list[pa.Table]:
    workers, threshold = build.settings.workers, build.settings.stories.threshold
    events, earlier = build.lake.read(EVENTS, day), read_open_stories(build, day)

    # The open stories come first and all are in time order, so a cluster's first row has its id.
    shared = ["id", "article_count", "terms", "weights"]
    sides = (earlier.rows.rename_columns({"story_id": "id"}), events.rename_columns({"event_id": "id"}))
    rows = pa.concat_tables([side.select(shared) for side in sides])
    ids, sizes = rows["id"].combine_chunks(), rows["article_count"].to_numpy().astype(float)
    vectors = Vectors.from_lists(rows["terms"], rows["weights"])
    is_story = np.arange(len(rows)) < len(earlier.rows)
    if threshold == "auto":
        threshold = story_threshold(vectors.matrix, sizes, is_story, workers)
    found = cluster(vectors.matrix, sizes, _tied(ids, earlier.reprinted), threshold, is_story, workers)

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
    stories = stories.take(pc.index_in(story_ids, value_set=stories["story_id"].combine_chunks()))
    kept = Vectors(top(sparse.diags(totals > 1, dtype=np.float32, format="csr") @ means, KEPT_TERMS), vectors.terms)
    stories = stories.append_column("keywords", keyword_lines(keywords(Vectors(means, vectors.terms))))
    stories = stories.append_column("terms", kept.term_lists()).append_column("weights", kept.weight_lists())
    return [stories, links, placements]


def _tied(ids: pa.Array, reprinted: pa.Table) -> Ints:
    """An event that holds a reprint belongs to the story of the original."""
    ends = [pc.index_in(reprinted[name], value_set=ids).to_numpy() for name in ("event_id", "story_id")]
    return connected_components(sparse.coo_matrix((np.ones(len(reprinted)), ends), (len(ids), len(ids))), False)[1]


def _placements(build: Build, day: date, event_ids: pa.ChunkedArray, story_ids: pa.Array) -> pa.Table:
    lake = build.lake
    articles = lake.read(ARTICLES, day, ["article_id", "source", "published_at"])
    groups = lake.read(DUPLICATES, day, ["duplicate_group_id"])["duplicate_group_id"]
    events = lake.read(EVENT_ARTICLES, day, ["event_id"])["event_id"]
    return (
        articles.append_column("is_reprint", pc.not_equal(groups, articles["article_id"]))
        .append_column("event_id", events)
        .append_column("story_id", story_ids.take(pc.index_in(events, value_set=event_ids.combine_chunks())))
    )


STAGE = Stage("stories", 1, _TABLES, _plan, chained=True)
