"""Texts that are alike because they fill in one template, or end with one notice, and not because of their news."""

import re
from collections.abc import Callable
from difflib import Match, SequenceMatcher
from itertools import pairwise

import numpy as np

from redian.algorithms.dedup.shingles import distinct_shingles
from redian.algorithms.dedup.verification import Copy
from redian.core.arrays import Floats, Ints

_LEAST_SHARED = 0.4
_UNRELATED = 0.8
"""A title is about another matter if the other article lacks this share of it."""
_COMPARED, _OPENING, _LONGEST_GAP, _LEAST_RUN, _SERIES = 1200, 150, 50, 3, 8
"""Lengths, in characters, that bound the comparison of two texts."""
_NUMBER = re.compile(r"\d\d*(?:[.,]\d+)*")
_TRIES = 3
_PAIR = re.compile(r"(?=([^\W\d]{2}))")


def find_templates(pairs: Ints, likeness: Floats, groups: Ints, copy: Callable[[int], Copy]) -> dict[int, str]:
    """Return, for each row that has one, the text of another article that was written from the same template.

    `pairs` are the candidates for reprints, and `groups` gives the duplicate group of every row.
    """
    apart = groups[pairs[:, 0]] != groups[pairs[:, 1]]
    others: dict[int, dict[int, None]] = {}
    for later, earlier in pairs[apart][np.lexsort((pairs[apart, 1], -likeness[apart]))].tolist():
        others.setdefault(later, {})[earlier] = None
    found: dict[int, str] = {}
    for row in sorted(others):
        tried = list(others[row])[:_TRIES]
        twin = next((other for other in tried if share_a_template(copy(row), copy(other))), None)
        if twin is not None:
            found[row] = f"{copy(twin).title}\n{copy(twin).text[:_COMPARED]}"
            found.setdefault(twin, f"{copy(row).title}\n{copy(row).text[:_COMPARED]}")
    return found


def share_a_template(one: Copy, other: Copy) -> bool:
    """Say whether two articles share much of their wording, though each is about a subject of which the other says
    nothing.
    """
    subject, other_subject = _subject(one), _subject(other)
    if not (own := _unsaid(subject, other)) or not (others := _unsaid(other_subject, one)):
        return False
    if min(len(own) / len(subject), len(others) / len(other_subject)) >= _UNRELATED:
        return _share_wording(one, other)
    # A title names its subject early. Two that start alike are instalments of one series.
    is_series = one.title[:_SERIES] == other.title[:_SERIES]
    return not is_series and _fill_one_form(_opening(one), _opening(other), own, others)


def _subject(copy: Copy) -> set[str]:
    """Return the pairs of characters in an article's title, which stand for its subject."""
    return set(_PAIR.findall(copy.title))


def _unsaid(subject: set[str], copy: Copy) -> set[str]:
    return {pair for pair in subject if pair not in copy.title and pair not in copy.text}


def _opening(copy: Copy) -> str:
    return _NUMBER.sub("0", copy.text.removeprefix(f"{copy.title}\n")[:_OPENING])


def _share_wording(one: Copy, other: Copy) -> bool:
    first, second = (distinct_shingles(copy.body[:_COMPARED], with_digits=False) for copy in (one, other))
    return len(np.intersect1d(first, second, assume_unique=True)) >= _LEAST_SHARED * min(len(first), len(second))


def _fill_one_form(one: str, other: str, own: set[str], others: set[str]) -> bool:
    """Say whether two openings run alike, with each title's own subject in the same gap of their common wording."""
    pairs = set(_PAIR.findall(one))
    if sum(pair in other for pair in pairs) < _LEAST_SHARED * len(pairs):
        return False
    blocks = SequenceMatcher(None, one, other, autojunk=False).get_matching_blocks()
    common = [Match(0, 0, 0), *(block for block in blocks if block.size >= _LEAST_RUN)]
    return any(
        _names(one[before.a + before.size : after.a], own) and _names(other[before.b + before.size : after.b], others)
        for before, after in pairwise(common)
    )


def _names(gap: str, subject: set[str]) -> bool:
    """Say whether a gap in two texts' common wording names a title's subject.

    One pair of characters may be mere rewording, unless it is about all that the gap holds.
    """
    pairs = set(_PAIR.findall(gap))
    return len(gap) <= _LONGEST_GAP and len(pairs & subject) >= (1 if len(pairs) <= 3 else 2)
