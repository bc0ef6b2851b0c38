"""The tasks of the analysis. They look at the lake, not at the run's day.

Airflow refuses a task whose function has an argument named `task`, so a task of the build is given as `name`.
"""

import json
import logging
import subprocess
import sys
import tempfile
from datetime import UTC, datetime
from typing import Any

from airflow.sdk import Context, get_current_context
from airflow.sdk.exceptions import AirflowSkipException

from redian.airflow import assets, place
from redian.airflow.form import refusal
from redian.errors import RedianError

Chunks = list[dict[str, str]]

log = logging.getLogger(__name__)


def analyse_now() -> bool:
    """Skip the analysis if the run is to ingest only, or if a later run of its backfill will do it."""
    context = get_current_context()
    if refused := refusal(context):
        log.info("The run was refused: %s", refused)
    elif context["params"]["ingest_only"]:
        log.info("This run only ingests.")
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
    return _in_child(job="plan", task=name)


def build_chunk(chunk: dict[str, str]) -> None:
    """Do one chunk of a task. The task itself then does whatever is left."""
    _in_child(job="chunk", chunk=chunk)


def build_task(name: str, then_plan: str | None = None) -> Chunks:
    """Redo whatever is stale, up to this task. Return the chunks of the next, if that is spread over the workers."""
    built = _build(get_current_context(), name, then_plan)
    return built["chunks"]


def publish() -> str | None:
    """Redo whatever is stale, publish, and tell the assets. Name the days that were published as bad, if any."""
    context = get_current_context()
    if refused := refusal(context):
        raise AirflowSkipException(refused)
    built = _build(context, "publish")
    assets.announce(context)
    # A bad day is for `report` to fail on. A retry here would find nothing to do, and turn the run green.
    return "; ".join(built["failures"]) or None


def _build(context: Context, task: str, then_plan: str | None = None) -> dict[str, Any]:
    built = _in_child(job="build", task=task, then_plan=then_plan)
    if built["days"]:
        context["ti"].xcom_push("days", built["days"])
    return built


def _in_child(**request: object) -> Any:
    """Do some work in a process of its own, because a Celery worker's task may not start a pool of processes."""
    command = [sys.executable, "-m", "redian.airflow.child", place.home().address, json.dumps(request)]
    line = ""
    with (
        tempfile.TemporaryFile() as answer,
        subprocess.Popen(command, stdout=answer, stderr=subprocess.PIPE, encoding="utf-8", errors="replace") as child,
    ):
        try:
            for line in map(str.strip, child.stderr or ()):
                log.info("%s", line)
            if code := child.wait():
                get_current_context()["ti"].xcom_push("cause", cause := f"the build ended with code {code}: {line}")
                raise RedianError(cause)
        finally:
            child.kill()  # After a timeout.
        answer.seek(0)
        return json.loads(answer.readlines()[-1])
