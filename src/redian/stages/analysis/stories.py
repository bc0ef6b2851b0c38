"""Stories, second half: each story that has an article on a day, counted and described as it stands at its end."""

from datetime import date
from typing import Any

import numpy as np
import pyarrow as pa

from redian.algorithms.text.vectors import Vectors
from redian.algorithms.topics.headlines import best_headlines, day_weights
from redian.algorithms.topics.keywords import keyword_lines, shared_words
from redian.algorithms.topics.summaries import STALE_DAYS, lead_sentences, summary
from redian.core.arrays import Ints, chunked, positions
from redian.lake.tables import ARTICLES, EVENT_ARTICLES, PLACED_EVENTS, PLACEMENTS, STORIES
from redian.stages.analysis.links import reach
from redian.stages.editing.regrouping import regrouping
from redian.stages.engine.daily import Daily, Inputs, Reads, on
from redian.stages.engine.stage import Build, Stage

Columns = dict[str, list[Any]]

_READ_TOGETHER = 1000
_OF_HEADLINE = ("headline", "lead", "headline_day", "headline_count")
_OF_OPENING = ("keywords", "opening", "opening_day", "opening_count")


def _make(inputs: Inputs) -> list[pa.Table]:
    events, placements = inputs.read(PLACED_EVENTS), inputs.read(PLACEMENTS)
    articles = inputs.lined_up(
        {ARTICLES: ["title"], PLACEMENTS: ["event_id"], EVENT_ARTICLES: ["fit", "keywords", "weights"]}
    )
    ids = events["story_id"].unique()
    earlier = _earlier(inputs, ids)
    counts = inputs.query("stories", placements=placements, earlier=earlier, day=inputs.day)
    counts = counts.take(positions(ids, counts["story_id"]))
    continued = positions(earlier["story_id"], ids)
    story = positions(placements["story_id"], ids)
    today = _days_wording(inputs, articles, events, story)
    words = shared_words(Vectors.from_lists(articles["keywords"], articles["weights"]), story)
    today["keywords"], today["count"] = keyword_lines(words).to_pylist(), counts["day_article_count"].to_pylist()
    columns = dict(zip(counts.column_names, counts.columns, strict=True)) | _wording(
        inputs.day, today, earlier, continued
    )
    return [STORIES.from_columns(**columns)]


def _earlier(inputs: Inputs, ids: pa.Array) -> pa.Table:
    """The last row of each story that the day continues, with its `day`."""
    parts, sought = [inputs.read_days(STORIES, days=[])], ids
    for day in reversed(inputs.reads[STORIES]):
        rows = positions(sought, inputs.read(STORIES, "story_id", day=day)["story_id"])
        if (rows >= 0).any():
            parts.append(inputs.read_days(STORIES, days=[day]).take(rows[rows >= 0]))
            sought = sought.filter(rows < 0)
    return pa.concat_tables(parts)


def _days_wording(inputs: Inputs, articles: pa.Table, events: pa.Table, story: Ints) -> Columns:
    """Each story's headline of the day, and the first sentences under it.

    It comes best from an article that is central to a large event, which is itself central to the story.
    """
    own = events.take(positions(articles["event_id"], events["event_id"]))
    weights = articles["fit"].to_numpy() * own["fit"].to_numpy() * own["article_count"].to_numpy() ** 0.3
    rows = best_headlines(story, weights, articles["title"])
    in_order = np.sort(rows)
    parts = inputs.scan(ARTICLES, chunked(in_order, _READ_TOGETHER), "title", "text")
    leads = dict(zip(in_order, (lead for part in parts for lead in lead_sentences(part)), strict=True))
    return {"headline": articles["title"].take(rows).to_pylist(), "lead": [leads[row] for row in rows]}


def _wording(day: date, today: Columns, earlier: pa.Table, continued: Ints) -> Columns:
    """A story keeps its headline until a day outweighs it, and its opening and keywords until a bigger happening.

    Nothing is averaged over its life, since an average would carry the smallest change on for ever.
    """
    days, counts = [day] * len(today["count"]), today["count"]
    values = (today["headline"], today["lead"], days, counts, today["keywords"], today["lead"], days, counts)
    columns = dict(zip((*_OF_HEADLINE, *_OF_OPENING), map(list, values), strict=True))
    before = earlier.select(list(columns)).to_pylist()

    # The headlines that the continued stories have, and then their rivals of today.
    rivals = [(row["headline"], row["headline_count"], (row["headline_day"] - day).days) for row in before]
    rivals += [(today["headline"][row], counts[row], 0) for row in continued]
    headlines, sizes, ages = ([rival[field] for rival in rivals] for field in range(3))
    weights = day_weights(np.array(sizes), np.array(ages))
    best = best_headlines(np.tile(np.arange(len(before)), 2), weights, pa.chunked_array([headlines], pa.string()))
    for row, old, stays in zip(continued, before, best < len(before), strict=True):
        for name in (_OF_HEADLINE if stays else ()) + (() if _is_new_happening(old, day, counts[row]) else _OF_OPENING):
            columns[name][row] = old[name]

    summaries = list(map(summary, columns["opening"], columns["lead"], today["lead"]))
    return columns | {"day_headline": today["headline"], "day_lead": today["lead"], "summary": summaries}


def _is_new_happening(before: dict[str, Any], day: date, count: int) -> bool:
    """What came shortly before a far busier day only led up to it. After a week, half as busy a day will do."""
    is_stale = (day - before["opening_day"]).days > STALE_DAYS
    return bool(count >= before["opening_count"] * (0.5 if is_stale else 3))


def _reads(build: Build, day: date) -> Reads:
    since_joined = (day - build.remembered(regrouping).previous_days.get(day, day)).days
    earlier = build.before(day, max(reach(build.settings), since_joined))
    return on(day, ARTICLES, EVENT_ARTICLES, PLACEMENTS, PLACED_EVENTS) | on(earlier, STORIES)


PLAN = Daily(_make, _reads, queries=["stories"])
STAGE = Stage("stories", 3, (STORIES,), PLAN, chained=True, task="stories")
