"""The terms of articles, and how much each counts in its article before IDF."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from redian.arrays import Floats, Ints
from redian.text.lexicon import BIGRAM_MARK, Lexicon
from redian.text.segmenting import Segmenter
from redian.text.vectors import Vectors

READ_CHARACTERS = 1200
"""Terms come from this much of a text. News says what happened first, and reading on measures no better."""

_BLOCK = 100
_TITLE_WEIGHT = 12
_LEAD_WEIGHT = 3
_LEAD_CHARACTERS = 200
_FIRST_SENTENCE_WEIGHT = 2
_CREDIT = re.compile(
    r"\((?:(?<=[电讯]\()|(?<=[电讯] \()|[^()\n]{0,12}(?:记者|通讯员))[^()\n]{2,24}\)|记者 \S{2,4}(?=\s)"
)
"""A reporter's name is rare, so it would weigh much, and join the unrelated pieces that one person wrote."""
_BIGRAM = re.compile(r"(?=(\w\w))")


@dataclass(frozen=True)
class Tokens:
    """Every occurrence of a term in some articles, in reading order."""

    articles: int
    terms: pa.Array
    """Sorted."""
    class_weights: Floats
    """Of each term."""
    article: Ints
    term: Ints
    emphasis: Floats
    """How much the place of an occurrence counts."""
    in_title: np.ndarray

    def summed(self, values: Floats | np.ndarray) -> sparse.csr_matrix:
        """A value per occurrence, summed by article and term."""
        shape = (self.articles, len(self.terms))
        matrix = sparse.csr_matrix((values.astype(np.float32), (self.article, self.term)), shape)
        matrix.eliminate_zeros()
        return matrix


def tokenize(titles: Sequence[str], texts: Sequence[str], cut: Segmenter, lexicon: Lexicon) -> Tokens:
    """Titles and texts are folded."""
    wholes = [f"{title}\n{_CREDIT.sub('', text)}\n" for title, text in zip(titles, texts, strict=True)]
    # Many articles a call, and one string back: each return to Python waits for the other threads.
    blocks = ["\0".join(cut("".join(wholes[n : n + _BLOCK]))) for n in range(0, len(wholes), _BLOCK)]
    encoded = pc.dictionary_encode(pc.split_pattern(pa.array(blocks, pa.string()), "\0").values)
    vocabulary, token = encoded.dictionary, encoded.indices.to_numpy()

    lengths = pc.utf8_length(vocabulary).to_numpy()[token]
    starts = np.cumsum(lengths) - lengths
    article_starts = np.cumsum([0, *map(len, wholes)])
    article = np.repeat(np.arange(len(wholes)), np.diff(np.searchsorted(starts, article_starts)))
    text_starts = article_starts[:-1] + [len(title) + 1 for title in titles]
    position = starts - text_starts[article]
    emphasis = np.select(
        [position < 0, position < _LEAD_CHARACTERS, _in_first_sentence(vocabulary, token)],
        [_TITLE_WEIGHT, _LEAD_WEIGHT, _FIRST_SENTENCE_WEIGHT],
        1,
    )

    weights = lexicon.weights(vocabulary)
    order = pc.sort_indices(vocabulary).to_numpy()
    order = order[weights[order] > 0]
    renumbered = np.full(len(vocabulary), -1, np.int32)
    renumbered[order] = np.arange(len(order))
    kept = np.flatnonzero(renumbered[token] >= 0)
    term, in_title = renumbered[token[kept]], position[kept] < 0
    return Tokens(len(titles), vocabulary.take(order), weights[order], article[kept], term, emphasis[kept], in_title)


def term_frequencies(tokens: Tokens) -> sparse.csr_matrix:
    """Sublinear, so that a word said twenty times does not drown the rest."""
    matrix = tokens.summed(tokens.emphasis)
    matrix.data = (1 + np.log(matrix.data)) * tokens.class_weights[matrix.indices].astype(np.float32)
    return matrix


def title_bigrams(titles: Sequence[str]) -> Vectors:
    """Pairs of characters match where two titles were segmented differently, or a name is cut short."""
    terms = [[BIGRAM_MARK + pair for pair in dict.fromkeys(_BIGRAM.findall(title))] for title in titles]
    ones = [[1] * len(row) for row in terms]
    return Vectors.from_lists(
        pa.chunked_array([terms], pa.list_(pa.string())), pa.chunked_array([ones], pa.list_(pa.float32()))
    )


def _in_first_sentence(vocabulary: pa.Array, token: Ints) -> np.ndarray:
    """Whether a line break came before each token more recently than the end of a sentence."""

    def last(*marks: str) -> Ints:
        found = pc.is_in(vocabulary, pa.array(marks)).to_numpy(zero_copy_only=False)[token]
        return np.maximum.accumulate(found * np.arange(len(token)))

    return last("\n") > last("。", "!", "?")
