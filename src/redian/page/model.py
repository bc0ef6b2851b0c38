"""Binary classifiers as plain data: boosted trees that scikit-learn fits, kept as JSON and run with NumPy."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

MODELS = Path(__file__).parent / "models"

Numbers = NDArray[Any]


@dataclass(frozen=True)
class Model:
    """Each row is a complete binary tree in heap order: node n has the children 2n + 1 and 2n + 2."""

    features: list[str]
    splits: NDArray[np.intp]
    thresholds: Numbers
    leaves: Numbers

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Model":
        return cls(data["features"], *(np.array(data[key]) for key in ("splits", "thresholds", "leaves")))

    def probabilities(self, features: Mapping[str, Any]) -> Numbers:
        """One for each row, given a column (or a single value) for each feature."""
        table = np.column_stack([features[name] for name in self.features])
        trees, inner = self.splits.shape
        rows, tree = np.arange(len(table))[:, None] * table.shape[1], np.arange(trees)
        at = np.zeros((len(table), trees), np.intp)
        for _ in range(inner.bit_length()):
            node = tree * inner + at
            at = 2 * at + 1 + (table.take(rows + self.splits.take(node)) > self.thresholds.take(node))
        return 1 / (1 + np.exp(-self.leaves[tree, at - inner].sum(axis=1)))


@cache
def load_model(name: str) -> Model:
    return Model.from_json(json.loads((MODELS / f"{name}.json").read_bytes()))
