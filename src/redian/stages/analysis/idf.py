"""IDF: how rare each of a day's terms is, over that day and those before it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path

import pyarrow as pa

from redian.algorithms.text.dictionaries import PRIOR, paths_of
from redian.algorithms.text.lexicon import is_bigram
from redian.errors import RedianError
from redian.home import Home
from redian.lake.tables import IDF, TERMS, VOCABULARY
from redian.stages.analysis.home_files import load_prior
from redian.stages.engine.daily import Daily, Inputs, on
from redian.stages.engine.stage import Build, Stage


def inputs_over(build: Build, days: Sequence[date]) -> Inputs:
    """Return this stage's inputs, with the given days in place of its usual window."""
    return replace(PLAN.inputs(build, date.max), reads=on(days, VOCABULARY, TERMS))


def word_idf(inputs: Inputs) -> pa.Table:
    """Return every word of the inputs' days, with its document frequency and IDF."""
    terms = inputs.read_days(VOCABULARY, "term")["term"].unique()
    return _idf(inputs, terms.filter(~is_bigram(terms)))


def export(home: Home, path: Path) -> int:
    """Write the IDF of the whole lake in the form of a prior, and count its terms."""
    with home.lake.lock("build"):
        build = Build(home)
        if not build.days:
            raise RedianError(f"{home.address} has no articles yet")
        rows = word_idf(inputs_over(build, build.days)).to_pylist()
    home.export(path, "".join(f"{row['term']} {row['idf']:.4f}\n" for row in rows).encode())
    return len(rows)


def _make(inputs: Inputs) -> list[pa.Table]:
    return [_idf(inputs, inputs.read(VOCABULARY, "term")["term"].combine_chunks())]


def _idf(inputs: Inputs, terms: pa.Array) -> pa.Table:
    return inputs.query(
        "idf",
        frequencies=inputs.read_days(VOCABULARY, "term", "document_frequency"),
        prior=pa.table({"term": terms, "idf": inputs.once(load_prior)(terms)}),
        articles=sum(inputs.count(TERMS, day) for day in inputs.reads[TERMS]),
        prior_articles=inputs.settings.idf.prior_articles,
    )


PLAN = Daily(
    _make,
    reads=lambda build, day: on(build.window(day, build.settings.idf.window_days), VOCABULARY, TERMS),
    settings=["idf"],
    queries=["idf"],
    files=lambda home: paths_of(home.dictionaries, PRIOR),
)
STAGE = Stage("idf", 1, (IDF,), PLAN, task="idf")
