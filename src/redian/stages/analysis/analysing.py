"""Analysing some articles, each on its own: its terms, fingerprints, sentences, kind, names, places and category."""

from collections.abc import Sequence

import pyarrow as pa

from redian.algorithms.dedup.fingerprints import MINHASH_BINS, minhashes, simhashes
from redian.algorithms.lines import kinds, sentences
from redian.algorithms.lines.titles import plain_title
from redian.algorithms.subjects import openings
from redian.algorithms.subjects.places import scope_of
from redian.algorithms.subjects.reading import read
from redian.algorithms.text.folding import fold
from redian.algorithms.text.hashtags import without_hashtags
from redian.algorithms.text.segmenting import segmenter
from redian.algorithms.text.terms import READ_CHARACTERS, term_frequencies, title_bigrams, tokenize
from redian.algorithms.text.textrank import textrank
from redian.algorithms.text.vectors import Vectors, top, union_of
from redian.algorithms.text.words import whole_words
from redian.algorithms.topics.parties import main_party
from redian.lake.tables import DOCUMENTS, SPELLINGS, TERMS
from redian.stages.analysis.home_files import load_lexicon, load_names, load_prior
from redian.stages.analysis.stock_titles import telling_titles
from redian.stages.engine.daily import Inputs

_KEPT_WORDS = 24
"""How many whole words are kept for an article. Its keywords are chosen among them once the day's IDF is known."""

Columns = dict[str, object]


def analyse(inputs: Inputs, articles: pa.Table) -> tuple[pa.Table, pa.Table, pa.Table]:
    """Return the articles' rows of `DOCUMENTS` and of `TERMS`, and the `SPELLINGS` that those use."""
    titles, texts = articles["title"].to_pylist(), articles["text"].to_pylist()
    plain_titles = list(map(plain_title, telling_titles(articles)))
    terms, words, fingerprints = _segmented(inputs, plain_titles, texts)
    readings = _readings(titles, plain_titles, texts, articles["source"].fill_null("").to_pylist())
    keys = articles["document_key"]
    return (
        DOCUMENTS.from_columns(document_key=keys, **fingerprints, **readings, **_subjects(inputs, titles, texts)),
        TERMS.from_columns(
            document_key=keys,
            term_ids=terms.id_lists(),
            weights=terms.weight_lists(),
            word_ids=words.id_lists(),
            word_weights=words.weight_lists(),
        ),
        SPELLINGS.from_columns(spelling=terms.terms),
    )


def _segmented(inputs: Inputs, titles: Sequence[str], texts: Sequence[str]) -> tuple[Vectors, Vectors, Columns]:
    """Return the articles' terms and their whole words, both over one list of spellings, and their fingerprints."""
    settings, lexicon, prior = inputs.settings.terms, inputs.once(load_lexicon), inputs.once(load_prior)
    titles = [fold(without_hashtags(title)) for title in titles]
    texts = [fold(without_hashtags(text[:READ_CHARACTERS])) for text in texts]
    tokens = tokenize(titles, texts, segmenter(settings.segmenter, lexicon.words), lexicon)
    weights = textrank(tokens.terms) if settings.weighting == "textrank" else term_frequencies(tokens.terms)
    terms = Vectors.beside(Vectors(weights, tokens.vocabulary), title_bigrams(titles)).used()
    words = whole_words(tokens, weights)
    rarity = prior(words.terms)  # The tokens come first among these.
    words = Vectors(top(words.matrix, _KEPT_WORDS, rarity).sign().multiply(words.matrix).tocsr(), words.terms).used()
    body = Vectors(tokens.terms.summed(~tokens.terms.in_title), tokens.vocabulary)
    fingerprints: Columns = {
        "simhash": simhashes(body, rarity[: len(tokens.vocabulary)]),
        "minhash": pa.FixedSizeListArray.from_arrays(minhashes(texts).ravel(), MINHASH_BINS),
    }
    spellings, (of_terms, of_words) = union_of([terms.terms, words.terms])
    return terms.renumbered(of_terms, spellings), words.renumbered(of_words, spellings), fingerprints


def _readings(titles: list[str], plain_titles: list[str], texts: Sequence[str], sources: Sequence[str]) -> Columns:
    texts = [text[: sentences.READ_CHARACTERS] for text in texts]
    clean = list(map(sentences.clean_sentences, titles, texts, sources))
    own_openings = list(map(sentences.opening_of, clean))
    return {
        "title": plain_titles,
        "sentences": clean,
        "opening": own_openings,
        "party": list(map(main_party, plain_titles, own_openings)),
        "kind": kinds.kinds_of(titles, texts),
    }


def _subjects(inputs: Inputs, titles: Sequence[str], texts: Sequence[str]) -> Columns:
    found = list(read(list(map(openings.opening_of, titles, texts)), inputs.once(load_names)))
    return {
        "category": [one.category for one in found],
        "scope": [scope_of(one.places) for one in found],
        "names": [[(name.name, name.type, name.is_main) for name in one.names] for one in found],
        "places": [[tuple(place) for place in one.places] for one in found],
    }
