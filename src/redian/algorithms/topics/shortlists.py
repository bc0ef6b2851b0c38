"""Each cluster's few nearest neighbours, and a bound on its similarity to all others, kept true as clusters merge."""

import numpy as np

from redian.algorithms.matrices import Matrix
from redian.algorithms.text.products import dots
from redian.core.arrays import Floats, Ints

LISTED = 4


class Shortlists:
    """A short list of the nearest neighbours of each cluster, with a bound on its similarity to all the others.

    A row is stale, and must be searched for again, once all that it lists have fallen below its bound.
    """

    def __init__(self, count: int, threshold: float) -> None:
        self.threshold = threshold
        self.listed, self.scores = np.zeros((count, LISTED), int), np.zeros((count, LISTED))
        self.bound = np.full(count, np.inf)
        # For a stale row, the similarity is an upper bound.
        self.nearest, self.similarity = np.zeros(count, int), self.bound.copy()
        self.is_stale = np.ones(count, bool)

    def fill(self, rows: Ints, listed: Ints, scores: Floats) -> None:
        self.listed[rows], self.scores[rows] = listed, scores
        self.bound[rows] = self.scores[rows, -1]
        self._choose(rows)

    def follow(self, merged: Ints, retired: Ints, parent: Ints, ids: Ints, vectors: Matrix) -> None:
        """Score anew the listed neighbours that merged. `ids` are the clusters that go on, with their `vectors`."""
        has_merged, has_retired, goes_on = (np.isin(np.arange(len(parent)), rows) for rows in (merged, retired, ids))
        self.scores[merged], self.bound[merged] = 0, np.inf
        self.scores[has_retired[self.listed]] = 0
        row, place = np.nonzero(has_merged[self.listed] & (self.scores > self.threshold))
        self.listed[row, place] = parent[self.listed[row, place]]
        row, place = row[goes_on[row]], place[goes_on[row]]
        grown, partner = np.unique(self.listed[row, place], return_inverse=True)
        self.scores[row, place] = dots(vectors[ids.searchsorted(row)], vectors[ids.searchsorted(grown)], partner)
        self._choose(np.arange(len(parent)))

    def reciprocal_pairs(self) -> tuple[Ints, Ints]:
        """Return disjoint pairs of rows in which neither has a nearer neighbour, with the lower row first.

        Under ties a row has several nearest neighbours and names only one, so similarities are compared, not names.
        """
        theirs = self.similarity[self.nearest]
        rows = np.flatnonzero(~self.is_stale & (self.similarity >= theirs) & (theirs > self.threshold))
        taken: set[int] = set()
        pairs = []
        for pair in zip(rows.tolist(), self.nearest[rows].tolist(), strict=True):
            if taken.isdisjoint(pair):
                taken.update(pair)
                pairs.append(sorted(pair))
        first, second = np.array(pairs, int).reshape(-1, 2).T
        return first, second

    def _choose(self, rows: Ints) -> None:
        place = self.scores[rows].argmax(axis=1)
        best, bound = self.scores[rows, place], self.bound[rows]
        self.nearest[rows], self.similarity[rows] = self.listed[rows, place], np.maximum(best, bound)
        self.is_stale[rows] = bound > np.maximum(best, self.threshold)
