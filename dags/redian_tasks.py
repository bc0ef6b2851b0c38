"""The tasks that the DAGs are wired from. Whatever is slow to import is imported inside a task."""

import logging
import os
import subprocess
import sys
from collections import Counter
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from airflow.sdk import Asset, Context, Param, XComArg, get_current_context, task
from airflow.sdk.exceptions import AirflowFailException, AirflowSkipException

from redian.days import day_of, parse_day
from redian.errors import RedianError
from redian.home import Home

HOME = Path(os.environ.get("REDIAN_HOME") or "data").absolute()
ZONE = Home(HOME).settings.timezone
PUBLISHED_TABLES = (
    *("articles", "article_keywords", "idf", "events", "stories", "story_aliases", "hot_daily", "hot_weekly"),
    *("replies", "days", "source_health", "rejects", "watchlists", "mentions", "watchlist_days"),
)

DEFAULT_ARGS = {"owner": "redian", "retries": 2, "execution_timeout": timedelta(minutes=10)}
BUILD_TIMEOUT = timedelta(hours=6)
SOURCES = Param(
    None, type=["null", "array"], items={"type": "string"}, title="Sources", description="One a line. Empty for all."
)

log = logging.getLogger(__name__)


def run_day(context: Context, days_back: int) -> date:
    """The day that a run is for. It never reads the clock, so a retry after midnight stays on its day."""
    run = context["dag_run"]
    if named := run.partition_key or context["params"].get("day"):
        return parse_day(named)
    if run.logical_date:
        return day_of(run.logical_date, ZONE)
    return day_of(run.run_after, ZONE) - timedelta(days_back)


@task(retries=0)
def list_sources(in_browser: bool) -> list[str]:
    """The sources of this run, from its form or else from the settings."""
    from redian.crawl.sources import rule_named, rules_of, source_names

    home = Home(HOME)
    rules, names = rules_of(home), get_current_context()["params"]["sources"] or source_names(home)
    chosen = {name: rule_named(rules, name) for name in names}
    return [name for name, rule in chosen.items() if any(part.render for part in (rule, *rule.lists)) == in_browser]


@task(
    map_index_template="{{ task.op_kwargs.source }}",
    execution_timeout=timedelta(hours=3),
    show_return_value_in_logs=False,
)
def crawl(source: str, days_back: int) -> None:
    """Store one source's new pages. A retry fetches only what is still missing."""
    from redian.ingest.crawl import crawl_source
    from redian.lake.crawls import NO_HISTORY

    result = crawl_source(Home(HOME), source, run_day(get_current_context(), days_back))
    log.info("%s on %s: %s, %s. %s", source, result.day, result.status, result.counts, result.message)
    if result.has_failed:
        raise RedianError(f"{source} on {result.day}: {result.status} ({result.message})")
    if result.status == NO_HISTORY:
        raise AirflowSkipException(result.message)


def crawls(days_back: int) -> list[XComArg]:
    """A crawl per source. A pool belongs to a whole mapped task, so the sources that start Chrome have their own."""
    plain = list_sources(in_browser=False)
    rendered = list_sources.override(task_id="list_browser_sources")(in_browser=True)
    return [
        crawl.partial(days_back=days_back).expand(source=plain),
        crawl.override(task_id="crawl_in_browser", pool="browsers")
        .partial(days_back=days_back)
        .expand(source=rendered),
    ]


def run_build(stage: str) -> str | None:
    """Redo whatever is stale, up to this stage, and log the counts. Name the days that were published as bad, if any.

    The build is a process of its own, because a Celery worker's task may not start the processes that it wants.
    """
    command = [sys.executable, "-m", "redian", "build", "--home", str(HOME), "--until", stage]
    line, has_published = "", False
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8") as process:
        try:
            for line in map(str.strip, process.stdout or ()):
                log.info("%s", line)
                has_published |= line.startswith("Published ")
            code = process.wait()
        finally:
            process.kill()  # After a timeout.
    if code and not has_published:
        raise RedianError(f"the build ended with code {code}: {line}")
    # A bad day is for `report` to fail on. A retry here would find nothing to do, and turn the run green.
    return line if code else None


def build_until(stage: str, trigger_rule: str = "all_success") -> XComArg:
    tables = PUBLISHED_TABLES if stage == "publish" else ()
    return task(
        run_build,
        task_id=stage,
        trigger_rule=trigger_rule,
        max_active_tis_per_dag=1,
        execution_timeout=BUILD_TIMEOUT,
        show_return_value_in_logs=False,
        outlets=[Asset(f"redian.{name}", (Home(HOME).published / name).as_uri(), group="redian") for name in tables],
    )(stage)


def is_last_to_start(context: Context) -> bool:
    """False if this run is part of a backfill in which another run has yet to start this same task.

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


@task.short_circuit(trigger_rule="all_done")
def analyse_now() -> bool:
    """Skip the analysis if the run is to ingest only, or if a later run of its backfill will do it."""
    context = get_current_context()
    if context["params"]["ingest_only"]:
        log.info("This run only ingests.")
    elif not is_last_to_start(context):
        log.info("Other runs of this backfill are still ingesting. The last of them does the analysis.")
    else:
        return True
    return False


@task(execution_timeout=BUILD_TIMEOUT)
def expire_pages() -> None:
    """Remove the raw pages that are older than the setting `crawl.keep_pages_days`."""
    from redian.ingest import retention

    log.info("%d batches of pages emptied", retention.expire_pages(Home(HOME), day_of(datetime.now(UTC), ZONE)))


@task(trigger_rule="all_done", execution_timeout=BUILD_TIMEOUT)
def report() -> None:
    """Decide whether the run succeeded: one dead source does not fail it, but most do.

    The daily DAG has it as a teardown, which runs even when its run is stopped from the UI. So the last one of a
    backfill can make up for an analysis that was left to a run which never came to it.
    """
    from redian.lake.crawls import most_of

    context = get_current_context()
    ti = context["ti"]
    states = ti.get_task_states(ti.dag_id, run_ids=[ti.run_id])[ti.run_id]
    crawled = Counter(state for name, state in states.items() if name.rpartition("_")[2].isdigit())
    log.info("%d sources crawled, %d failed, %d skipped", crawled["success"], crawled["failed"], crawled["skipped"])

    is_published, bad_days = states["publish"] == "success", ti.xcom_pull("publish")
    is_backfill = context["dag_run"].run_type == "backfill" and not context["params"].get("ingest_only")
    if is_backfill and not is_published and is_last_to_start(context):
        bad_days = run_build("publish")

    if most_of(crawled["failed"], crawled["success"]):
        raise AirflowFailException("Most sources failed. The logs of the red crawls say why.")
    if bad_days:
        raise AirflowFailException(bad_days)
    if failed := [name for name, state in states.items() if state == "failed" and not name.startswith("crawl")]:
        raise AirflowFailException(f"{', '.join(failed)} failed.")
    chose_to_skip = states.get("analyse_now") == "success" and not ti.xcom_pull("analyse_now")
    if not is_published and not chose_to_skip:
        raise AirflowFailException("The run was stopped before it had published.")
