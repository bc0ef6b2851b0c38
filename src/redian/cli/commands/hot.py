"""`redian hot` and `redian story`, which read the published database."""

from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from redian.cli.options import (
    DEFAULT_HOME,
    TOP,
    AsOfOption,
    CategoryOption,
    DayOption,
    HomeOption,
    NameOption,
    OutletClassOption,
    PlaceOption,
    WatchlistOption,
    WeekOption,
    err,
    out,
)
from redian.core.choices import Language
from redian.errors import RedianError
from redian.home import Home

app = typer.Typer()


@app.command()
def hot(
    day: DayOption = None,
    week: WeekOption = None,
    watchlist: WatchlistOption = None,
    category: CategoryOption = None,
    place: PlaceOption = None,
    name: NameOption = None,
    outlet_class: OutletClassOption = None,
    hours: Annotated[int | None, typer.Option(metavar="N", help="Rank what is spreading in the last N hours.")] = None,
    now: Annotated[str | None, typer.Option(metavar="TIME", help="With --hours, the time at which they end.")] = None,
    as_of: AsOfOption = None,
    on_boards: Annotated[bool, typer.Option("--boards", help="Also list what is hot on the boards.")] = False,
    top: Annotated[
        int | None, typer.Option(min=1, metavar="N", help=f"By default {TOP}, and all with --json or --csv.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON array of the table's rows.")] = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV that is safe to open in Excel.")] = False,
    home: HomeOption = DEFAULT_HOME,
) -> None:
    """Print a ranking; by default the latest day's."""
    from redian.presentation import exports
    from redian.presentation.terminal import rankings
    from redian.presentation.terminal.boards import print_searched
    from redian.reads import asking, filters
    from redian.reads.reader import reading

    if as_json and as_csv:
        raise RedianError("give either --json or --csv")
    with reading(Home(home)) as reader:
        only = filters.filter_of(reader, watchlist, category, place, name, outlet_class)
        asked = asking.Asked(day, week, hours, now, as_of)
        ranking = asked.ranking(reader, only)
        columns, rows = ranking.columns, ranking.topics
        if on_boards:
            names, *packed = asked.on_boards(reader, only).packed()
            columns, rows = list(names), [dict(zip(names, row, strict=True)) for row in packed]
    if not (as_json or as_csv):
        rankings.print_ranking(out, ranking, top or TOP)
        if on_boards:
            print_searched(out, rows, reader.home.settings.timezone, top or TOP)
        return
    for warning in rankings.warnings(ranking):
        err.print(warning)
    if (only.labels or hours) and not ranking.topics:
        err.print(ranking.if_empty)
    if as_json:
        exports.print_json(rows[:top])
    else:
        exports.print_csv(columns, rows[:top])


@app.command()
def story(
    any_id: Annotated[str, typer.Argument(metavar="ID", help="Of a story, past or present, an event or an article.")],
    since: Annotated[
        str | None, typer.Option(metavar="TIME", help="Also what is new since then, as in '2026-06-01 08:00'.")
    ] = None,
    in_full: Annotated[bool, typer.Option("--all", help="Every article, not only each event's first few.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the whole story as one JSON object.")] = False,
    report: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write its report to a file that ends in .docx or .html.")
    ] = None,
    language: Annotated[Language | None, typer.Option(help="Of the report. By default zh.")] = None,
    home: HomeOption = DEFAULT_HOME,
) -> None:
    """Print a story: its course, milestones, responses and outlets, and then its events and their articles."""
    from redian.presentation import exports
    from redian.presentation.terminal.story import print_story
    from redian.reads import stories
    from redian.reads.reader import reading

    if report and report.suffix.lower() not in (".docx", ".html", ".htm"):
        raise RedianError(f"a story's report needs a name that ends in .docx or .html, not {report}")
    if report and (as_json or in_full):
        raise RedianError("--report writes a file, so it takes neither --json nor --all")
    if language and not report:
        raise RedianError("--language is that of the report; add --report FILE")
    with reading(Home(home)) as reader:
        whole = stories.whole_story(reader, any_id, since)
        if report:
            from redian.presentation.story_report import story_report

            content = story_report(
                reader, whole, language or "zh", "docx" if report.suffix.lower() == ".docx" else "html"
            )
            err.print(f"Wrote {reader.home.export(report, content)}, on the story {whole.story['story_id']}.")
        elif as_json:
            exports.print_json(vars(whole))
        else:
            print_story(out, reader, whole, stories.plain_id(any_id), in_full)


def show_day(home: Home, day: date) -> None:
    hot(day=str(day), home=home.address)


def show_week(home: Home, monday: date) -> None:
    hot(week=str(monday), home=home.address)
