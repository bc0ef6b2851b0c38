"""Sending what is due, and telling the subscribers of a run that failed. A backfill's runs do neither."""

import logging
from datetime import UTC, datetime

from airflow.configuration import conf
from airflow.sdk import Connection, Context, get_current_context
from airflow.sdk.exceptions import AirflowFailException, AirflowSkipException

from redian.airflow import place

log = logging.getLogger(__name__)


def deliver() -> None:
    """Send what is due by the clock and the receipts, and not by the run's time, so a cleared run repeats nothing."""
    reason = _why_not(get_current_context())
    if mistake := place.tolerate_mistake(place.home()):
        if not reason:
            _send(mistake)
        raise AirflowFailException(mistake)
    if reason:
        raise AirflowSkipException(reason)
    if failed := _send():
        raise AirflowFailException(f"Delivery failed. {'; '.join(failed)}")


def tell_of_failure(context: Context) -> None:
    """Tell the subscribers that a run failed. It is the callback of the task that decides the run's outcome.

    If that task was killed, Airflow calls this in the DAG processor, which need not be able to write to the home.
    """
    if not _why_not(context):
        ti = context["ti"]
        cause = context.get("exception") or f"the task {ti.task_id} of the run {ti.run_id} was killed or timed out"
        _send(failure=f"{ti.dag_id}: {cause}")


def _why_not(context: Context) -> str | None:
    if context["dag_run"].run_type == "backfill":
        return "A backfill sends nothing."
    return None if place.home().subscriptions_file.exists() else "The home has no subscriptions.yaml."


def _page_address() -> str | None:
    """Return the address at which reviewers open the page, if Airflow knows its own."""
    base = conf.get("api", "base_url", fallback="") or ""
    return f"{base.rstrip('/')}/redian/" if base.startswith(("http://", "https://")) else None


def _send(failure: str | None = None) -> list[str]:
    """Send a failure, or else what is due, and describe each subscription that had a fault."""
    from redian.delivery.sending import Delivery

    home = place.home()
    # Every run fails of a mistake in the settings. Told in the same words each time, it is sent once a day.
    failure = place.tolerate_mistake(home) or failure
    delivery = Delivery(home, datetime.now(UTC), Connection.get, page=_page_address())
    outcomes = delivery.report(failure) if failure else delivery.run()
    for outcome in outcomes:
        log.log(logging.ERROR if outcome.faults else logging.INFO, "%s", outcome)
    return [str(outcome) for outcome in outcomes if outcome.faults]
