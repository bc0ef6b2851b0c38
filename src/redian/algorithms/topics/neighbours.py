"""Each vector's nearest neighbours, found through an inverted index, a few vectors at a time."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np
from scipy import sparse

from redian.core.arrays import Floats, Ints
from redian.core.workers import map_threads

_BLOCK = 1_000_000
"""How many products and scores are held at once. They should stay in the processor's cache."""


@dataclass(frozen=True)
class Index:
    """An inverted index, which leads from each term to the vectors that have it."""

    ids: Ints
    """The ids of the indexed vectors, in ascending order."""
    postings: sparse.csr_matrix
    """The indexed weights, with a row for each term and a column for each id."""

    @classmethod
    def of(cls, ids: Ints, vectors: sparse.csr_matrix) -> Self:
        return cls(ids, vectors.T.tocsr())

    def nearest(self, ids: Ints, vectors: sparse.csr_matrix, count: int = 1, workers: int = 1) -> tuple[Ints, Floats]:
        """Return for each vector the other ids that are most like it, and their dot products, best first.

        A product of 0 means that there is no such id.
        The postings of a vector's terms are laid end to end as one sparse row, and making that row dense sums them.
        It takes about half the time of a sparse product, which has to track the columns that it has touched.
        """
        best, scores = np.zeros((len(ids), count), int), np.zeros((len(ids), count), vectors.dtype)
        if not len(ids) or not len(self.ids):
            return best, scores
        own = np.searchsorted(self.ids, ids)
        is_indexed = self.ids.take(own, mode="clip") == ids
        lengths = self.postings.indptr[vectors.indices + 1] - self.postings.indptr[vectors.indices]
        products = np.append(0, np.cumsum(lengths))[vectors.indptr]

        def search(block: tuple[int, int]) -> None:
            start, end = block
            terms, rows = slice(vectors.indptr[start], vectors.indptr[end]), np.arange(end - start)
            found = self.postings[vectors.indices[terms]]
            found.data *= np.repeat(vectors.data[terms], lengths[terms])
            ends = (products[start : end + 1] - products[start]).astype(found.indices.dtype)
            dense = sparse.csr_matrix((found.data, found.indices, ends), (len(rows), len(self.ids))).toarray()
            dense[rows[is_indexed[start:end]], own[start:end][is_indexed[start:end]]] = 0
            for place in range(count):
                best[start:end, place] = columns = dense.argmax(axis=1)
                scores[start:end, place] = dense[rows, columns]
                dense[rows, columns] = 0

        work = products[:-1] + np.arange(len(ids)) * (len(self.ids) // 2)
        starts = np.unique(work // _BLOCK, return_index=True)[1]
        list(map_threads(search, list(pairwise([*starts, len(ids)])), workers))
        return self.ids[best], scores
