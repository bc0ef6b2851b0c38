"""Runs of two or three characters as numbers, so that many texts can be compared without a segmenter or a loop."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import scipy

from redian.algorithms.matrices import Matrix
from redian.algorithms.text.vectors import Vectors, cut
from redian.core.arrays import Ints

_BITS = 21
"""The bits for one character of a code. They hold any code point, and three characters fit in one number."""
_TEXTS_AT_ONCE = 2000
"""While it is being read, a character takes some forty bytes."""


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


def pair_matrices(*columns: Sequence[str]) -> list[Matrix]:
    """For each list of texts, return a matrix with a 1 for each pair of characters that a text has.

    A pair has the same column in all of them.
    """
    return cut(pair_vectors([text for own in columns for text in own]).matrix, list(map(len, columns)))


def pair_vectors(texts: Sequence[str]) -> Vectors:
    """Return a row for each text, with a 1 for each pair of characters that it has. The terms are the pairs' codes."""
    blocks = [_block(texts[first : first + _TEXTS_AT_ONCE]) for first in range(0, len(texts) or 1, _TEXTS_AT_ONCE)]
    lengths, own_columns, own_pairs = zip(*blocks, strict=True)
    pairs = pc.dictionary_encode(pa.concat_arrays(own_pairs))
    places = np.split(pairs.indices.to_numpy(), np.cumsum(list(map(len, own_pairs))))
    entries = np.concatenate([shared[own] for shared, own in zip(places, own_columns, strict=False)])
    parts = np.ones(len(entries), np.float32), entries, np.append(0, np.cumsum(np.concatenate(lengths)))
    return Vectors(scipy.sparse.csr_matrix(parts, (len(texts), len(pairs.dictionary))), pairs.dictionary)


def _block(texts: Sequence[str]) -> tuple[Ints, Ints, pa.Array]:
    """Return how many different pairs each text has, those pairs' numbers, and the pair that each number stands for."""
    rows, codes = gram_codes(texts, 2)
    pairs = pc.dictionary_encode(pa.array(codes))
    parts = np.ones(len(rows), np.float32), pairs.indices.to_numpy(), rows.searchsorted(np.arange(len(texts) + 1))
    repeated = scipy.sparse.csr_matrix(parts, (len(texts), len(pairs.dictionary)))
    # A product adds up a row's repeats without sorting them. It lists each row backwards, so the rows go backwards too.
    each = np.arange(len(texts) + 1)
    backwards = scipy.sparse.csr_matrix((np.ones(len(texts), np.float32), each[:-1][::-1], each), (len(texts),) * 2)
    distinct = backwards @ repeated
    return np.diff(distinct.indptr)[::-1], distinct.indices[::-1], pairs.dictionary
