"""Terms: each article is segmented and fingerprinted, once."""

from functools import partial

import numpy as np
import pyarrow as pa

from redian.arrays import Ints
from redian.dedup.fingerprints import MINHASH_BINS, minhashes, simhashes
from redian.engine.daily import Daily, Inputs, on
from redian.engine.stage import Stage
from redian.lake.tables import ARTICLES, FINGERPRINTS, TERMS, VOCABULARY
from redian.text.dictionaries import PRIOR, STOP_WORDS, WORDS, load_lexicon, load_prior, paths_of
from redian.text.folding import fold
from redian.text.lexicon import Lexicon, Lookup
from redian.text.segmenting import Segmenter, segmenter
from redian.text.spellings import with_one_spelling
from redian.text.terms import READ_CHARACTERS, term_frequencies, title_bigrams, tokenize
from redian.text.textrank import textrank
from redian.text.vectors import Vectors, top
from redian.text.words import whole_words
from redian.workers import map_threads

_LEAST_CHUNK, _CHUNK = 300, 1250
"""Articles. How a day is split must not depend on the workers, because it decides the order of sums."""
_KEPT_WORDS = 24
"""The whole words of an article among which its keywords are chosen, once the day's IDF is known."""


def _make(inputs: Inputs) -> list[pa.Table]:
    settings, lexicon = inputs.settings, inputs.once(load_lexicon)
    articles = inputs.read(ARTICLES, "article_id", "title", "text")
    size = min(max(len(articles) // 2 + 1, _LEAST_CHUNK), _CHUNK)
    chunks = [articles.slice(start, size) for start in range(0, len(articles), size)]
    cut = segmenter(settings.terms.segmenter, lexicon.words)
    work = partial(_analyse, cut, lexicon, inputs.once(load_prior), settings.terms.weighting)
    results = []
    for result in map_threads(work, chunks, settings.workers):
        results.append(result)
        inputs.progress(f"terms of {inputs.day}", len(results), len(chunks))
    frequencies, words, simhash, minhash = zip(*results, strict=True)
    # Words and terms share one vocabulary, so they are stacked together and parted again.
    both = with_one_spelling(Vectors.stack([*frequencies, *words]))
    terms, whole = (Vectors(both.matrix[start : start + len(articles)], both.terms) for start in (0, len(articles)))
    counts = np.bincount((terms.matrix + whole.matrix).indices, minlength=len(both.terms))
    ids = articles["article_id"]
    bins = pa.FixedSizeListArray.from_arrays(np.concatenate(minhash).ravel(), MINHASH_BINS)
    return [
        TERMS.from_columns(
            article_id=ids,
            term_ids=terms.id_lists(),
            weights=terms.weight_lists(),
            word_ids=whole.id_lists(),
            word_weights=whole.weight_lists(),
        ),
        VOCABULARY.from_columns(term=both.terms, kind=lexicon.kinds(both.terms), document_frequency=counts),
        FINGERPRINTS.from_columns(article_id=ids, simhash=np.concatenate(simhash), minhash=bins),
    ]


def _analyse(
    cut: Segmenter, lexicon: Lexicon, prior: Lookup, weighting: str, articles: pa.Table
) -> tuple[Vectors, Vectors, Ints, Ints]:
    titles = [fold(title) for title in articles["title"].to_pylist()]
    texts = [fold(text[:READ_CHARACTERS]) for text in articles["text"].to_pylist()]
    tokens = tokenize(titles, texts, cut, lexicon)
    weights = textrank(tokens.terms) if weighting == "textrank" else term_frequencies(tokens.terms)
    frequencies = Vectors.beside(Vectors(weights, tokens.vocabulary), title_bigrams(titles))
    words = whole_words(tokens, weights)
    likeliest = top(words.matrix, _KEPT_WORDS, prior(words.terms)).sign().multiply(words.matrix).tocsr()
    body = Vectors(tokens.terms.summed(~tokens.terms.in_title), tokens.vocabulary)
    fingerprints = simhashes(body, prior(tokens.vocabulary)), minhashes(texts)
    return frequencies.used(), Vectors(likeliest, words.terms).used(), *fingerprints


PLAN = Daily(
    _make,
    reads=lambda build, day: on(day, ARTICLES),
    settings=["terms"],
    files=lambda home: paths_of(home, STOP_WORDS, WORDS, PRIOR),
)
STAGE = Stage("terms", 2, (TERMS, VOCABULARY, FINGERPRINTS), PLAN)
