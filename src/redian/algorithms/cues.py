"""The cues in `include/cues/`: the words and patterns that give away what a title or a sentence is.

A file gives each cue's name and its list of regular expressions. A text has the cue if any of them is found in it.
An item such as `titles: names a digest` stands for the patterns of that file's cue, so that each is written once.
The files in `reading/` are only for reads and delivery. No stage may use one, since a change there starts no build.
"""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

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
    return {cue: re.compile(pattern_of(name, cue)) for cue in _read(name)}


def pattern_of(name: str, cue: str) -> str:
    """Return one cue as the text of a regular expression, for building a larger one."""
    items = _read(name)[cue]
    # An empty pattern is found in every text, and a bare string would be taken a character at a time.
    if not (isinstance(items, list) and items and all(item and not isinstance(item, list) for item in items)):
        raise ValueError(f"{FOLDER / name}.yaml: {cue} must be a list of patterns; quote any that begins with [")
    return "|".join(item if isinstance(item, str) else pattern_of(*next(iter(item.items()))) for item in items)


def having(pattern: re.Pattern[str], texts: Sequence[str]) -> Flags:
    """Say of each text whether a pattern is found in it."""
    # Arrow's matcher would compile the pattern anew at each call, which costs more than a small day's articles do.
    return np.fromiter(map(bool, map(pattern.search, texts)), bool, len(texts))


@cache
def cue_files() -> list[Path]:
    """Return the files that the stages depend on, which leaves out those in `reading/`."""
    return sorted(FOLDER.glob("*.yaml"))


@cache
def _read(name: str) -> dict[str, Any]:
    return yaml.load((FOLDER / f"{name}.yaml").read_bytes(), _LOADER)
