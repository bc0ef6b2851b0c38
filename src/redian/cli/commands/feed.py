"""`redian feed`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from redian.cli.options import (
    DEFAULT_HOME,
    CategoryOption,
    DayOption,
    HomeOption,
    NameOption,
    OutletClassOption,
    PlaceOption,
    WatchlistOption,
    WeekOption,
    err,
)
from redian.core.choices import Language
from redian.errors import RedianError
from redian.home import Home

app = typer.Typer()


@app.command()
def feed(
    file: Annotated[Path | None, typer.Argument(help="By default the feed is printed.")] = None,
    day: DayOption = None,
    week: WeekOption = None,
    watchlist: WatchlistOption = None,
    category: CategoryOption = None,
    place: PlaceOption = None,
    name: NameOption = None,
    outlet_class: OutletClassOption = None,
    top: Annotated[int, typer.Option(min=1, metavar="N", help="How many topics of each period.")] = 10,
    language: Annotated[Language, typer.Option(help="Of the feed's own words.")] = "zh",
    home: HomeOption = DEFAULT_HOME,
) -> None:
    """Write a ranking as an Atom feed; by default those of the latest seven days."""
    from redian.presentation.feed import atom
    from redian.reads.filters import filter_of
    from redian.reads.reader import reading

    if file and file.suffix.lower() not in (".atom", ".xml"):
        raise RedianError(f"the feed needs a name that ends in .atom or .xml, not {file}")
    with reading(Home(home)) as reader:
        content = atom(
            reader, day, week, filter_of(reader, watchlist, category, place, name, outlet_class), top, language
        )
    if file:
        err.print(f"Wrote {reader.home.export(file, content)}")
    else:
        sys.stdout.buffer.write(content)
