"""From candidate pairs to duplicate groups."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from redian.algorithms.dedup.verification import Copy, is_reprint, overlap
from redian.core.arrays import Floats, Ints

_TRIES = 6
DRIFT = 0.85
"""A reprint of a reprint must still have this much of the least overlap with the original."""


@dataclass(frozen=True)
class Reprint:
    original: int
    overlap: float


def find_reprints(
    pairs: Ints, likeness: Floats, earlier_originals: Ints, copy: Callable[[int], Copy], least_overlap: float
) -> dict[int, Reprint]:
    """Find the reprints.

    Each article, in time order, joins the group of its likeliest candidate that proves to be the same text.

    `earlier_originals` gives the original of each row that was grouped before, or -1 if its group is closed.
    Groups never merge, and every member overlaps with the original, so a group cannot drift from text to text.
    """
    pairs = pairs[np.lexsort((pairs[:, 1], -likeness, pairs[:, 0]))]
    candidates: dict[int, dict[int, None]] = {}
    for later, earlier in pairs.tolist():
        candidates.setdefault(later, {})[earlier] = None

    reprints: dict[int, Reprint] = {}

    def original_of(row: int) -> int:
        if row < len(earlier_originals):
            return int(earlier_originals[row])
        return reprints[row].original if row in reprints else row

    for row, others in candidates.items():
        for other in [other for other in others if original_of(other) >= 0][:_TRIES]:
            if is_reprint(copy(row), copy(other), least_overlap):
                shared, _ = overlap(copy(row), copy(original_of(other)))
                if shared >= DRIFT * least_overlap:
                    reprints[row] = Reprint(original_of(other), shared)
                    break
    return reprints
