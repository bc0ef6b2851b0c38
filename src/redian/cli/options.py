"""Options and output that the commands share."""

import io
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer
from rich.console import Console

from redian.core.progress import Progress, silent
from redian.errors import RedianError
from redian.lake.storage import mirror

DEFAULT_HOME = "data"
HomeOption = Annotated[
    str,
    typer.Option(
        "--home",
        envvar="REDIAN_HOME",
        metavar="PATH",
        help="The folder with the lake and settings, or s3://BUCKET/PREFIX.",
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON, for a program.")]

TOP = 20
"""How many lines of a ranking are printed, unless the user says otherwise."""

DayOption = Annotated[str | None, typer.Option("--day", metavar="DAY", help="As in 2026-06-01.")]
WeekOption = Annotated[
    str | None, typer.Option("--week", metavar="WEEK", help="As in 2026-W23, or any day in it, or 'latest'.")
]
WatchlistOption = Annotated[
    str | None, typer.Option("--watchlist", metavar="NAME", help="Only what this watchlist matches.")
]
CategoryOption = Annotated[
    str | None, typer.Option("--category", metavar="NAME", help="Only this category, as in finance, 财经 or world.")
]
PlaceOption = Annotated[
    str | None, typer.Option("--place", metavar="NAME", help="Only news of this country, province or city.")
]
OutletClassOption = Annotated[
    str | None,
    typer.Option(
        "--outlet-class", metavar="CLASS", help="Only news that such outlets carried, as in central or foreign."
    ),
]
NameOption = Annotated[
    str | None, typer.Option("--name", metavar="NAME", help="Only news about this person or organisation.")
]
AsOfOption = Annotated[
    str | None, typer.Option("--as-of", metavar="TIME", help="As it stood at this time, such as '2026-06-01 08:00'.")
]

# Crawled text is never read as markup. Results go to `out`; progress, summaries and errors to `err`.
out = Console(markup=False, highlight=False, emoji=False)
err = Console(markup=False, highlight=False, emoji=False, stderr=True, soft_wrap=True)


@contextmanager
def reporting_errors() -> Iterator[None]:
    """Set up a process's logging to standard error, and turn an error into one line and exit code 1."""
    for stream in (sys.stdout, sys.stderr):  # Under cron, or in a pipe on Windows, the locale may have no Chinese.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")
    logging.basicConfig(format="%(message)s", level=logging.ERROR)
    logging.getLogger("redian").setLevel(logging.INFO)
    try:
        yield
    except (RedianError, OSError) as error:
        err.print("error:", *mirror.public(str(error)).split())
        sys.exit(1)


@contextmanager
def progress_bars() -> Iterator[Progress]:
    """Show a bar for each task while the work runs, if standard error is a terminal."""
    if not err.is_terminal:
        yield silent
        return
    from rich import progress

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeElapsedColumn(),
    )
    with progress.Progress(*columns, console=err, transient=True) as bars:
        ids: dict[str, progress.TaskID] = {}

        def show(task: str, done: int, total: int) -> None:
            if task not in ids:
                ids[task] = bars.add_task(task)
            bars.update(ids[task], completed=done, total=total, visible=done < total)

        yield show
