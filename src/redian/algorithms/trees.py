"""Boosted decision trees as plain data. scikit-learn fits them, and a loop of our own applies them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from redian.core.compiled import compiled, repays_loading

Numbers = NDArray[Any]


@dataclass(frozen=True)
class Trees:
    """A model of boosted trees.

    Each row is a complete binary tree in heap order: node n has the children 2n + 1 and 2n + 2.
    """

    features: list[str]
    splits: NDArray[np.intp]
    thresholds: Numbers
    leaves: Numbers

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Trees":
        return cls(data["features"], *(np.array(data[key]) for key in ("splits", "thresholds", "leaves")))

    def log_odds(self, features: Mapping[str, Any]) -> Numbers:
        """Return the log-odds of each row, given a column for each feature."""
        table = np.column_stack([features[name] for name in self.features]).astype(float, copy=False)
        if repays_loading(len(table) * len(self.splits)):
            return _sums_of_leaves(table, self.splits, self.thresholds, self.leaves)
        trees, inner = self.splits.shape
        row, tree, node = np.arange(len(table))[:, None], np.arange(trees), np.zeros((len(table), trees), np.intp)
        for _ in range(inner.bit_length()):
            node = 2 * node + 1 + (table[row, self.splits[tree, node]] > self.thresholds[tree, node])
        return self.leaves[tree, node - inner].cumsum(axis=1)[:, -1]

    def probabilities(self, features: Mapping[str, Any]) -> Numbers:
        return 1 / (1 + np.exp(-self.log_odds(features)))


@compiled
def _sums_of_leaves(table: Numbers, splits: NDArray[np.intp], thresholds: Numbers, leaves: Numbers) -> Numbers:
    trees, inner = splits.shape
    sums, nodes = np.zeros(len(table)), np.empty(trees, np.intp)
    for row in range(len(table)):
        nodes[:] = 0
        # All the trees go down a level together, so that the processor need not wait for one step before the next.
        while nodes[0] < inner:
            for tree, node in enumerate(nodes):
                nodes[tree] = 2 * node + 1 + (table[row, splits[tree, node]] > thresholds[tree, node])
        for tree, node in enumerate(nodes):
            sums[row] += leaves[tree, node - inner]
    return sums
