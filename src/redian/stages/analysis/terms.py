"""Terms: each article is segmented and fingerprinted, once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pyarrow as pa

from redian.algorithms.dedup.fingerprints import MINHASH_BINS, minhashes, simhashes
from redian.algorithms.lines.titles import plain_title
from redian.algorithms.text.dictionaries import PRIOR, STOP_WORDS, WORDS, paths_of
from redian.algorithms.text.folding import fold
from redian.algorithms.text.hashtags import without_hashtags
from redian.algorithms.text.segmenting import segmenter
from redian.algorithms.text.spellings import one_spelling
from redian.algorithms.text.terms import READ_CHARACTERS, term_frequencies, title_bigrams, tokenize
from redian.algorithms.text.textrank import textrank
from redian.algorithms.text.vectors import Vectors, top, union_of
from redian.algorithms.text.words import whole_words
from redian.core.arrays import Flags, Ints, chunked, moved, positions, taken
from redian.lake.tables import ARTICLES, FINGERPRINTS, SPELLINGS, TERMS, VOCABULARY
from redian.stages.analysis.home_files import load_lexicon, load_prior
from redian.stages.analysis.stock_titles import analysed_hashes, has_stock_title, telling_titles
from redian.stages.engine.daily import Daily, Inputs, on
from redian.stages.engine.stage import Stage

_CHUNK = 1000
"""How many articles are analysed together. An article comes out the same whichever others are with it."""
_KEPT_WORDS = 24
"""How many whole words are kept for an article. Its keywords are chosen among them once the day's IDF is known."""


@dataclass(frozen=True)
class _Part:
    """Some of a day's articles, analysed."""

    rows: Ints
    """The row of each of these articles among those of the day."""
    terms: Vectors
    words: Vectors
    fingerprints: pa.Table


def _make(inputs: Inputs) -> list[pa.Table]:
    is_stock = has_stock_title(inputs)
    return _joined(inputs, _segmented(inputs, np.arange(len(is_stock)), is_stock), is_stock)


def _remake(inputs: Inputs, last: Sequence[pa.Table]) -> list[pa.Table]:
    """Update a day's tables from their last output. Only the articles that are new or changed are segmented."""
    terms, spellings, _, fingerprints = last
    is_stock = has_stock_title(inputs)
    earlier = positions(analysed_hashes(inputs, is_stock), terms["content_hash"])
    rows, written = np.flatnonzero(earlier >= 0), spellings["spelling"].combine_chunks()
    terms, fingerprints = taken(terms, earlier[rows]), taken(fingerprints, earlier[rows])
    ids = inputs.read(ARTICLES, "article_id")["article_id"].take(rows)  # The catalog may have changed an id.
    fingerprints = fingerprints.set_column(0, "article_id", ids)
    kept = _Part(
        rows,
        Vectors.from_ids(terms["term_ids"], terms["weights"], written).used(),
        Vectors.from_ids(terms["word_ids"], terms["word_weights"], written).used(),
        fingerprints,
    )
    return _joined(inputs, [kept, *_segmented(inputs, np.flatnonzero(earlier < 0), is_stock)], is_stock)


def _segmented(inputs: Inputs, rows: Ints, is_stock: Flags) -> list[_Part]:
    chunks, parts = chunked(rows, _CHUNK), []
    articles = inputs.scan(ARTICLES, chunks, "article_id", "title", "text")
    work = zip(chunks, articles, (is_stock[own] for own in chunks), strict=True)
    for part in inputs.spread(partial(_analyse, inputs), work, len(rows)):
        parts.append(part)
        inputs.progress(f"terms of {inputs.day}", len(parts), len(chunks))
    return parts


def _analyse(inputs: Inputs, chunk: tuple[Ints, pa.Table, Flags]) -> _Part:
    settings, lexicon, prior = inputs.settings.terms, inputs.once(load_lexicon), inputs.once(load_prior)
    rows, articles, is_stock = chunk
    titles = [fold(without_hashtags(plain_title(title))) for title in telling_titles(articles, is_stock)]
    texts = [fold(without_hashtags(text[:READ_CHARACTERS])) for text in articles["text"].to_pylist()]
    tokens = tokenize(titles, texts, segmenter(settings.segmenter, lexicon.words), lexicon)
    weights = textrank(tokens.terms) if settings.weighting == "textrank" else term_frequencies(tokens.terms)
    frequencies = Vectors.beside(Vectors(weights, tokens.vocabulary), title_bigrams(titles))
    words = whole_words(tokens, weights)
    rarity = prior(words.terms)  # The tokens come first among these.
    likeliest = top(words.matrix, _KEPT_WORDS, rarity).sign().multiply(words.matrix).tocsr()
    body = Vectors(tokens.terms.summed(~tokens.terms.in_title), tokens.vocabulary)
    fingerprints = FINGERPRINTS.from_columns(
        article_id=articles["article_id"],
        simhash=simhashes(body, rarity[: len(tokens.vocabulary)]),
        minhash=pa.FixedSizeListArray.from_arrays(minhashes(texts).ravel(), MINHASH_BINS),
    )
    return _Part(rows, frequencies.used(), Vectors(likeliest, words.terms).used(), fingerprints)


def _joined(inputs: Inputs, parts: list[_Part], is_stock: Flags) -> list[pa.Table]:
    """Join the parts into the day's tables, with one vocabulary for the terms and the words of them all.

    It empties the list.
    """
    spellings, columns = union_of([own.terms for part in parts for own in (part.terms, part.words)])
    uses = np.zeros(len(spellings), int)
    for number, part in enumerate(parts):  # Each replaces its old self, since a large day's parts take gigabytes.
        terms = part.terms.renumbered(columns[2 * number], spellings)
        words = part.words.renumbered(columns[2 * number + 1], spellings)
        parts[number] = replace(part, terms=terms, words=words)
        np.add.at(uses, np.append(terms.matrix.indices, words.matrix.indices), 1)
    vocabulary, term_ids = one_spelling(spellings, uses)

    order = np.argsort(np.concatenate([part.rows for part in parts]))
    fingerprints = taken(pa.concat_tables(part.fingerprints for part in parts), order)
    counts, lists = np.zeros(len(vocabulary), int), []
    while parts:
        part = parts.pop(0)
        either = Vectors(part.terms.matrix + part.words.matrix, spellings).renumbered(term_ids, vocabulary)
        np.add.at(counts, either.matrix.indices, 1)
        own = [part.terms.id_lists(), part.terms.weight_lists(), part.words.id_lists(), part.words.weight_lists()]
        lists.append(pa.record_batch(own, ["term_ids", "weights", "word_ids", "word_weights"]))
    rows, ids = moved(lists, order), inputs.read(ARTICLES, "article_id")
    ids = ids.append_column("content_hash", analysed_hashes(inputs, is_stock))
    return [
        TERMS.from_columns(**{name: table[name] for table in (ids, rows) for name in table.column_names}),
        SPELLINGS.from_columns(spelling=spellings, term_id=term_ids),
        VOCABULARY.from_columns(
            term=vocabulary, kind=inputs.once(load_lexicon).kinds(vocabulary), document_frequency=counts
        ),
        fingerprints,
    ]


PLAN = Daily(
    _make,
    reads=lambda build, day: on(day, ARTICLES),
    settings=["terms"],
    files=lambda home: paths_of(home.dictionaries, STOP_WORDS, WORDS, PRIOR),
    remake=_remake,
)
STAGE = Stage("terms", 6, (TERMS, SPELLINGS, VOCABULARY, FINGERPRINTS), PLAN, task="terms")
