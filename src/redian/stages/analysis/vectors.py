"""A day's articles as vectors, made from their terms and the day's IDF whenever a stage needs them."""

from collections.abc import Callable, Sequence
from datetime import date

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import scipy

from redian.algorithms.matrices import Matrix
from redian.algorithms.text.lexicon import WordClass
from redian.algorithms.text.vectors import Vectors
from redian.algorithms.text.weighting import article_vectors, damp_templates, keywords
from redian.core.arrays import Floats, Ints, positions
from redian.lake.tables import ARTICLES, DUPLICATES, IDF, SPELLINGS, TERMS, VOCABULARY
from redian.stages.engine.daily import Inputs

VECTOR_TABLES = (ARTICLES, TERMS, SPELLINGS, VOCABULARY, IDF)
"""The tables that a stage declares in order to call `read_frequencies`.

For `read_vectors` it also declares the duplicates and the settings `terms`.
"""
_CHUNK = 100
"""How many batches are weighed at once. A large day's frequencies take many times the memory of its vectors."""

Weigh = Callable[[Vectors, Ints], Vectors]
"""Turns the frequencies of some of a day's articles, given with their rows, into vectors."""


def read_frequencies(inputs: Inputs, day: date, of_words: bool = False) -> tuple[Vectors, Floats]:
    """Return the frequencies of the terms, or of the whole words, of a day's articles, and the IDF of each."""
    return _weighed(inputs, day, of_words, lambda part, rows: part), inputs.read(IDF, "idf", day=day)["idf"].to_numpy()


def read_vectors(inputs: Inputs) -> Vectors:
    """Return the vectors by which the day's articles are clustered."""
    idf, is_bigram = _weights(inputs), read_classes(inputs) == WordClass.BIGRAM

    def weigh(part: Vectors, rows: Ints) -> Vectors:
        return article_vectors(_damped(inputs, part, rows), idf, is_bigram, inputs.settings.workers)

    return _weighed(inputs, inputs.day, False, weigh)


def read_keywords(inputs: Inputs) -> Vectors:
    idf = _weights(inputs)
    return _weighed(inputs, inputs.day, True, lambda part, rows: keywords(_damped(inputs, part, rows), idf))


def read_classes(inputs: Inputs) -> Ints:
    """Return the `WordClass` of each of the day's terms."""
    return inputs.read(VOCABULARY, "word_class")["word_class"].to_numpy()


def _weighed(inputs: Inputs, day: date, of_words: bool, weigh: Weigh) -> Vectors:
    """Read a day's batches of terms, weigh them, and return the vectors in the order of the articles."""
    terms = inputs.lined_up({VOCABULARY: ["term"], IDF: ["term"]}, [day])["term"].combine_chunks()
    keys, batches = inputs.read(ARTICLES, "document_key", day=day)["document_key"], inputs.batches_of(TERMS, day)
    columns = ["document_key", *(("word_ids", "word_weights") if of_words else ("term_ids", "weights"))]
    matrices, rows = [], []
    for first in range(0, len(batches), _CHUNK):
        own = batches[first : first + _CHUNK]
        stored = [inputs.read_batch(TERMS, batch, *columns) for batch in own]
        rows.append(positions(pa.concat_tables(stored)["document_key"], keys))
        part = _over(terms, stored, [inputs.read_batch(SPELLINGS, batch) for batch in own])
        matrices.append(weigh(part, rows[-1]).matrix)
    return Vectors(_stacked(matrices)[np.argsort(np.concatenate(rows))], terms)


def _over(terms: pa.Array, batches: Sequence[pa.Table], spellings: Sequence[pa.Table]) -> Vectors:
    """Return the frequencies in some batches, each of which has its own spellings, over the day's terms."""
    places = positions(pc.ascii_lower(pa.concat_tables(spellings)["spelling"]), pc.ascii_lower(terms))
    ends = np.cumsum([len(own) for own in spellings])
    parts = [
        Vectors.from_ids(batch.column(1), batch.column(2), terms).renumbered(own, terms).matrix
        for batch, own in zip(batches, np.split(places, ends[:-1]), strict=True)
    ]
    return Vectors(_stacked(parts), terms)


def _damped(inputs: Inputs, part: Vectors, rows: Ints) -> Vectors:
    articles = inputs.lined_up({ARTICLES: ["title"], DUPLICATES: ["template"]}).take(rows)
    return damp_templates(part, read_classes(inputs), articles["title"], articles["template"])


def _weights(inputs: Inputs) -> Floats:
    """Return what each term's frequency is multiplied by. TextRank has weighed the words already."""
    idf: Floats = inputs.read(IDF, "idf")["idf"].to_numpy()
    is_textrank = inputs.settings.terms.weighting == "textrank"
    return np.where(read_classes(inputs) == WordClass.BIGRAM, idf, 1) if is_textrank else idf


def _stacked(matrices: Sequence[Matrix]) -> Matrix:
    return matrices[0] if len(matrices) == 1 else scipy.sparse.vstack(matrices, "csr")
