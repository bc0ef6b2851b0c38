"""Exact average-linkage clustering of sparse vectors, with no matrix of all pairs.

The average similarity of two clusters is the dot product of their means. A merged cluster is never nearer to a third
than the nearer of its parts was, and three things follow:

- clusters that are each other's nearest neighbours can all merge at once, in rounds;
- a cluster's nearest neighbour stands until one of the two merges;
- a cluster with no neighbour above the threshold never gets one, and retires.
"""

import numpy as np
from scipy import sparse
from sparse_dot_topn import sp_matmul_topn

from redian.arrays import Flags, Floats, Ints
from redian.text.vectors import threads_for


def average_linkage(
    means: sparse.csr_matrix, sizes: Floats, threshold: float, settled: Flags | None = None, workers: int = 1
) -> Ints:
    """Label each row with the first row of its cluster. Clusters merge while they are more alike than `threshold`.

    A row is the mean of `sizes` vectors. `settled` rows are known to be apart, and are not compared with each other.
    """
    parent = np.arange(means.shape[0])
    ids = parent.copy()
    settled = np.zeros(len(ids), bool) if settled is None else settled.copy()
    nearest = np.full(len(ids), -1)
    similarity = np.zeros(len(ids))
    stale = np.ones(len(ids), bool)
    while len(ids) > 1:
        for asking, among in ((stale & ~settled, np.ones_like(stale)), (stale & settled, ~settled)):
            nearest[asking], similarity[asking] = nearest_neighbours(means, asking, among, threshold, workers)
        active = nearest >= 0
        first, second = _reciprocal_pairs(nearest, similarity)
        parent[ids[second]] = ids[first]

        merged = np.zeros_like(active)
        merged[first] = merged[second] = True
        stale = merged | merged[nearest] | ~active[nearest]
        settled[first] = False
        active[second] = False
        row = np.where(active, np.cumsum(active) - 1, -1)
        row[second] = row[first]
        means, sizes = pool(means, sizes, row)
        ids, settled, stale, similarity = ids[active], settled[active], stale[active], similarity[active]
        nearest = row[nearest[active]]
    while not np.array_equal(parent, roots := parent[parent]):
        parent = roots
    return parent


def pool(means: sparse.csr_matrix, sizes: Floats, cluster: Ints) -> tuple[sparse.csr_matrix, Floats]:
    """The mean and size of each cluster, numbered from 0. Rows of cluster -1 are left out."""
    rows = np.flatnonzero(cluster >= 0)
    totals = np.bincount(cluster[rows], sizes[rows]).astype(float)
    shares = (sizes[rows] / totals[cluster[rows]]).astype(means.dtype)
    return sparse.csr_matrix((shares, (cluster[rows], rows)), (len(totals), len(cluster))) @ means, totals


def nearest_neighbours(
    means: sparse.csr_matrix, asking: Flags, among: Flags, threshold: float, workers: int
) -> tuple[Ints, Floats]:
    """For each asking row, the other row most like it and their similarity; -1 and 0 if none passes the threshold."""
    rows, columns = np.flatnonzero(asking), np.flatnonzero(among)
    nearest, similarity = np.full(len(rows), -1), np.zeros(len(rows))
    if len(rows) and len(columns):
        others = (means if among.all() else means[columns]).T.tocsr()
        asked = means[rows]
        top = sp_matmul_topn(asked, others, 2, threshold, n_threads=threads_for(asked, workers)).tocoo()
        found = np.flatnonzero((columns[top.col] != rows[top.row]) & (top.data > threshold))
        found = found[np.argsort(-top.data[found], kind="stable")]
        best = found[np.unique(top.row[found], return_index=True)[1]]
        nearest[top.row[best]], similarity[top.row[best]] = columns[top.col[best]], top.data[best]
    return nearest, similarity


def _reciprocal_pairs(nearest: Ints, similarity: Floats) -> tuple[Ints, Ints]:
    """Disjoint pairs in which neither has a nearer neighbour, the lower row first.

    Under ties a row has several nearest neighbours and names only one, so similarities are compared, not names.
    """
    rows = np.flatnonzero((nearest >= 0) & (similarity >= similarity[nearest]))
    taken: set[int] = set()
    pairs = []
    for pair in zip(rows.tolist(), nearest[rows].tolist(), strict=True):
        if taken.isdisjoint(pair):
            taken.update(pair)
            pairs.append(sorted(pair))
    first, second = np.array(pairs, int).reshape(-1, 2).T
    return first, second
