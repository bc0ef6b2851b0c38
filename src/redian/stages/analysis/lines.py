"""Lines: the headline, summary and keywords of each story that has an article on a day, from that day's articles."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import partial

import numpy as np
import pyarrow as pa

from redian.algorithms.lines import headlines
from redian.algorithms.lines.wording import word_stories
from redian.algorithms.text.vectors import Vectors
from redian.algorithms.topics.keywords import keyword_lines, shared_words
from redian.core.arrays import Ints, positions
from redian.lake.tables import DUPLICATES, EVENT_ARTICLES, FURNITURE, KINDS, LINES, PLACEMENTS, READINGS
from redian.stages.engine.daily import Daily, Inputs, on
from redian.stages.engine.stage import Stage

_COLUMNS = {
    PLACEMENTS: ["article_id", "source", "story_id"],
    READINGS: ["title", "sentences"],
    KINDS: ["kind"],
    DUPLICATES: ["original_day"],
    EVENT_ARTICLES: ["keywords", "weights"],
}
_CHUNK = 1000
TABLES = (*_COLUMNS, FURNITURE)
"""What a stage declares in order to call `read_articles` and `lines_of`."""


def read_articles(inputs: Inputs, days: Sequence[date]) -> pa.Table:
    return inputs.lined_up(_COLUMNS, days)


def lines_of(inputs: Inputs, articles: pa.Table, is_dated: bool) -> pa.Table:
    """Return a row of `LINES` for each story of these articles, which are all from the period that the step is for."""
    ids = articles["story_id"].unique()
    story = positions(articles["story_id"], ids)
    work = partial(word_stories, furniture=inputs.read_days(FURNITURE), since=inputs.day, is_dated=is_dated)
    wording = pa.concat_tables(inputs.spread(work, _whole_stories(story, articles), len(articles)))
    words = shared_words(Vectors.from_lists(articles["keywords"], articles["weights"]), story)
    return LINES.from_columns(
        story_id=ids,
        **dict(zip(wording.column_names, wording.columns, strict=True)),
        keywords=keyword_lines(words),
        article_count=np.bincount(story),
    )


def _whole_stories(story: Ints, articles: pa.Table) -> Iterator[pa.Table]:
    """Cut the articles into chunks, in the order of their stories, of which none is divided between two."""
    order = np.argsort(story, kind="stable")
    rows = articles.drop_columns(["keywords", "weights"]).combine_chunks()
    starts = np.unique(story[order].searchsorted(story[order][::_CHUNK]))
    return (rows.take(chunk) for chunk in np.split(order, starts[1:]))


def _make(inputs: Inputs) -> list[pa.Table]:
    return [lines_of(inputs, read_articles(inputs, [inputs.day]), is_dated=False)]


PLAN = Daily(_make, lambda build, day: on(day, *TABLES), files=lambda home: [headlines.BUNDLED])
STAGE = Stage("lines", 1, (LINES,), PLAN, task="stories")
