"""Events: one day's articles, clustered."""

from collections.abc import Iterator
from datetime import date
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from redian.lake.tables import ARTICLES, DUPLICATES, EVENT_ARTICLES, EVENTS, IDF, TERMS
from redian.stages.idf import read_vectors
from redian.stages.stage import Build, Stage, Step
from redian.text.vectors import Vectors, dots, top
from redian.text.weighting import keywords
from redian.topics.clusters import cluster
from redian.topics.headlines import best_of_each, plainness
from redian.topics.keywords import keyword_lines
from redian.topics.linkage import pool
from redian.topics.thresholds import event_threshold

KEPT_TERMS = 300
"""Of an event's or a story's mean, so that its cost does not grow with its size."""


def _plan(build: Build) -> Iterator[Step]:
    for day in build.days:
        outputs = [build.output(table, day) for table in (ARTICLES, TERMS, IDF, DUPLICATES)]
        yield Step(day, [outputs, build.settings.events, build.settings.terms], partial(_make, build, day))


def _make(build: Build, day: date) -> list[pa.Table]:
    workers, threshold = build.settings.workers, build.settings.events.threshold
    articles = build.lake.read(ARTICLES, day, ["article_id", "title"])
    groups = build.lake.read(DUPLICATES, day, ["duplicate_group_id"])["duplicate_group_id"].combine_chunks()
    tied = pc.dictionary_encode(groups).indices.to_numpy()
    vectors, ones = read_vectors(build, day), np.ones(len(articles))
    if threshold == "auto":
        threshold = event_threshold(vectors.matrix, tied, workers)
    found = cluster(vectors.matrix, ones, tied, threshold, workers=workers)

    means, sizes = pool(vectors.matrix, ones, found.of_row)
    kept = Vectors(top(means, KEPT_TERMS, workers=workers), vectors.terms)
    central = best_of_each(found.of_row, dots(vectors.matrix, means, found.of_row) * plainness(articles["title"]))
    ids, words = articles["article_id"].take(found.first_row), keywords(vectors)
    return [
        EVENTS.from_columns(
            event_id=ids,
            headline=articles["title"].take(central),
            keywords=keyword_lines(keywords(kept)),
            article_count=sizes,
            terms=kept.term_lists(),
            weights=kept.weight_lists(),
        ),
        EVENT_ARTICLES.from_columns(
            article_id=articles["article_id"],
            event_id=ids.take(found.of_row),
            keywords=words.term_lists(),
            weights=words.weight_lists(),
        ),
    ]


STAGE = Stage("events", 1, (EVENTS, EVENT_ARTICLES), _plan)
