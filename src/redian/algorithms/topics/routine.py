"""Routine series, which come every day and are news on none."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from redian.core.arrays import Flags, positions

_LEAST_DAYS = 3
_LEAST_TITLES = 3


def routine_articles(articles: pa.Table, count: int, patterns: Sequence[re.Pattern[str]]) -> pa.Array:
    """For the last `count` rows of (`title`, `day`, `story_id`): is the title routine, or its story a known series?

    A series is known by most of its recent titles, so it stays routine on a day when its title is livelier.
    """
    start = len(articles) - count
    story = positions(articles["story_id"], articles["story_id"][start:])
    rows = np.flatnonzero(story >= 0)
    titles = articles["title"].take(rows).to_pylist()
    is_routine = _fills_form(articles)[rows] | [any(pattern.search(title) for pattern in patterns) for title in titles]
    routine, total = (np.bincount(story[rows], counted) for counted in (is_routine, None))
    is_series = (routine >= _LEAST_TITLES) & (routine * 2 > total)
    return pa.array(is_routine[rows >= start] | is_series[story[start:]])


def _fills_form(articles: pa.Table) -> Flags:
    """A form is what is left of a title without its numbers, if it comes on three days with three sets of numbers."""
    forms = pc.replace_substring_regex(articles["title"], r"[0-9０-９][0-9０-９.,]*", "0")
    seen = articles.append_column("form", forms).filter(pc.not_equal(forms, articles["title"]))
    seen = seen.group_by("form").aggregate([("day", "count_distinct"), ("title", "count_distinct")])
    enough = (pc.field("day_count_distinct") >= _LEAST_DAYS) & (pc.field("title_count_distinct") >= _LEAST_DAYS)
    return pc.is_in(forms, seen.filter(enough)["form"].combine_chunks()).to_numpy()
