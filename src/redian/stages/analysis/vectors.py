"""A day's articles as vectors, made from their terms and the day's IDF whenever a stage needs them."""

from datetime import date

import numpy as np

from redian.algorithms.text.lexicon import Kind
from redian.algorithms.text.vectors import Vectors
from redian.algorithms.text.weighting import article_vectors, damp_templates, keywords
from redian.core.arrays import Floats, Ints
from redian.lake.tables import ARTICLES, DUPLICATES, IDF, SPELLINGS, TERMS, VOCABULARY
from redian.stages.engine.daily import Inputs

VECTOR_TABLES = (TERMS, SPELLINGS, VOCABULARY, IDF)
"""The tables that a stage declares in order to call `read_frequencies`.

For `read_vectors` it also declares the articles, the duplicates and the settings `terms`.
"""


def read_frequencies(inputs: Inputs, day: date, of_words: bool = False) -> tuple[Vectors, Floats]:
    """Return the frequencies of the terms, or of the whole words, of a day's articles, and the IDF of each."""
    columns = ["word_ids", "word_weights"] if of_words else ["term_ids", "weights"]
    ids, weights, *_ = inputs.lined_up({TERMS: columns, ARTICLES: ["article_id"]}, [day]).columns
    terms = inputs.lined_up({VOCABULARY: ["term"], IDF: ["idf"]}, [day])
    spellings = inputs.read(SPELLINGS, day=day)
    written = Vectors.from_ids(ids, weights, spellings["spelling"].combine_chunks())
    return written.renumbered(spellings["term_id"].to_numpy(), terms["term"].combine_chunks()), terms["idf"].to_numpy()


def read_vectors(inputs: Inputs) -> Vectors:
    """Return the vectors by which the day's articles are clustered."""
    frequencies, idf, kinds = _weighed(inputs, of_words=False)
    return article_vectors(frequencies, idf, kinds == Kind.BIGRAM, inputs.settings.workers)


def read_keywords(inputs: Inputs) -> Vectors:
    frequencies, idf, _ = _weighed(inputs, of_words=True)
    return keywords(frequencies, idf)


def _weighed(inputs: Inputs, of_words: bool) -> tuple[Vectors, Floats, Ints]:
    frequencies, idf = read_frequencies(inputs, inputs.day, of_words)
    kinds = inputs.read(VOCABULARY, "kind")["kind"].to_numpy()
    if inputs.settings.terms.weighting == "textrank":
        idf = np.where(kinds == Kind.BIGRAM, idf, 1)
    articles = inputs.lined_up({ARTICLES: ["title"], DUPLICATES: ["template"]})
    return damp_templates(frequencies, kinds, articles["title"], articles["template"]), idf, kinds
