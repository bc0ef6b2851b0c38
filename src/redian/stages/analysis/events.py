"""Events: one day's articles, clustered."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from redian.algorithms.lines.kinds import JUNK, ROUNDUP, SERIES
from redian.algorithms.matrices import Matrix
from redian.algorithms.text.products import paired_dots, pool
from redian.algorithms.text.vectors import Vectors, only_rows, top, unit
from redian.algorithms.topics.clusters import Clusters, cluster
from redian.algorithms.topics.features import term_keys
from redian.algorithms.topics.gists import gists_of
from redian.algorithms.topics.parting import part_strangers
from redian.algorithms.topics.thresholds import event_threshold
from redian.core.arrays import Flags, Floats, positions
from redian.lake.tables import ARTICLES, DUPLICATES, EVENT_ARTICLES, EVENTS, READINGS
from redian.stages.analysis.vectors import VECTOR_TABLES, read_classes, read_keywords, read_vectors
from redian.stages.engine.daily import Daily, Inputs, on
from redian.stages.engine.libraries import FOLDING
from redian.stages.engine.stage import Stage, one_by_one
from redian.user_files.settings import EVENT_THRESHOLD

KEPT_TERMS = 128
"""The number of terms kept of an event's or a story's mean, so that its cost does not grow with its size."""
_FLASH_TERMS = 70
"""A wire's flash has fewer terms than this, and a time of day. A whole report has about ninety terms."""


def _make(inputs: Inputs) -> list[pa.Table]:
    articles = inputs.lined_up(
        {
            ARTICLES: ["article_id", "site", "published_at", "time_is_known"],
            READINGS: ["title", "opening", "party", "kind"],
            DUPLICATES: ["duplicate_group_id", "original_day"],
        }
    )
    is_late = pc.less(articles["original_day"], inputs.day).to_numpy()
    found, kept, fit, is_flash = _find_events(inputs, articles, is_late)
    words = read_keywords(inputs)
    first, is_reprint = articles.take(found.first_row), pa.array(is_late[found.first_row])
    return [
        EVENTS.from_columns(
            event_id=first["article_id"],
            article_count=np.bincount(found.of_row),
            keys=kept.term_lists(),
            weights=kept.weight_lists(),
            original_id=pc.if_else(is_reprint, first["duplicate_group_id"], None),
            original_day=pc.if_else(is_reprint, first["original_day"], None),
            **gists_of(found.of_row, fit, articles, pc.equal(articles["kind"], SERIES).to_numpy(), is_flash),
        ),
        EVENT_ARTICLES.from_columns(
            article_id=articles["article_id"],
            event_id=first["article_id"].take(found.of_row),
            fit=fit,
            keywords=words.term_lists(),
            weights=words.weight_lists(),
        ),
    ]


def _find_events(inputs: Inputs, articles: pa.Table, is_late: Flags) -> tuple[Clusters, Vectors, Floats, Flags]:
    """Return the events, the heaviest terms of their means, each article's cosine with its event, and the flashes."""
    vectors = read_vectors(inputs)
    # A round-up is like each of the stories in it, and would join them. So it is compared with nothing, nor is junk.
    telling = only_rows(vectors.matrix, positions(articles["kind"], pa.array([ROUNDUP, JUNK])) < 0)
    found = _cluster(inputs, telling, articles, is_late)

    means, sizes = pool(telling, np.ones(len(articles)), found.of_row)
    shared = np.flatnonzero(sizes[found.of_row] > 1)
    fit = np.ones(len(articles))
    fit[shared] = paired_dots(vectors.matrix, unit(means), shared, found.of_row[shared]).round(2)
    keys = term_keys(vectors.terms, read_classes(inputs))
    is_flash = (np.diff(vectors.matrix.indptr) < _FLASH_TERMS) & articles["time_is_known"].to_numpy()
    return found, Vectors(top(means, KEPT_TERMS, workers=inputs.settings.workers), keys), fit, is_flash


def _cluster(inputs: Inputs, vectors: Matrix, articles: pa.Table, is_late: Flags) -> Clusters:
    """Cluster the articles, keeping each duplicate group together.

    The reprints of an earlier day's article report that day's happening, so they are compared with nothing. An event
    then leads back to one story at most, and a stray reprint cannot weld two together.
    """
    workers, threshold = inputs.settings.workers, inputs.settings.events.threshold
    tied = pc.dictionary_encode(articles["duplicate_group_id"].combine_chunks()).indices.to_numpy()
    ones = np.ones(len(articles))
    fresh = only_rows(vectors, ~is_late)
    if threshold == "auto":
        threshold = event_threshold(pool(fresh, ones, tied)[0], workers) or EVENT_THRESHOLD
    return part_strangers(cluster(fresh, ones, tied, threshold, workers), fresh, tied, articles, threshold)


PLAN = Daily(
    reads=lambda build, day: on(day, READINGS, DUPLICATES, *VECTOR_TABLES),
    settings=["events", "terms"],
)
STAGE = Stage(
    "events", 6, (EVENTS, EVENT_ARTICLES), PLAN, one_by_one(_make), task="events", libraries=FOLDING, is_portable=True
)
