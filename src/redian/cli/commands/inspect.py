"""`redian status` and `redian explain`: what state the lake is in, and how it came to a result."""

from collections import Counter
from itertools import groupby
from typing import Annotated

import typer

from redian.cli.options import DEFAULT_HOME, HomeOption, out
from redian.errors import RedianError
from redian.home import Home
from redian.lake.storage import mirror
from redian.stages.names import STAGE_NAMES

app = typer.Typer()


@app.command()
def status(
    verify: Annotated[bool, typer.Option("--verify", help="Also read every file whole, to find damage.")] = False,
    home: HomeOption = DEFAULT_HOME,
) -> None:
    """Show, for each day, what is built, stale or missing, and why."""
    from redian.cli.diagnose import status as stage

    if verify and (damaged := stage.verify(Home(home))):
        for damage in damaged:
            out.print(mirror.public(f"{damage.path}: {damage.cause}"), soft_wrap=True)
        raise RedianError(f"{len(damaged)} damaged files; delete the derived ones and build, and restore the others")
    found = stage.status(Home(home))
    for cause, count in Counter(found.unextracted.values()).items():
        out.print(f"{count} batches of pages need extracting: {cause}")
    if not found.days:
        out.print("There are no articles yet.")
    for day, causes in found.days.items():
        out.print(f"{day}  {_describe(causes)}", soft_wrap=True)


@app.command()
def explain(
    url_or_id: Annotated[str, typer.Argument(help="A URL, an article's id, or an imported row's id.")],
    home: HomeOption = DEFAULT_HOME,
) -> None:
    """Say why an article is in its group, event and story, or why it is missing."""
    from redian.cli.diagnose import explain as stage
    from redian.report.exports import printable

    for label, line in stage.explain(Home(home), url_or_id.strip()):
        out.print(f"{label:<9}{printable(line)}", soft_wrap=True)


def _describe(causes: dict[str, str]) -> str:
    """Stages in a row with the same state are named together."""
    parts = []
    for state, run in groupby(STAGE_NAMES[1:], lambda name: causes.get(name, "built")):
        first, *later = run
        label = state if state in ("built", "missing", "damaged") else f"stale ({state})"
        parts.append(f"{first}{f'…{later[-1]}' if later else ''}: {label}")
    return "; ".join(parts)
