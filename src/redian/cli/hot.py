"""`redian hot`."""

from datetime import date

import typer

from redian.cli.options import DEFAULT_HOME, HomeOption, out
from redian.days import parse_day, parse_week
from redian.home import Home

app = typer.Typer()


@app.command()
def hot(day: str | None = None, week: str | None = None, home: HomeOption = DEFAULT_HOME) -> None:
    """Print a ranking; by default the latest day's."""
    if week:
        show_week(Home(home), parse_week(week))
    else:
        show_day(Home(home), parse_day(day) if day else None)


def show_day(home: Home, day: date | None) -> None:
    _show(home, "from hot_daily where day = coalesce(?, (select max(day) from hot_daily))", day)


def show_week(home: Home, monday: date) -> None:
    _show(home, "from hot_weekly where week_start = ?", monday)


def _show(home: Home, rows: str, period: date | None) -> None:
    import duckdb

    query = f"select rank, heat, article_count, source_count, trend, headline, keywords {rows} order by rank limit 20"
    with duckdb.connect(home.database, read_only=True) as db:
        for row in db.execute(query, [period]).fetchall():
            out.print(*row, soft_wrap=True)
