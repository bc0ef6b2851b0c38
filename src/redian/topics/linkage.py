"""Exact average-linkage clustering of sparse vectors, with no matrix of all pairs.

The average similarity of two clusters is the dot product of their means. A merged cluster is never nearer to a third
than the nearer of its parts was, and three things follow:

- clusters that are each other's nearest neighbours can all merge at once, in rounds;
- a cluster's nearest neighbour stands until one of the two merges;
- a cluster with no neighbour above the threshold never gets one, and retires.
"""

import numpy as np
from scipy import sparse

from redian.arrays import Flags, Floats, Ints
from redian.topics.neighbours import Index


def average_linkage(
    means: sparse.csr_matrix, sizes: Floats, threshold: float, settled: Flags | None = None, workers: int = 1
) -> Ints:
    """Label each row with the first row of its cluster. Clusters merge while they are more alike than `threshold`.

    A row is the mean of `sizes` vectors. `settled` rows are known to be apart. They are indexed once, are never
    compared with each other, and seek their own nearest neighbour only when they are another row's.
    """
    count = means.shape[0]
    means, sizes, parent = _shared_terms(means), sizes.astype(float), np.arange(count)
    settled = np.zeros(count, bool) if settled is None else settled.copy()
    nearest, stale = np.arange(count), np.ones(count, bool)
    similarity = np.full(count, np.inf)  # For a stale row, an upper bound.
    old = Index.of(np.flatnonzero(settled), means[settled])
    ids, vectors = np.flatnonzero(~settled), means[~settled]

    while len(ids):
        current = Index.of(ids, vectors)
        asking, asked = ids[stale[ids]], vectors[stale[ids]]
        ours, our_scores = current.nearest(asking, asked, workers=workers)
        theirs, their_scores = old.nearest(asking, asked, settled[old.ids], workers)
        nearest[asking] = np.where(their_scores >= our_scores, theirs, ours)
        similarity[asking] = np.maximum(our_scores, their_scores)
        stale[asking] = False

        is_active = similarity[ids] > threshold
        sought = np.unique(nearest[ids[is_active]])
        sought = sought[stale[sought]]
        nearest[sought], similarity[sought] = current.nearest(sought, means[sought], workers=workers)
        stale[sought] = False

        has_partner = ~stale & (similarity > threshold) & (similarity[nearest] > threshold)
        first, second = _reciprocal_pairs(np.flatnonzero(has_partner), nearest, similarity)
        joining = np.append(first, second)
        joining = joining[settled[joining]]
        parent[second], settled[joining] = first, False
        members = np.append(ids[is_active], joining)
        ids, cluster = np.unique(parent[members], return_inverse=True)
        vectors, sizes[ids] = pool(sparse.vstack([vectors[is_active], means[joining]], "csr"), sizes[members], cluster)

        similarity[second] = 0
        has_changed = similarity <= threshold
        has_changed[first] = True
        stale |= has_changed | has_changed[nearest]

    while not np.array_equal(parent, roots := parent[parent]):
        parent = roots
    return parent


def pool(means: sparse.csr_matrix, sizes: Floats, cluster: Ints) -> tuple[sparse.csr_matrix, Floats]:
    """The mean and size of each cluster, numbered from 0. Rows of cluster -1 are left out."""
    rows = np.flatnonzero(cluster >= 0)
    totals = np.bincount(cluster[rows], sizes[rows]).astype(float)
    shares = (sizes[rows] / totals[cluster[rows]]).astype(means.dtype)
    return sparse.csr_matrix((shares, (cluster[rows], rows)), (len(totals), len(cluster))) @ means, totals


def _shared_terms(means: sparse.csr_matrix) -> sparse.csr_matrix:
    """A term of one row adds to no similarity, and most terms are."""
    return means[:, np.bincount(means.indices, minlength=means.shape[1]) > 1]


def _reciprocal_pairs(rows: Ints, nearest: Ints, similarity: Floats) -> tuple[Ints, Ints]:
    """Disjoint pairs in which neither has a nearer neighbour, the lower row first.

    Under ties a row has several nearest neighbours and names only one, so similarities are compared, not names.
    """
    rows = rows[(similarity[rows] >= similarity[nearest[rows]])]
    taken: set[int] = set()
    pairs = []
    for pair in zip(rows.tolist(), nearest[rows].tolist(), strict=True):
        if taken.isdisjoint(pair):
            taken.update(pair)
            pairs.append(sorted(pair))
    first, second = np.array(pairs, int).reshape(-1, 2).T
    return first, second
