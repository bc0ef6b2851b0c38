"""Choosing, among the lines that a story had on several days, the one that stands for them all."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from redian.algorithms.lines import headlines
from redian.algorithms.lines.kinds import NEWS
from redian.algorithms.text.figures import INJURED, growing_counts
from redian.core.arrays import Flags, Floats, Ints

_CLAIM_OF_SIZE = 2
"""What a day's line gains for each doubling of its articles, beside its headline's merit."""
_OUTDATED = 100
"""What a line loses if a later day's has a higher count, so that it is never chosen over that one."""


def weightiest_lines(story: Ints, lines: pa.Table, handicaps: Floats | float = 0) -> Ints:
    """Return the row of each story's weightiest line, in the stories' order.

    A story's lines are in time order, and have `headline`, `summary`, `headline_day` and `headline_count`, which is
    the number of that day's articles.
    """
    claims = (
        _CLAIM_OF_SIZE * np.log2(lines["headline_count"].to_numpy())
        - handicaps
        - _OUTDATED * _are_outdated(story, lines)
    )
    columns = [
        lines["headline"],
        pc.fill_null(lines["summary"], ""),
        pa.repeat(NEWS, len(lines)),
        lines["headline_day"],
    ]
    return headlines.best_headlines(story, pa.table(columns, list(headlines.COLUMNS)), claims.round(4))


def _are_outdated(story: Ints, lines: pa.Table) -> Flags:
    """Say of each line whether a later one of its story has a higher toll or higher takings."""
    highest: dict[tuple[int, str], float] = {}
    is_outdated = np.zeros(len(story), bool)
    contested = np.flatnonzero(np.bincount(story)[story] > 1)[::-1]
    for row, line in zip(contested, lines.select(["headline", "summary"]).take(contested).to_pylist(), strict=True):
        for measure, value in (growing_counts(line["summary"] or "") | growing_counts(line["headline"])).items():
            key = (story[row], measure)
            highest[key] = max(value, highest.get(key, 0))
            is_outdated[row] |= measure != INJURED and value < highest[key]
    return is_outdated
