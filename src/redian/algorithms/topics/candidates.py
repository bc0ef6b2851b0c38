"""The few rows that each event might be linked to, found at a cost that grows in line with the day."""

from dataclasses import dataclass

import numpy as np

from redian.algorithms.matrices import Matrix
from redian.algorithms.text.vectors import column_counts, top, unit
from redian.algorithms.topics.neighbours import nearest
from redian.core.arrays import Floats, Ints

_ASKED_TERMS = 48
_POSTINGS = 150
"""A term leads only to the rows in which it weighs most. A common one would lead to thousands, and say little."""

_LEAST_COSINE = 0.03
"""A row that is less alike than this is never part of the event's story. The nearest is still judged, for `explain`."""
_RIVALS = slice(24, 64)
"""The nearest few may be parts of the event's own story. Those after them show how alike strangers are."""


@dataclass(frozen=True)
class Candidates:
    """Pairs of rows, in the order of their events, and for one event the nearest first."""

    event: Ints
    other: Ints
    cosines: Floats
    rivals: Floats
    """For each row, the mean cosine of its rivals. It is high where news is dense, or a subject is common."""


def find_candidates(means: Matrix, events: Ints, workers: int = 1) -> Candidates:
    """Find the nearest rows to each of the rows `events`, and how alike its rivals are."""
    vectors = unit(means)
    is_shared = column_counts(vectors) > 1
    asking = top(vectors[events], _ASKED_TERMS, is_shared, workers)
    is_asked = column_counts(asking) > 0
    postings = top(vectors[:, is_asked].T.tocsr(), _POSTINGS, workers=workers)
    others, cosines = nearest(events, asking[:, is_asked], postings, _RIVALS.stop, workers)

    is_near = cosines[:, : _RIVALS.start] > _LEAST_COSINE
    is_near[:, 0] = cosines[:, 0] > 0
    row, rank = np.nonzero(is_near)
    rivals = np.zeros(means.shape[0])
    rivals[events] = cosines[:, _RIVALS].mean(axis=1, dtype=float)
    return Candidates(events[row], others[row, rank], cosines[row, rank], rivals)
