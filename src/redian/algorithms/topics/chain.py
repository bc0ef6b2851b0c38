"""Average linkage by a chain of nearest neighbours: one merge at a time, each at the cost of a search or two."""

import numpy as np
import scipy

from redian.algorithms.matrices import Matrix
from redian.core.arrays import Floats, Ints

_REMEMBERED = 64


def finish_by_chain(ids: Ints, means: Matrix, sizes: Floats, threshold: float) -> Ints:
    """Merge clusters while any two are more alike than `threshold`, and return the least id in each row's cluster."""
    clusters = _Clusters(means, sizes)
    chain: list[int] = []
    for start in range(len(ids)):
        while clusters.is_open[first := clusters.of_row[start]]:
            chain = chain or [first]
            scores = clusters.similarities(last := chain[-1])
            before = scores[chain[-2]] if len(chain) > 1 else 0
            scores[chain] = 0  # Only rounding could lead further back, and that would be a loop.
            best = int(scores.argmax())
            if scores[best] > max(before, threshold):
                chain.append(best)
            elif before > threshold:
                clusters.merge(chain.pop(), chain.pop())
            else:
                clusters.is_open[last] = False
                chain.pop()
    least = np.full(len(ids), ids.max())
    np.minimum.at(least, clusters.of_row, ids)
    return least[clusters.of_row]


class _Clusters:
    """The clusters so far, with their sizes and sums. Each is named by one of its rows."""

    def __init__(self, means: Matrix, sizes: Floats) -> None:
        self.sums = scipy.sparse.diags(sizes.astype(means.dtype), format="csr") @ means
        self.postings = self.sums.T.tocsr()
        self.sizes = sizes.copy()
        self.of_row, self.is_open = np.arange(len(sizes)), np.ones(len(sizes), bool)
        self.products: dict[int, Floats] = {}
        """The dot products of each recent cluster's sum with every row.

        Those of a merged cluster are the sum of those of its parts.
        """

    def similarities(self, cluster: int) -> Floats:
        totals = np.bincount(self.of_row, self._products(cluster), len(self.sizes))
        return totals * self.is_open / (self.sizes * self.sizes[cluster])

    def merge(self, gone: int, kept: int) -> None:
        self.products[kept] = self._products(gone) + self._products(kept)
        self.of_row[self.of_row == gone] = kept
        self.sizes[kept] += self.sizes[gone]
        self.is_open[gone] = False

    def _products(self, cluster: int) -> Floats:
        products = self.products.pop(cluster, None)
        if products is None:
            members = self.sums[np.flatnonzero(self.of_row == cluster)]
            terms, place = np.unique(members.indices, return_inverse=True)
            weights = np.bincount(place, members.data).astype(self.sums.dtype)
            products = (self.postings[terms].T @ weights).astype(float)
        if len(self.products) >= _REMEMBERED:
            del self.products[next(iter(self.products))]
        self.products[cluster] = products
        return products
