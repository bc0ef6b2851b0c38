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
from redian.stages.tasks import TASKS

_LISTED_BY = {"crawl": "list_sources", "crawl_in_browser": "list_browser_sources"}
_MAY_FAIL = ("crawl", "deliver")
_MOST_DAYS = 31
_BROKE_OFF = "its task broke off, and that task's log in Airflow says why"

log = logging.getLogger(__name__)


def report(days_back: int) -> None:
    """Log what the run came to, and fail it if most of its sources, a task or a data check failed.

    The daily DAG has this as a teardown, which runs even when its run is stopped from the UI. So the last one of a
    backfill can make up for an analysis that was left to a run which never came to it.
    """
    from redian.ingest.crawl.sources import rules_of
    from redian.lake.crawls import most_of

    context = get_current_context()
    if refused := refusal(context):
        raise AirflowFailException(f"Nothing was crawled or published: {refused}")
    if mistake := place.tolerate_mistake(place.home()):  # It was made while the run was under way.
        raise AirflowFailException(mistake)
    ti = context["ti"]
    states = ti.get_task_states(ti.dag_id, run_ids=[ti.run_id])[ti.run_id]
    crawls = _crawls(context, states)
    counts = Counter(state for state, _ in crawls.values())
    log.info("%d sources crawled, %d failed, %d skipped", counts["success"], counts["failed"], counts["skipped"])
    dead = {source: cause or _BROKE_OFF for source, (state, cause) in crawls.items() if state == "failed"}
    for source, cause in dead.items():
        log.warning("%s failed: %s", source, cause)

    is_published, bad_days = states["publish"] == "success", ti.xcom_pull("publish")
    is_backfill = context["dag_run"].run_type == "backfill" and not context["params"].get("ingest_only")
    makes_up = is_backfill and not is_published and building.is_last_to_start(context)
    if makes_up:
        bad_days = building.publish()
    _log_days(context, days_back, states, is_published or makes_up)

    # These words are also the notice that subscribers get, so they must be understood without the log.
    day = run_day(context, days_back, place.home().settings.timezone)
    boards = {name for name, rule in rules_of(place.home()).items() if rule.board}
    press = Counter(state for source, (state, _) in crawls.items() if source not in boards)
    if most_of(press["failed"], press["success"]):
        causes = "; ".join(f"{source}: {cause}" for source, cause in dead.items())
        raise AirflowFailException(f"Most sources failed for {day}. {causes}")
    if bad_days:
        raise AirflowFailException(bad_days)
    if failed := [name for name, state in states.items() if state == "failed" and not name.startswith(_MAY_FAIL)]:
        causes = "; ".join(f"{name}: {_cause_of(context, name) or _BROKE_OFF}" for name in failed)
        raise AirflowFailException(f"The run for {day} failed. {causes}")
    chose_to_skip = states.get("analyse_now") == "success" and not ti.xcom_pull("analyse_now")
    if not is_published and not chose_to_skip:
        raise AirflowFailException(f"The run for {day} was stopped before it had published.")


def _cause_of(context: Context, name: str) -> str | None:
    """Return the cause that a failed task left. A mapped task's name ends with its index, as in `terms_chunks_3`."""
    task_id, _, index = name.rpartition("_")
    ti = context["ti"]
    if index.isdecimal():
        return ti.xcom_pull(task_id, key="cause", map_indexes=int(index))
    return ti.xcom_pull(name, key="cause")


def _crawls(context: Context, states: Mapping[str, str]) -> dict[str, tuple[str | None, str | None]]:
    """Return each source's state, and the cause if it failed."""
    ti, found = context["ti"], {}
    for task_id, lister in _LISTED_BY.items():
        for index, source in enumerate(ti.xcom_pull(lister) or ()):
            state = states.get(f"{task_id}_{index}")
            found[source] = state, _cause_of(context, f"{task_id}_{index}") if state == "failed" else None
    return found


def _log_days(context: Context, days_back: int, states: Mapping[str, str], is_published: bool) -> None:
    """Log the published figures of the run's own day, and of any other day whose articles it took in."""
    from redian.presentation.day_log import summary
    from redian.reads.reader import reading

    home, ti = place.home(), context["ti"]
    days: set[date] = {run_day(context, days_back, home.settings.timezone)}
    for task_id in states.keys() & {*TASKS, ti.task_id}:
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
