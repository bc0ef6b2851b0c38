"""The DAG files, with no scheduler."""

import json
import subprocess
import sys

import pytest

from redian.cli.demo.home import open_demo
from redian.home import Home
from redian.stages.publish.published import TABLES
from redian.stages.tasks import SPREAD_TASKS, TASKS
from tests.support import ROOT, published, redian

pytestmark = [pytest.mark.airflow, pytest.mark.xdist_group("celery")]

DESCRIBE = """
import json, sys
from datetime import datetime
from redian_daily import dag as daily
from redian_collect import dag as collect
print(json.dumps({
    "backfills": [
        [run.partition_key for run in daily.timetable.iter_partition_dagrun_infos(
            earliest=datetime.fromisoformat(first), latest=datetime.fromisoformat(last)
        )]
        for first, last in json.loads(sys.argv[1])
    ],
    "modules": list(sys.modules),
    "zones": [daily.timetable.serialize()["timezone"], str(collect.timetable.timezone)],
    "assets": [asset.name for asset in daily.get_task("report").inlets if asset.name != "redian.tables"],
    "tasks": {
        f"{dag.dag_id}.{task.task_id}": {
            "pool": task.pool, "timeout": bool(task.execution_timeout),
            "after": sorted(task.upstream_task_ids),
        }
        for dag in (daily, collect) for task in dag.tasks
    },
}))
"""

BACKFILLS = [
    ("2026-12-22T05:00Z", "2026-12-24T04:59:59.999Z"),  # The form in New York,
    ("2026-12-21T16:00Z", "2026-12-23T15:59:59.999Z"),  # in Shanghai,
    ("2026-12-21T18:30Z", "2026-12-23T18:29Z"),  # in Delhi
    ("2026-12-21T11:00Z", "2026-12-23T10:59:59Z"),  # and in Auckland.
    ("2026-12-22T05:00Z", "2026-12-23T05:00Z"),  # Two midnights in New York.
    ("2026-12-22T00:00Z", "2026-12-23T00:00Z"),  # The command line,
    ("2026-12-22T00:00+08:00", "2026-12-23T00:00+08:00"),  # with a zone,
    ("2026-12-22T00:00Z", "2026-12-23T14:07Z"),  # and with a time.
]


@pytest.fixture(scope="module")
def parsed(new_airflow):
    airflow = new_airflow()
    Home(airflow.home).settings_file.write_text("timezone: Asia/Urumqi")
    command = [sys.executable, "-W", "error:::redian_tasks", "-c", DESCRIBE, json.dumps(BACKFILLS)]
    output = subprocess.check_output(command, cwd=ROOT / "dags", env=airflow.environment)
    assert not (airflow.home / "lake").exists()
    return json.loads(output.splitlines()[-1])


def test_parsing_imports_nothing_heavy(parsed):
    heavy = {"duckdb", "jieba", "numpy", "pandas", "pyarrow", "rjieba", "scipy", "selenium", "sklearn", "trafilatura"}
    assert not heavy & set(parsed["modules"])


def test_the_schedules_follow_the_configured_zone(parsed):
    assert parsed["zones"] == ["Asia/Urumqi", "Asia/Urumqi"]


def test_a_backfill_runs_the_days_that_were_typed_in_any_zone(parsed):
    assert parsed["backfills"] == [["2026-12-22", "2026-12-23"]] * len(BACKFILLS)


def test_the_stages_follow_each_other(parsed):
    order = ["analyse_now", "plan_extract"]
    for stage in TASKS:
        order += [f"{stage}_chunks", stage] if stage in SPREAD_TASKS else [stage]
    assert [parsed["tasks"][f"redian_daily.{name}"]["after"] for name in order[1:]] == [[name] for name in order[:-1]]


def test_only_the_report_waits_for_the_writer(parsed):
    tasks = parsed["tasks"]
    assert tasks["redian_daily.write"]["after"] == tasks["redian_collect.write"]["after"] == ["publish"]
    waiting = {name for name, task in tasks.items() if "write" in task["after"]}
    assert waiting == {"redian_daily.report", "redian_collect.report"}


def test_every_task_has_a_timeout_and_only_browsers_share_a_pool(parsed):
    assert all(task["timeout"] for task in parsed["tasks"].values())
    pooled = {name for name, task in parsed["tasks"].items() if task["pool"] == "browsers"}
    assert pooled == {"redian_daily.crawl_in_browser", "redian_collect.crawl_in_browser"}


@pytest.mark.browser
def test_dags_test_publishes_the_tables_of_the_command_line(new_airflow, parsed, sites, days, tmp_path):
    airflow = new_airflow()
    airflow.run("migrate", "db", "migrate")
    airflow.run("test", "dags", "test", "redian_daily", str(days[3]))
    open_demo(tmp_path, sites.anchor, zone=sites.zone)
    redian("run", "--demo", "--day", days[3], "--home", tmp_path)

    tables = published(Home(airflow.home))
    assert tables == published(Home(tmp_path))
    assert len(tables["articles"]) == 13
    assert {name.removeprefix("redian.") for name in parsed["assets"]} == {table.name for table in TABLES}
