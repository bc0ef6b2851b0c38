"""Boosted decision trees as plain data. scikit-learn fits them, and NumPy alone applies them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[Any]

_ROWS_AT_ONCE = 1000
"""So many rows' places in all the trees fit the processor's cache."""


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
        table = np.column_stack([features[name] for name in self.features])
        starts = range(0, max(len(table), 1), _ROWS_AT_ONCE)
        return np.concatenate([self._sum_of_leaves(table[start : start + _ROWS_AT_ONCE]) for start in starts])

    def probabilities(self, features: Mapping[str, Any]) -> Numbers:
        return 1 / (1 + np.exp(-self.log_odds(features)))

    def _sum_of_leaves(self, table: Numbers) -> Numbers:
        trees, inner = self.splits.shape
        rows, tree = np.arange(len(table))[:, None] * table.shape[1], np.arange(trees)
        at = np.zeros((len(table), trees), np.intp)
        for _ in range(inner.bit_length()):
            node = tree * inner + at
            at = 2 * at + 1 + (table.take(rows + self.splits.take(node)) > self.thresholds.take(node))
        return self.leaves[tree, at - inner].sum(axis=1)
