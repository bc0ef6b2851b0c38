"""What is known of words before any news is read: their class, their usual rarity, and the user's own lists."""

import importlib.util
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from redian.arrays import Flags, Floats, positions

# jieba's part-of-speech tags. Names say most about which happening an article reports.
_FUNCTION_WORDS = ("c", "d", "e", "f", "m", "mq", "o", "p", "q", "r", "u", "uj", "ul", "y")
_NAMES = ("j", "nr", "nrfg", "nrt", "ns", "nt", "nz")
_PREDICATES = ("a", "ad", "i", "l", "v", "vn")
_NAME_WEIGHT = 1.4
_CLASS_WEIGHTS = (
    dict.fromkeys(_FUNCTION_WORDS, 0) | dict.fromkeys(_NAMES, _NAME_WEIGHT) | dict.fromkeys(_PREDICATES, 0.85)
)

BIGRAM_MARK = "＃"
"""Starts a term that is two characters of a title, not a word. Folded text never holds it."""


@dataclass(frozen=True)
class Lookup:
    """A number for each known term, and one for all others."""

    terms: pa.Array
    values: Floats
    default: float

    @classmethod
    def of(cls, values: Mapping[str, float], default: float) -> "Lookup":
        return cls(pa.array(values.keys(), pa.string()), np.fromiter(values.values(), float), default)

    def __call__(self, terms: pa.Array) -> Floats:
        """For distinct terms. They are the side that is hashed, because they are usually far fewer."""
        place = positions(self.terms, terms)
        values = np.full(len(terms) + 1, self.default, float)
        values[place] = self.values
        return values[:-1]


@dataclass(frozen=True)
class Lexicon:
    """All words are folded."""

    stop_words: frozenset[str] = frozenset()
    words: frozenset[str] = frozenset()
    """Never split, whatever they hold."""

    def weights(self, tokens: pa.Array) -> Floats:
        """How much each token counts for its class; 0 for one that is no term."""
        weights = _class_weights()(tokens) * _flags(pc.match_substring_regex(tokens, r"^[\pL\pN].*[^\s._-]$"))
        weights[_flags(pc.is_in(tokens, pa.array(self.words, pa.string())))] = _NAME_WEIGHT
        weights[_flags(pc.is_in(tokens, pa.array(self.stop_words, pa.string())))] = 0
        return weights


def is_bigram(terms: pa.Array) -> Flags:
    return _flags(pc.starts_with(terms, BIGRAM_MARK))


def is_keyword(terms: pa.Array) -> Flags:
    """Numbers and title bigrams help the clustering, but say nothing to a reader."""
    return _flags(pc.match_substring_regex(terms, r"\pL")) & ~is_bigram(terms)


def is_guess(terms: pa.Array) -> Flags:
    """Two characters that the segmenter joined with no dictionary behind it. Many are pieces of a longer name."""
    known = _class_weights()
    is_known = Lookup(known.terms, np.ones(len(known.terms)), 0)(terms) > 0
    return _flags(pc.match_substring_regex(terms, r"^\p{Han}{2}$")) & ~is_known


def prior_of(idf: Lookup) -> Lookup:
    """An IDF table as a prior: a term that it lacks is as rare as its median term."""
    return Lookup(idf.terms, idf.values, float(np.median(idf.values)))


@cache
def jieba_prior() -> Lookup:
    table = _jieba_table("analyse/idf.txt", "term", "idf")
    return prior_of(Lookup(table["term"].combine_chunks(), table["idf"].to_numpy(), 0))


@cache
def _class_weights() -> Lookup:
    """A word that the dictionary lacks is most often a name."""
    table = _jieba_table("dict.txt", "term", "frequency", "tag")
    tags = pc.dictionary_encode(table["tag"]).combine_chunks()
    weights = Lookup.of(_CLASS_WEIGHTS, 1)(tags.dictionary)[tags.indices.to_numpy()]
    return Lookup(table["term"].combine_chunks(), weights, _NAME_WEIGHT)


def _jieba_table(name: str, *columns: str) -> pa.Table:
    """A data file of the jieba package, which is slow to import."""
    spec = importlib.util.find_spec("jieba")
    assert spec and spec.origin
    options = csv.ReadOptions(column_names=columns), csv.ParseOptions(delimiter=" ", quote_char=False)
    return csv.read_csv(Path(spec.origin).parent / name, *options)


def _flags(values: pa.Array) -> Flags:
    return values.to_numpy(zero_copy_only=False)
