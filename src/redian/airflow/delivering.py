"""Sending what is due, and telling the subscribers of a run that failed. A backfill's runs do neither."""

import logging
from datetime import UTC, datetime

from airflow.sdk import Connection, Context, get_current_context
from airflow.sdk.exceptions import AirflowFailException, AirflowSkipException

from redian.airflow import place

log = logging.getLogger(__name__)


def deliver() -> None:
    """It goes by the clock and the receipts, and not by the run's time, so a cleared run repeats nothing."""
    if reason := _why_not(get_current_context()):
        raise AirflowSkipException(reason)
    if failed := _send():
        raise AirflowFailException(f"Delivery failed for {', '.join(failed)}. The lines above say why.")


def tell_of_failure(context: Context) -> None:
    """The callback of the task that decides a run's outcome."""
    if not _why_not(context):
        _send(failure=f"{context['ti'].dag_id}: {context.get('exception') or 'the run failed'}")


def _why_not(context: Context) -> str | None:
    if context["dag_run"].run_type == "backfill":
        return "A backfill sends nothing."
    return None if place.home().subscriptions_file.exists() else "The home has no subscriptions.yaml."


def _send(failure: str | None = None) -> list[str]:
    """Returns the subscriptions that had a fault."""
    from redian.report.delivery.sending import Delivery

    delivery = Delivery(place.home(), datetime.now(UTC), Connection.get)
    outcomes = delivery.report(failure) if failure else delivery.run()
    for outcome in outcomes:
        log.log(logging.ERROR if outcome.faults else logging.INFO, "%s", outcome)
    return [outcome.subscription for outcome in outcomes if outcome.faults]
