"""Sparse vectors over terms, and their form in Arrow."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import scipy

from redian.algorithms.matrices import Matrix
from redian.core.arrays import Flags, Floats, Ints
from redian.core.workers import map_threads

_BLOCK = 1024
"""How many rows are sorted at once."""
_LONG_ROW = 500
_ROWS_AT_ONCE = 20_000
"""While they are scaled, rows take several times their size."""


@dataclass(frozen=True)
class Vectors:
    """A row per article, event or story, and a column per term."""

    matrix: Matrix
    terms: pa.Array

    @classmethod
    def from_lists(cls, terms: pa.ChunkedArray, weights: pa.ChunkedArray) -> Self:
        encoded = pc.dictionary_encode(pc.list_flatten(terms)).combine_chunks()
        return cls(_csr(encoded.indices.to_numpy(), weights, len(encoded.dictionary)), encoded.dictionary)

    @classmethod
    def from_ids(cls, ids: pa.ChunkedArray, weights: pa.ChunkedArray, terms: pa.Array) -> Self:
        return cls(_csr(pc.list_flatten(ids).to_numpy(), weights, len(terms)), terms)

    @classmethod
    def stack(cls, parts: Sequence[Self]) -> Self:
        """Stack the rows of all the parts, over the sorted union of their terms."""
        terms, columns = union_of([part.terms for part in parts])
        blocks = [part.renumbered(own, terms).matrix for part, own in zip(parts, columns, strict=True)]
        return cls(scipy.sparse.vstack(blocks, "csr"), terms)

    @classmethod
    def beside(cls, *parts: Self) -> Self:
        """Set parts that have the same rows side by side.

        A term may then have two columns, until `renumbered` sums them.
        """
        matrix = scipy.sparse.hstack([part.matrix for part in parts], "csr")
        return cls(matrix, pa.concat_arrays([part.terms for part in parts]))

    def renumbered(self, columns: Ints, terms: pa.Array) -> Self:
        """Return these vectors over other terms.

        `columns` gives each term's new place, and terms that come to one place are summed.
        """
        shape = (self.matrix.shape[0], len(terms))
        matrix = scipy.sparse.csr_matrix(
            (self.matrix.data.copy(), columns[self.matrix.indices], self.matrix.indptr.copy()), shape
        )
        matrix.sum_duplicates()
        return type(self)(matrix, terms)

    def used(self) -> Self:
        """Return these vectors without the terms that no row has."""
        is_used = column_counts(self.matrix) > 0
        columns = (np.cumsum(is_used, dtype=np.int32) - 1)[self.matrix.indices]
        matrix = scipy.sparse.csr_matrix(
            (self.matrix.data, columns, self.matrix.indptr), (self.matrix.shape[0], is_used.sum())
        )
        return type(self)(matrix, self.terms.filter(is_used))

    def term_lists(self) -> pa.Array:
        return self._lists(self.terms.take(self.matrix.indices))

    def id_lists(self) -> pa.Array:
        return self._lists(self.matrix.indices)

    def weight_lists(self) -> pa.Array:
        return self._lists(self.matrix.data)

    def _lists(self, values: object) -> pa.Array:
        return pa.ListArray.from_arrays(self.matrix.indptr.astype(np.int32), values)


def numbered_in_order(terms: pa.Array) -> tuple[pa.Array, Ints]:
    """Return the distinct terms, sorted, and the place of each given term among them."""
    encoded = pc.dictionary_encode(terms)
    order = pc.sort_indices(encoded.dictionary).to_numpy()
    return encoded.dictionary.take(order), np.argsort(order).astype(np.int32)[encoded.indices.to_numpy()]


def union_of(vocabularies: Sequence[pa.Array]) -> tuple[pa.Array, list[Ints]]:
    """Return the sorted union of some vocabularies, and the places in it of each one's terms."""
    terms, places = numbered_in_order(pa.concat_arrays(vocabularies))
    return terms, np.split(places, np.cumsum([len(own) for own in vocabularies[:-1]], dtype=int))


