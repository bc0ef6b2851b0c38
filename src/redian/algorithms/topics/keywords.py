"""The keywords of events, stories and hot topics, from those of their articles."""

import numpy as np
import pyarrow as pa

from redian.algorithms.text.folding import fold
from redian.algorithms.text.products import pool
from redian.algorithms.text.vectors import Vectors, row_of_entries, top, unit
from redian.core.arrays import Floats, Ints, positions

_SHOWN = 6
_CONSIDERED = 40
_HEADLINE_WEIGHT = 2.5


def shared_words(articles: Vectors, group: Ints) -> Vectors:
    """Weigh the words of each group of articles.

    A word's weight is its mean weight among their keywords, times the share of the articles that have it.
    """
    ones = np.ones(len(group))
    weights, shares = (pool(matrix, ones, group)[0] for matrix in (articles.matrix, articles.matrix.sign()))
    return Vectors(weights.multiply(shares).tocsr(), articles.terms)


def ranked_words(ranking: pa.Table, articles: pa.Table) -> Vectors:
    """Weigh the words of each story of a ranking, from the `keywords` and `weights` of its articles."""
    story = positions(articles["story_id"], ranking["story_id"])
    articles, story = articles.filter(story >= 0), story[story >= 0]
    return shared_words(Vectors.from_lists(articles["keywords"], articles["weights"]), story)


def likeness_of(words: Vectors, count: int) -> Floats:
    """Return the cosine of every two of the first `count` rows."""
    rows = unit(words.matrix[:count].sqrt())
    likeness: Floats = (rows @ rows.T).toarray().astype(float).round(4)
    return likeness


def telling_keywords(ranking: pa.Table, words: Vectors) -> pa.Array:
    """Choose among its `ranked_words` the keywords that tell each story of a ranking from the others.

    A word counts more if the headline has it, and less the more other stories of the ranking use it.
    """
    best = top(words.matrix, _CONSIDERED)
    headlines = [fold(headline) for headline in ranking["headline"].to_pylist()]
    entries = zip(row_of_entries(best), words.terms.take(best.indices).to_pylist(), strict=True)
    best.data *= [_HEADLINE_WEIGHT if word in headlines[row] else 1 for row, word in entries]
    best.data *= np.bincount(best.indices)[best.indices] ** -0.25
    return keyword_lines(Vectors(best, words.terms))


def keyword_lines(vectors: Vectors) -> pa.Array:
    """Return each row's few heaviest words as one string.

    A word is left out if it is part of an earlier one, or only adds to it.
    """
    words = Vectors(top(vectors.matrix, _SHOWN + 3), vectors.terms)
    return pa.array(map(_line, words.term_lists().to_pylist()), pa.string())


def _line(words: list[str]) -> str:
    shown: dict[str, str] = {}
    for word in words:
        folded = word.lower()
        for other in shown:
            if folded in other or other in folded:
                break
        else:
            shown[folded] = word
            if len(shown) == _SHOWN:
                break
    return ", ".join(shown.values())
