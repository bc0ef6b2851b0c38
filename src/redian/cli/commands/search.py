"""`redian search`."""

from typing import TYPE_CHECKING, Annotated

import typer

from redian.cli.options import (
    DEFAULT_HOME,
    CategoryOption,
    HomeOption,
    NameOption,
    OutletClassOption,
    PlaceOption,
    WatchlistOption,
    err,
    out,
)
from redian.errors import RedianError
from redian.home import Home

if TYPE_CHECKING:
    import pyarrow as pa

    from redian.reads.reader import Row

app = typer.Typer()


@app.command()
def search(
    query: Annotated[str, typer.Argument(help='Words, "phrases", AND, OR, NOT, brackets and title:.')],
    first: Annotated[str | None, typer.Option("--from", metavar="DAY", help="The first day.")] = None,
    last: Annotated[str | None, typer.Option("--to", metavar="DAY", help="The last day.")] = None,
    source: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Only this source; may be repeated.")] = None,
    watchlist: WatchlistOption = None,
    category: CategoryOption = None,
    place: PlaceOption = None,
    name: NameOption = None,
    outlet_class: OutletClassOption = None,
    limit: Annotated[int | None, typer.Option(min=1, metavar="N", help="At most this many articles.")] = None,
    offset: Annotated[int, typer.Option(min=0, metavar="N", help="Skip this many articles first.")] = 0,
    in_full: Annotated[bool, typer.Option("--all", help="Every story and article, not only the first few.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON array, with a row per article.")] = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV, with a row per article.")] = False,
    home: HomeOption = DEFAULT_HOME,
) -> None:
    """Find articles by their title and full text, and print them by story."""
    from redian.algorithms.search.matching import Matcher
    from redian.presentation import exports
    from redian.presentation.terminal.search import print_results
    from redian.reads import filters, periods
    from redian.reads.reader import reading
    from redian.reads.search import search as find

    if as_json and as_csv:
        raise RedianError("give either --json or --csv")
    span, matcher = periods.span_of(first, last), Matcher(query)
    with reading(Home(home)) as reader:
        answer = find(
            reader,
            matcher,
            span,
            filters.filter_of(reader, watchlist, category, place, name, outlet_class),
            source or (),
        )
        found = answer.page(limit, offset).arrow()
        total = answer.count() if limit or offset else len(found)
        names = reader.outlet_names
    if not total:
        err.print("No article matches.")
    elif len(found) < total:
        following = f"; --offset {offset + len(found)} gives the next" if offset + len(found) < total else ""
        err.print(f"Showing {len(found):,} of the {total:,} matching articles{following}.")
    if as_json:
        exports.print_json(_as_rows(found))
    elif as_csv:
        exports.print_csv(found.column_names, _as_rows(found))
    elif len(found):
        # Whoever pages through the results must see every article of each page.
        print_results(out, found, names, matcher, in_full or bool(limit))


def _as_rows(found: "pa.Table") -> list["Row"]:
    """Convert the results to rows, with days and UTC times as text, which Arrow writes far faster than Python."""
    import pyarrow as pa

    seconds = found["published_at"].cast(pa.timestamp("s", "UTC"), safe=False)
    texts = {"day": found["day"].cast(pa.string()), "published_at": seconds.cast(pa.string())}
    return pa.table({name: texts.get(name, found[name]) for name in found.column_names}).to_pylist()
