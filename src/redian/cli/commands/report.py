"""`redian report` and `redian superset`, which write files to look at elsewhere."""

import re
from pathlib import Path
from typing import Annotated, Literal

import typer

from redian.cli.options import DEFAULT_HOME, CategoryOption, HomeOption, NameOption, OutletClassOption, PlaceOption, err
from redian.core.choices import Language
from redian.core.days import parse_day
from redian.errors import RedianError
from redian.home import Home

app = typer.Typer()

_FORMATS: dict[str, Literal["xlsx", "docx", "html"]] = {
    ".xlsx": "xlsx",
    ".docx": "docx",
    ".html": "html",
    ".htm": "html",
}


@app.command()
def report(
    file: Annotated[
        Path | None, typer.Argument(help="Ends in .html, .xlsx or .docx. By default HOME/report.html.")
    ] = None,
    first: Annotated[str | None, typer.Option("--from", metavar="DAY", help="The first day.")] = None,
    last: Annotated[str | None, typer.Option("--to", metavar="DAY", help="The last day.")] = None,
    watchlist: Annotated[str | None, typer.Option(metavar="NAME", help="Only this watchlist and its stories.")] = None,
    category: CategoryOption = None,
    place: PlaceOption = None,
    name: NameOption = None,
    outlet_class: OutletClassOption = None,
    client: Annotated[bool, typer.Option("--client", help="Write the client's report, and not the page.")] = False,
    against: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A rival's watchlist, for the client's report. Repeatable.")
    ] = None,
    language: Annotated[Language | None, typer.Option(help="Of the client's report. By default zh.")] = None,
    home: HomeOption = DEFAULT_HOME,
) -> None:
    """Write the hot-topics page as one file, or a client's report on a watchlist.

    A name that ends in .xlsx or .docx asks for the client's report. In .html, --client or --against does.
    By default it covers the last whole month, or the last 30 days if there is none.
    """
    days = (parse_day(first) if first else None, parse_day(last) if last else None)
    opened = Home(home)
    file = file or opened.path / "report.html"
    if not (form := _FORMATS.get(file.suffix.lower())):
        raise RedianError(f"the report needs a name that ends in .html, .xlsx or .docx, not {file}")
    if client or against or form != "html":
        from redian.presentation.client import formats, request
        from redian.reads import coverage
        from redian.reads.reader import reading

        if not watchlist:
            raise RedianError("a client's report is on one watchlist; name it with --watchlist")
        if category or place or name or outlet_class:
            raise RedianError(
                "a client's report covers a whole watchlist, and takes no --category, --place, --name or --outlet-class"
            )
        rivals = [rival for given in against or () for rival in re.split("[,，]", given)]
        with reading(opened) as reader:
            asked = request.request_of(reader, watchlist, rivals, *days, language or "zh")
            written = formats.write(reader, asked, form)
            is_empty = not coverage.articles(reader, asked.period, asked.watchlist).count()
        err.print(f"Wrote {opened.export(file, written.content)}, on {asked.watchlist} from {asked.period}.")
        if is_empty:
            err.print(
                f"The report is empty: no article of those days is about {asked.watchlist}. "
                "Choose other days with --from and --to, or try the list's query with `redian search`."
            )
        for notice in written.document.notices:
            err.print(notice)
        return

    from redian.presentation.page.contents import Selection
    from redian.presentation.page.html import render_page

    if language:
        raise RedianError("the page has both languages, so it takes no --language; for a client's report, add --client")
    page = render_page(opened, selection=Selection(*days, watchlist, category, place, name, outlet_class)).encode()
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
    from redian.presentation.bi.superset import dashboard_archive
    from redian.reads.reader import reading

    place = Home(home)
    if file and file.suffix.lower() != ".zip":
        raise RedianError(f"the dashboard needs a name that ends in .zip, not {file}")
    if database is None:
        if "://" in place.address:
            raise RedianError("Superset cannot open a database in a bucket; copy it out, and give --database")
        with reading(place):  # If nothing is published, this raises an error that says what to do.
            database = str(place.database.absolute())
    print(place.export(file or place.path / "superset.zip", dashboard_archive(database)).absolute())
