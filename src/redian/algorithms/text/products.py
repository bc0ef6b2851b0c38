"""Sums and dot products of chosen rows of sparse matrices."""

from typing import NamedTuple

import numpy as np
import scipy

from redian.algorithms.matrices import Matrix
from redian.core.arrays import Floats, Ints, chunked
from redian.core.compiled import compiled, repays_loading
from redian.core.workers import map_threads

_PAIRS_FOR_A_THREAD = 20_000
_CELLS_IN_A_STEP = 20
"""Clearing this many cells of a table takes about as long as one product does."""
_CELLS_AT_ONCE = 4_000_000
"""A table of all the vectors of a few thousand articles would take a gigabyte."""


class Rows(NamedTuple):
    """A sparse matrix as a compiled loop takes it. Row n has the entries from `starts[n]` to `starts[n + 1]`."""

    starts: Ints
    columns: Ints
    weights: Floats
    width: int

    @classmethod
    def of(cls, matrix: Matrix) -> "Rows":
        # With unsigned indexes, a loop need not look for negative ones.
        starts, columns = (np.asarray(part, np.int32).view(np.uint32) for part in (matrix.indptr, matrix.indices))
        return cls(starts, columns, np.asarray(matrix.data, np.float32), matrix.shape[1])


def pool(means: Matrix, sizes: Floats, cluster: Ints) -> tuple[Matrix, Floats]:
    """Return the mean and the size of each cluster. Clusters are numbered from 0, and rows of -1 are left out."""
    shares, totals = pooling(sizes, cluster)
    return shares @ means, totals


def pooling(sizes: Floats, cluster: Ints) -> tuple[Matrix, Floats]:
    """Return the matrix that turns rows into their clusters' means, and the size of each cluster."""
    rows = np.flatnonzero(cluster >= 0)
    rows = rows[np.argsort(cluster[rows], kind="stable")]
    totals = np.bincount(cluster[rows], sizes[rows]).astype(float)
    shares = (sizes[rows] / totals[cluster[rows]]).astype(np.float32)
    starts = np.cumulative_sum(np.bincount(cluster[rows]), include_initial=True)
    return scipy.sparse.csr_matrix((shares, rows, starts), (len(totals), len(cluster))), totals


def dots(left: Matrix, right: Matrix, partner: Ints) -> Floats:
    """Return the dot product of each row of `left` with the row of `right` that `partner` names."""
    return paired_dots(left, right, np.arange(left.shape[0]), partner)


def paired_dots(one: Matrix, other: Matrix, left: Ints, right: Ints, workers: int = 1) -> Floats:
    """Return the dot product of each row `left` of one matrix with the row `right` of the other."""
    return dots_by_class(one, other, left, right, np.zeros(one.shape[1], np.int8), 1, workers)[:, 0]


def dots_by_class(
    one: Matrix, other: Matrix, left: Ints, right: Ints, classes: Ints, count: int, workers: int = 1
) -> Floats:
    """Return what `paired_dots` does, with a sum for each of `count` classes. `classes` has one for each column."""
    entries, cells = len(left) * one.nnz // max(one.shape[0], 1), other.shape[0] * other.shape[1]
    if not repays_loading(entries + cells // _CELLS_IN_A_STEP):
        return _few_dots(one, other, left, right, classes, count)
    products, ones, others = np.zeros((len(left), count)), Rows.of(one), Rows.of(other)

    def multiply(pairs: Ints) -> None:
        products[pairs] = _dots(ones, others, left[pairs].astype(int), right[pairs].astype(int), classes, count)

    list(map_threads(multiply, chunked(np.argsort(right, kind="stable"), _PAIRS_FOR_A_THREAD), workers))
    return products


def _few_dots(one: Matrix, other: Matrix, left: Ints, right: Ints, classes: Ints, count: int) -> Floats:
    """Do what `_dots` does with NumPy alone, for some rows of `other` at a time."""
    if (rows := max(_CELLS_AT_ONCE // max(other.shape[1], 1), 1)) >= other.shape[0]:
        return _table_dots(one, other, left, right, classes, count)
    products, first_rows = np.zeros((len(left), count)), right // rows * rows
    for first in np.unique(first_rows):
        pairs, part = np.flatnonzero(first_rows == first), other[first : first + rows]
        products[pairs] = _table_dots(one, part, left[pairs], right[pairs] - first, classes, count)
    return products


def _table_dots(one: Matrix, other: Matrix, left: Ints, right: Ints, classes: Ints, count: int) -> Floats:
    """Lay all of `other` out in full, and look each entry of each row `left` up in it."""
    lengths = one.indptr[left + 1] - one.indptr[left]
    pair = np.repeat(np.arange(len(left)), lengths)
    own = np.arange(len(pair)) + (one.indptr[left + 1] - lengths.cumsum())[pair]
    columns = one.indices[own]
    products = np.multiply(one.data[own], other.toarray()[right[pair], columns], dtype=np.float32)
    return np.bincount(pair * count + classes[columns], products, len(left) * count).astype(float).reshape(-1, count)


@compiled
def _dots(one: Rows, other: Rows, left: Ints, right: Ints, classes: Ints, count: int) -> Floats:
    """Lay each row of `other` out in full, once for all its pairs, which must follow each other."""
    products, laid_out = np.zeros((len(left), count)), np.zeros(other.width, np.float32)
    for pair in range(len(left)):
        theirs = range(other.starts[right[pair]], other.starts[right[pair] + 1])
        if pair == 0 or right[pair] != right[pair - 1]:
            for entry in theirs:
                laid_out[other.columns[entry]] = other.weights[entry]
        for entry in range(one.starts[left[pair]], one.starts[left[pair] + 1]):
            column = one.columns[entry]
            if laid_out[column] != 0:
                products[pair, classes[column]] += one.weights[entry] * laid_out[column]
        if pair == len(left) - 1 or right[pair] != right[pair + 1]:
            for entry in theirs:
                laid_out[other.columns[entry]] = 0
    return products
