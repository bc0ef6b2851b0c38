"""Measuring the clustering against a user's labels, and searching for the threshold that suits them best."""

import tempfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from redian.engine import planner
from redian.engine.stage import Build
from redian.errors import RedianError
from redian.home import Home
from redian.lake.tables import ARTICLES, PLACEMENTS, STORY_LINKS
from redian.progress import Progress, silent
from redian.topics.aliases import current_ids, merges
from redian.topics.scores import Scores, score

Level = Literal["events", "stories"]

_GRIDS = {
    "events": (0.12, 0.15, 0.18, 0.2, 0.22, 0.24, 0.26, 0.3, 0.35),
    "stories": (0.04, 0.05, 0.055, 0.06, 0.065, 0.07, 0.08, 0.1, 0.13),
}


@dataclass(frozen=True)
class Evaluation:
    matched: int
    scores: dict[Level, Scores]


def evaluate(home: Home, labels: Mapping[str, str]) -> Evaluation:
    """`labels` are by URL, article id or imported id. For events, a label counts anew on each day."""
    with home.lake.lock("build"):
        lake, days = home.lake, Build(home).days
        articles = lake.read_days(ARTICLES, days, ["article_id", "url", "external_id"]).to_pydict()
        placed = lake.read_many(PLACEMENTS, days, ["event_id", "story_id"])
        stories = current_ids(placed["story_id"], merges(lake.read_many(STORY_LINKS, days)))
    names = zip(articles["article_id"], articles["url"], articles["external_id"], strict=True)
    found = {row: labels[name] for row, own in enumerate(names) for name in reversed(own) if name in labels}
    if not found:
        raise RedianError(f"none of the {len(labels):,} labelled ids or URLs is an article of {home.address}")
    rows, by_day = list(found), [(articles["day"][row], label) for row, label in found.items()]
    return Evaluation(
        len(found),
        {
            "events": score(by_day, placed["event_id"].take(rows).to_pylist(), least_size=1),
            "stories": score(list(found.values()), stories.take(rows).to_pylist(), least_size=3),
        },
    )


def tune(
    home: Home, labels: Mapping[str, str], level: Level, progress: Progress = silent
) -> Iterator[tuple[float | str, Scores]]:
    """Score each threshold of a grid, and `auto`, in a throwaway home whose files are hard links to this one's."""
    thresholds: list[float | str] = [*_GRIDS[level], "auto"]
    with tempfile.TemporaryDirectory(prefix=".tune-", dir=home.path) as folder:
        copy = home.copy_to(Path(folder))
        for done, threshold in enumerate(thresholds):
            progress("tune", done, len(thresholds))
            section = getattr(home.settings, level).model_copy(update={"threshold": threshold})
            copy.settings_file.write_text(home.settings.model_copy(update={level: section}).model_dump_json(), "utf-8")
            trial = Home(copy.path)
            planner.build(trial, "stories")
            yield threshold, evaluate(trial, labels).scores[level]
