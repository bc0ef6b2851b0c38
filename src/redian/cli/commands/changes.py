"""`redian changes`."""

from typing import Annotated

import typer

from redian.cli.options import DEFAULT_HOME, TOP, DayOption, HomeOption, WeekOption, out
from redian.errors import RedianError
from redian.home import Home

app = typer.Typer()


@app.command()
def changes(
    since: Annotated[str | None, typer.Option(metavar="TIME", help="As in '2026-06-01 08:00'.")] = None,
    against: Annotated[str | None, typer.Option(metavar="HOME", help="Another home, whose lines count as old.")] = None,
    day: DayOption = None,
    week: WeekOption = None,
    top: Annotated[int, typer.Option(min=1, metavar="N", help="How many lines of each ranking count.")] = TOP,
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON array of the changes.")] = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV that is safe to open in Excel.")] = False,
    home: HomeOption = DEFAULT_HOME,
) -> None:
    """List the lines that entered, left, moved, split, merged or were reworded, for each day and week."""
    from redian.presentation import exports
    from redian.presentation.terminal.changes import print_changes
    from redian.reads.changes import CHANGES, changes_of
    from redian.reads.reader import reading

    if as_json and as_csv:
        raise RedianError("give either --json or --csv")
    with reading(Home(home)) as reader:
        rows = changes_of(reader, since, against, day, week, top).rows()
    if as_json:
        exports.print_json(rows)
    elif as_csv:
        exports.print_csv(CHANGES.names, rows)
    else:
        print_changes(out, rows)
