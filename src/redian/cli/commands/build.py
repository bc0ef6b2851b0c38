"""`redian build`, and the commands that read what it built from the lake."""

from typing import TYPE_CHECKING, Annotated

import typer

from redian.cli.options import DEFAULT_HOME, HomeOption, err, progress_bars
from redian.errors import RedianError
from redian.home import Home
from redian.lake.layout import DATABASE
from redian.stages.tasks import TASKS

if TYPE_CHECKING:
    from redian.stages.making import Report

app = typer.Typer()


@app.command()
def build(
    until: Annotated[str | None, typer.Option(help=f"Stop after this task: {', '.join(TASKS)}.")] = None,
    home: HomeOption = DEFAULT_HOME,
) -> None:
    """Bring everything up to date, and publish HOME/redian.duckdb."""
    if failures := run_build(Home(home), until):
        raise RedianError("; ".join(failures))


def run_build(home: Home, until: str | None = None) -> list[str]:
    """Build with progress bars, print the counts, and return the days whose status turned bad."""
    from redian.stages import planner

    with progress_bars() as progress:
        report = planner.build(home, until, progress)
    print_report(home, report)
    return report.failures


def print_report(home: Home, report: "Report") -> None:
    for task in filter(report.built.get, TASKS):
        err.print(f"{task:<11}{report.built[task]:>5} built {report.seconds[task]:>7.1f} s")
    if not report.built.total():
        err.print("Everything is up to date.")
    elif report.built["publish"] and (manifest := report.manifest):
        err.print(f"Published {home.address}/{DATABASE}")
        counts = (f"{name} {manifest.tables[name].rows:,}" for name in ("articles", "events", "stories", "rejects"))
        err.print(f"Edition {manifest.edition} has, in all: {', '.join(counts)}.")
        _print_warnings(home, has_watchlists=bool(manifest.tables["watchlists"].rows))


def _print_warnings(home: Home, has_watchlists: bool) -> None:
    from redian.presentation.day_log import warnings
    from redian.reads.reader import reading
    from redian.reads.trends import unmatched_lists

    with reading(home) as reader:
        for line in [*warnings(reader), *(unmatched_lists(reader) if has_watchlists else ())]:
            err.print(line, soft_wrap=True)
