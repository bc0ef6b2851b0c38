"""Finding people and organisations that no list holds, by labelling each character from its neighbours.

It is a perceptron over hashed runs of up to three characters. Its weights are whole numbers, so a text gets the same
labels on every machine and in every batch.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from redian.algorithms.subjects.characters import character_codes, mixed
from redian.core.arrays import Ints

LENGTH = 160
"""The characters of a text that are labelled."""
BITS = 19
LABELS = 8
"""Outside a name; the first, an inner and the last character of a person; the same of an organisation; and one that is
unused, so that a feature's weights are eight bytes and can be fetched as one number."""
PERSON, ORGANISATION = "person", "organisation"
FIRST_LABEL = {PERSON: 1, ORGANISATION: 4}


class Span(NamedTuple):
    """A name in a text."""

    start: int
    end: int
    type: str
    lead: int
    """By how much its labels beat that of no name, for each character. The larger, the surer."""


_MARGIN = 3
_OFFSETS = ((-3, -2, -1, 0, 1, 2, 3), (-2, -1, 0, 1, 2), (-2, -1, 0))
"""Where the runs of one, two and three characters start, counted from the character that they help to label."""
_STATE_BEFORE = np.array([0, 0, 1, 1, 0, 2, 2])
"""What each label may follow: 0 is no open name, 1 an open person and 2 an open organisation."""
_IMPOSSIBLE = -(2**30)


def tag(texts: Sequence[str], weights: Ints) -> list[list[Span]]:
    """Return the names in each text."""
    scores = label_scores(feature_rows(texts), weights)
    labels = best_labels(scores).T
    named_rows, places = np.nonzero(labels)
    named = labels[named_rows, places]
    is_first = (named == 1) | (named == 4)
    rows, starts, lasts = named_rows[is_first], places[is_first], places[(named == 3) | (named == 6)]
    gains = scores[places, named_rows, named] - scores[places, named_rows, 0]
    lengths = lasts + 1 - starts
    leads = np.diff(np.append(0, gains.cumsum()[lengths.cumsum() - 1])) // lengths
    spans: list[list[Span]] = [[] for _ in texts]
    for row, start, end, label, lead in np.column_stack(
        [rows, starts, lasts + 1, labels[rows, starts], leads]
    ).tolist():
        if end <= len(texts[row]):
            spans[row].append(Span(start, end, PERSON if label == 1 else ORGANISATION, lead))
    return spans


def feature_rows(texts: Sequence[str]) -> Iterator[Ints]:
    """Yield, for each kind of feature, the row of the weights that each place of each text takes.

    One kind at a time is quicker than all at once, since its memory is then used again.
    """
    width = min(LENGTH, max(map(len, texts)) + 1)
    codes = np.zeros((width + 2 * _MARGIN + 2, len(texts)), np.uint32)
    codes[_MARGIN : _MARGIN + width] = character_codes(texts, width).T
    # Of a Latin letter only the case is kept, since a new name shares its shape with the known ones, and no more.
    codes[(codes >= ord("a")) & (codes <= ord("z"))] = ord("a")
    codes[(codes >= ord("A")) & (codes <= ord("Z"))] = ord("A")
    hashes: Ints = np.ones_like(codes)
    for length, offsets in enumerate(_OFFSETS):
        hashes = mixed(hashes[: len(codes) - length], codes[length:])
        first_row = (hashes >> (32 - BITS)).astype(np.intp)
        for place, offset in enumerate(offsets):
            yield first_row[_MARGIN + offset : _MARGIN + offset + width] ^ place


def label_scores(rows: Iterable[Ints], weights: Ints) -> Ints:
    """Add up the features' weights, which are int8, by place, text and label."""
    packed = weights.view(np.uint64).ravel()
    each = (packed.take(row).view(np.int8).reshape(*row.shape, LABELS) for row in rows)
    scores: Ints = next(each).astype(np.int16)
    for weighed in each:
        scores += weighed
    return scores


def best_labels(scores: Ints) -> Ints:
    """Choose, by Viterbi's method, the best labels in which every name that opens also closes."""
    width, count, _ = scores.shape
    best = np.zeros((3, count), np.int32)
    best[1:] = _IMPOSSIBLE
    totals = np.empty((width, len(_STATE_BEFORE), count), np.int32)
    totals[:] = scores.transpose(0, 2, 1)[:, :-1]
    for total in totals:
        total += best.take(_STATE_BEFORE, axis=0)
        np.maximum(np.maximum(total[0], total[3]), total[6], out=best[0])
        np.maximum(total[1::3], total[2::3], out=best[1:])
    # The label by which each state is best reached: 0, 3 or 6 closes, 1 or 2 is in a person, and 4 or 5 in the other.
    # They are single bytes, since wider numbers would take longer to write than to compute.
    reached_by = np.empty((width, 3, count), np.int8)
    reached_by[:, 0] = np.maximum(
        np.int8(3) * (totals[:, 3] > totals[:, 0]), np.int8(6) * (totals[:, 6] > np.maximum(totals[:, 0], totals[:, 3]))
    )
    reached_by[:, 1] = np.int8(1) + (totals[:, 2] > totals[:, 1])
    reached_by[:, 2] = np.int8(4) + (totals[:, 5] > totals[:, 4])
    labels, state, texts = np.empty((width, count), np.int8), np.zeros(count, np.intp), np.arange(count)
    for place in reversed(range(width)):
        labels[place] = label = reached_by[place, state, texts]
        state = _STATE_BEFORE[label]
    return labels
