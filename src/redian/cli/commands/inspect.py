"""`redian status` and `redian explain`: what state the lake is in, and how it came to a result."""

from collections import Counter
from itertools import groupby
from typing import Annotated

import typer

from redian.cli.options import DEFAULT_HOME, HomeOption, JsonOption, out
from redian.errors import RedianError
from redian.home import Home
from redian.lake.storage import mirror
from redian.stages.tasks import TASKS

app = typer.Typer()

_PLAIN_STATES = ("built", "missing", "damaged")


@app.command()
def status(
    verify: Annotated[bool, typer.Option("--verify", help="Also read every file whole, to find damage.")] = False,
    as_json: JsonOption = False,
    home: HomeOption = DEFAULT_HOME,
) -> None:
    """Show, for each day, what is built, stale or missing, and why."""
    from redian.cli.diagnose import status as diagnosis
    from redian.presentation.exports import print_json

    if verify and (damaged := diagnosis.verify(Home(home))):
        files = [{"path": mirror.public(str(one.path)), "cause": mirror.public(str(one.cause))} for one in damaged]
        if as_json:
            print_json({"damaged": files})
        else:
            out.print(*(f"{file['path']}: {file['cause']}" for file in files), sep="\n", soft_wrap=True)
        raise RedianError(f"{len(damaged)} damaged files; delete the derived ones and build, and restore the others")
    found = diagnosis.status(Home(home))
    if as_json:
        days = [{"day": day, "is_built": not causes, "stages": _states(causes)} for day, causes in found.days.items()]
        print_json({"days": days, "unextracted": found.unextracted, "warnings": found.warnings})
        return
    for cause, count in Counter(found.unextracted.values()).items():
        out.print(f"{count} batches of pages need extracting: {cause}")
    if not found.days:
        out.print("There are no articles yet.")
    for day, causes in found.days.items():
        out.print(f"{day}  {_describe(causes)}", soft_wrap=True)
    for warning in found.warnings:
        out.print(warning, soft_wrap=True)


@app.command()
def explain(
    url_or_id: Annotated[str, typer.Argument(help="A URL, an article's id, or an imported row's id.")],
    as_json: JsonOption = False,
    home: HomeOption = DEFAULT_HOME,
) -> None:
    """Say why an article is in its group, event and story, or why it is missing."""
    from redian.cli.diagnose import explain as diagnosis
    from redian.core.printing import printable
    from redian.presentation.exports import print_json

    lines = diagnosis.explain(Home(home), url_or_id.strip())
    if not as_json:
        for label, line in lines:
            out.print(f"{label:<9}{printable(line)}", soft_wrap=True)
        return
    reasons: dict[str, list[str]] = {}
    for label, line in lines:
        if label:  # A line without a label goes on from the one before.
            current = reasons.setdefault(label.lower(), [])
        current.append(line.strip())
    print_json({**diagnosis.ids_of(Home(home), url_or_id.strip()), "reasons": reasons})


def _states(causes: dict[str, str]) -> dict[str, dict[str, str | None]]:
    """Give each task's state, which is built, missing, damaged or stale, and the cause of a stale one."""
    found = {name: causes.get(name, "built") for name in TASKS[1:]}
    return {
        name: {"state": cause, "cause": None} if cause in _PLAIN_STATES else {"state": "stale", "cause": cause}
        for name, cause in found.items()
    }


def _describe(causes: dict[str, str]) -> str:
    """Describe a day's tasks in one line. Tasks that follow each other in the same state are named together."""
    parts = []
    for state, run in groupby(TASKS[1:], lambda name: causes.get(name, "built")):
        first, *later = run
        label = state if state in _PLAIN_STATES else f"stale ({state})"
        parts.append(f"{first}{f'…{later[-1]}' if later else ''}: {label}")
    return "; ".join(parts)
