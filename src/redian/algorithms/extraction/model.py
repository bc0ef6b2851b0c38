"""Binary classifiers as plain data: scikit-learn fits them, and they are kept as JSON."""

import json
import math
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

    def probabilities(self, features: Mapping[str, Any]) -> Numbers:
        """Return the model's probability for each row, given a column for each feature."""
        table = np.column_stack([features[name] for name in self.features])
        trees, inner = self.splits.shape
        rows, tree = np.arange(len(table))[:, None] * table.shape[1], np.arange(trees)
        at = np.zeros((len(table), trees), np.intp)
        for _ in range(inner.bit_length()):
            node = tree * inner + at
            at = 2 * at + 1 + (table.take(rows + self.splits.take(node)) > self.thresholds.take(node))
        return 1 / (1 + np.exp(-self.leaves[tree, at - inner].sum(axis=1)))


@dataclass(frozen=True)
class Linear:
    """A logistic regression. A feature that it has no weight for counts for nothing."""

    bias: float
    weights: dict[str, float]

    def probability(self, features: Mapping[str, float]) -> float:
        score = self.bias + sum(value * self.weights.get(name, 0) for name, value in features.items())
        return 1 / (1 + math.exp(min(-score, 500)))


@cache
def load_trees(name: str) -> Trees:
    return Trees.from_json(_read(name))


@cache
def load_linear(name: str) -> Linear:
    return Linear(**_read(name))


def _read(name: str) -> Any:
    return json.loads((MODELS / f"{name}.json").read_bytes())
