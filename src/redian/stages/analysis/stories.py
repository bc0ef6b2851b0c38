"""Stories: each story that has an article on a day, counted and described as it stands at that day's end."""

from datetime import date

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from redian.algorithms.lines import headlines
from redian.algorithms.lines.dating import with_dates
from redian.algorithms.lines.kinds import NEWS
from redian.algorithms.lines.wording import dated_sentences
from redian.core.arrays import positions
from redian.lake.tables import LINES, PLACEMENTS, STORIES
from redian.stages.analysis.links import reach
from redian.stages.editing.regrouping import regrouping
from redian.stages.engine.daily import Daily, Inputs, Reads, on
from redian.stages.engine.stage import Build, Stage

_WORDING = pa.schema(map(STORIES.schema.field, ["headline", "summary", "keywords", "headline_day", "headline_count"]))
_CLAIM_OF_SIZE, _DAILY_FADING, _MOST_FADING = 2, 0.3, 3
"""What a day's line gains for each doubling of its articles, and loses as it ages, beside its headline's merit."""


def _make(inputs: Inputs) -> list[pa.Table]:
    lines = inputs.read(LINES)
    earlier = _earlier(inputs, lines["story_id"].combine_chunks())
    counts = inputs.query("stories", placements=inputs.read(PLACEMENTS), earlier=earlier, day=inputs.day)
    rows = counts.take(positions(lines["story_id"], counts["story_id"]))
    wording = _weightiest(lines, earlier, inputs.day)
    return [pa.table([*rows.columns, *wording.columns], [*rows.column_names, *wording.column_names])]


def _earlier(inputs: Inputs, ids: pa.Array) -> pa.Table:
    """Return the last row of each story that the day continues, with its `day`."""
    parts, sought = [inputs.read_days(STORIES, days=[])], ids
    for day in reversed(inputs.reads[STORIES]):
        rows = positions(sought, inputs.read(STORIES, "story_id", day=day)["story_id"])
        if (rows >= 0).any():
            parts.append(inputs.read_days(STORIES, days=[day]).take(rows[rows >= 0]))
            sought = sought.filter(rows < 0)
    return pa.concat_tables(parts)


def _weightiest(lines: pa.Table, earlier: pa.Table, day: date) -> pa.Table:
    """Word each story by today's line if that outweighs the line that it has, and else leave it as it is.

    Nothing is averaged over a story's life, since an average would carry the smallest change on for ever.
    """
    today = pa.table(
        {
            "headline": [with_dates(headline, day) for headline in lines["headline"].to_pylist()],
            "summary": ["".join(dated_sentences(own, day)) or None for own in lines["sentences"].to_pylist()],
            "keywords": lines["keywords"],
            "headline_day": pa.repeat(day, len(lines)),
            "headline_count": lines["article_count"],
        },
        _WORDING,
    )
    rivals = pa.concat_tables([earlier.select(_WORDING.names), today])
    story = np.append(positions(earlier["story_id"], lines["story_id"]), np.arange(len(lines)))
    ages = (np.datetime64(day) - rivals["headline_day"].to_numpy()).astype(int)
    claims = _CLAIM_OF_SIZE * np.log2(rivals["headline_count"].to_numpy()) - np.minimum(
        _DAILY_FADING * ages, _MOST_FADING
    )
    columns = [
        rivals["headline"],
        pc.fill_null(rivals["summary"], ""),
        pa.repeat(NEWS, len(rivals)),
        rivals["headline_day"],
    ]
    return rivals.take(headlines.best_headlines(story, pa.table(columns, list(headlines.COLUMNS)), claims.round(4)))


def _reads(build: Build, day: date) -> Reads:
    since_joined = (day - build.remembered(regrouping).previous_days.get(day, day)).days
    earlier = build.before(day, max(reach(build.settings), since_joined))
    return on(day, PLACEMENTS, LINES) | on(earlier, STORIES)


PLAN = Daily(_make, _reads, queries=["stories"], files=lambda home: [headlines.BUNDLED])
STAGE = Stage("stories", 4, (STORIES,), PLAN, chained=True, task="stories")
