"""Options and output that the commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer
from rich.console import Console

from redian.progress import Progress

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

# Crawled text is never read as markup. Results go to `out`; progress, summaries and errors to `err`.
out = Console(markup=False, highlight=False, emoji=False)
err = Console(markup=False, highlight=False, emoji=False, stderr=True, soft_wrap=True)


@contextmanager
def progress_bars() -> Iterator[Progress]:
    """A bar per task while the work runs, on a terminal only."""
    from rich import progress

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeElapsedColumn(),
    )
    with progress.Progress(*columns, console=err, transient=True, disable=not err.is_terminal) as bars:
        ids: dict[str, progress.TaskID] = {}

        def show(task: str, done: int, total: int) -> None:
            if task not in ids:
                ids[task] = bars.add_task(task)
            bars.update(ids[task], completed=done, total=total, visible=done < total)

        yield show
