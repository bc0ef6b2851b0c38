"""Habits: what the last week shows to be routine, which is a source's furniture and the series that look like news."""

from datetime import date

import pyarrow as pa

from redian.algorithms.lines import furniture
from redian.algorithms.lines.series import with_series
from redian.lake.tables import FURNITURE, KINDS, PLACEMENTS, READINGS
from redian.stages.engine.daily import Daily, Inputs, Reads, on
from redian.stages.engine.stage import Build, Stage

_DAYS = 8
_ARTICLES_OF_A_SOURCE = 300
"""How many of a source's latest articles are searched for furniture. They show it as well as all would."""


def _make(inputs: Inputs) -> list[pa.Table]:
    columns = {PLACEMENTS: ["article_id", "source", "story_id"], READINGS: ["title", "sentences", "kind"]}
    articles, count = inputs.lined_up(columns, inputs.reads[READINGS]), inputs.count(READINGS, inputs.day)
    kinds = with_series(articles, count, inputs.settings.hot.routine_titles)
    found = inputs.query("furniture", articles=_latest(articles), never=furniture.NEVER, **furniture.FORMS)
    return [KINDS.from_columns(article_id=articles["article_id"][len(articles) - count :], kind=kinds), found]


def _latest(articles: pa.Table) -> pa.Table:
    numbered = pa.table({"source": articles["source"], "row": pa.arange(0, len(articles))})
    by_source = numbered.group_by("source", use_threads=False).aggregate([("row", "list")])["row_list"]
    return articles.take([row for rows in by_source for row in rows.values[-_ARTICLES_OF_A_SOURCE:].to_pylist()])


def _reads(build: Build, day: date) -> Reads:
    return on(build.window(day, _DAYS), PLACEMENTS, READINGS)


STAGE = Stage("habits", 1, (KINDS, FURNITURE), Daily(_make, _reads, ["hot"], ["furniture"]), task="stories")
