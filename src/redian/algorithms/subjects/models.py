"""The fitted weights in `include/models/`. Each file is read once in a process, when it is first needed."""

import json
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import repeat
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from redian.core.bundled import INCLUDE

FOLDER = INCLUDE / "models" / "subjects"

Weights = Mapping[str, float]
"""A linear model over named features. A feature that it lacks weighs nothing."""


def bundled_files() -> list[Path]:
    """Return every list and model that a judgement depends on."""
    return sorted([*FOLDER.iterdir(), *(INCLUDE / "subjects").iterdir()])


@cache
def weights(name: str) -> Weights:
    loaded: Weights = json.loads((FOLDER / f"{name}.json").read_bytes())
    return loaded


@cache
def arrays(name: str) -> dict[str, NDArray[Any]]:
    with np.load(FOLDER / f"{name}.npz") as file:
        return dict(file)


def score(model: Weights, features: Iterable[str]) -> float:
    """Return the log of the odds that a model gives to something with these features."""
    return sum(map(model.get, features, repeat(0.0)))


def size_class(number: int) -> int:
    """Group counts and places by their size: 0, 1, 2 to 3, 4 to 7 and so on."""
    return number.bit_length()
