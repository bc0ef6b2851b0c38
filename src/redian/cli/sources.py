"""`redian sources`: see the rules, and try them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from redian.cli.options import DEFAULT_HOME, HomeOption, out
from redian.days import parse_day
from redian.errors import RedianError
from redian.home import Home

if TYPE_CHECKING:
    from redian.diagnose.source_check import SourceCheck

app = typer.Typer()
sources = typer.Typer(help="See the sources, and try their rules.", no_args_is_help=True)
app.add_typer(sources, name="sources")

SAMPLE_LENGTH = 200


@sources.command("list")
def list_sources(home: HomeOption = DEFAULT_HOME) -> None:
    """Show every source, and what its rule was checked against."""
    from rich.table import Table

    from redian.crawl.rules import rule_files
    from redian.crawl.sources import faults_of, rules_of, source_names

    rules, crawled, own = rules_of(Home(home)), source_names(Home(home)), rule_files(Home(home).rules)
    table = Table("source", "site", "crawled", "archive", "rule", "checked against", box=None, pad_edge=False)
    table.columns[0].no_wrap = True
    for name, rule in rules.items():
        has_archive = any(listing.is_archive for listing in rule.lists)
        flags = ["yes" if flag else "no" for flag in (name in crawled, has_archive)]
        table.add_row(name, rule.site, *flags, "home" if name in own else "bundled", rule.checked_against)
    out.print(table)
    if faults := faults_of(rules):
        raise RedianError("; ".join(faults.values()))


@sources.command()
def check(
    name: Annotated[str | None, typer.Argument(help="A source; by default all that are crawled.")] = None,
    day: Annotated[str | None, typer.Option(help="The day to ask the lists for; by default today.")] = None,
    home: HomeOption = DEFAULT_HOME,
) -> None:
    """Try rules on their sites, and show the links found, a sample article and what failed. Nothing is stored."""
    from functools import partial

    from redian.crawl.sources import source_names
    from redian.diagnose.source_check import check_source
    from redian.ingest.crawl import MAX_SOURCES_AT_ONCE
    from redian.workers import map_threads

    names = [name] if name else source_names(Home(home))
    try_rule = partial(check_source, Home(home), day=parse_day(day) if day else None)
    failed = []
    for result in map_threads(try_rule, names, MAX_SOURCES_AT_ONCE):
        _show(result, Home(home))
        failed += [result.source] if result.faults else []
    if failed:
        raise RedianError(f"{len(failed)} of {len(names)} sources failed the check: {', '.join(failed)}")


def _show(result: SourceCheck, home: Home) -> None:
    lines = [("list", f"{reading.url} (links: {len(reading.links)})") for reading in result.readings]
    if sample := result.sample:
        text = " / ".join(sample["text"].splitlines())
        lines += [
            ("sample", sample["url"]),
            ("title", sample["title"]),
            ("time", f"{sample['published_at'].astimezone(home.settings.timezone):%F %R} ({sample['date_origin']})"),
            ("text", f"{text[:SAMPLE_LENGTH]}{'…' * (len(text) > SAMPLE_LENGTH)} ({sample['extractor']})"),
        ]
    out.print(f"{result.source}: {'failed' if result.faults else 'ok'}", style="bold")
    for label, value in [*lines, *(("failed", fault) for fault in result.faults)]:
        printable = "".join(filter(str.isprintable, str(value)))  # A page must not steer the terminal.
        out.print(f"  {label:<7}{printable}", soft_wrap=True)
