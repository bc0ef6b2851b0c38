"""`redian idf export` and `redian train`: what can be learnt from a lake and kept."""

from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from redian.cli.commands.measure import Labels
from redian.cli.options import DEFAULT_HOME, HomeOption, err, progress_bars
from redian.core.days import parse_day
from redian.home import Home

app = typer.Typer()
idf = typer.Typer(help="The corpus IDF.", no_args_is_help=True)
train = typer.Typer(help="Fit models to your own lake.", no_args_is_help=True)
app.add_typer(idf, name="idf")
app.add_typer(train, name="train")


@idf.command()
def export(file: Path, home: HomeOption = DEFAULT_HOME) -> None:
    """Write the corpus IDF. Saved as HOME/idf/prior.txt, it becomes a home's prior."""
    from redian.stages.analysis import idf

    err.print(f"Wrote {idf.export(_built_until(home, 'terms'), file):,} terms to {file}")


@train.command()
def categories(
    only: Annotated[list[str] | None, typer.Option(metavar="CATEGORY", help="Retrain only this; repeatable.")] = None,
    first: Annotated[str | None, typer.Option("--from", metavar="DAY", help="The first day to learn from.")] = None,
    last: Annotated[str | None, typer.Option("--to", metavar="DAY", help="The last.")] = None,
    home: HomeOption = DEFAULT_HOME,
) -> None:
    """Fit a classifier for each category to the articles whose channel gives theirs. The next build applies them."""
    from redian.stages.analysis import categories

    days = parse_day(first) if first else date.min, parse_day(last) if last else date.max
    for name, count in categories.train(_built_until(home, "idf"), *days, only or ()).items():
        err.print(f"{name:<16}{count:>8,} articles")


@train.command()
def stories(labels: Labels, home: HomeOption = DEFAULT_HOME) -> None:
    """Fit the link between events and stories to your labels. The next build applies it."""
    from redian.cli.diagnose import training
    from redian.ingest.tabular.labels import read_labels

    known = read_labels(labels)
    place = _built_until(home, "stories")
    with progress_bars() as progress:
        done = training.train(place, known, progress)
    err.print(f"{done.matched:,} articles match the {len(known):,} labelled rows.")
    err.print(f"F1 on them is {done.f1_after:.3f}; the bundled model has {done.f1_before:.3f}.")
    err.print(f"Wrote {place.link_model}. Delete it to go back to the bundled model.", soft_wrap=True)


def _built_until(home: str, task: str) -> Home:
    from redian.stages import planner

    with progress_bars() as progress:
        planner.build(Home(home), task, progress)
    return Home(home)
