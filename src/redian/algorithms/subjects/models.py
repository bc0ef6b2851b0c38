"""The fitted weights in `include/models/`. Each file is read once in a process, when it is first needed."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from redian.core.bundled import INCLUDE

FOLDER = INCLUDE / "models" / "subjects"


def bundled_files() -> list[Path]:
    """Return every list and model that a judgement depends on."""
    return sorted([*FOLDER.iterdir(), *(INCLUDE / "subjects").iterdir()])


@cache
def arrays(name: str) -> dict[str, NDArray[Any]]:
    with np.load(FOLDER / f"{name}.npz") as file:
        return dict(file)


def size_class(number: int) -> int:
    """Group counts and places by their size: 0, 1, 2 to 3, 4 to 7 and so on."""
    return number.bit_length()
