"""Stories: each story that has an article on a day, counted and described as it stands at that day's end."""

from datetime import date

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from redian.algorithms.linear import path_of
from redian.algorithms.lines.dating import with_dates
from redian.algorithms.lines.weightiest import weightiest_lines
from redian.algorithms.lines.wording import dated_sentences
from redian.core.arrays import Flags, Ints, positions
from redian.lake.tables import LINES, PLACEMENTS, STORIES
from redian.stages.analysis.linking import reach
from redian.stages.editing.regrouping import regrouping
from redian.stages.engine.build import Build
from redian.stages.engine.daily import Daily, Inputs, Reads, on
from redian.stages.engine.libraries import FOLDING
from redian.stages.engine.stage import Stage, one_by_one

_WORDING = pa.schema(map(STORIES.schema.field, ["headline", "summary", "keywords", "headline_day", "headline_count"]))
_DAILY_FADING, _MOST_FADING = 0.3, 3
"""What a day's line loses as it ages, beside its headline's merit."""


def _make(inputs: Inputs) -> list[pa.Table]:
    lines = inputs.read(LINES)
    ids = lines["story_id"].combine_chunks()
    earlier = _earlier(inputs, ids)
    wording = _weightiest(lines, earlier, inputs.day)
    counts = _counts(inputs, ids, earlier.take(pc.index_in(ids, earlier["story_id"])))
    return [STORIES.from_columns(story_id=ids, **counts, **{name: wording[name] for name in _WORDING.names})]


def _counts(inputs: Inputs, ids: pa.Array, before: pa.Table) -> dict[str, object]:
    """Add the day's articles to each story's last row `before`, which is all nulls for a new story."""
    placed = inputs.read(PLACEMENTS)
    story = positions(placed["story_id"], ids)
    sources = [set(own or ()) for own in before["sources"].to_pylist()]
    for number, source in zip(story.tolist(), placed["source"].to_pylist(), strict=True):
        sources[number].add(source)

    def total(name: str, is_counted: Flags) -> Ints:
        return np.bincount(story[is_counted], minlength=len(ids)) + before[name].fill_null(0).to_numpy()

    return {
        "first_day": before["first_day"].fill_null(inputs.day),
        "previous_day": before["day"],
        "article_count": total("article_count", np.ones(len(placed), bool)),
        "original_count": total("original_count", ~placed["is_reprint"].to_numpy()),
        # An event has the id of its earliest article.
        "event_count": total("event_count", pc.equal(placed["event_id"], placed["article_id"]).to_numpy()),
        "sources": [sorted(own - {None}) for own in sources],
    }


def _earlier(inputs: Inputs, ids: pa.Array) -> pa.Table:
    """Return the last row of each story that the day continues, with its `day`."""
    stories = inputs.read_days(STORIES, "story_id", days=inputs.reads[STORIES][::-1])
    last = stories.take(pc.index_in(ids, stories["story_id"]).drop_null())
    rows = inputs.read_days(STORIES, days=sorted(last["day"].unique().to_pylist(), reverse=True))
    return rows.take(positions(last["story_id"], rows["story_id"]))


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
    return rivals.take(weightiest_lines(story, rivals, np.minimum(_DAILY_FADING * ages, _MOST_FADING)))


def _reads(build: Build, day: date) -> Reads:
    since_joined = (day - build.remembered(regrouping).previous_days.get(day, day)).days
    earlier = build.before(day, max(reach(build.settings), since_joined))
    return on(day, PLACEMENTS, LINES) | on(earlier, STORIES)


PLAN = Daily(_reads, files=lambda home: [path_of("headline")])
STAGE = Stage("stories", 6, (STORIES,), PLAN, one_by_one(_make), task="stories", libraries=FOLDING, is_chained=True)
