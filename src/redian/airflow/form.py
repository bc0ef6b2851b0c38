"""What a run was asked for: its day and its sources. A mistake in either, or in the settings, fails the run at once."""

from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

from airflow.sdk import Context, get_current_context
from airflow.sdk.exceptions import AirflowFailException

from redian.airflow import place
from redian.core.days import day_of, parse_day
from redian.errors import RedianError, StoreError
from redian.lake.storage import mirror

FIRST_DAY = date(1995, 1, 1)
"""No news site is older."""


def run_day(context: Context, days_back: int, zone: ZoneInfo) -> date:
    """Return the day that a run is for. It never reads the clock, so a retry after midnight stays on its day."""
    run = context["dag_run"]
    if named := run.partition_key or _typed_day(context):
        return parse_day(named)
    if run.logical_date:
        return day_of(run.logical_date, zone)
    return day_of(run.run_after, zone) - timedelta(days_back)


def list_sources(in_browser: bool) -> list[str]:
    """Check the form, and name the sources of this run: the form's, or else those of the settings."""
    from redian.ingest.crawl.sources import rule_named, rules_of, source_names

    context, home = get_current_context(), place.home()
    try:
        zone = home.settings.timezone
        for named in filter(None, (context["dag_run"].partition_key, _typed_day(context))):
            _check_day(named, zone)
        rules = rules_of(home)
        typed = [line.strip() for line in context["params"]["sources"] or () if line.strip()]
        chosen = {name: rule_named(rules, name) for name in typed or source_names(home)}
    except StoreError:
        raise
    except RedianError as error:  # No retry would mend it.
        context["ti"].xcom_push("refusal", message := mirror.public(str(error)))
        raise AirflowFailException(message) from None
    rendered = {name for name, rule in chosen.items() if rule.render or any(listing.render for listing in rule.lists)}
    return [name for name in chosen if (name in rendered) == in_browser]


def refusal(context: Context) -> str | None:
    """Return what was wrong with the form or the settings, if anything. Such a run publishes nothing."""
    return context["ti"].xcom_pull("list_sources", key="refusal")


def _typed_day(context: Context) -> str:
    return (context["params"].get("day") or "").strip()


def _check_day(text: str, zone: ZoneInfo) -> None:
    today = day_of(datetime.now(UTC), zone)
    choices = f"give a day from {FIRST_DAY} to {today}, written like that, or none for yesterday"
    try:
        day = parse_day(text)
    except RedianError:
        raise RedianError(f"{text!r} is not a day; {choices}") from None
    if not FIRST_DAY <= day <= today:
        raise RedianError(f"{day} {'has not begun' if day > today else 'is too early'}; {choices}")
