"""Nearest neighbours among very many vectors, where only those above a floor are wanted.

Most of a search goes on common terms of little weight. Each vector's worst such terms are set aside as its light part,
which is kept so short that two light parts alone cannot come near the floor. A pair that does reach it must then show
the difference on its other terms, and the few that do are compared in full. So the result is exact.
"""

from itertools import pairwise

import numpy as np
from scipy import sparse

from redian.algorithms.text.vectors import row_of_entries
from redian.algorithms.topics.neighbours import Index
from redian.core.arrays import Flags, Floats, Ints, chunked
from redian.core.workers import map_threads

_WORTH_PRUNING = 25_000
"""The fewest searches for which pruning is used. Fewer would not repay the splitting of every vector."""
_LIGHT_SHARE = 0.55
"""The largest share of the floor that two light parts may contribute.

A larger share would leave out more terms, but would let more unrelated pairs through.
"""
_ROUNDING = 1e-4
_COMPARED_TOGETHER = 128
_GATHERED_TOGETHER = 8
_ROWS_TO_A_SUM = 4


def nearest_above(
    floor: float, vectors: sparse.csr_matrix, asking: Ints, count: int, workers: int = 1
) -> tuple[Ints, Floats]:
    """Return for each of the rows `asking` the other rows that are most like it, and their dot products, best first.

    A product that is not above the floor is given as 0, which means no row.
    """
    if len(asking) < _WORTH_PRUNING:
        best, scores = Index.of(np.arange(vectors.shape[0]), vectors).nearest(asking, vectors[asking], count, workers)
    else:
        best, scores = _pruned(floor, vectors, asking, count, workers)
    is_above = scores.astype(float) > floor
    return best * is_above, scores * is_above


def _pruned(floor: float, vectors: sparse.csr_matrix, asking: Ints, count: int, workers: int) -> tuple[Ints, Floats]:
    # Each term gets a second column, for the entries in which it is light. The first column leads to all the rows that
    # have the term, and the second only to those in which it is heavy.
    width, is_light = vectors.shape[1], _light_entries(vectors, _LIGHT_SHARE * floor, workers)
    columns = np.where(is_light, vectors.indices + width, vectors.indices)
    split = sparse.csr_matrix((vectors.data, columns, vectors.indptr), (vectors.shape[0], 2 * width))
    postings = sparse.vstack([vectors.T.tocsr(), split[:, :width].T.tocsr()], "csr")
    least = (1 - _LIGHT_SHARE) * floor - _ROUNDING

    def search(rows: Ints) -> tuple[Ints, Floats]:
        candidates = _candidates(split[rows], postings, least)
        return Index.of(candidates, vectors[candidates]).nearest(rows, vectors[rows], count)

    best, scores = zip(*map_threads(search, chunked(asking, _COMPARED_TOGETHER), workers), strict=True)
    return np.concatenate(best), np.concatenate(scores)


def _light_entries(vectors: sparse.csr_matrix, most: float, workers: int) -> Flags:
    """Mark the light entries of each row, which are those that spare the most products for their weight.

    The squares of a row's light entries add up to no more than `most`.
    """
    frequencies = np.bincount(vectors.indices, minlength=vectors.shape[1])

    def of_block(first: int) -> Flags:
        block = vectors[first : first + 1024]
        rows, squares = row_of_entries(block), block.data.astype(float) ** 2
        # One sort orders the rows, and within each the entries, since the fraction is less than 1.
        order = np.argsort(rows + squares / (squares + frequencies[block.indices]))
        sums = np.append(0, np.cumsum(squares[order]))
        is_light = np.zeros(block.nnz, bool)
        is_light[order] = sums[1:] - sums[block.indptr[rows]] <= most
        return is_light

    return np.concatenate(list(map_threads(of_block, range(0, vectors.shape[0], 1024), workers)))


def _candidates(vectors: sparse.csr_matrix, postings: sparse.csr_matrix, least: float) -> Ints:
    """Return the rows of the postings whose dot product with one of the vectors is above `least`, and a few more.

    Several rows share each sum, so that the sums fit the processor's cache. No weight is negative, so sharing can only
    raise a sum, and nothing is missed.
    """
    slots, found = 1 << (postings.shape[1] // _ROWS_TO_A_SUM).bit_length(), []
    for first in range(0, vectors.shape[0], _GATHERED_TOGETHER):
        ends = vectors.indptr[first : first + _GATHERED_TOGETHER + 1]
        terms = slice(ends[0], ends[-1])
        products = postings[vectors.indices[terms]]
        products.data *= np.repeat(vectors.data[terms], np.diff(products.indptr))
        starts, slot = products.indptr[ends - ends[0]], products.indices & (slots - 1)
        sums = sparse.csr_matrix((products.data, slot, starts), (len(ends) - 1, slots)).toarray()
        for is_enough, (start, end) in zip(sums > least, pairwise(starts), strict=True):
            found.append(products.indices[start:end][is_enough.take(slot[start:end])])
    return np.unique(np.concatenate(found))
