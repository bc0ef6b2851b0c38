"""What is known of words before any news is read: their class, their usual rarity, and the user's own lists."""

import importlib.util
from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, cached_property
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from redian.algorithms.text.hashing import hashes
from redian.core.arrays import Flags, Floats, Ints

BIGRAM_MARK = "＃"
"""The first character of a term that is a pair of a title's characters, not a word. Folded text never holds it."""


class WordClass(IntEnum):
    """What a token or a term is."""

    MARK = 0
    """Punctuation or space."""
    FUNCTION = 1
    """A function word or a stop word."""
    CHARACTER = 2
    """Any other single character. It is no term, but may be part of a name."""
    NUMBER = 3
    PREDICATE = 4
    NOUN = 5
    PLACE = 6
    NAME = 7
    GUESS = 8
    """Chinese characters that were joined with no dictionary behind it. Most are names, or pieces of names."""
    BIGRAM = 9


_TAGS = {
    WordClass.FUNCTION: ("c", "d", "e", "f", "m", "mq", "o", "p", "q", "r", "u", "uj", "ul", "y"),
    WordClass.PREDICATE: ("a", "ad", "i", "l", "v", "vn"),
    WordClass.PLACE: ("ns",),
    WordClass.NAME: ("j", "nr", "nrfg", "nrt", "nt", "nz"),
}
"""jieba's part-of-speech tags for each class. Any other tag counts as a noun."""

NAME_WEIGHT = 1.4
"""How much a name counts beside a common noun. Names say most about which happening an article reports."""
_WEIGHTS = {WordClass.PREDICATE: 0.85, WordClass.NOUN: 1} | dict.fromkeys(
    (WordClass.NUMBER, WordClass.PLACE, WordClass.NAME, WordClass.GUESS), NAME_WEIGHT
)


@dataclass(frozen=True)
class Lookup:
    """A table of numbers by term, with a default for the terms that it lacks."""

    terms: pa.Array
    values: Floats
    default: float

    @classmethod
    def of(cls, values: Mapping[str, float], default: float) -> "Lookup":
        return cls(pa.array(values.keys(), pa.string()), np.fromiter(values.values(), float), default)

    def __call__(self, terms: pa.Array) -> Floats:
        if not len(self.terms):
            return np.full(len(terms), self.default, float)
        (known, values), wanted = self._sorted, hashes(terms)
        order, place = np.argsort(wanted), np.empty(len(wanted), int)  # Searching in order is three times as quick.
        place[order] = np.minimum(known.searchsorted(wanted[order]), len(known) - 1)
        return np.where(known[place] == wanted, values[place], self.default)

    @cached_property
    def _sorted(self) -> tuple[Ints, Floats]:
        known = hashes(self.terms)
        order = np.argsort(known)
        return known[order], self.values[order]


@dataclass(frozen=True)
class Lexicon:
    """The stop words and the added words of a home. All of them are folded."""

    stop_words: frozenset[str] = frozenset()
    words: frozenset[str] = frozenset()
    """Words that the segmenter must never split, whatever characters they hold."""

    def classes(self, tokens: pa.Array) -> Ints:
        classes = _dictionary()(tokens).astype(np.int8)
        is_unknown = classes == WordClass.GUESS
        unknown = tokens.filter(is_unknown)
        classes[is_unknown] = np.select(
            [matches(unknown, r"^\p{Han}+$"), matches(unknown, r"[A-Za-z\p{Han}]")],
            [WordClass.GUESS, WordClass.NAME],
            WordClass.NUMBER,
        )
        classes[(pc.utf8_length(tokens).to_numpy() == 1) & (classes != WordClass.FUNCTION)] = WordClass.CHARACTER
        starts_well = pc.utf8_is_alnum(pc.utf8_slice_codeunits(tokens, 0, 1)).to_numpy(zero_copy_only=False)
        classes[~starts_well | matches(tokens, r"[\s._-]$")] = WordClass.MARK
        classes[is_bigram(tokens)] = WordClass.BIGRAM
        own = self._own(tokens)
        return np.where(own >= 0, own, classes).astype(np.int8)

    @cached_property
    def _own(self) -> Lookup:
        classes = dict.fromkeys(self.words, WordClass.NAME) | dict.fromkeys(self.stop_words, WordClass.FUNCTION)
        return Lookup.of(classes, -1)


def class_weights(classes: Ints) -> Floats:
    """Return how much each token counts for its class, which is 0 for a token that is no term."""
    return np.array([_WEIGHTS.get(one, 0) for one in WordClass], np.float32)[classes]


def is_any(classes: Ints, *wanted: WordClass) -> Flags:
    return np.array([one in wanted for one in WordClass])[classes]


def is_bigram(terms: pa.Array) -> Flags:
    return pc.starts_with(terms, BIGRAM_MARK).to_numpy(zero_copy_only=False)


def prior_of(idf: Lookup) -> Lookup:
    """Turn an IDF table into a prior, in which a term that the table lacks is as rare as its median term."""
    return Lookup(idf.terms, idf.values, float(np.median(idf.values)))


@cache
def jieba_prior() -> Lookup:
    table = _jieba_table("analyse/idf.txt", "term", "idf")
    return prior_of(Lookup(table["term"].combine_chunks(), table["idf"].to_numpy(), 0))


@cache
def _dictionary() -> Lookup:
    """Load the class of each word that jieba knows."""
    table = _jieba_table("dict.txt", "term", "frequency", "tag")
    tags = pc.dictionary_encode(table["tag"]).combine_chunks()
    classes = Lookup.of({tag: one for one, own in _TAGS.items() for tag in own}, WordClass.NOUN)(tags.dictionary)
    return Lookup(table["term"].combine_chunks(), classes[tags.indices.to_numpy()], WordClass.GUESS)


def _jieba_table(name: str, *columns: str) -> pa.Table:
    """Read a data file of the jieba package without importing jieba, which is slow."""
    spec = importlib.util.find_spec("jieba")
    assert spec and spec.origin
    options = csv.ReadOptions(column_names=columns), csv.ParseOptions(delimiter=" ", quote_char=False)
    return csv.read_csv(Path(spec.origin).parent / name, *options)


def matches(tokens: pa.Array, pattern: str) -> Flags:
    return pc.match_substring_regex(tokens, pattern).to_numpy(zero_copy_only=False)
