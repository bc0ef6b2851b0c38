"""The stories that a day's events may join. Each is described by its recent events alone, so old changes die out."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import scipy

from redian.algorithms.text.products import pool
from redian.algorithms.text.vectors import Vectors, top
from redian.algorithms.topics import gists
from redian.core.arrays import Flags, Floats, looked_up
from redian.lake.tables import EVENT_ARTICLES, EVENTS
from redian.stages.analysis.events import KEPT_TERMS
from redian.stages.engine.daily import Inputs

_COLUMNS = ("keys", "weights", "article_count", *gists.COLUMNS)

_EVENTS_AT_ONCE = 5000

Linked = Callable[[date], pa.ChunkedArray]
"""Gives the story of each event of an earlier day."""


@dataclass(frozen=True)
class OpenStories:
    ids: pa.Array
    sizes: Floats
    """The number of each story's recent articles."""
    quiet_days: Floats
    vectors: Vectors
    """A row for each story, and then one for each of the day's events."""
    gists: pa.Table
    """A row for each event of those, with the row of the vectors that it belongs to as `part`."""


def read_open_stories(inputs: Inputs, linked: Linked) -> OpenStories:
    """Read the open stories. One is open until it has been quiet too long, and a small one closes sooner."""
    settings = inputs.settings.stories
    days = [day for day in inputs.reads[EVENTS] if 0 < (inputs.day - day).days <= settings.quiet_days]
    stories = pc.dictionary_encode(_joined([linked(day) for day in days]))
    story = stories.indices.to_numpy()
    sizes = inputs.read_days(EVENTS, "article_count", days=days)["article_count"].to_numpy().astype(float)
    counts = [inputs.count(EVENTS, day) for day in days]
    totals, quiet_days = np.bincount(story, sizes).astype(float), np.zeros(len(stories.dictionary))
    quiet_days[story] = np.repeat([(inputs.day - day).days for day in days], counts)  # The last day is set last.
    is_open = quiet_days <= totals * settings.quiet_days_per_article

    is_read = is_open[story]
    rows = pa.concat_tables([*_read_some(inputs, days, is_read), inputs.read(EVENTS, *_COLUMNS)])
    events, earlier = Vectors.from_lists(rows["keys"], rows["weights"]), int(is_read.sum())
    part = (np.cumsum(is_open) - 1)[story[is_read]]
    means, _ = pool(events.matrix[:earlier], sizes[is_read], part)
    part = np.append(part, is_open.sum() + np.arange(len(rows) - earlier))
    # Only today's events have a time to compare. How old the others are is told by their quiet days.
    minutes = pa.chunked_array([pa.nulls(earlier, pa.int64()), *rows["minute"][earlier:].chunks])
    described = rows.drop_columns(["keys", "weights", "minute"]).append_column("minute", minutes)
    matrix = scipy.sparse.vstack(
        [top(means, KEPT_TERMS, workers=inputs.settings.workers), events.matrix[earlier:]], "csr"
    )
    return OpenStories(
        stories.dictionary.filter(is_open),
        totals[is_open],
        quiet_days[is_open],
        Vectors(matrix, events.terms),
        described.append_column("part", pa.array(part)),
    )


def _read_some(inputs: Inputs, days: Sequence[date], is_read: Flags) -> Iterator[pa.Table]:
    """Yield the wanted events of these days. Small days are filtered together, and a large one alone."""
    start, parts = 0, []
    for day in days:
        parts.append(inputs.read(EVENTS, *_COLUMNS, day=day))
        if (count := sum(map(len, parts))) >= _EVENTS_AT_ONCE or day == days[-1]:
            yield pa.concat_tables(parts).combine_chunks().filter(is_read[start : start + count])
            start, parts = start + count, []


def reprinted_stories(inputs: Inputs, linked: Linked) -> pa.Array:
    """Return the story of the earlier day's article that each event reprints, or null if it reprints none."""
    events = inputs.read(EVENTS, "original_id", "original_day")
    if not (days := sorted(events["original_day"].drop_null().unique().to_pylist())):
        return pa.nulls(len(events), pa.string())
    articles = inputs.read_days(EVENT_ARTICLES, "article_id", "event_id", days=days)
    event_ids = looked_up(events["original_id"], articles["article_id"], articles["event_id"])
    earlier = inputs.read_days(EVENTS, "event_id", days=days)["event_id"]
    return looked_up(event_ids, earlier, _joined([linked(day) for day in days])).combine_chunks()


def _joined(columns: Sequence[pa.ChunkedArray]) -> pa.Array:
    return pa.chunked_array([chunk for column in columns for chunk in column.chunks], pa.string()).combine_chunks()
