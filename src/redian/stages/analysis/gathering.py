"""Gathering: a day's documents are put in the order of its articles, and its terms into one vocabulary."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from redian.algorithms.text.dictionaries import STOP_WORDS, WORDS, paths_of
from redian.algorithms.text.spellings import one_spelling
from redian.algorithms.text.vectors import union_of
from redian.core.arrays import Ints, moved, positions
from redian.lake.tables import ARTICLES, DOCUMENTS, FINGERPRINTS, READINGS, SPELLINGS, SUBJECTS, TERMS, VOCABULARY
from redian.stages.analysis.home_files import load_lexicon
from redian.stages.engine.daily import Daily, Inputs, on
from redian.stages.engine.libraries import SEGMENTING
from redian.stages.engine.stage import Made, Stage, one_by_one


def _make(inputs: Inputs) -> Made:
    vocabulary = _vocabulary(inputs)  # It comes first, so that the terms have left memory before the documents come.
    articles = inputs.read(ARTICLES, "article_id", "document_key")
    documents = pa.concat_tables(inputs.read_batch(DOCUMENTS, batch) for batch in inputs.batches[DOCUMENTS])
    order, batches = positions(articles["document_key"], documents["document_key"]), documents.to_batches()
    del documents  # A day's sentences may take gigabytes, and each batch is let go as soon as it has been moved.
    in_order = moved(batches, order).append_column("article_id", articles["article_id"])
    return [in_order, in_order, in_order, vocabulary]  # Each table keeps its own columns.


def _vocabulary(inputs: Inputs) -> pa.Table:
    """Return the terms and the words of all the day's batches, each with the number of articles that have it."""
    batches = inputs.batches[TERMS]
    spellings, places = union_of(
        [inputs.read_batch(SPELLINGS, batch)["spelling"].combine_chunks() for batch in batches]
    )
    lists = [inputs.read_batch(TERMS, batch, "term_ids", "word_ids") for batch in batches]
    uses = np.zeros(len(spellings), int)
    for own, place in zip(lists, places, strict=True):
        uses[place] += np.bincount(_ids(own), minlength=len(place))
    vocabulary, term_of = one_spelling(spellings, uses)

    counts = np.zeros(len(vocabulary), int)
    for own, place in zip(lists, places, strict=True):
        # An article counts once for a term that it has in two spellings, or as a whole word too.
        rows = np.concatenate([pc.list_parent_indices(ids).to_numpy() for ids in own.columns])
        pairs = np.sort(rows * len(vocabulary) + term_of[place][_ids(own)], kind="stable")
        np.add.at(counts, pairs[np.diff(pairs, prepend=-1) > 0] % len(vocabulary), 1)
    classes = inputs.once(load_lexicon).classes(vocabulary)
    return VOCABULARY.from_columns(term=vocabulary, word_class=classes, document_frequency=counts)


def _ids(lists: pa.Table) -> Ints:
    return np.concatenate([pc.list_flatten(ids).to_numpy() for ids in lists.columns])


PLAN = Daily(
    lambda build, day: on(day, ARTICLES, DOCUMENTS, TERMS, SPELLINGS),
    files=lambda home: paths_of(home.dictionaries, STOP_WORDS, WORDS),
)
_TABLES = (READINGS, FINGERPRINTS, SUBJECTS, VOCABULARY)
STAGE = Stage("gathering", 2, _TABLES, PLAN, one_by_one(_make), task="terms", libraries=SEGMENTING)
