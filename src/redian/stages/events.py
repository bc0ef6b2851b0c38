"""Events: one day's articles, clustered."""

from datetime import date

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from redian.arrays import Flags, Ints, looked_up
from redian.engine.daily import Daily, Inputs, Reads, on
from redian.engine.stage import Build, Stage
from redian.lake.tables import ARTICLES, DUPLICATES, EVENT_ARTICLES, EVENTS, TERMS
from redian.settings import EVENT_THRESHOLD
from redian.stages.idf import VECTOR_TABLES, read_vectors
from redian.text.vectors import Vectors, dots, only_rows, top
from redian.text.weighting import keywords
from redian.topics.clusters import cluster
from redian.topics.headlines import best_of_each, plainness
from redian.topics.keywords import keyword_lines
from redian.topics.linkage import pool
from redian.topics.thresholds import event_threshold

KEPT_TERMS = 128
"""Of an event's or a story's mean, so that its cost does not grow with its size."""


def _reads(build: Build, day: date) -> Reads:
    earlier = build.window(day, build.settings.duplicates.window_days)[:-1]
    return on(day, ARTICLES, DUPLICATES, *VECTOR_TABLES) | on(earlier, EVENT_ARTICLES)


def _make(inputs: Inputs) -> list[pa.Table]:
    workers, threshold = inputs.settings.workers, inputs.settings.events.threshold
    articles = inputs.lined_up({ARTICLES: ["article_id", "title"], DUPLICATES: ["duplicate_group_id", "original_day"]})
    inputs.check_ids([ARTICLES, TERMS], [inputs.day])
    vectors, ones = read_vectors(inputs, inputs.day), np.ones(len(articles))
    tied, is_late = _ties(inputs, articles)
    fresh = only_rows(vectors.matrix, ~is_late)
    if threshold == "auto":
        groups, _ = pool(fresh, ones, tied)
        threshold = event_threshold(groups, workers) or EVENT_THRESHOLD
    found = cluster(fresh, ones, tied, threshold, workers=workers)

    means, sizes = pool(vectors.matrix, ones, found.of_row)
    kept = Vectors(top(means, KEPT_TERMS, workers=workers), vectors.terms)
    central = best_of_each(found.of_row, dots(vectors.matrix, means, found.of_row) * plainness(articles["title"]))
    ids, words = articles["article_id"].take(found.first_row), keywords(vectors)
    return [
        EVENTS.from_columns(
            event_id=ids,
            headline=articles["title"].take(central),
            keywords=keyword_lines(kept),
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


def _ties(inputs: Inputs, groups: pa.Table) -> tuple[Ints, Flags]:
    """Which articles must share an event, and which are reprints of an earlier day's.

    Those late reprints report that day's happening, so they are grouped by their originals' events and compared with
    nothing. An event then leads back to one story at most, and a stray reprint cannot weld two together.
    """
    earlier_days = [earlier for earlier in groups["original_day"].unique().to_pylist() if earlier < inputs.day]
    earlier = inputs.read_days(EVENT_ARTICLES, "article_id", "event_id", days=earlier_days)
    events = looked_up(groups["duplicate_group_id"], earlier["article_id"], earlier["event_id"])
    keys = pc.coalesce(events, groups["duplicate_group_id"]).combine_chunks()
    return pc.dictionary_encode(keys).indices.to_numpy(), events.is_valid().to_numpy()


PLAN = Daily(_make, _reads, settings=["events", "terms"])
STAGE = Stage("events", 1, (EVENTS, EVENT_ARTICLES), PLAN, chained=True)
