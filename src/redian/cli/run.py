"""`redian run`, the whole flow in one command, and `redian crawl`, its first step alone."""

from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from datetime import UTC, date, datetime, timedelta
from typing import TYPE_CHECKING, Annotated

import typer

from redian.cli.demo import AnchorOption, chosen_demo
from redian.cli.options import DEFAULT_HOME, HomeOption, err, progress_bars
from redian.days import day_of, day_range, parse_day, week_start
from redian.errors import RedianError
from redian.home import Home

if TYPE_CHECKING:
    from redian.ingest.crawl import CrawlResult

app = typer.Typer()

MAX_DAYS = 1000
"""In one command, so that a slip in the year does not send the sites requests for centuries."""

Day = Annotated[
    str | None, typer.Option("--day", metavar="DAY", help="By default today, and yesterday if it is not complete.")
]
First = Annotated[str | None, typer.Option("--from", metavar="DAY", help="The first day of a backfill.")]
Last = Annotated[str | None, typer.Option("--to", metavar="DAY", help="Its last day.")]
Sources = Annotated[list[str] | None, typer.Option("--source", metavar="NAME", help="Only this source; repeatable.")]
Demo = Annotated[bool, typer.Option("--demo", help="Crawl the invented demo sites, by default into ./data-demo.")]


@app.command()
def run(
    context: typer.Context,
    day: Day = None,
    first: First = None,
    last: Last = None,
    sources: Sources = None,
    demo: Demo = False,
    anchor: AnchorOption = None,
    home: HomeOption = DEFAULT_HOME,
) -> None:
    """Crawl, build, and print the hot topics."""
    from redian.cli.build import run_build
    from redian.cli.hot import show_day, show_week
    from redian.ingest.retention import expire_pages

    days = _named_days(day, first, last)
    if anchor and not demo:
        raise RedianError("--anchor goes with --demo")
    with ExitStack() as stack:
        place = Home(home)
        if demo:
            chosen = chosen_demo(context, home, anchor)
            place, days = stack.enter_context(chosen.served()), days or chosen.days
        days = days or _open_days(place)
        results = _crawl(place, sources, days)
    bad_days = run_build(place)
    expire_pages(place, _today(place))
    show_day(place, days[-1])
    show_week(place, Counter(map(week_start, reversed(days))).most_common(1)[0][0])
    _fail_if_most_failed(results)
    if bad_days:
        raise RedianError("; ".join(bad_days))


@app.command()
def crawl(
    day: Day = None, first: First = None, last: Last = None, sources: Sources = None, home: HomeOption = DEFAULT_HOME
) -> None:
    """Only crawl. `redian build` then takes in what was stored."""
    place = Home(home)
    _fail_if_most_failed(_crawl(place, sources, _named_days(day, first, last) or _open_days(place)))


def _named_days(day: str | None, first: str | None, last: str | None) -> list[date]:
    if first is None and last is None:
        return [] if day is None else [parse_day(day)]
    if day is not None or first is None or last is None:
        raise RedianError("give either --day, or both --from and --to")
    start, end = parse_day(first), parse_day(last)
    if start > end:
        raise RedianError(f"--from {start} is later than --to {end}")
    if (end - start).days >= MAX_DAYS:
        raise RedianError(f"{start} to {end} is more than {MAX_DAYS} days; crawl it in parts")
    return day_range(start, end)


def _today(home: Home) -> date:
    return day_of(datetime.now(UTC), home.settings.timezone)


def _open_days(home: Home) -> list[date]:
    from redian.engine.planner import is_complete

    today = _today(home)
    yesterday = today - timedelta(1)
    return [today] if is_complete(home, yesterday) else [yesterday, today]


def _crawl(home: Home, sources: Sequence[str] | None, days: Sequence[date]) -> list["CrawlResult"]:
    """Crawl, and print a line for each source, with its latest trouble below."""
    from redian.crawl.sources import source_names
    from redian.ingest.crawl import crawl_sources

    names = list(dict.fromkeys(sources or source_names(home)))
    with progress_bars() as progress:
        results = crawl_sources(home, names, days, progress)
    for name in names:
        own = [result for result in results if result.source == name]
        fetched, failed = sum(result.fetched for result in own), sum(result.failed for result in own)
        statuses = Counter(result.status for result in own).items()
        status = ", ".join(word if n == len(days) else f"{word} on {n} of {len(days)} days" for word, n in statuses)
        err.print(f"{name:<12}{fetched:>6} pages fetched,{failed:>4} failed: {status}")
        if troubled := [result for result in own if result.message]:
            err.print(f"{'':<12}{troubled[-1].day}: {troubled[-1].message}")
    return results


def _fail_if_most_failed(results: Sequence["CrawlResult"]) -> None:
    from redian.ingest.crawl import most_failed

    days = sorted({result.day for result in results})
    if bad := [day for day in days if most_failed(result for result in results if result.day == day)]:
        raise RedianError(f"most sources failed for {', '.join(map(str, bad))}; `redian sources check` shows why")
