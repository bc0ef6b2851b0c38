"""Terms: each article is segmented and fingerprinted, once."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property, partial
from pathlib import Path

import numpy as np
import pyarrow as pa
from scipy import sparse

from redian.arrays import Ints
from redian.bundled import INCLUDE
from redian.dedup.fingerprints import MINHASH_BINS, minhashes, simhashes
from redian.engine.stage import Build, Stage, Step
from redian.home import Home
from redian.lake.store import Lake
from redian.lake.tables import ARTICLES, FINGERPRINTS, TERMS, VOCABULARY
from redian.text import dictionaries
from redian.text.folding import fold
from redian.text.lexicon import Lexicon, Lookup
from redian.text.segmenting import Segmenter, segmenter
from redian.text.terms import READ_CHARACTERS, term_frequencies, title_bigrams, tokenize
from redian.text.textrank import textrank
from redian.text.vectors import Vectors
from redian.workers import map_threads

_LEAST_CHUNK, _CHUNK = 300, 1250
"""Articles. How a day is split must not depend on the workers, because it decides the order of sums."""


def dictionary_folders(home: Home) -> list[Path]:
    return [INCLUDE / "idf", home.dictionaries]


def dictionary_digests(build: Build, *names: str) -> list[str | None]:
    return [build.file_digest(folder / name) for folder in dictionary_folders(build.home) for name in names]


def read_frequencies(lake: Lake, day: date) -> Vectors:
    rows, terms = lake.read(TERMS, day), lake.read(VOCABULARY, day, ["term"])["term"].combine_chunks()
    return Vectors.from_ids(rows["term_ids"], rows["weights"], terms)


@dataclass(frozen=True)
class _Analyser:
    build: Build

    @cached_property
    def lexicon(self) -> Lexicon:
        return dictionaries.load_lexicon(dictionary_folders(self.build.home))

    @cached_property
    def prior(self) -> Lookup:
        return dictionaries.load_prior(dictionary_folders(self.build.home))

    def analyse(self, day: date) -> list[pa.Table]:
        settings = self.build.settings
        articles = self.build.lake.read(ARTICLES, day, ["article_id", "title", "text"])
        size = min(max(len(articles) // 2 + 1, _LEAST_CHUNK), _CHUNK)
        chunks = [articles.slice(start, size) for start in range(0, len(articles), size)]
        work = partial(self._chunk, segmenter(settings.terms.segmenter, self.lexicon.words))
        results = []
        for result in map_threads(work, chunks, settings.workers):
            results.append(result)
            self.build.progress(f"terms of {day}", len(results), len(chunks))
        frequencies, simhash, minhash = zip(*results, strict=True)
        terms = Vectors.stack(frequencies)
        counts = np.bincount(terms.matrix.indices, minlength=len(terms.terms))
        ids = articles["article_id"]
        bins = pa.FixedSizeListArray.from_arrays(np.concatenate(minhash).ravel(), MINHASH_BINS)
        return [
            TERMS.from_columns(article_id=ids, term_ids=terms.id_lists(), weights=terms.weight_lists()),
            VOCABULARY.from_columns(term=terms.terms, document_frequency=counts),
            FINGERPRINTS.from_columns(article_id=ids, simhash=np.concatenate(simhash), minhash=bins),
        ]

    def _chunk(self, cut: Segmenter, articles: pa.Table) -> tuple[Vectors, Ints, Ints]:
        titles = [fold(title) for title in articles["title"].to_pylist()]
        texts = [fold(text[:READ_CHARACTERS]) for text in articles["text"].to_pylist()]
        tokens = tokenize(titles, texts, cut, self.lexicon)
        words = textrank(tokens) if self.build.settings.terms.weighting == "textrank" else term_frequencies(tokens)
        bigrams = title_bigrams(titles)
        frequencies = Vectors(
            sparse.hstack([words, bigrams.matrix], "csr"), pa.concat_arrays([tokens.terms, bigrams.terms])
        )
        body = Vectors(tokens.summed(~tokens.in_title), tokens.terms)
        return frequencies, simhashes(body, self.prior(tokens.terms)), minhashes(texts)


def _plan(build: Build) -> Iterator[Step]:
    analyser = _Analyser(build)
    files = dictionary_digests(build, dictionaries.STOP_WORDS, dictionaries.WORDS, dictionaries.PRIOR)
    for day in build.days:
        yield Step(day, build.output(ARTICLES, day), partial(analyser.analyse, day), [build.settings.terms, files])


STAGE = Stage("terms", 1, (TERMS, VOCABULARY, FINGERPRINTS), _plan)
