"""Keywords that tell a hot topic from the others in its ranking."""

import numpy as np
import pyarrow as pa

from redian.arrays import positions
from redian.text.folding import fold
from redian.text.lexicon import is_guess, is_keyword
from redian.text.vectors import Vectors, row_of_entries, top
from redian.topics.linkage import pool

_SHOWN = 6
_CONSIDERED = 40
_HEADLINE_WEIGHT = 2.5
_GUESS_WEIGHT = 0.35


def telling_keywords(ranking: pa.Table, articles: pa.Table) -> pa.Array:
    """From the `keywords` and `weights` of each story's articles.

    A word counts more the more of them share it, and if the headline has it; less the more other stories use it.
    """
    story = positions(articles["story_id"], ranking["story_id"])
    articles, story = articles.filter(story >= 0), story[story >= 0]
    words, ones = Vectors.from_lists(articles["keywords"], articles["weights"]), np.ones(len(story))
    weights, shares = (pool(matrix, ones, story)[0] for matrix in (words.matrix, words.matrix.sign()))
    best = top(weights.multiply(shares).tocsr(), _CONSIDERED)
    headlines = [fold(headline) for headline in ranking["headline"].to_pylist()]
    entries = zip(row_of_entries(best), words.terms.take(best.indices).to_pylist(), strict=True)
    best.data *= [_HEADLINE_WEIGHT if word in headlines[row] else 1 for row, word in entries]
    best.data *= np.bincount(best.indices)[best.indices] ** -0.25
    return keyword_lines(Vectors(best, words.terms))


def keyword_lines(vectors: Vectors) -> pa.Array:
    """Each row's few heaviest words, less those that are part of, or only add to, an earlier one."""
    worth = is_keyword(vectors.terms) * np.where(is_guess(vectors.terms), _GUESS_WEIGHT, 1)
    words = Vectors(top(vectors.matrix, _SHOWN + 2, worth), vectors.terms)
    return pa.array(map(_line, words.term_lists().to_pylist()), pa.string())


def _line(words: list[str]) -> str:
    shown: list[str] = []
    for word in words:
        for other in shown:
            if word in other or other in word:
                break
        else:
            shown.append(word)
            if len(shown) == _SHOWN:
                break
    return ", ".join(shown)
