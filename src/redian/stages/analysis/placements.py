"""Placements: each article's final event and story, which are those of clustering with an editor's corrections applied.

No other stage applies a merge or a split. Every later one takes events and stories from this stage's tables.
"""

from datetime import date

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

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
from redian.stages.engine.daily import Daily, Inputs, on
from redian.stages.engine.libraries import FOLDING
from redian.stages.engine.stage import Stage, one_by_one

_CHUNK = 2000


def _make(inputs: Inputs) -> list[pa.Table]:
    articles = inputs.lined_up(
        {ARTICLES: ["article_id", "site"], DUPLICATES: ["duplicate_group_id"], EVENT_ARTICLES: ["event_id"]}
    )
    clustered = inputs.lined_up({EVENTS: ["event_id"], STORY_LINKS: ["story_id"]})
    event = positions(articles["event_id"], clustered["event_id"]).astype(np.int64)
    moved, into = (pa.array(side, pa.string()) for side in (inputs.more.keys(), inputs.more.values()))
    story_ids = pc.coalesce(looked_up(articles["article_id"], moved, into), clustered["story_id"].take(event))

    # An event lies in one story, so one whose articles have gone to several stories becomes several events.
    placed = numbered(event * len(articles) + positions(story_ids, story_ids))
    event_ids = articles["article_id"].take(placed.first_row)
    titles, keywords = _described(inputs, placed)
    return [
        PLACEMENTS.from_columns(
            article_id=articles["article_id"],
            source=articles["site"],
            is_reprint=pc.not_equal(articles["duplicate_group_id"], articles["article_id"]),
            event_id=event_ids.take(placed.of_row),
            story_id=story_ids,
        ),
        PLACED_EVENTS.from_columns(
            event_id=event_ids,
            story_id=story_ids.take(placed.first_row),
            headline=titles,
            keywords=keywords,
            article_count=np.bincount(placed.of_row),
        ),
    ]


def _described(inputs: Inputs, events: Clusters) -> tuple[pa.ChunkedArray, pa.Array]:
    """Return a headline and keywords for each event, from its own articles alone."""
    articles = inputs.lined_up({READINGS: ["title", "opening", "kind"], EVENT_ARTICLES: ["keywords", "weights"]})
    rivals = articles.select(headlines.COLUMNS).append_column("event", pa.array(events.of_row)).combine_chunks()
    chunks = map(rivals.take, whole_groups(events.of_row, _CHUNK))
    titles = pa.chunked_array(inputs.spread(_best_titles, chunks, len(articles)), pa.string())
    words = shared_words(Vectors.from_lists(articles["keywords"], articles["weights"]), events.of_row)
    return titles, keyword_lines(words)


def _best_titles(articles: pa.Table) -> pa.Array:
    return articles["title"].take(headlines.best_headlines(articles["event"].to_numpy(), articles)).combine_chunks()


def _moved(build: Build, day: date) -> dict[str, str]:
    return build.remembered(regrouping).moved.get(day, {})


PLAN = Daily(
    lambda build, day: on(day, ARTICLES, DUPLICATES, EVENTS, EVENT_ARTICLES, STORY_LINKS, READINGS),
    files=lambda home: [headlines.BUNDLED],
    more=_moved,
)
STAGE = Stage(
    "placements",
    2,
    (PLACEMENTS, PLACED_EVENTS),
    PLAN,
    one_by_one(_make),
    task="stories",
    libraries=FOLDING,
    is_portable=True,
)
