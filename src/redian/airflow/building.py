"""The tasks of the analysis. They look at the lake, not at the run's day.

Airflow refuses a task whose function has an argument named `task`, so a task of the build is given as `name`.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from datetime import UTC, datetime
from multiprocessing import current_process
from typing import TYPE_CHECKING

from airflow.sdk import Context, get_current_context
from airflow.sdk.exceptions import AirflowSkipException

from redian.airflow import assets, place
from redian.airflow.form import refusal
from redian.core.own_process import set_up_own_process
from redian.errors import RedianError
from redian.home import Home
from redian.lake.storage import mirror

if TYPE_CHECKING:
    from redian.stages.making import Report

Chunks = list[dict[str, str]]

log = logging.getLogger(__name__)


def analyse_now() -> bool:
    """Skip the analysis if the run is to ingest only, or if a later run of its backfill will do it."""
    context = get_current_context()
    if refused := refusal(context):
        log.info("The run was refused: %s", refused)
    elif context["params"]["ingest_only"]:
        log.info("This run only ingests.")
    elif context["params"]["write_in_backfill"]:
        return True  # The writer can be asked about this run's day only once that is published.
    elif not is_last_to_start(context):
        log.info("Other runs of this backfill are still ingesting. The last of them does the analysis.")
    else:
        return True
    return False


def is_last_to_start(context: Context) -> bool:
    """Return False if this run is part of a backfill in which another run has yet to start this same task.

    A task is running before it asks, so two runs never both wait for the other. Cancelled runs do not count, and
    nor do those for days to come, which a backfill keeps queued. A backfill's run id holds the time when it is due.
    """
    ti, now = context["ti"], datetime.now(UTC)
    return context["dag_run"].run_type != "backfill" or not any(
        states[ti.task_id] in (None, "scheduled", "queued")
        and run_id.startswith("backfill__")
        and datetime.fromisoformat(run_id.split("__")[1]) <= now
        and ti.get_dagrun_state(ti.dag_id, run_id) in ("queued", "running")
        for run_id, states in ti.get_task_states(ti.dag_id, task_ids=[ti.task_id]).items()
    )


def plan_chunks(name: str) -> Chunks:
    """Divide a task's stale work for the workers. There are no chunks unless there is enough of it."""
    from redian.stages import chunks

    with building() as home:
        planned = chunks.plan(home, name)
    if planned:
        log.info("%s is divided into %d chunks", name, len(planned))
    return [asdict(chunk) for chunk in planned]


def build_chunk(chunk: dict[str, str]) -> None:
    """Do one chunk of a task. The task itself then does whatever is left."""
    from redian.stages import chunks

    with building() as home:
        _log_report(home, chunks.build(home, chunks.Chunk(**chunk)))


def build_task(name: str, then_plan: str | None = None) -> Chunks:
    """Redo whatever is stale, up to this task. Return the chunks of the next, if that is spread over the workers."""
    _build(name)
    return plan_chunks(then_plan) if then_plan else []


def publish() -> str | None:
    """Redo whatever is stale, publish, and tell the assets. Name the days that were published as bad, if any."""
    context = get_current_context()
    if refused := refusal(context):
        raise AirflowSkipException(refused)
    failures = _build("publish")
    assets.announce(context)
    # A bad day is for `report` to fail on. A retry here would find nothing to do, and turn the run green.
    return "; ".join(failures) or None


def _build(task: str) -> list[str]:
    """Build up to a task, and return the failures of the data checks."""
    from redian.stages import planner

    with building() as home:
        report = planner.build(home, task)
        _log_report(home, report)
    if report.days:
        get_current_context()["ti"].xcom_push("days", sorted(map(str, report.days)))
    return report.failures


def _log_report(home: Home, report: "Report") -> None:
    """Log what the command would print. Airflow would show as errors the lines that go to standard error."""
    from redian.cli.commands.build import print_report
    from redian.cli.options import err

    with err.capture() as printed:
        print_report(home, report)
    for line in printed.get().splitlines():
        log.info("%s", line)


@contextmanager
def building() -> Iterator[Home]:
    """Set up the task's process for a build, and leave the cause of a failure for the run's report."""
    set_up_own_process()
    # Celery marks its processes as daemons, and Python allows those no children, lest they be left behind.
    # A build's helpers end by themselves when this process does.
    current_process().daemon = False
    try:
        yield place.home()
    except Exception as error:
        is_foreseen = isinstance(error, RedianError | OSError)
        cause = mirror.public(str(error) if is_foreseen else repr(error))
        get_current_context()["ti"].xcom_push("cause", cause)
        if is_foreseen:
            raise RedianError(cause) from None
        raise
