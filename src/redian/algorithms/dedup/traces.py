"""Recognising copies of a text that has been deleted, from the hashes that it left behind."""

import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, combinations

import numpy as np

from redian.algorithms.dedup.groups import DRIFT
from redian.algorithms.dedup.shingles import LENGTH, shingles
from redian.algorithms.text.folding import fold
from redian.core.arrays import Ints

_LEAST_OVERLAP = 0.7
_LEAST_SHINGLES = 12
"""A text with fewer is too short to be recognised by its overlap with another."""
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_LONGEST_NUMBER = 16
_PAIR = re.compile(r"(?=([^\W\d]{2}))")
_RUN = re.compile(r"[^\W_]+")
_SHORTEST_QUOTED_TITLE = 3
"""A shorter title, such as 快讯, is a label that stands in many documents which quote nothing of its article."""


@dataclass(frozen=True)
class Trace:
    """The hashes by which an article is recognised. Each field is sorted, and has no hash twice."""

    title: Ints
    """The shingles of the title. One that is shorter than a shingle has one hash, of the whole of it."""
    text: Ints
    """The shingles of the text."""
    pieces: Ints
    """The pairs of characters of the title and the text, their numbers, and the parts of those numbers."""
    facts: Ints
    """The pieces of the title that the text repeats, which tend to name the article's subject."""

    @classmethod
    def of(cls, title: str, text: str) -> "Trace":
        title, text = fold(title), fold(text)
        body = text.replace(title, "") if text.startswith(f"{title}\n") else text
        whole = f"{title}\n{text}"
        return cls(
            title=np.unique(shingles([_padded(title)])[0]),
            text=np.unique(shingles([text])[0]),
            pieces=_hashed(_pieces(whole) | _parts_of_numbers(whole)),
            facts=_hashed(piece for piece in _pieces(title) if piece in body),
        )

    def is_copy_of(self, other: "Trace", reprint_overlap: float = _LEAST_OVERLAP) -> bool:
        """Say whether most of one text is in the other, so that an excerpt and a quotation in full both count.

        It holds for every pair that `is_reprint` accepts at `reprint_overlap`.
        """
        shorter, longer = sorted((self.text, other.text), key=len)
        if len(shorter) < _LEAST_SHINGLES:
            has_same_title = len(self.title) > 0 and np.array_equal(self.title, other.title)
            return (has_same_title and _has_all(longer, shorter)) or np.array_equal(self.pieces, other.pieces)
        if np.isin(shorter, longer).mean() < _least(reprint_overlap):
            return False
        # Two notices from one template share most of their words, but each names a subject that the other lacks.
        return _has_all(other.pieces, self.facts) or _has_all(self.pieces, other.facts)


def find_copies(
    titles: Sequence[str], texts: Sequence[str], traces: Sequence[Trace], reprint_overlap: float = _LEAST_OVERLAP
) -> Iterator[int]:
    """Yield the position of each article that is a copy of any of the traced ones."""
    for row in _worth_comparing(titles, texts, traces, _least(reprint_overlap)).tolist():
        own = Trace.of(titles[row], texts[row])
        # The traces that earlier releases stored have each number whole, and none of its parts.
        stored = _hashed(_pieces(fold(f"{titles[row]}\n{texts[row]}")))
        if any(own.is_copy_of(trace, reprint_overlap) or np.array_equal(stored, trace.pieces) for trace in traces):
            yield row


def is_quoted(document: str, traces: Iterable[Trace]) -> bool:
    """Say whether a document, such as a saved report, has the title or about a sentence of any traced article."""
    document = fold(document)
    found = np.unique(shingles([document, *map(_padded, _short_phrases(document))])[0])
    return any(
        (len(trace.title) > 0 and np.isin(trace.title, found).mean() >= _LEAST_OVERLAP)
        or np.isin(trace.text, found).sum() >= _LEAST_SHINGLES
        for trace in traces
    )


def _worth_comparing(titles: Sequence[str], texts: Sequence[str], traces: Sequence[Trace], overlap: float) -> Ints:
    """Pick out, in one pass over all the articles, the few that share enough with the traces to be copies."""
    hashes, owner = shingles([fold(text) for text in texts])
    known = np.isin(hashes, np.concatenate([trace.text for trace in traces]))
    lengths, shared = (np.bincount(rows, minlength=len(texts)) for rows in (owner, owner[known]))
    shortest = min(len(trace.text) for trace in traces)
    shares_text = (shared > 0) & (shared >= np.minimum(lengths, shortest) * overlap / 2)

    hashes, owner = shingles([_padded(fold(title)) for title in titles])
    known = np.isin(hashes, np.concatenate([trace.title for trace in traces]))
    return np.union1d(np.flatnonzero(shares_text | (lengths < _LEAST_SHINGLES)), owner[known])


def _least(reprint_overlap: float) -> float:
    """Return the overlap that a copy needs, which is as little as a reprint of a reprint may have with its original."""
    return DRIFT * min(reprint_overlap, _LEAST_OVERLAP)


def _padded(title: str) -> str:
    """Fill a short title up to one shingle, with a letter that no folded text has."""
    letters = "".join(_RUN.findall(title))
    return letters.ljust(LENGTH, "ª") if letters else ""


def _short_phrases(document: str) -> set[str]:
    """Return what may be a title too short for a shingle: a few letters that no other letter touches on either side."""
    runs, phrases = _RUN.findall(document), set()
    for first in range(len(runs)):
        for phrase in accumulate(runs[first : first + LENGTH]):
            if len(phrase) >= LENGTH:
                break
            if len(phrase) >= _SHORTEST_QUOTED_TITLE or phrase == document:
                phrases.add(phrase)
    return phrases


def _pieces(text: str) -> set[str]:
    return {*_NUMBER.findall(text), *_PAIR.findall(text)}


def _parts_of_numbers(text: str) -> set[str]:
    """A title rounds its text's figures, and so the check for reprints finds 5 in 5.2 and in 500."""
    numbers = {number[:_LONGEST_NUMBER] for number in _NUMBER.findall(text)}
    return {number[start:end] for number in numbers for start, end in combinations(range(len(number) + 1), 2)}


def _hashed(pieces: Iterable[str]) -> Ints:
    """Hash to only 16 bits. Hundreds of pairs share each value, so a piece cannot be looked up from its hash."""
    return np.unique(np.fromiter(map(zlib.crc32, map(str.encode, pieces)), np.uint32) & 0xFFFF)


def _has_all(hashes: Ints, wanted: Ints) -> bool:
    return bool(np.isin(wanted, hashes).all())
