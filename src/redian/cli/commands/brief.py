"""`redian brief` and `redian deliver`."""

import sys
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from redian.cli.options import (
    DEFAULT_HOME,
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
)
from redian.core.choices import Language
from redian.errors import RedianError
from redian.home import Home

app = typer.Typer()


@app.command()
def brief(
    day: DayOption = None,
    week: WeekOption = None,
    watchlist: WatchlistOption = None,
    category: CategoryOption = None,
    place: PlaceOption = None,
    name: NameOption = None,
    outlet_class: OutletClassOption = None,
    as_of: AsOfOption = None,
    top: Annotated[int, typer.Option(min=1, metavar="N", help="How many topics.")] = 10,
    language: Annotated[Language, typer.Option(help="Of the briefing's own words.")] = "zh",
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Write HTML that is fit for mail.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the briefing as one JSON object.")] = False,
    home: HomeOption = DEFAULT_HOME,
) -> None:
    """Print a briefing as Markdown; by default the latest day's."""
    from redian.presentation.briefing.composing import Composer
    from redian.presentation.briefing.rendering import Templates
    from redian.presentation.exports import print_json
    from redian.reads import asking, filters
    from redian.reads.reader import reading

    if html and as_json:
        raise RedianError("give either --html or --json")
    if html and html.suffix.lower() not in (".html", ".htm"):
        raise RedianError(f"the briefing needs a name that ends in .html, not {html}")
    with reading(opened := Home(home)) as reader:
        only = filters.filter_of(reader, watchlist, category, place, name, outlet_class)
        ranking = asking.Asked(day, week, as_of=as_of).ranking(reader, only)
        briefing = Composer(reader, opened.settings.timezone, language).briefing(ranking, top)
    templates = Templates(opened.templates)
    if as_json:
        print_json(asdict(briefing))
    elif html:
        err.print(f"Wrote {opened.export(html, templates.html(briefing).encode())}")
    else:
        sys.stdout.write(templates.markdown(briefing, autolinks="nowhere"))


@app.command()
def deliver(
    names: Annotated[list[str] | None, typer.Argument(metavar="[SUBSCRIPTION]...", help="By default all.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Print what is due, and send nothing.")] = False,
    now: Annotated[
        datetime | None,
        typer.Option(
            formats=["%Y-%m-%d %H:%M", "%Y-%m-%dT%H:%M"], help="With --dry-run or --again, as at this local time."
        ),
    ] = None,
    first: Annotated[
        str | None, typer.Option("--from", metavar="DAY", help="With --dry-run, show what these days would have sent.")
    ] = None,
    last: Annotated[str | None, typer.Option("--to", metavar="DAY", help="The last of them; by default today.")] = None,
    test: Annotated[bool, typer.Option("--test", help="Send a test message, whatever is due.")] = False,
    again: Annotated[bool, typer.Option("--again", help="Send the latest briefing once more.")] = False,
    failure: Annotated[str | None, typer.Option(metavar="TEXT", help="Report this as a pipeline failure.")] = None,
    home: HomeOption = DEFAULT_HOME,
) -> None:
    """Send the briefings, alerts and failures that are due. Run it as often as you like."""
    from redian.delivery.sending import Delivery
    from redian.reads.periods import span_of
    from redian.user_files.settings import Settings

    place = Home(home)
    if not place.subscriptions_file.exists():
        raise RedianError(f"{place.address} has no subscriptions.yaml, so there is nothing to deliver")
    if now and not (dry_run or again):
        raise RedianError("--now needs --dry-run or --again")
    if last is not None and first is None:
        raise RedianError("--to needs --from")
    if first is not None and (not dry_run or now or test or again):
        raise RedianError("--from needs --dry-run, and goes with none of --now, --test and --again")
    if again and (test or failure is not None):
        raise RedianError("--again goes with neither --test nor --failure")
    if failure is not None and (names or dry_run or test or not failure.strip()):
        raise RedianError("--failure takes some words, and no subscription, --dry-run or --test")
    if failure:
        try:
            place.settings  # noqa: B018
        except RedianError as mistake:  # It may be the very failure that is to be told.
            err.print(str(mistake))
            place.settings = Settings()
    instant = now.replace(tzinfo=place.settings.timezone) if now else datetime.now(UTC)
    delivery = Delivery(place, instant, preview=print if dry_run else None)
    if failure:
        outcomes = delivery.report(failure)
    elif first is not None:
        today = instant.astimezone(place.settings.timezone).date()
        outcomes = delivery.rehearse(span_of(first, today if last is None else last), names or ())
    elif again:
        outcomes = delivery.again(names or ())
    else:
        outcomes = delivery.test(names or ()) if test else delivery.run(names or ())
    if not outcomes:
        wanted = " that gets failures" if failure else " that gets briefings" if again else ""
        raise RedianError(f"subscriptions.yaml has no subscription{wanted}")
    for outcome in outcomes:
        err.print(str(outcome))
    if failed := [outcome.subscription for outcome in outcomes if outcome.faults]:
        raise RedianError(f"delivery failed for {', '.join(failed)}")
