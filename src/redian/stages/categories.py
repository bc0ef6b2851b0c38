"""Categories: an article's subject, from its channel or else from the classifiers. They never feed the clustering."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property, partial
from pathlib import Path
from urllib.parse import quote, unquote

import numpy as np
import pyarrow as pa
from pydantic import ValidationError

from redian.engine.stage import Build, Stage, Step
from redian.errors import RedianError
from redian.home import Home
from redian.lake import files
from redian.lake.tables import ARTICLES, CATEGORIES, IDF, TERMS
from redian.stages.terms import read_frequencies
from redian.text.vectors import Vectors
from redian.topics.classifiers import Classifier, classify, features, fit

LEAST_ARTICLES = 20
"""A category with fewer examples gets no classifier."""


@dataclass(frozen=True)
class _Categoriser:
    build: Build

    @cached_property
    def paths(self) -> list[Path]:
        return sorted(self.build.home.classifiers.glob("*.json"))

    @cached_property
    def classifiers(self) -> dict[str, Classifier]:
        return {unquote(path.stem): _load(path) for path in self.paths}

    def make(self, day: date) -> list[pa.Table]:
        known = _by_channel(self.build, day)
        if self.paths and None in known:
            guesses = classify(_features(self.build, day), self.classifiers)
            known = [category or guess for category, guess in zip(known, guesses, strict=True)]
        ids = self.build.lake.read(ARTICLES, day, ["article_id"])["article_id"]
        return [CATEGORIES.from_columns(article_id=ids, category=known)]


def train(home: Home, first: date, last: date, only: Collection[str] = ()) -> dict[str, int]:
    """Fit classifiers to the articles whose channel gives their category, and count the examples of each."""
    with home.lake.lock("build"):
        build = Build(home)
        days = [day for day in build.days if first <= day <= last]
        known = np.array([category for day in days for category in _by_channel(build, day)], object)
        counts = {name: n for name, n in Counter(known).most_common() if name and n >= LEAST_ARTICLES}
        if len(counts) < 2 or not set(only) <= counts.keys():
            raise RedianError(
                f"training needs {LEAST_ARTICLES} articles in each of {', '.join(only) or 'two categories'}, and found "
                f"{counts or 'none'}; map channels in a rule's `categories` or in the setting categories.channels"
            )
        everything, is_known = Vectors.stack([_features(build, day) for day in days]), known.astype(bool)
        examples = Vectors(everything.matrix[is_known], everything.terms)
        trained = {name: home.classifiers / f"{quote(name, safe='')}.json" for name in only or counts}
        for name, path in trained.items():
            with files.replacing(path, home.lake.scratch) as aside:
                aside.write_text(fit(examples, known[is_known] == name, len(counts)).model_dump_json(), "utf-8")
        for path in [] if only else set(home.classifiers.glob("*.json")) - set(trained.values()):
            path.unlink()
    return {name: counts[name] for name in trained}


def _by_channel(build: Build, day: date) -> list[str | None]:
    """The setting comes first, then the source's rule. An imported channel that neither maps is its own category."""
    mapped = build.settings.categories.channels
    rows = build.lake.read(ARTICLES, day, ["channel", "channel_category", "extractor"]).to_pydict().values()
    return [
        mapped.get(channel) or by_rule or (channel if extractor == "import" else None)
        for channel, by_rule, extractor in zip(*rows, strict=True)
    ]


def _features(build: Build, day: date) -> Vectors:
    return features(read_frequencies(build.lake, day), build.lake.read(IDF, day, ["idf"])["idf"].to_numpy())


def _load(path: Path) -> Classifier:
    try:
        return Classifier.model_validate_json(path.read_bytes())
    except ValidationError:
        raise RedianError(f"{path} is not a classifier; run `redian train categories` again") from None


def _plan(build: Build) -> Iterator[Step]:
    categoriser = _Categoriser(build)
    models = {path.name: build.file_digest(path) for path in categoriser.paths}
    for day in build.days:
        outputs = [build.output(table, day) for table in ((ARTICLES, TERMS, IDF) if models else (ARTICLES,))]
        yield Step(day, outputs, partial(categoriser.make, day), [models, build.settings.categories])


STAGE = Stage("publish", 1, (CATEGORIES,), _plan)
