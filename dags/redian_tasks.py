"""The tasks that the DAGs are wired from, with their options. What they do is in the package `redian.airflow`."""

from datetime import timedelta

from airflow.plugins_manager import get_timetables_plugins
from airflow.sdk import CronPartitionTimetable, Param, XComArg, task

from redian.airflow import assets, building, crawling, delivering, form, place, verdict, writing
from redian.airflow.timetable import DailyTimetable
from redian.stages.tasks import SPREAD_TASKS, TASKS

SETTINGS = place.settings()
ZONE = SETTINGS.timezone
DEFAULT_ARGS = {"owner": "redian", "retries": 2, "execution_timeout": timedelta(minutes=10)}
LONG = {"execution_timeout": timedelta(hours=6), "show_return_value_in_logs": False}
SOURCES = Param(
    None, type=["null", "array"], items={"type": "string"}, title="Sources", description="One a line. Empty for all."
)

list_sources = task(form.list_sources)
crawl = task(
    crawling.crawl,
    map_index_template="{{ task.op_kwargs.source }}",
    execution_timeout=timedelta(hours=3),
    show_return_value_in_logs=False,
)
analyse_now = task.short_circuit(building.analyse_now, trigger_rule="all_done")
build_chunk = task(
    building.build_chunk,
    map_index_template="{{ task.op_kwargs.chunk.first }} to {{ task.op_kwargs.chunk.last }}",
    **LONG,
)
expire_pages = task(crawling.expire_pages, **LONG)
deliver = task(delivering.deliver, retries=0, execution_timeout=timedelta(minutes=30))  # The next run is its retry.
write = task(writing.write, retries=0, inlets=[assets.ALIAS], outlets=[assets.ALIAS], **LONG)


def at_midnight() -> DailyTimetable | CronPartitionTimetable:
    """Run each midnight for the day before. Airflow accepts redian's own timetable only if the plugin is installed."""
    timetable = DailyTimetable if DailyTimetable in get_timetables_plugins().values() else CronPartitionTimetable
    # At any other time than midnight, a backfill would lose the last day of its range.
    return timetable("0 0 * * *", timezone=ZONE.key, run_offset=-1, key_format="%Y-%m-%d", run_immediately=True)


def crawls(days_back: int, **options: object) -> list[XComArg]:
    """Make a crawl per source. Those that start Chrome are a separate task, because only they need the pool."""
    plain = list_sources(in_browser=False)
    rendered = list_sources.override(task_id="list_browser_sources")(in_browser=True)
    return [
        crawl.override(**options).partial(days_back=days_back).expand(source=plain),
        crawl.override(task_id="crawl_in_browser", pool="browsers", **options)
        .partial(days_back=days_back)
        .expand(source=rendered),
    ]


def build_until(name: str, trigger_rule: str = "all_success", then_plan: str | None = None) -> XComArg:
    options = {"task_id": name, "trigger_rule": trigger_rule, "max_active_tis_per_dag": 1, **LONG}
    if name == "publish":
        return task(building.publish, inlets=[assets.ALIAS], outlets=[assets.ALIAS], **options)()
    return task(building.build_task, **options)(name, then_plan)


def analysis() -> list[XComArg]:
    """Make the build's tasks. Before one that can be spread come its chunks, which the task before it plans."""
    tasks = [task(building.plan_chunks, task_id="plan_extract", **LONG)("extract")]
    for name, following in zip(TASKS, (*TASKS[1:], None), strict=True):
        if name in SPREAD_TASKS:
            tasks.append(build_chunk.override(task_id=f"{name}_chunks").expand(chunk=tasks[-1]))
        # With no chunks, the mapped task is skipped and no process starts for it.
        rule = "none_failed" if name in SPREAD_TASKS else "all_success"
        tasks.append(build_until(name, rule, following if following in SPREAD_TASKS else None))
    return tasks


def report(days_back: int = 1) -> XComArg:
    """Make a run's last task. It names the tables' assets, so that other DAGs can wait for their first publish."""
    inlets = [assets.ALIAS, *map(assets.asset, assets.DECLARED)]
    options = {"trigger_rule": "all_done", "on_failure_callback": delivering.tell_of_failure, **LONG}
    return task(verdict.report, inlets=inlets, outlets=[assets.ALIAS], **options)(days_back)
