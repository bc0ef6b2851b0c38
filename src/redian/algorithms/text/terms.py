"""The terms of articles, and how much each counts in its article before IDF."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import scipy

from redian.algorithms.matrices import Matrix
from redian.algorithms.text.lexicon import BIGRAM_MARK, Lexicon, class_weights
from redian.algorithms.text.segmenting import Segmenter
from redian.algorithms.text.vectors import Vectors, numbered_in_order
from redian.core.arrays import Flags, Floats, Ints, positions

READ_CHARACTERS = 1200
"""The characters of a text that give its terms. News says what happened first, and reading on scores no better."""

_CUT_TOGETHER = 4
"""The articles that one call of the segmenter cuts.

After each call a thread must wait for Python's lock, so the calls should be few.
"""
_TITLE_WEIGHT = 12
_LEAD_WEIGHT = 3
_LEAD_CHARACTERS = 200
_FIRST_SENTENCE_WEIGHT = 2
_CREDIT = re.compile(
    r"\((?:(?<=[电讯]\()|(?<=[电讯] \()|[^()\n]{0,12}(?:记者|通讯员))[^()\n]{2,24}\)|记者 \S{2,4}(?=\s)"
)
"""A reporter's credit, which is left out of the terms.

The name is rare, so it would weigh much, and would join the unrelated pieces that one person wrote.
"""
_SPOKESPERSON = re.compile(r"发言人([\u4e00-\u9fff]{2,3}?)(?:\d|表示|主持|回应|应询|介绍|指出|当[天日]|[在今说答就])")
"""A spokesperson's name, which is left out of the terms because one person speaks on every matter of the day."""
_NO_PAIR = re.compile(
    r"(?:外交部|国台办|国防部|商务部|官方|中方|警方|专家|网友|媒体|.媒)(?::|回应|通报|表态)|回应|表态|\W"
)
"""What gives no pairs of characters in a title: punctuation, and the part that says who spoke."""


@dataclass(frozen=True)
class Tokens:
    """Some articles as one run of tokens, in reading order. Each article ends with a line break."""

    articles: int
    vocabulary: pa.Array
    """The distinct tokens, sorted."""
    classes: Ints
    """The class of each token of the vocabulary."""
    article: Ints
    token: Ints
    emphasis: Floats
    """How much each occurrence counts, for its place in the article. The title counts most."""

    @cached_property
    def terms(self) -> "Tokens":
        """Return these tokens with only the occurrences of terms."""
        return self.only(np.flatnonzero((class_weights(self.classes) > 0)[self.token]))

    @property
    def in_title(self) -> Flags:
        return self.emphasis == _TITLE_WEIGHT

    def only(self, places: Ints) -> "Tokens":
        return replace(self, article=self.article[places], token=self.token[places], emphasis=self.emphasis[places])

    def summed(self, values: Floats | Flags) -> Matrix:
        """Sum a value that is given for each occurrence, into a matrix of articles by tokens."""
        shape = (self.articles, len(self.vocabulary))
        # The occurrences are in the articles' order, so gathering them by token first spares a sort.
        matrix = scipy.sparse.csc_matrix((values.astype(np.float32), (self.article, self.token)), shape).tocsr()
        matrix.eliminate_zeros()
        return matrix


def tokenize(titles: Sequence[str], texts: Sequence[str], cut: Segmenter, lexicon: Lexicon) -> Tokens:
    """Cut articles into tokens, and weigh each occurrence by its place. The titles and texts must be folded."""
    wholes = [f"{title}\n{_without_credits(text)}\n" for title, text in zip(titles, texts, strict=True)]
    vocabulary, token = numbered_in_order(_cut_all(wholes, cut))

    lengths = pc.utf8_length(vocabulary).to_numpy()[token]
    starts = np.cumsum(lengths) - lengths
    article_starts = np.cumsum([0, *map(len, wholes)])
    article = np.repeat(np.arange(len(wholes)), np.diff(starts.searchsorted(article_starts)))
    text_starts = article_starts[:-1] + [len(title) + 1 for title in titles]
    position = starts - text_starts[article]
    emphasis = np.select(
        [position < 0, position < _LEAD_CHARACTERS, _in_first_sentence(vocabulary, token)],
        [_TITLE_WEIGHT, _LEAD_WEIGHT, _FIRST_SENTENCE_WEIGHT],
        1,
    )
    return Tokens(len(titles), vocabulary, lexicon.classes(vocabulary), article, token, emphasis)


def term_frequencies(tokens: Tokens) -> Matrix:
    """Return the weight of each term in each article.

    It grows as a logarithm, so that a word that is said twenty times does not drown the rest.
    """
    matrix = tokens.summed(tokens.emphasis)
    matrix.data = (1 + np.log(matrix.data)) * class_weights(tokens.classes)[matrix.indices]
    return matrix


def title_bigrams(titles: Sequence[str]) -> Vectors:
    """Return the pairs of adjacent characters in each title.

    Such pairs match even where two titles were segmented differently, or a name is cut short.
    """
    lines = "".join(_NO_PAIR.sub(" ", title.lower()) + "\n" for title in titles)
    codes = np.frombuffer(lines.encode("utf-32-le"), np.uint32).astype(np.int64)
    starts = np.flatnonzero((codes[:-1] > ord(" ")) & (codes[1:] > ord(" ")))
    pairs, column = np.unique(codes[starts] << 32 | codes[starts + 1], return_inverse=True)
    row = np.cumsum(codes == ord("\n"))[starts]
    matrix = scipy.sparse.csr_matrix((np.ones(len(row), np.float32), (row, column)), (len(titles), len(pairs))).sign()
    terms = [f"{BIGRAM_MARK}{chr(pair >> 32)}{chr(pair & 0xFFFFFFFF)}" for pair in pairs.tolist()]
    return Vectors(matrix, pa.array(terms, pa.string()))


def _cut_all(wholes: Sequence[str], cut: Segmenter) -> pa.Array:
    """Return the tokens of all the articles. No token spans two articles, since each ends with a line break."""
    runs = ("".join(wholes[first : first + _CUT_TOGETHER]) for first in range(0, len(wholes), _CUT_TOGETHER))
    # Arrow splits one string far sooner than it would take the tokens one by one.
    return pc.split_pattern(pa.array(["\0".join(cut(run)) for run in runs], pa.string()), "\0").values


def _without_credits(text: str) -> str:
    for name in dict.fromkeys(_SPOKESPERSON.findall(text)):
        text = text.replace(name, " ")
    return _CREDIT.sub("", text)


def _in_first_sentence(vocabulary: pa.Array, token: Ints) -> Flags:
    """Mark the tokens that are in the first sentence of a paragraph.

    Those are the ones before which a line break came more recently than the end of a sentence.
    """
    mark = positions(vocabulary, pa.array(["\n", "。", "!", "?"]))[token]
    places = np.flatnonzero(mark >= 0)
    return np.repeat(np.append(False, mark[places] == 0), np.diff(places, prepend=0, append=len(token)))
