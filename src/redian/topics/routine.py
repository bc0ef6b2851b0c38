"""Titles of routine series, which come every day and are news on none."""

import re
from collections.abc import Sequence

import pyarrow as pa
import pyarrow.compute as pc

_LEAST_DAYS = 3


def routine_titles(titles: pa.Table, count: int, patterns: Sequence[re.Pattern[str]]) -> pa.ChunkedArray:
    """For the last `count` rows of (`title`, `day`): does the title match a pattern, or fill in a form?

    A form is what is left of a title without its numbers, if it comes on three days with three sets of numbers.
    """
    forms = pc.replace_substring_regex(titles["title"], r"[0-9０-９][0-9０-９.,]*", "0")
    seen = titles.append_column("form", forms).filter(pc.not_equal(forms, titles["title"]))
    seen = seen.group_by("form").aggregate([("day", "count_distinct"), ("title", "count_distinct")])
    enough = (pc.field("day_count_distinct") >= _LEAST_DAYS) & (pc.field("title_count_distinct") >= _LEAST_DAYS)
    start = len(titles) - count
    fills_form = pc.is_in(forms[start:], seen.filter(enough)["form"].combine_chunks())
    matches = [any(pattern.search(title) for pattern in patterns) for title in titles["title"][start:].to_pylist()]
    return pc.or_(fills_form, pa.array(matches, pa.bool_()))
