"""Choosing, among the lines that a story had on several days, the one that stands for them all."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from redian.algorithms.lines import headlines
from redian.algorithms.lines.kinds import NEWS
from redian.core.arrays import Floats, Ints

_CLAIM_OF_SIZE = 2
"""What a day's line gains for each doubling of its articles, beside its headline's merit."""


def weightiest_lines(story: Ints, lines: pa.Table, handicaps: Floats | float = 0) -> Ints:
    """Return the row of each story's weightiest line, in the stories' order.

    A story's lines are in time order, and have `headline`, `summary`, `headline_day` and `headline_count`, which is
    the number of that day's articles.
    """
    claims = _CLAIM_OF_SIZE * np.log2(lines["headline_count"].to_numpy()) - handicaps
    columns = [
        lines["headline"],
        pc.fill_null(lines["summary"], ""),
        pa.repeat(NEWS, len(lines)),
        lines["headline_day"],
    ]
    return headlines.best_headlines(story, pa.table(columns, list(headlines.COLUMNS)), claims.round(4))
