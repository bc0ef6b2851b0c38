"""The stories that a day's events may join. Each is described by its recent events alone, so old changes die out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import scipy

from redian.algorithms.text.kept_vectors import KeptVectors
from redian.algorithms.text.products import pool
from redian.algorithms.text.vectors import Vectors, cut, top
from redian.algorithms.topics import gists
from redian.core.arrays import Flags, Floats, Ints, looked_up
from redian.lake.tables import EVENT_ARTICLES, EVENTS
from redian.stages.analysis.events import KEPT_TERMS
from redian.stages.engine.daily import Inputs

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


def read_open_stories(inputs: Inputs, linked: Linked, kept: KeptVectors) -> OpenStories:
    """Read the open stories. One is open until it has been quiet too long, and a small one closes sooner.

    `kept` has the vectors that earlier days have made, so only the stories that have changed since are read in full.
    """
    settings = inputs.settings.stories
    days = [day for day in inputs.reads[EVENTS] if 0 < (inputs.day - day).days <= settings.quiet_days]
    stories = pc.dictionary_encode(_joined([linked(day) for day in days]))
    story = stories.indices.to_numpy()
    sizes = inputs.read_days(EVENTS, "article_count", days=days)["article_count"].to_numpy().astype(float)
    counts = [inputs.count(EVENTS, day) for day in days]
    totals, quiet_days = np.bincount(story, sizes).astype(float), np.zeros(len(stories.dictionary))
    quiet_days[story] = np.repeat([(inputs.day - day).days for day in days], counts)  # The last day is set last.
    is_open = quiet_days <= totals * settings.quiet_days_per_article

    # Each of the day's own events is a part by itself. The events of a closed story are in none.
    count, today = int(is_open.sum()), inputs.count(EVENTS, inputs.day)
    part = np.append(np.where(is_open, np.cumsum(is_open) - 1, -1)[story], count + np.arange(today))
    window = _Window(inputs, [*days, inputs.day], part, count)
    rows = window.read(np.ones(count + today, bool), "event_id", "article_count", *gists.COLUMNS)
    vectors = kept.get(_keys(rows, count), partial(_vectors, window))
    # Only today's events have a time to compare. How old the others are is told by their quiet days.
    minutes = pa.chunked_array([pa.nulls(len(rows) - today, pa.int64()), *rows["minute"][len(rows) - today :].chunks])
    described = rows.drop_columns(["event_id", "minute"]).append_column("minute", minutes)
    return OpenStories(stories.dictionary.filter(is_open), totals[is_open], quiet_days[is_open], vectors, described)


@dataclass(frozen=True)
class _Window:
    """The events of the recent days, and then those of the day itself."""

    inputs: Inputs
    days: Sequence[date]
    part: Ints
    """For each event, the part that it belongs to, or -1."""
    stories: int
    """How many of the parts are stories."""

    def read(self, is_wanted: Flags, *columns: str) -> pa.Table:
        """Read the events of some parts, each with its `part`. Small days are filtered together, a large one alone."""
        is_read = np.append(is_wanted, False)[self.part]
        start, unfiltered, found = 0, [], []
        for day in self.days:
            unfiltered.append(self.inputs.read(EVENTS, *columns, day=day))
            if (count := sum(map(len, unfiltered))) >= _EVENTS_AT_ONCE or day == self.days[-1]:
                rows, own = pa.concat_tables(unfiltered).combine_chunks(), is_read[start : start + count]
                found.append(rows if own.all() else rows.filter(own))
                start, unfiltered = start + count, []
        return pa.concat_tables(found).append_column("part", pa.array(self.part[is_read]))


def _keys(events: pa.Table, stories: int) -> pa.Array:
    """Name each part's vector. A story's is made from all its events between two, so those two name it."""
    part, ids = events["part"].to_numpy(), events["event_id"].combine_chunks()
    first, from_end = (np.unique(own, return_index=True)[1] for own in (part, part[::-1]))
    spans = pc.binary_join_element_wise(ids.take(first[:stories]), ids.take(len(part) - 1 - from_end[:stories]), " ")
    return pa.concat_arrays([spans, ids.take(first[stories:])])


def _vectors(window: _Window, is_wanted: Flags) -> Vectors:
    """Return the vectors of some parts. A story's is the mean of its events'."""
    rows = window.read(is_wanted, "keys", "weights", "article_count")
    events, part = Vectors.from_lists(rows["keys"], rows["weights"]), rows["part"].to_numpy()
    earlier = int((part < window.stories).sum())
    of_stories, of_day = cut(events.matrix, [earlier, len(rows) - earlier])
    sizes = rows["article_count"].to_numpy()[:earlier].astype(float)
    means, _ = pool(of_stories, sizes, (np.cumsum(is_wanted) - 1)[part[:earlier]])
    means = top(means, KEPT_TERMS, workers=window.inputs.settings.workers)
    return Vectors(scipy.sparse.vstack([means, of_day], "csr"), events.terms)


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
