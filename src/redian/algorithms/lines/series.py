"""Routine series that show only over several days, where one article alone may look like news."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from redian.algorithms.lines.kinds import NEWS, SERIES
from redian.core.arrays import Flags, Ints, positions

_LEAST_DAYS = 3
_LEAST_INSTALMENTS = 3
_WIDELY_REPORTED = 3
"""When this many sources report a series' subject as news, as a record price, their articles stay news."""


def forms_of(titles: pa.ChunkedArray) -> Ints:
    """Number the titles so that those which differ only in their numbers are alike. One that can fill no form has -1.

    A death toll that rises from day to day is no form.
    """
    forms = pc.replace_substring_regex(titles, r"[0-9０-９][0-9０-９.,]*", "0")
    may_be_form = pc.and_not(pc.match_substring(forms, "0"), pc.match_substring_regex(forms, "死|遇难|丧生")).to_numpy()
    return np.where(may_be_form, positions(forms, forms), -1)


def with_series(articles: pa.Table, count: int, patterns: Sequence[re.Pattern[str]]) -> pa.Array:
    """Return the kinds of the last `count` articles, with the further series that the days before them reveal.

    The rows have `title`, `form`, `kind`, `source`, `day` and `story_id`. An article is part of a series if its title
    matches a pattern or fills in a form, or if most of its story's recent articles are, however lively its own is.
    """
    start = len(articles) - count
    story = positions(articles["story_id"], articles["story_id"][start:])
    rows = np.flatnonzero(story >= 0)
    is_matched = [
        any(pattern.search(title) for pattern in patterns) for title in articles["title"].take(rows).to_pylist()
    ]
    kinds, story, is_own = articles["kind"].take(rows).to_numpy(), story[rows], rows >= start
    kinds = np.where((kinds == NEWS) & (_fills_form(articles)[rows] | is_matched), SERIES, kinds)

    instalments, total = np.bincount(story, kinds == SERIES), np.bincount(story)
    is_news = is_own & (kinds == NEWS)
    source = pc.dictionary_encode(articles["source"].take(rows), "encode").combine_chunks().indices.to_numpy()
    reporting = np.unique(np.column_stack([story, source])[is_news], axis=0)[:, 0]
    is_widely_reported = np.bincount(reporting, minlength=len(total)) >= _WIDELY_REPORTED
    is_series = (instalments >= _LEAST_INSTALMENTS) & (instalments * 2 > total) & ~is_widely_reported
    return pa.array(np.where(is_news & is_series[story], SERIES, kinds)[is_own], pa.string())


def _fills_form(articles: pa.Table) -> Flags:
    """Say of each title whether it has come on three days with only its numbers changed."""
    rows = np.flatnonzero(articles["form"].to_numpy() >= 0)
    own = articles.select(["form", "day", "title"]).take(rows)
    form = positions(own["form"], own["form"]).astype(np.int64)

    def distinct(values: pa.ChunkedArray) -> Ints:
        """Count the distinct values that each form has come with."""
        pairs = np.unique(form * len(form) + positions(values, values))
        return np.bincount(pairs // len(form), minlength=len(form))

    fills_form = np.zeros(len(articles), bool)
    fills_form[rows] = (np.minimum(distinct(own["day"]), distinct(own["title"])) >= _LEAST_DAYS)[form]
    return fills_form