def top(matrix: Matrix, count: int, scale: Floats | Flags | None = None, workers: int = 1) -> Matrix:
    """Keep the `count` greatest positive weights of each row, greatest first, after scaling each column."""
    factors = None if scale is None else scale.astype(np.float32)

    def of_block(first: int) -> tuple[Floats, Ints, Ints]:
        starts = matrix.indptr[first : first + _BLOCK + 1]
        columns = matrix.indices[starts[0] : starts[-1]]
        weights = matrix.data[starts[0] : starts[-1]].astype(np.float32)
        if factors is not None:
            weights *= factors[columns]
        likely = _contenders(weights, starts - starts[0], count)
        starts = likely.searchsorted(starts - starts[0])
        kept = likely[_heaviest(weights[likely], starts, count)]
        return weights[kept], columns[kept], np.minimum(np.diff(starts), count)

    if not matrix.nnz:
        return matrix
    blocks = map_threads(of_block, range(0, matrix.shape[0], _BLOCK), workers)
    weights, columns, lengths = map(np.concatenate, zip(*blocks, strict=True))
    return scipy.sparse.csr_matrix((weights, columns, np.append(0, np.cumsum(lengths))), matrix.shape)


def _contenders(weights: Floats, starts: Ints, count: int) -> Ints:
    """Return the places of the weights that are worth sorting.

    Those are the positive ones, and of a long row only the greatest.
    """
    is_likely = weights > 0
    for row in np.flatnonzero(np.diff(starts) > count + _LONG_ROW).tolist():
        own = slice(starts[row], starts[row + 1])
        is_likely[own] &= weights[own] >= np.partition(weights[own], -count)[-count]
    return np.flatnonzero(is_likely)


def _heaviest(weights: Floats, starts: Ints, count: int) -> Ints:
    """Return the places of each row's greatest weights. The earlier wins a tie.

    Sorting numbers is many times quicker than sorting by keys. So a weight's row (10 bits), its size (31 bits, which
    order as a positive float does) and its place in the row (23 bits) are packed into one number.
    """
    rows = np.repeat(np.arange(len(starts) - 1), np.diff(starts))
    within = np.arange(len(weights)) - starts[rows]
    lightness = ~weights.view(np.uint32) & 0x7FFFFFFF
    packed = rows.view(np.uint64) << 54 | lightness.astype(np.uint64) << 23 | within.view(np.uint64)
    packed.sort()
    first = within < count
    return starts[rows[first]] + (packed[first] & 0x7FFFFF).view(np.int64)


def unit(matrix: Matrix, power: float = 1) -> Matrix:
    """Scale each row to length 1, or with a smaller `power` only nearer to it. An empty row stays empty."""
    weights = np.empty_like(matrix.data)
    for first in range(0, matrix.shape[0], _ROWS_AT_ONCE):
        starts = matrix.indptr[first : first + _ROWS_AT_ONCE + 1]
        rows, own = np.repeat(np.arange(len(starts) - 1), np.diff(starts)), slice(starts[0], starts[-1])
        lengths = (np.bincount(rows, matrix.data[own] ** 2) ** (power / 2)).astype(matrix.dtype)
        weights[own] = matrix.data[own] / lengths[rows]
    return with_weights(matrix, weights)


def column_counts(matrix: Matrix) -> Ints:
    """Count the rows that have each column. `np.bincount` would first copy all the entries into wider numbers."""
    counts = np.zeros(matrix.shape[1], int)
    np.add.at(counts, matrix.indices, 1)
    return counts


def only_rows(matrix: Matrix, kept: Flags) -> Matrix:
    """Empty the rows that are not `kept`, and keep the matrix's shape."""
    return matrix if kept.all() else scipy.sparse.diags(kept.astype(matrix.dtype), format="csr") @ matrix


def with_weights(matrix: Matrix, weights: Floats) -> Matrix:
    """Return a matrix with the same entries and other weights. SciPy's `sqrt` and its like would sort them first."""
    return scipy.sparse.csr_matrix((weights, matrix.indices, matrix.indptr), matrix.shape)


def cut(matrix: Matrix, lengths: Sequence[int]) -> list[Matrix]:
    """Cut a matrix into several with these numbers of rows. SciPy's slices would look at every entry."""
    parts = []
    for first, end in pairwise(np.cumsum([0, *lengths])):
        starts = matrix.indptr[first : end + 1]
        own = slice(starts[0], starts[-1])
        entries = matrix.data[own], matrix.indices[own], starts - starts[0]
        parts.append(scipy.sparse.csr_matrix(entries, (end - first, matrix.shape[1])))
    return parts


def row_of_entries(matrix: Matrix) -> Ints:
    return np.repeat(np.arange(matrix.shape[0], dtype=np.int32), np.diff(matrix.indptr))


def _csr(columns: Ints, weights: pa.ChunkedArray, width: int) -> Matrix:
    starts = np.append(0, np.cumsum(pc.list_value_length(weights).to_numpy()))
    return scipy.sparse.csr_matrix(
        (pc.list_flatten(weights).to_numpy(), columns, starts), (len(weights), width), copy=True
    )
