"""Binary classifiers as plain data: scikit-learn fits them, and they are kept as JSON."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from redian.algorithms.trees import Trees

MODELS = Path(__file__).parent / "models"

Numbers = NDArray[Any]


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
