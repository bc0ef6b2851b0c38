"""IDF: how rare each of a day's terms is, over that day and those before it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path

import numpy as np
import pyarrow as pa

from redian.algorithms.text.dictionaries import PRIOR, paths_of
from redian.algorithms.text.lexicon import is_bigram
from redian.core.arrays import Ints, positions
from redian.errors import RedianError
from redian.home import Home
from redian.lake.tables import FINGERPRINTS, IDF, VOCABULARY
from redian.stages.analysis.home_files import load_prior
from redian.stages.engine.build import Build
from redian.stages.engine.daily import Daily, Inputs, by_count, on
from redian.stages.engine.libraries import SEGMENTING
from redian.stages.engine.stage import Made, Stage


def inputs_over(build: Build, days: Sequence[date]) -> Inputs:
    """Return this stage's inputs, with the given days in place of its usual window."""
    return replace(PLAN.inputs(build, date.max), reads=on(days, VOCABULARY, FINGERPRINTS))


def word_idf(inputs: Inputs) -> pa.Table:
    """Return every word of the inputs' days, with its document frequency and IDF."""
    terms = inputs.read_days(VOCABULARY, "term")["term"].unique()
    (rows,) = _idf([inputs], [terms.filter(~is_bigram(terms)).sort()])
    return rows


def export(home: Home, path: Path) -> int:
    """Write the IDF of the whole lake in the form of a prior, and count its terms."""
    with home.lake.lock("build"):
        build = Build(home)
        if not build.days:
            raise RedianError(f"{home.address} has no articles yet")
        rows = word_idf(inputs_over(build, build.days)).to_pylist()
    home.export(path, "".join(f"{row['term']} {row['idf']:.4f}\n" for row in rows).encode())
    return len(rows)


def _make(run: Sequence[Inputs]) -> list[Made]:
    return [[rows] for rows in _idf(run, [inputs.read(VOCABULARY, "term")["term"].combine_chunks() for inputs in run])]


def _idf(run: Sequence[Inputs], wanted: Sequence[pa.Array]) -> list[pa.Table]:
    """Return the IDF of some terms for each step of a run, over that step's window."""
    terms, inputs = pa.concat_arrays(wanted), Inputs.of_run(run)
    encoded, lengths = terms.dictionary_encode(), [len(own) for own in wanted]
    ids = encoded.indices.to_numpy()
    sums = _window_sums(run, encoded.dictionary)
    frequencies = [totals[own] for totals, own in zip(sums, by_count(ids, lengths), strict=True)]
    articles = [sum(step.count(FINGERPRINTS, day) for day in step.reads[FINGERPRINTS]) for step in run]
    counts = {
        "document_frequency": np.concatenate(frequencies),
        "articles": np.repeat(articles, lengths),
        "prior_idf": inputs.once(load_prior)(encoded.dictionary)[ids],
    }
    rows = inputs.query("idf", counts=pa.table(counts), prior_articles=inputs.settings.idf.prior_articles)
    return by_count(rows.add_column(0, "term", terms), lengths)


def _window_sums(run: Sequence[Inputs], terms: pa.Array) -> Iterator[Ints]:
    """Yield for each step how many articles of its window have each term. It is one array, which slides along."""
    inputs = Inputs.of_run(run)
    days, stored = inputs.reads[VOCABULARY], inputs.read_days(VOCABULARY, "term", "document_frequency")
    lengths = [inputs.count(VOCABULARY, day) for day in days]
    ids = dict(zip(days, by_count(positions(stored["term"], terms), lengths), strict=True))
    counts = dict(zip(days, by_count(stored["document_frequency"].to_numpy(), lengths), strict=True))
    totals, summed = np.zeros(len(terms) + 1, np.int64), set[date]()  # The last is for all the other terms.
    for step in run:
        window = set(step.reads[VOCABULARY])
        for day in window ^ summed:
            totals[ids[day]] += counts[day] if day in window else -counts[day]
        summed = window
        yield totals


# The fingerprints only say how many articles a day has.
PLAN = Daily(
    lambda build, day: on(build.window(day, build.settings.idf.window_days), VOCABULARY, FINGERPRINTS),
    settings=["idf"],
    queries=["idf"],
    files=lambda home: paths_of(home.dictionaries, PRIOR),
)
STAGE = Stage("idf", 1, (IDF,), PLAN, _make, task="idf", libraries=SEGMENTING, run_size=20_000)
