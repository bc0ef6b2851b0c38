"""Measuring the clustering against a user's labels, and searching for the threshold that suits them best."""

import tempfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import pyarrow as pa

from redian.algorithms.topics.scores import Scores, score
from redian.core.arrays import positions
from redian.core.progress import Progress, silent
from redian.errors import RedianError
from redian.home import Home
from redian.lake.tables import ARTICLES, PLACEMENTS
from redian.stages import planner
from redian.stages.engine.build import Build

Level = Literal["events", "stories"]

_GRIDS = {
    "events": (0.12, 0.15, 0.18, 0.2, 0.22, 0.24, 0.26, 0.3, 0.35),
    "stories": (0.04, 0.05, 0.055, 0.06, 0.065, 0.07, 0.08, 0.1, 0.13, 0.18),
}


@dataclass(frozen=True)
class Evaluation:
    matched: int
    scores: dict[Level, Scores]


def evaluate(home: Home, labels: Mapping[str, str]) -> Evaluation:
    """Score a home's events and stories against labels.

    `labels` are by URL, article id or imported id. For events, a label counts anew on each day.
    """
    with home.lake.lock("build"):
        build = Build(home)
        known = labels_by_article(build, labels)
        placed = build.lake.read_days(PLACEMENTS, build.days, ["article_id", "event_id", "story_id"])
    found = placed.take(positions(pa.array(list(known)), placed["article_id"])).to_pydict()
    return Evaluation(
        len(known),
        {
            "events": score(list(zip(found["day"], known.values(), strict=True)), found["event_id"], least_size=1),
            "stories": score(list(known.values()), found["story_id"], least_size=3),
        },
    )


def labels_by_article(build: Build, labels: Mapping[str, str]) -> dict[str, str]:
    articles = build.lake.read_many(ARTICLES, build.days, ["article_id", "url", "external_id"])
    names = zip(*articles.to_pydict().values(), strict=True)
    known = {own[0]: labels[name] for own in names for name in reversed(own) if name in labels}
    if not known:
        raise RedianError(f"none of the {len(labels):,} labelled ids or URLs is an article of {build.home.address}")
    return known


def tune(
    home: Home, labels: Mapping[str, str], level: Level, progress: Progress = silent
) -> Iterator[tuple[float | str, Scores]]:
    """Score a grid of thresholds, and the named ones, in a throwaway home whose files are hard links to this one's."""
    thresholds: list[float | str] = [*_GRIDS[level], "auto", *(["learned"] if level == "stories" else [])]
    with tempfile.TemporaryDirectory(prefix=".tune-", dir=home.path) as folder:
        copy = home.copy_to(Path(folder))
        for done, threshold in enumerate(thresholds):
            progress("tune", done, len(thresholds))
            section = getattr(home.settings, level).model_copy(update={"threshold": threshold})
            copy.settings_file.write_text(home.settings.model_copy(update={level: section}).model_dump_json(), "utf-8")
            trial = Home(copy.path)
            planner.build(trial, "stories")
            yield threshold, evaluate(trial, labels).scores[level]
