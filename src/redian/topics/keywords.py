"""Keywords that tell a hot topic from the others in its ranking."""

import numpy as np
import pyarrow as pa

from redian.arrays import positions
from redian.text.lexicon import is_guess, is_keyword
from redian.text.vectors import Vectors, top
from redian.topics.linkage import pool

_SHOWN = 6
_CONSIDERED = 18
_GUESS_WEIGHT = 0.35


def telling_keywords(story_ids: pa.ChunkedArray, articles: pa.Table) -> pa.Array:
    """From the `keywords` and `weights` of each story's articles. A word counts less the more other stories use it."""
    story = positions(articles["story_id"], story_ids)
    articles, story = articles.filter(story >= 0), story[story >= 0]
    words = Vectors.from_lists(articles["keywords"], articles["weights"])
    means = top(pool(words.matrix, np.ones(len(story)), story)[0], _CONSIDERED)
    users = np.bincount(means.indices, minlength=len(words.terms))
    return keyword_lines(Vectors(top(means, _CONSIDERED, np.maximum(users, 1) ** -0.25), words.terms))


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
