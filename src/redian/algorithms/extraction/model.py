"""Binary classifiers as plain data: scikit-learn fits them, and they are kept as JSON."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from redian.algorithms.linear import Linear
from redian.algorithms.trees import Trees

MODELS = Path(__file__).parent / "models"

Numbers = NDArray[Any]


@cache
def load_trees(name: str) -> Trees:
    return Trees.from_json(json.loads((MODELS / f"{name}.json").read_bytes()))


@cache
def load_linear(name: str) -> Linear:
    return Linear.read(MODELS / f"{name}.json")
