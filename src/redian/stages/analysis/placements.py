"""Placements: each article's final event and story, which are those of clustering with an editor's corrections applied.

No other stage applies a merge or a split. Every later one takes events and stories from this stage's tables.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import accumulate

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from redian.algorithms.linear import path_of
from redian.algorithms.lines import headlines
from redian.algorithms.text.vectors import Vectors
from redian.algorithms.topics.clusters import Clusters, numbered
from redian.algorithms.topics.keywords import keyword_lines, shared_words
from redian.core.arrays import looked_up, positions, whole_groups
from redian.lake.tables import (
    ARTICLES,
    DUPLICATES,
    EVENT_ARTICLES,
    EVENTS,
    PLACED_EVENTS,
    PLACEMENTS,
    READINGS,
    STORY_LINKS,
)
from redian.stages.editing.regrouping import regrouping
from redian.stages.engine.build import Build
from redian.stages.engine.daily import Daily, Inputs, by_count, on
from redian.stages.engine.libraries import FOLDING
from redian.stages.engine.stage import Made, Stage

_CHUNK = 2000


@dataclass(frozen=True)
class _Placed:
    """A day's rows of `PLACEMENTS`, and the events that they make."""

    rows: pa.Table
    events: Clusters


def _make(run: Sequence[Inputs]) -> Iterator[Made]:
    days = [_placed(inputs) for inputs in run]
    for inputs, day, titles in zip(run, days, _headlines(run, days), strict=True):
        first = day.rows.take(day.events.first_row)
        words = shared_words(
            Vectors.from_lists(*inputs.read(EVENT_ARTICLES, "keywords", "weights").columns), day.events.of_row
        )
        events = PLACED_EVENTS.from_columns(
            event_id=first["event_id"],
            story_id=first["story_id"],
            headline=titles,
            keywords=keyword_lines(words),
            article_count=np.bincount(day.events.of_row),
        )
        yield [day.rows, events]


def _placed(inputs: Inputs) -> _Placed:
    articles = inputs.lined_up(
        {ARTICLES: ["article_id", "site"], DUPLICATES: ["duplicate_group_id"], EVENT_ARTICLES: ["event_id"]}
    )
    clustered = inputs.lined_up({EVENTS: ["event_id"], STORY_LINKS: ["story_id"]})
    event = positions(articles["event_id"], clustered["event_id"]).astype(np.int64)
    moved, into = (pa.array(side, pa.string()) for side in (inputs.more.keys(), inputs.more.values()))
    story_ids = pc.coalesce(looked_up(articles["article_id"], moved, into), clustered["story_id"].take(event))

    # An event lies in one story, so one whose articles have gone to several stories becomes several events.
    events = numbered(event * len(articles) + positions(story_ids, story_ids))
    rows = PLACEMENTS.from_columns(
        article_id=articles["article_id"],
        source=articles["site"],
        is_reprint=pc.not_equal(articles["duplicate_group_id"], articles["article_id"]),
        event_id=articles["article_id"].take(events.first_row[events.of_row]),
        story_id=story_ids,
    )
    return _Placed(rows, events)


def _headlines(run: Sequence[Inputs], days: Sequence[_Placed]) -> list[pa.ChunkedArray]:
    """Return for each day the headline of each event, from its own articles alone."""
    inputs, counts = Inputs.of_run(run), [len(day.events.first_row) for day in days]
    articles = inputs.lined_up({EVENT_ARTICLES: [], READINGS: ["title", "opening", "kind"]}, inputs.reads[READINGS])
    starts = accumulate(counts, initial=0)
    event = np.concatenate([start + day.events.of_row for start, day in zip(starts, days, strict=False)])
    rivals = articles.select(headlines.COLUMNS).append_column("event", pa.array(event)).combine_chunks()
    chunks = map(rivals.take, whole_groups(event, _CHUNK))
    titles = pa.chunked_array(inputs.spread(_best_titles, chunks, len(articles)), pa.string())
    return by_count(titles, counts)


def _best_titles(articles: pa.Table) -> pa.Array:
    return articles["title"].take(headlines.best_headlines(articles["event"].to_numpy(), articles)).combine_chunks()


def _moved(build: Build, day: date) -> dict[str, str]:
    return build.remembered(regrouping).moved.get(day, {})


PLAN = Daily(
    lambda build, day: on(day, ARTICLES, DUPLICATES, EVENTS, EVENT_ARTICLES, STORY_LINKS, READINGS),
    files=lambda home: [path_of("headline")],
    more=_moved,
)
STAGE = Stage(
    "placements",
    3,
    (PLACEMENTS, PLACED_EVENTS),
    PLAN,
    _make,
    task="stories",
    libraries=FOLDING,
    is_portable=True,
)
