"""`redian evaluate` and `redian tune`, which compare the clustering with a user's labels."""

from collections.abc import Mapping
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from redian.cli.options import DEFAULT_HOME, HomeOption, err, out, progress_bars
from redian.home import Home

if TYPE_CHECKING:
    from redian.algorithms.topics.scores import Scores

app = typer.Typer()

Labels = Annotated[Path, typer.Argument(help="A table with the columns `label` and `id` or `url`.", show_default=False)]


class Level(StrEnum):
    events = "events"
    stories = "stories"


@app.command()
def evaluate(labels: Labels, home: HomeOption = DEFAULT_HOME) -> None:
    """Score events and stories against your labels."""
    from redian.cli.diagnose import measure

    place, known = _ready(home, labels)
    evaluation = measure.evaluate(place, known)
    err.print(f"{evaluation.matched:,} articles match the {len(known):,} labelled rows.")
    _print_scores("level", dict(evaluation.scores.items()))


@app.command()
def tune(
    labels: Labels,
    level: Annotated[Level, typer.Option(help="What the labels name.")] = Level.stories,
    home: HomeOption = DEFAULT_HOME,
) -> None:
    """Find the threshold that agrees best with your labels. It changes no setting."""
    from redian.cli.diagnose import measure

    place, known = _ready(home, labels)
    with progress_bars() as progress:
        scores = dict(measure.tune(place, known, "events" if level is Level.events else "stories", progress))
    _print_scores("threshold", {str(threshold): found for threshold, found in scores.items()})
    best = [threshold for threshold in scores if scores[threshold].f1 == max(found.f1 for found in scores.values())]
    out.print(f"\nFor {place.settings_file}:\n{level}:\n  threshold: {best[(len(best) - 1) // 2]}", soft_wrap=True)


def _ready(home: str, labels: Path) -> tuple[Home, Mapping[str, str]]:
    from redian.ingest.tabular.labels import read_labels
    from redian.stages import planner

    place, known = Home(home), read_labels(labels)
    with progress_bars() as progress:
        planner.build(place, "stories", progress)
    return place, known


def _print_scores(heading: str, rows: Mapping[str, "Scores"]) -> None:
    out.print(f"{heading:<10}{'precision':>10}{'recall':>10}{'F1':>10}{'topics R²':>12}{'relative error':>16}")
    for name, scores in rows.items():
        cells = ["-" if value is None else f"{value:.3f}" for value in vars(scores).values()]
        out.print(f"{name:<10}" + "".join(map(str.rjust, cells, (10, 10, 10, 12, 16))))
