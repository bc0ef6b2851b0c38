"""Exact average-linkage clustering of sparse vectors, with no matrix of all pairs.

The average similarity of two clusters is the dot product of their means. A merged cluster is never nearer to a third
than the nearer of its parts was, and three things follow:

- clusters that are each other's nearest neighbours can all merge at once, in rounds;
- a bound on a cluster's similarity to those that it has not listed holds however they merge;
- a cluster with no neighbour above the threshold never gets one, and retires.

Rounds fail on a hub: a cluster that is the nearest of thousands takes only one of them a round. A chain of nearest
neighbours then finishes the work.
"""

import numpy as np

from redian.algorithms.matrices import Matrix
from redian.algorithms.text.products import pool
from redian.algorithms.text.vectors import column_counts
from redian.algorithms.topics.chain import finish_by_chain
from redian.algorithms.topics.pruning import nearest_above
from redian.algorithms.topics.shortlists import LISTED, Shortlists
from redian.core.arrays import Floats, Ints

_HUB = 100
"""A round that merges less than one in this many clusters is held up by a hub."""


def average_linkage(means: Matrix, sizes: Floats, threshold: float, workers: int = 1) -> Ints:
    """Label each row with the first row of its cluster. Clusters merge while they are more alike than `threshold`.

    A row is the mean of `sizes` vectors.
    """
    vectors, sizes, parent = _shared_terms(means), sizes.astype(float), np.arange(means.shape[0])
    lists, ids = Shortlists(len(parent), threshold), parent.copy()
    del means  # For a large day they take a gigabyte.

    while len(ids):
        stale = np.flatnonzero(lists.is_stale[ids])
        listed, scores = nearest_above(threshold, vectors, stale, LISTED, workers)
        lists.fill(ids[stale], ids[listed], scores)
        is_active = lists.similarity[ids] > threshold

        first, second = lists.reciprocal_pairs()
        members, retired = ids[is_active], ids[~is_active]
        parent[second] = first
        ids, cluster = np.unique(parent[members], return_inverse=True)
        vectors, sizes[ids] = pool(vectors[is_active], sizes[members], cluster)
        if len(first) * _HUB < len(ids):
            parent[ids] = finish_by_chain(ids, vectors, sizes[ids], threshold)
            break
        lists.follow(np.append(first, second), retired, parent, ids, vectors)

    while not np.array_equal(parent, roots := parent[parent]):
        parent = roots
    return parent


def _shared_terms(means: Matrix) -> Matrix:
    """Drop the terms that only one row has. Most terms are such, and they add to no similarity."""
    return means[:, column_counts(means) > 1]
