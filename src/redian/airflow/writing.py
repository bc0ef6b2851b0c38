"""The task that asks the writer. It comes after publishing, and no delivery comes after it."""

import logging

from airflow.sdk import Connection, get_current_context
from airflow.sdk.exceptions import AirflowNotFoundException, AirflowSkipException

from redian.airflow import assets, building, place
from redian.airflow.form import run_day
from redian.errors import RedianError

log = logging.getLogger(__name__)


def write(minutes: float, days_back: int | None = None) -> None:
    """Ask for at most `minutes` about the run's day, or with no `days_back` about the latest two, and publish."""
    context = get_current_context()
    is_told_to = context["params"].get("write_in_backfill")
    if context["dag_run"].run_type == "backfill" and not is_told_to:
        raise AirflowSkipException("A backfill asks the writer only if write_in_backfill is set.")
    if not (writer := place.home().settings.writer) and not is_told_to:
        raise AirflowSkipException("No writer is set.")

    from redian.writer.writing import write_recent

    with building.building() as home:
        days = None if days_back is None else [run_day(context, days_back, home.settings.timezone)]
        key = _key_in(writer.connection) if writer and writer.connection else None
        summary = write_recent(home, key=key, seconds=minutes * 60, days=days)
        for line in summary.lines():
            log.info("%s", line)
        if summary.failure:
            raise RedianError(summary.failure)
    assets.announce(context)


def _key_in(connection: str) -> str:
    try:
        key = Connection.get(connection).password
    except AirflowNotFoundException:
        raise RedianError(f"The writer has no key: Airflow has no connection {connection}") from None
    if not key:
        raise RedianError(f"The writer has no key: the connection {connection} has no password")
    return key
