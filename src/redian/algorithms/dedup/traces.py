"""Recognising copies of a text that has been deleted, from the hashes that it left behind."""

import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from redian.algorithms.dedup.shingles import shingles
from redian.algorithms.text.folding import fold
from redian.core.arrays import Ints

_LEAST_OVERLAP = 0.7
_LEAST_SHINGLES = 12
"""A text with fewer is too short to be recognised by its overlap with another."""
_PIECE = re.compile(r"\d+(?:\.\d+)?|(?=([^\W\d]{2}))")
"""Matches each number, and each pair of neighbouring letters or Chinese characters."""


@dataclass(frozen=True)
class Trace:
    """The hashes by which an article is recognised. Each field is sorted, and has no hash twice."""

    title: Ints
    """The shingles of the title."""
    text: Ints
    """The shingles of the text."""
    pieces: Ints
    """The numbers and the pairs of characters of the title and the text."""
    facts: Ints
    """The pieces of the title that the text repeats, which tend to name the article's subject."""

    @classmethod
    def of(cls, title: str, text: str) -> "Trace":
        title, text = fold(title), fold(text)
        body = text.replace(title, "") if text.startswith(f"{title}\n") else text
        return cls(
            title=np.unique(shingles([title])[0]),
            text=np.unique(shingles([text])[0]),
            pieces=_hashed(_pieces(f"{title}\n{text}")),
            facts=_hashed(piece for piece in _pieces(title) if piece in body),
        )

    def is_copy_of(self, other: "Trace") -> bool:
        """Say whether most of one text is in the other, so that an excerpt and a quotation in full both count."""
        shorter, longer = sorted((self.text, other.text), key=len)
        if len(shorter) < _LEAST_SHINGLES:
            has_same_title = len(self.title) > 0 and np.array_equal(self.title, other.title)
            return (has_same_title and _has_all(longer, shorter)) or np.array_equal(self.pieces, other.pieces)
        if np.isin(shorter, longer).mean() < _LEAST_OVERLAP:
            return False
        # Two notices from one template share most of their words, but each names a subject that the other lacks.
        return _has_all(other.pieces, self.facts) or _has_all(self.pieces, other.facts)


def find_copies(titles: Sequence[str], texts: Sequence[str], traces: Sequence[Trace]) -> Iterator[int]:
    """Yield the position of each article that is a copy of any of the traced ones."""
    for row in _worth_comparing(titles, texts, traces).tolist():
        own = Trace.of(titles[row], texts[row])
        if any(own.is_copy_of(trace) for trace in traces):
            yield row


def is_quoted(document: str, traces: Iterable[Trace]) -> bool:
    """Say whether a document, such as a saved report, has the title or about a sentence of any traced article."""
    found = np.unique(shingles([fold(document)])[0])
    return any(
        (len(trace.title) > 0 and np.isin(trace.title, found).mean() >= _LEAST_OVERLAP)
        or np.isin(trace.text, found).sum() >= _LEAST_SHINGLES
        for trace in traces
    )


def _worth_comparing(titles: Sequence[str], texts: Sequence[str], traces: Sequence[Trace]) -> Ints:
    """Pick out, in one pass over all the articles, the few that share enough with the traces to be copies."""
    hashes, owner = shingles([fold(text) for text in texts])
    known = np.isin(hashes, np.concatenate([trace.text for trace in traces]))
    lengths, shared = (np.bincount(rows, minlength=len(texts)) for rows in (owner, owner[known]))
    shortest = min(len(trace.text) for trace in traces)
    shares_text = (shared > 0) & (shared >= np.minimum(lengths, shortest) * _LEAST_OVERLAP / 2)

    hashes, owner = shingles([fold(title) for title in titles])
    known = np.isin(hashes, np.concatenate([trace.title for trace in traces]))
    return np.union1d(np.flatnonzero(shares_text | (lengths < _LEAST_SHINGLES)), owner[known])


def _pieces(text: str) -> set[str]:
    return {match[1] or match[0] for match in _PIECE.finditer(text)}


def _hashed(pieces: Iterable[str]) -> Ints:
    """Hash to only 16 bits. Hundreds of pairs share each value, so a piece cannot be looked up from its hash."""
    return np.unique(np.array([zlib.crc32(piece.encode()) & 0xFFFF for piece in pieces], np.uint32))


def _has_all(hashes: Ints, wanted: Ints) -> bool:
    return bool(np.isin(wanted, hashes).all())
