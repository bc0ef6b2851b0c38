"""The cues in `include/cues/`: the words and patterns that give away what a title or a sentence is.

A file gives each cue's name and its list of regular expressions. A text has the cue if any of them is found in it.
"""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import yaml

from redian.core.arrays import Flags
from redian.core.bundled import INCLUDE

FOLDER = INCLUDE / "cues"

# The base loaders leave every value as text, where the others would read 404 as a number.
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


@cache
def cues(name: str) -> dict[str, re.Pattern[str]]:
    """Return the cues of one file, in its order."""
    path = FOLDER / f"{name}.yaml"
    found = {}
    for cue, patterns in yaml.load(path.read_bytes(), _LOADER).items():
        # An empty pattern is found in every text, and a bare string would be taken a character at a time.
        if not (isinstance(patterns, list) and patterns and all(one and isinstance(one, str) for one in patterns)):
            raise ValueError(f"{path}: {cue} must be a list of patterns; quote any that begins with [")
        found[cue] = re.compile("|".join(patterns))
    return found


def having(pattern: re.Pattern[str], texts: Sequence[str]) -> Flags:
    """Say of each text whether a pattern is found in it."""
    # Arrow's matcher would compile the pattern anew at each call, which costs more than a small day's articles do.
    return np.fromiter(map(bool, map(pattern.search, texts)), bool, len(texts))


@cache
def cue_files() -> list[Path]:
    return sorted(FOLDER.glob("*.yaml"))
