"""Sparse vectors over terms, and their form in Arrow."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse
from sparse_dot_topn import sp_matmul_topn

from redian.arrays import Flags, Floats, Ints


@dataclass(frozen=True)
class Vectors:
    """A row per article, event or story, and a column per term."""

    matrix: sparse.csr_matrix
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
        """The rows of all parts, over the sorted union of their terms."""
        encoded = pc.dictionary_encode(pa.concat_arrays([part.terms for part in parts]))
        order = pc.sort_indices(encoded.dictionary).to_numpy()
        columns = np.argsort(order).astype(np.int32)[encoded.indices.to_numpy()]
        ends = np.cumsum([len(part.terms) for part in parts])
        blocks = [
            sparse.csr_matrix((m.data, own[m.indices], m.indptr), (m.shape[0], len(order)))
            for m, own in zip((part.matrix for part in parts), np.split(columns, ends[:-1]), strict=True)
        ]
        return cls(sparse.vstack(blocks, "csr"), encoded.dictionary.take(order))

    def term_lists(self) -> pa.Array:
        return self._lists(self.terms.take(self.matrix.indices))

    def id_lists(self) -> pa.Array:
        return self._lists(self.matrix.indices)

    def weight_lists(self) -> pa.Array:
        return self._lists(self.matrix.data)

    def _lists(self, values: object) -> pa.Array:
        return pa.ListArray.from_arrays(self.matrix.indptr.astype(np.int32), values)


def top(
    matrix: sparse.csr_matrix, count: int, scale: Floats | Flags | None = None, workers: int = 1
) -> sparse.csr_matrix:
    """The `count` greatest weights of each row, greatest first, after scaling each column."""
    if not matrix.nnz:
        return matrix
    factors = np.ones(matrix.shape[1]) if scale is None else scale
    diagonal = sparse.diags(factors.astype(matrix.dtype), format="csr")
    threads = workers if matrix.nnz > 50_000 else 1  # On less, they would wait longer than they work.
    return sp_matmul_topn(matrix, diagonal, count, threshold=0, sort=True, n_threads=threads)


def unit(matrix: sparse.csr_matrix, power: float = 1) -> sparse.csr_matrix:
    """Rows of length 1, or with a smaller `power` only nearer to it. An empty row stays empty."""
    rows = row_of_entries(matrix)
    lengths = (np.bincount(rows, matrix.data**2, matrix.shape[0]) ** (power / 2)).astype(matrix.dtype)
    return sparse.csr_matrix((matrix.data / lengths[rows], matrix.indices, matrix.indptr), matrix.shape)


def only_rows(matrix: sparse.csr_matrix, kept: Flags) -> sparse.csr_matrix:
    """The same shape, with the other rows emptied."""
    return matrix if kept.all() else sparse.diags(kept.astype(matrix.dtype), format="csr") @ matrix


def dots(left: sparse.csr_matrix, right: sparse.csr_matrix, partner: Ints) -> Floats:
    """The dot product of each row of `left` with the row of `right` that `partner` names."""
    if not left.nnz:
        return np.zeros(left.shape[0])
    rows, right = row_of_entries(left), right.sorted_indices()
    products = left.data * np.asarray(right[partner[rows], left.indices]).ravel()
    return np.bincount(rows, products, left.shape[0]).astype(float)


def row_of_entries(matrix: sparse.csr_matrix) -> Ints:
    return np.repeat(np.arange(matrix.shape[0], dtype=np.int32), np.diff(matrix.indptr))


def _csr(columns: Ints, weights: pa.ChunkedArray, width: int) -> sparse.csr_matrix:
    starts = np.append(0, np.cumsum(pc.list_value_length(weights).to_numpy()))
    return sparse.csr_matrix((pc.list_flatten(weights).to_numpy(), columns, starts), (len(weights), width), copy=True)
