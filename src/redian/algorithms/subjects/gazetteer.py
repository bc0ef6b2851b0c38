"""The bundled lists of names and places, and finding their words in a text."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Generic, TypeVar

from ahocorasick_rs import AhoCorasick, MatchKind

from redian.algorithms.text.segmenting import rjieba_cut
from redian.core.bundled import INCLUDE

Meaning = TypeVar("Meaning")

_LETTERS = re.compile("[A-Za-z]{2}")
_CONTEXT = 3
"""The characters on each side of a short word that are segmented with it."""


def lines_of(name: str) -> list[str]:
    """Return the lines of a list in `include/subjects/`, without comments and blank lines."""
    lines = (INCLUDE / "subjects" / f"{name}.txt").read_text("utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


class Finder(Generic[Meaning]):
    """Finds thousands of words in one pass. Of two that overlap, the earlier wins, and then the longer."""

    def __init__(self, meanings: Mapping[str, Meaning]) -> None:
        self.meanings = meanings
        self._words = list(meanings)
        self._automaton = AhoCorasick(self._words, matchkind=MatchKind.LeftmostLongest)
        self._unmistakable = {
            number
            for number, word in enumerate(self._words)
            if len(word) > 2 and not (word[0].isascii() or word[-1].isascii())
        }

    def find(self, text: str) -> Iterator[tuple[int, int, Meaning]]:
        """Yield the start, end and meaning of each word that is not an accident of its neighbours."""
        accepted = set()
        for number, start, end in self._automaton.find_matches_as_indexes(text):
            if number in self._unmistakable or number in accepted or stands_alone(text, start, end):
                accepted.add(number)
                yield start, end, self.meanings[self._words[number]]

    def meanings_in(self, text: str) -> list[Meaning]:
        """Return the meaning of each word in a text, whatever its neighbours are."""
        return [meaning for _, _, meaning in self.everywhere(text)]

    def everywhere(self, text: str) -> Iterator[tuple[int, int, Meaning]]:
        """Yield those words with their starts and ends."""
        for number, start, end in self._automaton.find_matches_as_indexes(text):
            yield start, end, self.meanings[self._words[number]]


def stands_alone(text: str, start: int, end: int) -> bool:
    """Tell a word from characters that merely meet, as 上海 does in 加上海外, and Meta in Metaverse."""
    if text[start].isascii() or text[end - 1].isascii():
        return not (start and _LETTERS.match(text, start - 1)) and not _LETTERS.match(text, end - 1)
    if end - start != 2 or not text[start - 1 : start].isalpha():
        return True
    place = max(0, start - _CONTEXT)
    for token in rjieba_cut()(text[place : end + _CONTEXT], False):
        place += len(token)
        if place > start:
            # Either one token holds both characters, or the dictionary lacks the word and leaves its first alone.
            return place >= end or len(token) == 1
    return True


def first_word(text: str, start: int) -> str:
    """Return the word of the dictionary that starts at this place of a text, or else the one character there."""
    return rjieba_cut()(text[start : start + 2 * _CONTEXT], False)[0]


def is_homonym(word: str) -> bool:
    """Tell whether a name is also an ordinary word, or part of one."""
    return word in _homonyms()


def is_false_friend(text: str, start: int, end: int) -> bool:
    """Tell whether a name is here part of an ordinary word, as 小米 is in 小米粥."""
    word = text[start:end]
    _, friends = _homonyms().get(word, ((), ()))
    return any(start >= offset and text.startswith(friend, start - offset) for friend, offset in friends)


def lacks_cue(word: str, text: str) -> bool:
    """Tell whether a name is also an ordinary word, such as 理想, and nothing in the text shows that it is the name."""
    cues, _ = _homonyms().get(word, ((), ()))
    return bool(cues) and not any(cue in text for cue in cues)


@cache
def _homonyms() -> dict[str, tuple[list[str], list[tuple[str, int]]]]:
    """Return each word's cues, and its false friends with the place that it has in them."""
    rows = (map(str.split, line.split("|")) for line in lines_of("homonyms"))
    return {word: (cues, [(friend, friend.index(word)) for friend in friends]) for (word,), cues, friends in rows}
