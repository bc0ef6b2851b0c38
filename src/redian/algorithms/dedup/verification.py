"""Whether two articles are one text, by what they share and by what they do not."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from redian.algorithms.dedup.shingles import distinct_shingles, shingles_of
from redian.algorithms.text.folding import fold
from redian.core.arrays import Ints

_LEAST_JACCARD = 0.35
"""The Jaccard similarity below which a long article merely quotes a short one."""
_LEAST_SHINGLES = 12
_OWN_OPENING = 30
_FIGURE = re.compile(r"\d\d*(?:\.\d+)?")
_TITLE_PIECE = re.compile(r"\d+(?:\.\d+)?|(?=([^\W\d]{2}))")


@dataclass(frozen=True)
class Copy:
    """An article as it is compared. Each view of it is computed when first needed."""

    raw_title: str
    raw_text: str

    @cached_property
    def title(self) -> str:
        return fold(self.raw_title)

    @cached_property
    def text(self) -> str:
        return fold(self.raw_text)

    @cached_property
    def body(self) -> str:
        """Return the article's text without its title, which many sites repeat there."""
        return self.text.replace(self.title, "")

    @cached_property
    def distinct(self) -> Ints:
        return distinct_shingles(self.text)

    @cached_property
    def figures(self) -> set[tuple[str, str]]:
        """Return each number of the text, after the three characters that lead to it."""
        body = self.body
        return {(body[max((start := m.start()) - 3, 0) : start], m[0]) for m in _FIGURE.finditer(body)}


def overlap(one: Copy, other: Copy) -> tuple[float, float]:
    """Return the share of the shorter text's shingles that are in the longer, and their Jaccard similarity."""
    shorter, longer = sorted((one.distinct, other.distinct), key=len)
    if len(shorter) < _LEAST_SHINGLES:
        same = float((one.title, one.text) == (other.title, other.text))
        return same, same
    shared = int(_among(shorter, longer).sum())
    return shared / len(shorter), shared / (len(shorter) + len(longer) - shared)


def is_reprint(one: Copy, other: Copy, least_overlap: float) -> bool:
    contained, jaccard = overlap(one, other)
    if contained < least_overlap or jaccard < _LEAST_JACCARD:
        return False
    return jaccard == 1 or not (
        _figures_differ(one, other)
        or (_reports_own_fact(one, other) and _reports_own_fact(other, one))
        or (_opens_on_its_own(one, other) and _opens_on_its_own(other, one))
    )


def _figures_differ(one: Copy, other: Copy) -> bool:
    """Say whether two texts give different figures for the same things.

    A template filled in twice has other numbers in the same places. A reprint may only lose or add some.
    """

    def own(copy: Copy, rest: Copy) -> set[str]:
        known = {figure for _, figure in rest.figures}
        return {place for place, figure in copy.figures if figure not in known}

    changed = len(own(one, other) & own(other, one))
    return changed >= max(2, 0.15 * min(len(one.figures), len(other.figures)))


def _reports_own_fact(copy: Copy, other: Copy) -> bool:
    """Say whether an article's title names something, such as a place or a number, that its own text has and the other
    article lacks.
    """
    pieces = {match[1] or match[0] for match in _TITLE_PIECE.finditer(copy.title)}
    source = copy.body if copy.text.startswith(copy.title + "\n") else copy.text
    return any(piece in source and piece not in other.text and piece not in other.title for piece in pieces)


def _opens_on_its_own(copy: Copy, other: Copy) -> bool:
    """Say whether more than a dateline comes before an article's shared part, as in a bulletin followed by a stock
    notice.
    """
    opening = shingles_of(copy.body[: 8 * _OWN_OPENING])[: 2 * _OWN_OPENING]
    return int((~_among(opening, other.distinct)).sum()) > 1.5 * _OWN_OPENING


def _among(hashes: Ints, ordered: Ints) -> np.ndarray:
    return ordered.take(np.searchsorted(ordered, hashes), mode="clip") == hashes
