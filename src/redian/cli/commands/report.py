"""`redian report` and `redian superset`, which write files to look at elsewhere."""

from pathlib import Path
from typing import Annotated

import typer

from redian.cli.commands.hot import CategoryOption, NameOption, PlaceOption
from redian.cli.options import DEFAULT_HOME, HomeOption, err
from redian.core.days import parse_day
from redian.errors import RedianError
from redian.home import Home

app = typer.Typer()


@app.command()
def report(
    file: Annotated[Path | None, typer.Argument(help="By default HOME/report.html.")] = None,
    first: Annotated[str | None, typer.Option("--from", metavar="DAY", help="The first day.")] = None,
    last: Annotated[str | None, typer.Option("--to", metavar="DAY", help="The last day.")] = None,
    watchlist: Annotated[str | None, typer.Option(metavar="NAME", help="Only this watchlist and its stories.")] = None,
    category: CategoryOption = None,
    place: PlaceOption = None,
    name: NameOption = None,
    home: HomeOption = DEFAULT_HOME,
) -> None:
    """Write the hot-topics page as one file that needs no server."""
    from redian.report.page.contents import Selection
    from redian.report.page.html import render_page

    days = (parse_day(first) if first else None, parse_day(last) if last else None)
    opened = Home(home)
    file = file or opened.path / "report.html"
    if file.suffix.lower() not in (".html", ".htm"):
        raise RedianError(f"the page needs a name that ends in .html, not {file}")
    page = render_page(opened, selection=Selection(*days, watchlist, category, place, name)).encode()
    file = opened.export(file, page)
    err.print(f"Wrote {file} ({len(page) / 1e6:.1f} MB). Open it in a browser: {file.resolve().as_uri()}")


@app.command()
def superset(
    file: Annotated[Path | None, typer.Argument(help="By default HOME/superset.zip.")] = None,
    database: Annotated[
        str | None, typer.Option(metavar="PATH", help="Where Superset finds redian.duckdb, if not where redian does.")
    ] = None,
    home: HomeOption = DEFAULT_HOME,
) -> None:
    """Write a dashboard for `superset import-dashboards`, and print the file's path."""
    from redian.report.bi.superset import dashboard_archive
    from redian.report.reader import reading

    place = Home(home)
    if file and file.suffix.lower() != ".zip":
        raise RedianError(f"the dashboard needs a name that ends in .zip, not {file}")
    if database is None:
        if "://" in place.address:
            raise RedianError("Superset cannot open a database in a bucket; copy it out, and give --database")
        with reading(place):  # If nothing is published, this raises an error that says what to do.
            database = str(place.database.absolute())
    print(place.export(file or place.path / "superset.zip", dashboard_archive(database)).absolute())
