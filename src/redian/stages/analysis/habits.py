"""Habits: what the last week shows to be routine, which is a source's furniture and the series that look like news."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date

import numpy as np
import pyarrow as pa

from redian.algorithms.lines import furniture
from redian.algorithms.lines.series import forms_of, with_series
from redian.core.arrays import Ints, positions, taken
from redian.lake.tables import FURNITURE, KINDS, PLACEMENTS, READINGS
from redian.stages.engine.build import Build
from redian.stages.engine.daily import Daily, Inputs, Reads, by_day, on
from redian.stages.engine.stage import Made, Stage

_DAYS = 8
_ARTICLES_OF_A_SOURCE = 300
"""How many of a source's latest articles are searched for furniture. They show it as well as all would."""


def _make(run: Sequence[Inputs]) -> Iterator[Made]:
    inputs = Inputs.of_run(run)
    days = inputs.reads[READINGS]
    columns = {PLACEMENTS: ["article_id", "source", "story_id"], READINGS: ["title", "sentences", "kind"]}
    articles = inputs.lined_up(columns, days)
    articles = articles.append_column("form", pa.array(forms_of(articles["title"])))
    ends = np.cumsum([inputs.count(READINGS, day) for day in days]).tolist()
    start_of, end_of = dict(zip(days, [0, *ends], strict=False)), dict(zip(days, ends, strict=True))
    windows = {step.day: slice(start_of[step.reads[READINGS][0]], end_of[step.day]) for step in run}
    for (day, window), found in zip(windows.items(), _furniture(inputs, articles, windows), strict=True):
        kinds = with_series(articles[window], end_of[day] - start_of[day], inputs.settings.hot.routine_titles)
        yield [KINDS.from_columns(article_id=articles["article_id"][start_of[day] : end_of[day]], kind=kinds), found]


def _furniture(inputs: Inputs, articles: pa.Table, windows: Mapping[date, slice]) -> list[pa.Table]:
    """Return each day's furniture. An article is in several days' windows, and yet is searched only once."""
    sources = positions(articles["source"], articles["source"])
    rows = [window.start + _latest(sources[window]) for window in windows.values()]
    searched, numbers = np.unique(np.concatenate(rows), return_inverse=True)
    days = np.repeat(np.array(list(windows), "datetime64[D]"), [len(own) for own in rows])
    own = taken(articles.drop_columns(["day", "form"]), searched)
    found = inputs.query(
        "furniture",
        articles=own.append_column("number", pa.arange(0, len(searched))),
        windows=pa.table({"day": days, "number": numbers}),
        never=furniture.NEVER,
        **furniture.FORMS,
    )
    return by_day(found, list(windows))


def _latest(sources: Ints) -> Ints:
    """Return the rows of the last few articles of each source."""
    order = np.argsort(sources, kind="stable")
    ends = sources[order].searchsorted(sources[order], "right")
    return order[ends - np.arange(len(order)) <= _ARTICLES_OF_A_SOURCE]


def _reads(build: Build, day: date) -> Reads:
    return on(build.window(day, _DAYS), PLACEMENTS, READINGS)


PLAN = Daily(_reads, ["hot"], ["furniture"])
STAGE = Stage("habits", 2, (KINDS, FURNITURE), PLAN, _make, task="stories", run_size=20_000)
