"""From term frequencies and IDF to the vectors that are clustered, and to keywords."""

import numpy as np

from redian.arrays import Floats
from redian.text.lexicon import is_bigram, is_keyword
from redian.text.vectors import Vectors, top, unit

_WORDS = 64
_BIGRAMS = 64
_BIGRAM_SHARE = 0.4
KEYWORDS = 10


def article_vectors(frequencies: Vectors, idf: Floats, workers: int = 1) -> Vectors:
    """Unit vectors in which an article's top words make three fifths of a cosine, and its title's bigrams the rest."""
    bigram = is_bigram(frequencies.terms)
    words = unit(top(frequencies.matrix, _WORDS, idf * ~bigram, workers))
    bigrams = unit(top(frequencies.matrix, _BIGRAMS, idf * bigram, workers))
    mixed = words * np.float32(np.sqrt(1 - _BIGRAM_SHARE)) + bigrams * np.float32(np.sqrt(_BIGRAM_SHARE))
    return Vectors(unit(mixed), frequencies.terms)


def story_vectors(means: Vectors) -> Vectors:
    """Means as they are compared across days.

    The more varied a story's articles, the shorter their mean, and the harder for the next day's event to reach it.
    A third of that is given back. All of it, as a cosine would, lets large stories swallow their neighbours.
    """
    return Vectors(unit(means.matrix, 1 / 3), means.terms)


def keywords(vectors: Vectors, count: int = KEYWORDS) -> Vectors:
    """Each row's heaviest words, heaviest first."""
    return Vectors(top(vectors.matrix, count, is_keyword(vectors.terms)), vectors.terms)
