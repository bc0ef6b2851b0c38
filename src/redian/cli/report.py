"""`redian report`."""

from pathlib import Path
from typing import Annotated

import typer

from redian.cli.options import DEFAULT_HOME, HomeOption, err
from redian.errors import RedianError
from redian.home import Home

app = typer.Typer()


@app.command()
def report(
    file: Annotated[Path | None, typer.Argument(help="By default HOME/report.html.")] = None,
    home: HomeOption = DEFAULT_HOME,
) -> None:
    """Write the hot-topics page as one file that needs no server."""
    from redian.report.html import render_page

    place = Home(home)
    file = file or place.path / "report.html"
    if file.suffix.lower() not in (".html", ".htm"):
        raise RedianError(f"the page needs a name that ends in .html, not {file}")
    page = render_page(place).encode()
    file = place.export(file, page)
    err.print(f"Wrote {file} ({len(page) / 1e6:.1f} MB). Open it in a browser: {file.resolve().as_uri()}")
