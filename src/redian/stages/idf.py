"""IDF: how rare each of a day's terms is, over that day and those before it."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import cache, partial
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from redian.engine.stage import Build, Stage, Step
from redian.errors import RedianError
from redian.home import Home
from redian.lake import files, queries
from redian.lake.tables import IDF, TERMS, VOCABULARY
from redian.stages.terms import dictionary_digests, dictionary_folders, read_frequencies
from redian.text.dictionaries import PRIOR, load_prior
from redian.text.lexicon import BIGRAM_MARK, Lookup, is_bigram
from redian.text.vectors import Vectors
from redian.text.weighting import article_vectors


def read_vectors(build: Build, day: date) -> Vectors:
    """The day's articles as they are clustered."""
    frequencies = read_frequencies(build.lake, day)
    idf = build.lake.read(IDF, day, ["idf"])["idf"].to_numpy().copy()
    if build.settings.terms.weighting == "textrank":
        idf[~is_bigram(frequencies.terms)] = 1
    return article_vectors(frequencies, idf, build.settings.workers)


def inputs(build: Build, days: Sequence[date]) -> object:
    return [build.outputs(VOCABULARY, days), [build.rows(TERMS, day) for day in days]]


def settings(build: Build) -> object:
    return [build.settings.idf, dictionary_digests(build, PRIOR)]


def word_idf(build: Build, days: Sequence[date]) -> pa.Table:
    """Every word of these days, with its document frequency and IDF."""
    frequencies = build.lake.read_many(VOCABULARY, days).filter(~pc.starts_with(pc.field("term"), BIGRAM_MARK))
    return _idf(build, days, frequencies, load_prior(dictionary_folders(build.home)))


def export(home: Home, path: Path) -> int:
    """Write the IDF of the whole lake in the form of a prior, and count its terms."""
    with home.lake.lock("build"):
        build = Build(home)
        if not build.days:
            raise RedianError(f"{home.path} has no articles yet")
        rows = word_idf(build, build.days).to_pylist()
    with files.replacing(path, path.parent) as aside:
        aside.write_text("".join(f"{row['term']} {row['idf']:.4f}\n" for row in rows), "utf-8")
    return len(rows)


def _idf(build: Build, days: Sequence[date], frequencies: pa.Table, prior: Lookup) -> pa.Table:
    return queries.run(
        "idf",
        frequencies=frequencies,
        prior=pa.table({"term": prior.terms, "idf": prior.values}),
        unknown_idf=prior.default,
        articles=sum(build.rows(TERMS, day) for day in days),
        prior_articles=build.settings.idf.prior_articles,
    )


def _plan(build: Build) -> Iterator[Step]:
    prior = cache(lambda: load_prior(dictionary_folders(build.home)))

    def make(days: list[date]) -> list[pa.Table]:
        wanted = build.lake.read(VOCABULARY, days[-1], ["term"])["term"].combine_chunks()
        frequencies = build.lake.read_many(VOCABULARY, days).filter(pc.field("term").isin(wanted))
        return [_idf(build, days, frequencies, prior())]

    for day in build.days:
        days = build.window(day, build.settings.idf.window_days)
        yield Step(day, inputs(build, days), partial(make, days), settings(build))


STAGE = Stage("idf", 1, (IDF,), _plan)
