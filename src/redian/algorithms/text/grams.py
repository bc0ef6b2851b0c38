"""Runs of two or three characters as numbers, so that many texts can be compared without a segmenter or a loop."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from redian.core.arrays import Ints

_BITS = 21
"""The bits for one character of a code. They hold any code point, and three characters fit in one number."""


def gram_codes(texts: Sequence[str], length: int) -> tuple[Ints, Ints]:
    """Return the row of each run of `length` characters that has no space in it, and the run's code."""
    points = np.frombuffer("\n".join(texts).encode("utf-32-le", "replace"), np.uint32).astype(np.int64)
    rows = np.repeat(np.arange(len(texts)), [len(text) + 1 for text in texts])
    count = max(len(points) - length + 1, 0)
    codes, is_whole = np.zeros(count, np.int64), np.ones(count, bool)
    for offset in range(length):
        codes = codes << _BITS | points[offset : offset + count]
        is_whole &= points[offset : offset + count] > ord(" ")
    return rows[:count][is_whole], codes[is_whole]


def pair_matrices(*columns: Sequence[str]) -> list[sparse.csr_matrix]:
    """For each list of texts, return a matrix with a 1 for each pair of characters that a text has.

    A pair has the same column in all of them.
    """
    found = [gram_codes(texts, 2) for texts in columns]
    pairs, places = np.unique(np.concatenate([codes for _, codes in found]), return_inverse=True)
    ends = np.cumsum([len(rows) for rows, _ in found])
    return [
        sparse.csr_matrix((np.ones(len(rows), np.float32), (rows, own)), (len(texts), len(pairs))).sign()
        for texts, (rows, _), own in zip(columns, found, np.split(places, ends), strict=False)
    ]
