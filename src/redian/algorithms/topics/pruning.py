"""Nearest neighbours among very many vectors, where only those above a floor are wanted.

Most of a search goes on common terms of little weight. Each vector's worst such terms are set aside as its light part,
which is kept so short that two light parts alone cannot come near the floor. A pair that does reach it must then show
the difference on its other terms, and the few that do are compared in full. So the result is exact.
"""

import numpy as np
import scipy

from redian.algorithms.matrices import Matrix
from redian.algorithms.text.vectors import column_counts, row_of_entries
from redian.algorithms.topics.neighbours import Light, nearest
from redian.core.arrays import Flags, Floats, Ints
from redian.core.workers import map_threads

_WORTH_PRUNING = 25_000
"""The fewest searches for which pruning is used. Fewer would not repay the splitting of every vector."""
_LIGHT_SHARE = 0.6
"""The largest share of the floor that two light parts may contribute.

A larger share would leave out more terms, but would let more unrelated pairs through.
"""
_ROUNDING = 1e-3


def nearest_above(floor: float, vectors: Matrix, asking: Ints, count: int, workers: int = 1) -> tuple[Ints, Floats]:
    """Return for each of the sorted rows `asking` the other rows most like it, and their dot products, best first.

    A product that is not above the floor is given as 0, which means no row.
    """
    light = None
    if len(asking) >= _WORTH_PRUNING:
        is_light = _light_entries(vectors, _LIGHT_SHARE * floor, workers)
        light = Light(_only(vectors, is_light), (_LIGHT_SHARE + _ROUNDING) * floor)
        vectors = _only(vectors, ~is_light)
    own = vectors if len(asking) == vectors.shape[0] else vectors[asking]
    return nearest(asking, own, vectors.T.tocsr(), count, workers, floor, light)


def _only(vectors: Matrix, is_kept: Flags) -> Matrix:
    starts = np.cumulative_sum(is_kept, dtype=np.int32, include_initial=True)[vectors.indptr]
    return scipy.sparse.csr_matrix((vectors.data[is_kept], vectors.indices[is_kept], starts), vectors.shape)


def _light_entries(vectors: Matrix, most: float, workers: int) -> Flags:
    """Mark the light entries of each row, which are those that spare the most products for their weight.

    The squares of a row's light entries add up to no more than `most`.
    """
    frequencies = column_counts(vectors)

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
