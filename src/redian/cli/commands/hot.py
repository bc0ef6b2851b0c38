"""`redian hot` and `redian story`, which read the published database."""

from datetime import date
from typing import TYPE_CHECKING, Annotated

import typer

from redian.cli.options import DEFAULT_HOME, HomeOption, err, out
from redian.core.days import parse_day, parse_week
from redian.errors import RedianError
from redian.home import Home

if TYPE_CHECKING:
    from redian.report.rankings import Ranking
    from redian.report.reader import Reader

app = typer.Typer()

TOP = 20

DayOption = Annotated[str | None, typer.Option("--day", metavar="DAY", help="As in 2026-06-01.")]
WeekOption = Annotated[
    str | None, typer.Option("--week", metavar="WEEK", help="As in 2026-W23, or any day in it, or 'latest'.")
]
WatchlistOption = Annotated[str | None, typer.Option(metavar="NAME", help="Only what this watchlist matches.")]


@app.command()
def hot(
    day: DayOption = None,
    week: WeekOption = None,
    watchlist: WatchlistOption = None,
    category: Annotated[str | None, typer.Option(metavar="NAME", help="Only this category; ranks stay.")] = None,
    top: Annotated[
        int | None, typer.Option(min=1, metavar="N", help=f"By default {TOP}, and all with --json or --csv.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON array of the table's rows.")] = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV that is safe to open in Excel.")] = False,
    home: HomeOption = DEFAULT_HOME,
) -> None:
    """Print a ranking; by default the latest day's."""
    from redian.report import exports, terminal
    from redian.report.reader import reading

    if as_json and as_csv:
        raise RedianError("give either --json or --csv")
    with reading(Home(home)) as reader:
        ranking = chosen_ranking(reader, day, week, category, watchlist)
    if as_json or as_csv:
        for warning in terminal.warnings(ranking):
            err.print(warning)
        if watchlist and not ranking.topics:
            err.print(ranking.if_empty)
        exports.print_rows(ranking.columns, ranking.topics[:top], as_json)
    else:
        terminal.print_ranking(out, ranking, top or TOP)


@app.command()
def story(
    any_id: Annotated[str, typer.Argument(metavar="ID", help="Of a story, past or present, an event or an article.")],
    in_full: Annotated[bool, typer.Option("--all", help="Every article, not only each event's first few.")] = False,
    home: HomeOption = DEFAULT_HOME,
) -> None:
    """Print a story's timeline: its events, their articles, and who reprinted them."""
    from redian.report.exports import printable
    from redian.report.reader import reading
    from redian.report.terminal import print_timeline
    from redian.report.timelines import timeline

    place, any_id = Home(home), printable(any_id).strip().lower()
    with reading(place) as reader:
        found = timeline(reader, any_id)
    print_timeline(out, found, place.settings.timezone, any_id, in_full)


def chosen_ranking(
    reader: "Reader", day: str | None, week: str | None, category: str | None, watchlist: str | None
) -> "Ranking":
    from redian.report import rankings

    if week is None:
        return rankings.daily(reader, None if day is None else parse_day(day), category, watchlist)
    if day is not None:
        raise RedianError("give either --day or --week")
    return rankings.weekly(reader, None if week == "latest" else parse_week(week), category, watchlist)


def show_day(home: Home, day: date) -> None:
    hot(day=str(day), home=home.address)


def show_week(home: Home, monday: date) -> None:
    hot(week=str(monday), home=home.address)
