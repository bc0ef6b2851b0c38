"""A run's last task: it says what the run's days came to, and decides whether the run succeeded."""

import logging
from collections import Counter
from collections.abc import Mapping
from datetime import date

from airflow.sdk import Context, get_current_context
from airflow.sdk.exceptions import AirflowFailException

from redian.airflow import building, place
from redian.airflow.form import refusal, run_day
from redian.core.days import parse_day
from redian.stages.names import STAGE_NAMES

_LISTED_BY = {"crawl": "list_sources", "crawl_in_browser": "list_browser_sources"}
_MAY_FAIL = ("crawl", "deliver")
_MOST_DAYS = 31

log = logging.getLogger(__name__)


def report(days_back: int) -> None:
    """One dead source does not fail a run, but most do.

    The daily DAG has this as a teardown, which runs even when its run is stopped from the UI. So the last one of a
    backfill can make up for an analysis that was left to a run which never came to it.
    """
    from redian.lake.crawls import most_of

    context = get_current_context()
    if refused := refusal(context):
        raise AirflowFailException(f"Nothing was crawled or published: {refused}")
    ti = context["ti"]
    states = ti.get_task_states(ti.dag_id, run_ids=[ti.run_id])[ti.run_id]
    crawls = _crawls(context, states)
    counts = Counter(state for state, _ in crawls.values())
    log.info("%d sources crawled, %d failed, %d skipped", counts["success"], counts["failed"], counts["skipped"])
    for source, (state, cause) in crawls.items():
        if state == "failed":
            log.warning("%s failed: %s", source, cause or "its task broke off, and its log says why")

    is_published, bad_days = states["publish"] == "success", ti.xcom_pull("publish")
    is_backfill = context["dag_run"].run_type == "backfill" and not context["params"].get("ingest_only")
    makes_up = is_backfill and not is_published and building.is_last_to_start(context)
    if makes_up:
        bad_days = building.publish()
    _log_days(context, days_back, states, is_published or makes_up)

    if most_of(counts["failed"], counts["success"]):
        raise AirflowFailException("Most sources failed. The lines above say why.")
    if bad_days:
        raise AirflowFailException(bad_days)
    if failed := [name for name, state in states.items() if state == "failed" and not name.startswith(_MAY_FAIL)]:
        raise AirflowFailException(f"{', '.join(failed)} failed.")
    chose_to_skip = states.get("analyse_now") == "success" and not ti.xcom_pull("analyse_now")
    if not is_published and not chose_to_skip:
        raise AirflowFailException("The run was stopped before it had published.")


def _crawls(context: Context, states: Mapping[str, str]) -> dict[str, tuple[str | None, str | None]]:
    """Each source's state, and the cause if it failed."""
    ti, found = context["ti"], {}
    for task_id, lister in _LISTED_BY.items():
        for index, source in enumerate(ti.xcom_pull(lister) or ()):
            state = states.get(f"{task_id}_{index}")
            found[source] = state, ti.xcom_pull(task_id, key="cause", map_indexes=index) if state == "failed" else None
    return found


def _log_days(context: Context, days_back: int, states: Mapping[str, str], is_published: bool) -> None:
    """The run's own day, and any other whose articles it took in. The figures are the published ones."""
    from redian.report.day_log import summary
    from redian.report.reader import reading

    home, ti = place.home(), context["ti"]
    days: set[date] = {run_day(context, days_back, home.settings.timezone)}
    for task_id in states.keys() & {*STAGE_NAMES, ti.task_id}:
        days.update(map(parse_day, ti.xcom_pull(task_id, key="days") or ()))
    if not is_published:
        log.info("This run did not publish. What it stored is published by the next run that does.")
        if not home.database.exists():
            return
    with reading(home) as reader:
        if len(days) > _MOST_DAYS:
            log.info("The run took in %d days. These are the last %d.", len(days), _MOST_DAYS)
        for day in sorted(days)[-_MOST_DAYS:]:
            for line in summary(reader, day):
                log.info("%s", line)
