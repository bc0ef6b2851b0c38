"""From term frequencies and IDF to the vectors that are clustered, and to keywords."""

from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from redian.algorithms.text.folding import fold
from redian.algorithms.text.lexicon import BIGRAM_MARK, WordClass, is_any
from redian.algorithms.text.vectors import Vectors, top, unit
from redian.core.arrays import Flags, Floats, Ints

_WORDS = 64
_BIGRAMS = 64
_BIGRAM_SHARE = 0.4
_TEMPLATE_WEIGHT = 0.2
_SUBJECT_WEIGHT = 0.4
"""The share of its weight that a template's term keeps if it is a name in the title.

It keeps more than the others, since two reports of one matter are now and then taken for a template.
"""
KEYWORDS = 10


def article_vectors(frequencies: Vectors, idf: Floats, bigram: Flags, workers: int = 1) -> Vectors:
    """Return the unit vectors by which articles are clustered.

    An article's top words make three fifths of a cosine, and its title's bigrams make the rest.
    """
    words = unit(top(frequencies.matrix, _WORDS, idf * ~bigram, workers))
    bigrams = unit(top(frequencies.matrix, _BIGRAMS, idf * bigram, workers))
    mixed = words * np.float32(np.sqrt(1 - _BIGRAM_SHARE)) + bigrams * np.float32(np.sqrt(_BIGRAM_SHARE))
    return Vectors(unit(mixed), frequencies.terms)


def damp_templates(frequencies: Vectors, classes: Ints, titles: pa.ChunkedArray, templates: pa.ChunkedArray) -> Vectors:
    """Lower the weight of the terms that an article has from its template, since they say little of its news."""
    if templates.null_count == len(templates):
        return frequencies
    matrix, is_name = frequencies.matrix.copy(), is_any(classes, WordClass.PLACE, WordClass.NAME, WordClass.GUESS)
    has_template = templates.is_valid().to_numpy()
    lengths = np.diff(matrix.indptr)
    entries = np.flatnonzero(np.repeat(has_template, lengths))
    columns = matrix.indices[entries]
    terms = iter(pc.utf8_lower(frequencies.terms.take(columns)).to_pylist())
    is_shared, is_in_title = list[bool](), list[bool]()
    for title, template, length in zip(
        titles.filter(has_template).to_pylist(), templates.drop_null().to_pylist(), lengths[has_template], strict=True
    ):
        own, title, template = list(islice(terms, length)), fold(title).lower(), template.lower()
        is_shared += [term.removeprefix(BIGRAM_MARK) in template for term in own]
        is_in_title += [term in title for term in own]
    is_subject = is_name[columns] & np.array(is_in_title, bool)
    matrix.data[entries] *= np.where(is_shared, np.where(is_subject, _SUBJECT_WEIGHT, _TEMPLATE_WEIGHT), 1)
    return Vectors(matrix, frequencies.terms)


def keywords(words: Vectors, idf: Floats, count: int = KEYWORDS) -> Vectors:
    """Return each article's heaviest whole words, heaviest first, with weights from 0 to 1."""
    return Vectors(unit(top(words.matrix, count, idf)), words.terms)
