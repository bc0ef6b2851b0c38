"""`redian run`, the whole flow in one command, and `redian crawl`, its first step alone."""

from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from datetime import UTC, date, datetime, timedelta
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from redian.cli.commands.demo import AnchorOption, chosen_demo
from redian.cli.options import DEFAULT_HOME, HomeOption, err, progress_bars
from redian.core.days import day_of, day_range, parse_day, week_start
from redian.errors import RedianError
from redian.home import Home

if TYPE_CHECKING:
    from redian.ingest.day_crawl import CrawlResult
    from redian.ingest.source_crawl import Meanwhile

app = typer.Typer()

MAX_DAYS = 1000
"""The most days that one command crawls, so that a slip in the year does not send the sites requests for centuries."""
WRITER_SECONDS = 20 * 60
"""The longest that a run asks the writer for. The next run asks what is left."""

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
    """Crawl, build, ask the writer if one is set, and print the hot topics."""
    from redian.cli.commands.build import run_build
    from redian.stages.upkeep.retention import expire_pages

    days = _named_days(day, first, last)
    if anchor and not demo:
        raise RedianError("--anchor goes with --demo")
    with ExitStack() as stack:
        place = Home(home)
        if demo:
            chosen = chosen_demo(context, home, anchor)
            place, days = stack.enter_context(chosen.served()), days or chosen.days
        days = days or _open_days(place)
        bad_days: list[str] = []
        results = _crawl(place, sources, days, partial(_rank_meanwhile, place, days, bad_days))
    bad_days += run_build(place)
    expire_pages(place, _today(place))
    failures = [*bad_days, *_ask_writer(place, days if day or demo else None, is_backfill=first is not None)]
    _show(place, days)
    _fail_if_most_failed(results)
    if failures:
        raise RedianError("; ".join(failures))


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
    from redian.stages.planner import is_complete

    today = _today(home)
    yesterday = today - timedelta(1)
    return [today] if is_complete(home, yesterday) else [yesterday, today]


def _ask_writer(home: Home, days: Sequence[date] | None, is_backfill: bool) -> list[str]:
    """Ask about the days, by default the latest two. A failure is returned, so that the rankings are still shown."""
    if not home.settings.writer:
        return []
    if is_backfill:
        err.print("A backfill does not ask the writer. `redian write --from DAY --to DAY` does.")
        return []
    from redian.writer.writing import write_recent

    try:
        summary = write_recent(home, seconds=WRITER_SECONDS, days=days)
    except RedianError as error:
        return [str(error)]
    for line in summary.lines():
        err.print(line)
    return [summary.failure] if summary.failure else []


def _show(home: Home, days: Sequence[date]) -> None:
    from redian.cli.commands.hot import show_day, show_week
    from redian.reads.periods import latest_day
    from redian.reads.reader import reading

    with reading(home) as reader:
        latest = latest_day(reader)  # Just after midnight, that is still yesterday.
    days = [day for day in days if day <= latest] or days
    show_day(home, days[-1])
    show_week(home, Counter(map(week_start, reversed(days))).most_common(1)[0][0])


def _rank_meanwhile(
    home: Home, days: Sequence[date], bad_days: list[str], finished: list["CrawlResult"], stragglers: list[str]
) -> None:
    """Publish and show what is stored so far. The days that this build finds bad join `bad_days`."""
    from redian.ingest.source_crawl import most_failed
    from redian.stages.planner import build

    err.print(f"Still crawling {', '.join(stragglers)}.")
    if not most_failed(finished):  # Else the day would be marked as failed before the sources that work are in.
        with suppress(RedianError):  # The last build meets the same fault, once the crawls are safe.
            bad_days += build(home).failures
            _show(home, days)
            err.print("That is the ranking so far. It is built again when the crawls end.")


def _crawl(
    home: Home, sources: Sequence[str] | None, days: Sequence[date], meanwhile: "Meanwhile | None" = None
) -> list["CrawlResult"]:
    """Crawl, and print a line for each source, with its latest trouble below."""
    from redian.ingest.crawl.sources import source_names
    from redian.ingest.source_crawl import crawl_sources, last_statuses
    from redian.lake.crawls import FORBIDDEN

    names, before = list(dict.fromkeys(sources or source_names(home))), last_statuses(home)
    with progress_bars() as progress:
        results = crawl_sources(home, names, days, progress, meanwhile)
    for name in names:
        own = [result for result in results if result.source == name]
        fetched, failed = sum(result.fetched for result in own), sum(result.failed for result in own)
        statuses = Counter(result.status for result in own).items()
        status = ", ".join(word if n == len(days) else f"{word} on {n} of {len(days)} days" for word, n in statuses)
        err.print(f"{name:<13}{fetched:>5} pages fetched,{failed:>4} failed: {status}")
        troubled = [result for result in own if result.message]
        if troubled and not troubled[-1].status == before.get(name) == FORBIDDEN:  # A ban is explained once.
            err.print(f"{'':<13}{troubled[-1].day}: {troubled[-1].message}")
    return results


def _fail_if_most_failed(results: Sequence["CrawlResult"]) -> None:
    from redian.ingest.source_crawl import most_failed

    days = sorted({result.day for result in results})
    if bad := [day for day in days if most_failed(result for result in results if result.day == day)]:
        raise RedianError(f"most sources failed for {', '.join(map(str, bad))}; `redian sources check` shows why")
