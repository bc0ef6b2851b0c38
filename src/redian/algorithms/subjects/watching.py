"""What a watchlist's query says of its subject, and which articles hundreds of queries need to read at all."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np
from ahocorasick_rs import BytesAhoCorasick, Implementation

from redian.algorithms.search.patterns import UNSEEN
from redian.algorithms.search.query import And, Or, Query, Term, wanted_terms
from redian.algorithms.search.spelling import plain_forms
from redian.core.arrays import Ints

_ANCHOR_BYTES = 16
"""A term's first eight characters are enough to shortlist by, and keep the automaton small."""


def subject_words(query: Query) -> list[str]:
    """Return the words that name a query's subject. Of parts that are all required, the first is the subject."""
    match query:
        case And(parts):
            return next(filter(None, map(subject_words, parts)), [])
        case Or(parts):
            return [word for part in parts for word in subject_words(part)]
    return [term.text for term in wanted_terms(query)]


def asks_for_more(query: Query) -> bool:
    """Tell whether a query wants other words beside its subject, which then settle what the subject means."""
    return {term.text for term in wanted_terms(query)} != set(subject_words(query))


def is_any_word(query: Query) -> bool:
    """Tell whether a query matches wherever one of its words is, so that finding the words settles the match."""
    parts = query.parts if isinstance(query, Or) else [query]
    return all(isinstance(part, Term) and not part.title_only for part in parts)


class Shortlister:
    """Finds, in one pass over the texts, the articles that each of many queries might match. It misses none."""

    def __init__(self, queries: Mapping[str, Query]) -> None:
        anchors = {name: _anchors(query) for name, query in queries.items()}
        self._unanchored = [name for name, own in anchors.items() if own is None]
        owners: dict[bytes, set[str]] = defaultdict(set)
        for name, own in anchors.items():
            for anchor in own or ():
                owners[anchor].add(name)
        self._owners = list(owners.values())
        self._automaton = BytesAhoCorasick(list(owners), implementation=Implementation.DFA)

    def rows(self, titles: Sequence[str], texts: Sequence[str]) -> dict[str, list[int]]:
        """Return, in order, the rows that each query must be tried on. A query with none is left out."""
        rows = defaultdict(list, {name: list(range(len(titles))) for name in self._unanchored})
        for row, (title, text) in enumerate(zip(titles, texts, strict=True)):
            found = self._automaton.find_matches_as_indexes(_skeleton(title + text), overlapping=True)
            for name in {name for number, _, _ in found for name in self._owners[number]}:
                rows[name].append(row)
        return rows


def _anchors(query: Query) -> list[bytes] | None:
    """Return skeletons of which every match holds at least one, or None if a match need hold nothing."""
    match query:
        case Term() if skeleton := _skeleton(query.text):
            return [skeleton[:_ANCHOR_BYTES]]
        case And(parts):
            return next(filter(None, map(_anchors, parts)), None)
        case Or(parts):
            each = [_anchors(part) for part in parts]
            return None if None in each else [anchor for own in each for anchor in own or ()]
    return None


def _skeleton(text: str) -> bytes:
    """Return two bytes for each character's plain form, leaving out all that a search lets stand inside a term."""
    codes = _plain_codes().take(np.frombuffer(text.encode("utf-32-le"), np.uint32), mode="clip")
    return codes[codes != 0].tobytes()


@cache
def _plain_codes() -> Ints:
    """Return the low 16 bits of each character's plain form, and 0 for white space and invisible characters."""
    codes = np.arange(0x30000).astype(np.uint16)
    codes[list(map(ord, plain_forms()))] = [ord(plain) & 0xFFFF for plain in plain_forms().values()]
    codes[[*map(ord, UNSEEN), *(code for code in range(0x3001) if chr(code).isspace())]] = 0
    return codes
