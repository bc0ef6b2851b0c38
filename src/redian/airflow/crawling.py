"""The tasks that touch only the stored pages."""

import logging
from datetime import UTC, datetime

from airflow.sdk import get_current_context
from airflow.sdk.exceptions import AirflowFailException, AirflowSkipException

from redian.airflow import place
from redian.airflow.form import run_day
from redian.core.days import day_of
from redian.core.own_process import set_up_own_process
from redian.errors import RedianError
from redian.lake.storage import mirror

log = logging.getLogger(__name__)


def crawl(source: str, days_back: int) -> None:
    """Store one source's new pages. A retry fetches only what is still missing."""
    from redian.ingest.crawl.sources import faults_of, rules_of
    from redian.ingest.source_crawl import crawl_source
    from redian.lake.crawls import NO_ENTRIES, NO_HISTORY

    set_up_own_process()
    context, home = get_current_context(), place.home()
    result = crawl_source(home, source, run_day(context, days_back, home.settings.timezone))
    message = mirror.public(result.message)
    log.info("%s on %s: %s, %s. %s", source, result.day, result.status, result.counts, message)
    if result.has_failed or result.status == NO_ENTRIES:
        context["ti"].xcom_push("cause", cause := f"{result.status} ({message})")
        # Retries of a broken rule or of a board would only hold up the publishing of the other sources.
        failure = AirflowFailException if result.is_board or source in faults_of(rules_of(home)) else RedianError
        raise failure(f"{source} on {result.day}: {cause}")
    if result.status == NO_HISTORY:
        raise AirflowSkipException(message)


def expire_pages() -> None:
    """Remove the raw pages that are older than the setting `crawl.keep_pages_days`."""
    from redian.stages.upkeep import retention

    home = place.home()
    log.info(
        "%d batches of pages emptied", retention.expire_pages(home, day_of(datetime.now(UTC), home.settings.timezone))
    )
