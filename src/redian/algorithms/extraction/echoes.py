"""Which lines say what the page's title and description say. A teaser is about something else."""

import re
from collections.abc import Collection

import numpy as np

from redian.algorithms.extraction.model import Numbers
from redian.algorithms.extraction.outline import Outline
from redian.algorithms.extraction.tree import Line

_TERM = re.compile(r"([A-Za-z]{5,})|(?=([\u4e00-\u9fff]{2}))")
_PHRASE = re.compile(r"[ -~]{24}|[^\x00-\x7f]{6}")
_MOST_PIECES = 24
_LEAST_PROSE = 5


def of_title(outline: Outline) -> Numbers:
    """Return, for each line, the share of the title's words and character pairs that it has."""
    return _shares(outline, ["".join(match) for match in _TERM.findall(outline.title or "")])


def of_description(outline: Outline) -> Numbers:
    """Return, for each line, the share of the description's phrases that it has.

    Most sites describe a page by its opening.
    """
    description = max(outline.head.values("description", "og:description"), key=len, default="")
    return _shares(outline, [phrase for phrase in _PHRASE.findall(description) if phrase not in outline.head.title])


def _shares(outline: Outline, pieces: list[str]) -> Numbers:
    pieces = list(dict.fromkeys(pieces))[:_MOST_PIECES]
    return np.array([0.0 if line is outline.headline else _share(line, pieces) for line in outline.tree.lines])


def _share(line: Line, pieces: Collection[str]) -> float:
    return sum(map(line.text.__contains__, pieces)) / len(pieces) if pieces and line.prose > _LEAST_PROSE else 0
