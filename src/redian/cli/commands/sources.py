"""`redian sources`: see the rules, add one, and try them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING, Annotated, Any

import typer

from redian.cli.options import DEFAULT_HOME, HomeOption, JsonOption, out
from redian.core.days import parse_day
from redian.core.plurals import counted
from redian.errors import RedianError
from redian.home import Home

if TYPE_CHECKING:
    from redian.cli.diagnose.source_check import SourceCheck

app = typer.Typer()
sources = typer.Typer(help="See the sources, add one, and try their rules.", no_args_is_help=True)
app.add_typer(sources, name="sources")

SAMPLE_LENGTH = 200


@sources.command("list")
def list_sources(as_json: JsonOption = False, home: HomeOption = DEFAULT_HOME) -> None:
    """Show every source, and what its rule was checked against."""
    from rich.table import Table

    from redian.ingest.crawl.sources import faults_of, rules_of, source_names
    from redian.presentation.exports import print_json
    from redian.user_files.rules import rule_files

    rules, crawled, own = rules_of(Home(home)), source_names(Home(home)), rule_files(Home(home).rules)
    rows: list[dict[str, Any]] = [
        {
            "source": name,
            "site": rule.site,
            "group": rule.group,
            "crawled": name in crawled,
            "archive": rule.has_archive,
            "rule": "home" if name in own else "bundled",
            "checked_against": rule.checked_against,
        }
        for name, rule in rules.items()
    ]
    table = Table("source", "site", "group", "crawled", "archive", "rule", "checked against", box=None, pad_edge=False)
    table.columns[0].no_wrap = True
    for row in rows:
        table.add_row(*("yes" if value is True else "no" if value is False else value for value in row.values()))
    if as_json:
        print_json(rows)
    else:
        out.print(table)
    if faults := faults_of(rules):
        raise RedianError("; ".join(faults.values()))


@sources.command()
def add(
    name: Annotated[str, typer.Argument(help="A name for the source, of letters, digits, - and _.")],
    url: Annotated[str, typer.Argument(help="The site's front page, one of its lists, or its feed.")],
    home: HomeOption = DEFAULT_HOME,
) -> None:
    """Learn a site's links and paging, write its rule to HOME/rules/NAME.yaml, and show three of its articles."""
    import yaml

    from redian.ingest.crawl.sources import rules_of
    from redian.ingest.learn.site import learn_site
    from redian.user_files.rules import SOURCE_NAME

    place = Home(home)
    if not SOURCE_NAME.fullmatch(name) or name.startswith("_"):
        raise RedianError(f"{name!r} cannot name a source; start with a letter or a digit, and use only those, - and _")
    if name.casefold() in map(str.casefold, rules_of(place)):
        raise RedianError(f"there is a source named {name!r} already; choose another name, or delete your rule first")
    learnt = learn_site(place, url if "://" in url else f"https://{url}")
    text = yaml.safe_dump(learnt.fields, allow_unicode=True, sort_keys=False, width=1000)
    place.save(place.rules / f"{name}.yaml", text.encode())
    out.print(f"{name}: wrote {place.address}/rules/{name}.yaml", style="bold", soft_wrap=True)
    lines = [("list", _describe(listing)) for listing in learnt.fields["lists"]]
    lines += [("links", counted(learnt.links, "article")), *(("note", note) for note in learnt.notes)]
    if place.settings.crawl.sources is not None and name not in place.settings.crawl.sources:
        lines.append(("note", f"add {name} to the setting crawl.sources, or it is crawled only with --source"))
    _print([*lines, *(line for sample in learnt.samples for line in _sample_lines(sample, place))])


def _describe(listing: Mapping[str, Any]) -> str:
    traits = [listing.get("format", "html"), "dated" * ("time" in listing), "paged" * ("max_pages" in listing)]
    return f"{listing['url']} ({', '.join(filter(None, traits))})"


@sources.command()
def check(
    name: Annotated[str | None, typer.Argument(help="A source; by default all that are crawled.")] = None,
    day: Annotated[str | None, typer.Option(help="The day to ask the lists for; by default today.")] = None,
    home: HomeOption = DEFAULT_HOME,
) -> None:
    """Try rules on their sites, and show robots.txt, the links found and their age, and a sample. Nothing is stored."""
    from functools import partial

    from redian.cli.diagnose.source_check import check_source
    from redian.core.workers import map_threads
    from redian.ingest.crawl.sources import source_names
    from redian.ingest.source_crawl import MAX_SOURCES_AT_ONCE

    names = [name] if name else source_names(Home(home))
    try_rule = partial(check_source, Home(home), day=parse_day(day) if day else None)
    failed = []
    for result in map_threads(try_rule, names, MAX_SOURCES_AT_ONCE):
        _show(result, Home(home))
        # As in a run, a site's own choice is no failure, unless it is the one site that was asked about.
        is_excused = result.status == "slow" or (result.status == "forbidden" and len(names) > 1)
        failed += [] if result.status == "ok" or is_excused else [result.source]
    if failed:
        raise RedianError(f"{len(failed)} of {len(names)} sources failed the check: {', '.join(failed)}")


def _show(result: SourceCheck, home: Home) -> None:
    lines = [("robots", f"{host}: {said}") for host, said in result.robots.items()]
    for reading in result.readings:
        newest = f", newest: {_age(reading.newest)}" if reading.newest else ""
        lines.append(("list", f"{reading.url} (links: {len(reading.links)}{newest})"))
        if reading.outside:
            hosts = ", ".join(f"{count} on {host}" for host, count in Counter(reading.outside.values()).most_common(3))
            lines.append(("", f"{counted(len(reading.outside), 'link')} outside the rule's hosts: {hosts}"))
    lines += [("entry", f"{entry['rank']}. {entry['title']}") for entry in result.entries]
    lines += _sample_lines(result.sample, home) if result.sample else []
    out.print(f"{result.source}: {result.status}", style="bold")
    _print([*lines, *(("note" if result.status == "ok" else "failed", fault) for fault in result.faults)])


def _sample_lines(sample: Mapping[str, Any], home: Home) -> list[tuple[str, str]]:
    text = " / ".join(sample["text"].splitlines())
    local = sample["published_at"].astimezone(home.settings.timezone)
    time = f"{local:%F %R}" if sample["time_is_known"] else f"{local:%F}"
    return [
        ("sample", sample["url"]),
        ("title", sample["title"]),
        ("time", f"{time} ({sample['date_origin']})"),
        ("text", f"{text[:SAMPLE_LENGTH]}{'…' * (len(text) > SAMPLE_LENGTH)} ({sample['extractor']})"),
    ]


def _age(time: datetime) -> str:
    age = datetime.now(UTC) - time
    return f"{counted(age.days, 'day') if age.days > 1 else counted(age // timedelta(hours=1), 'hour')} old"


def _print(lines: Sequence[tuple[str, str]]) -> None:
    for label, value in lines:
        printable = "".join(filter(str.isprintable, value))  # A page must not steer the terminal.
        out.print(f"  {label:<7}{printable}", soft_wrap=True)
