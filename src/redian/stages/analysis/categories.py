"""Categories: what kind of news an article is, and whether it is world or domestic news. Neither feeds the clustering.

The site's own channel comes first, then the user's trained classifiers, and then the bundled one.
"""

from collections import Counter
from collections.abc import Collection
from datetime import date
from pathlib import Path
from urllib.parse import quote, unquote

import numpy as np
import pyarrow as pa
from pydantic import ValidationError

from redian.algorithms.subjects.places import SCOPES
from redian.algorithms.text.vectors import Vectors
from redian.algorithms.topics.classifiers import Classifier, classify, features, fit
from redian.errors import RedianError
from redian.home import Home
from redian.lake.tables import ARTICLES, CATEGORIES, SUBJECTS
from redian.stages.analysis.vectors import VECTOR_TABLES, read_frequencies
from redian.stages.engine.build import Build
from redian.stages.engine.daily import Daily, Inputs, Reads, on
from redian.stages.engine.stage import Stage, one_by_one

LEAST_ARTICLES = 20
"""A category with fewer examples gets no classifier."""


def _paths(home: Home) -> list[Path]:
    return sorted(home.classifiers.glob("*.json"))


def _classifiers(home: Home) -> dict[str, Classifier]:
    return {unquote(path.stem): _load(path) for path in _paths(home)}


def _reads(build: Build, day: date) -> Reads:
    return on(day, ARTICLES, SUBJECTS, *(VECTOR_TABLES if build.once(_paths) else ()))


def _make(inputs: Inputs) -> list[pa.Table]:
    inputs.check_ids([ARTICLES, SUBJECTS], [inputs.day])
    known, found = _by_channel(inputs), inputs.read(SUBJECTS, "article_id", "category", "scope")
    guesses = found["category"].to_pylist()
    if None in known and (classifiers := inputs.once(_classifiers)):
        guesses = classify(_features(inputs), classifiers)
    categories = [category or guess for category, guess in zip(known, guesses, strict=True)]
    scopes = [own if own in SCOPES else scope for own, scope in zip(known, found["scope"].to_pylist(), strict=True)]
    return [CATEGORIES.from_columns(article_id=found["article_id"], category=categories, scope=scopes)]


def train(home: Home, first: date, last: date, only: Collection[str] = ()) -> dict[str, int]:
    """Fit classifiers to the articles whose channel gives their category, and count the examples of each."""
    with home.lake.lock("build"):
        build = Build(home)
        plan = Daily(lambda build, day: on(day, *VECTOR_TABLES), PLAN.settings)
        days = [plan.inputs(build, day) for day in build.days if first <= day <= last]
        known = np.array([category for day in days for category in _by_channel(day)], object)
        counts = {name: n for name, n in Counter(known).most_common() if name and n >= LEAST_ARTICLES}
        if len(counts) < 2 or not set(only) <= counts.keys():
            raise RedianError(
                f"training needs {LEAST_ARTICLES} articles in each of {', '.join(only) or 'two categories'}, and found "
                f"{counts or 'none'}; map channels in a rule's `categories` or in the setting categories.channels"
            )
        everything, is_known = Vectors.stack([_features(day) for day in days]), known.astype(bool)
        examples = Vectors(everything.matrix[is_known], everything.terms)
        trained = {name: home.classifiers / f"{quote(name, safe='')}.json" for name in only or counts}
        for name, path in trained.items():
            home.save(path, fit(examples, known[is_known] == name, len(counts)).model_dump_json().encode())
        for path in [] if only else set(home.classifiers.glob("*.json")) - set(trained.values()):
            home.discard(path)
    return {name: counts[name] for name in trained}


def _by_channel(inputs: Inputs) -> list[str | None]:
    """Return the category that each article's channel gives, if any.

    The setting comes first, then the source's rule. An imported channel that neither maps is its own category.
    """
    mapped = inputs.settings.categories.channels
    rows = inputs.read(ARTICLES, "channel", "channel_category", "extractor").to_pydict().values()
    return [
        mapped.get(channel) or by_rule or (channel if extractor == "import" else None)
        for channel, by_rule, extractor in zip(*rows, strict=True)
    ]


def _features(inputs: Inputs) -> Vectors:
    return features(*read_frequencies(inputs, inputs.day))


def _load(path: Path) -> Classifier:
    try:
        return Classifier.model_validate_json(path.read_bytes())
    except ValidationError:
        raise RedianError(f"{path} is not a classifier; run `redian train categories` again") from None


PLAN = Daily(_reads, settings=["categories"], files=_paths)
STAGE = Stage("categories", 2, (CATEGORIES,), PLAN, one_by_one(_make), task="subjects")
