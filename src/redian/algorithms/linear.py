"""The linear model, as plain data: a weight for each named feature. `bench/fit/` fits the bundled ones."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import repeat
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from redian.core.arrays import Floats
from redian.core.bundled import INCLUDE

INTERCEPT = "intercept"
"""The name of the weight that is part of every score."""


def path_of(name: str) -> Path:
    """Return the file of a bundled model, such as `headline` or `subjects/about`."""
    return INCLUDE / "models" / f"{name}.json"


@dataclass(frozen=True)
class Linear:
    """A score is the sum of each feature's value times its weight. A feature that the model lacks weighs nothing."""

    weights: Mapping[str, float]

    @staticmethod
    @cache
    def bundled(name: str) -> "Linear":
        """Return a model of `include/models/`, which is read once in a process."""
        return Linear.read(path_of(name))

    @staticmethod
    def read(path: Path) -> "Linear":
        return Linear(json.loads(path.read_bytes()))

    def save(self, path: Path) -> None:
        """Write the model as JSON, with a weight on each line."""
        path.write_text(json.dumps(dict(self.weights), ensure_ascii=False, indent=0) + "\n", "utf-8")
        Linear.bundled.cache_clear()

    def scores(self, columns: Mapping[str, NDArray[Any]]) -> Floats:
        """Score many things at once, given a column of values for each feature."""
        total = np.zeros(len(next(iter(columns.values()), ())))
        for name, weight in self.weights.items():
            if name in columns:
                total += weight * columns[name]
        return total + self.weights.get(INTERCEPT, 0.0)

    def score(self, features: Iterable[str] | Mapping[str, float]) -> float:
        """Score one thing, given the names of the features that it has, or their values."""
        weight_of = self.weights.get
        # This runs for each name in each article, and the check for a Mapping is the slower one.
        if not isinstance(features, list) and isinstance(features, Mapping):
            return sum(value * weight_of(name, 0.0) for name, value in features.items()) + weight_of(INTERCEPT, 0.0)
        return sum(map(weight_of, features, repeat(0.0))) + weight_of(INTERCEPT, 0.0)
