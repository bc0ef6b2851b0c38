"""`redian search`."""

from datetime import date
from typing import Annotated

import typer

from redian.cli.options import DEFAULT_HOME, HomeOption, err, out
from redian.core.days import parse_day
from redian.errors import RedianError
from redian.home import Home

app = typer.Typer()


@app.command()
def search(
    query: Annotated[str, typer.Argument(help='Words, "phrases", AND, OR, NOT, brackets and title:.')],
    first: Annotated[str | None, typer.Option("--from", metavar="DAY", help="The first day.")] = None,
    last: Annotated[str | None, typer.Option("--to", metavar="DAY", help="The last day.")] = None,
    source: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Only this source; may be repeated.")] = None,
    in_full: Annotated[bool, typer.Option("--all", help="Every story and article, not only the first few.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON array, with a row per article.")] = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV, with a row per article.")] = False,
    home: HomeOption = DEFAULT_HOME,
) -> None:
    """Find articles by their title and full text, and print them by story."""
    from redian.algorithms.search.matching import Matcher
    from redian.report import exports
    from redian.report.reader import reading
    from redian.report.search import results, terminal

    if as_json and as_csv:
        raise RedianError("give either --json or --csv")
    scope = results.Scope(parse_day(first) if first else date.min, parse_day(last) if last else date.max, source or ())
    if scope.first > scope.last:
        raise RedianError(f"--from {scope.first} is after --to {scope.last}")
    place, matcher = Home(home), Matcher(query)
    with reading(place) as reader:
        found = results.search(place, reader, matcher, scope)
    if not len(found):
        err.print("No article matches.")
    if as_json or as_csv:
        exports.print_rows(found.column_names, results.as_rows(found), as_json)
    elif len(found):
        terminal.print_results(out, found, matcher, in_full)
