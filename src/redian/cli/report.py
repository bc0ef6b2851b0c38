"""`redian report`."""

from pathlib import Path
from typing import Annotated

import typer

from redian.cli.options import DEFAULT_HOME, HomeOption, err
from redian.days import parse_day
from redian.errors import RedianError
from redian.home import Home

app = typer.Typer()


@app.command()
def report(
    file: Annotated[Path | None, typer.Argument(help="By default HOME/report.html.")] = None,
    first: Annotated[str | None, typer.Option("--from", metavar="DAY", help="The first day.")] = None,
    last: Annotated[str | None, typer.Option("--to", metavar="DAY", help="The last day.")] = None,
    watchlist: Annotated[str | None, typer.Option(metavar="NAME", help="Only this watchlist and its stories.")] = None,
    home: HomeOption = DEFAULT_HOME,
) -> None:
    """Write the hot-topics page as one file that needs no server."""
    from redian.report.contents import Selection
    from redian.report.html import render_page

    selection = Selection(parse_day(first) if first else None, parse_day(last) if last else None, watchlist)
    place = Home(home)
    file = file or place.path / "report.html"
    if file.suffix.lower() not in (".html", ".htm"):
        raise RedianError(f"the page needs a name that ends in .html, not {file}")
    page = render_page(place, selection=selection).encode()
    file = place.export(file, page)
    err.print(f"Wrote {file} ({len(page) / 1e6:.1f} MB). Open it in a browser: {file.resolve().as_uri()}")
