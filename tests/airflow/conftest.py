"""A real Airflow on the demo sites, for any test with the `airflow` marker."""

import shutil
from datetime import datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo

import pytest

from redian.cli.demo.home import open_demo
from scripts.local_airflow import LocalAirflow
from tests.airflow.support import QUICK, FaultySites, analysis
from tests.buckets import free_port
from tests.support import ROOT, redian

CONSUMER = """
from airflow.providers.standard.operators.empty import EmptyOperator
from airflow.sdk import DAG, Asset

with DAG("consumer", schedule=[Asset.ref(name="redian.hot_daily")]):
    EmptyOperator(task_id="consume")
"""


def quiet_zone():
    """Return a zone in which neither the daily nor the hourly schedule starts a run in the next twenty minutes.

    The hourly run is at half past. In the day's first half hour, its latest run would be that of yesterday.
    """
    for zone in map(ZoneInfo, ("Asia/Shanghai", "Asia/Kolkata", "Asia/Dhaka", "Australia/Darwin")):
        now = datetime.now(zone)
        if 1 <= now.hour <= 22 and not 10 <= now.minute <= 30:
            return zone
    raise AssertionError("one of these zones suits any time")


@pytest.fixture(scope="session")
def sites():
    """The demo sites, with news until yesterday, which is the day that the scheduler asks for."""
    server = FaultySites(quiet_zone())
    with server.in_background():
        yield server


@pytest.fixture(scope="session")
def new_airflow(sites, tmp_path_factory):
    """Makes an Airflow that is not yet running, with a demo home of its own and UTC for the machine's zone."""

    def make(config=QUICK):
        folder = tmp_path_factory.mktemp("airflow")
        demo = open_demo(folder / "home", sites.anchor, sites.server_port, sites.zone)
        airflow = LocalAirflow(folder, demo.home.path, free_port(), config)
        airflow.environment["TZ"] = "UTC"
        return airflow

    return make


@pytest.fixture(scope="session")
def airflow(new_airflow, tmp_path_factory):
    """What `make airflow` starts, with plugins/ loaded and the DAGs paused: see `url`, `password`, `token`, `home`.

    Tests share it. `support.start_afresh` empties its home, and `redian run --demo --home` fills it.
    """
    dags = shutil.copytree(ROOT / "dags", tmp_path_factory.mktemp("dags") / "dags")
    (dags / "consumer.py").write_text(CONSUMER)
    users = "admin:admin,op:op,user:user,viewer:viewer,roleless:"
    config = {"core.dags_folder": dags, "core.simple_auth_manager_users": users}
    with new_airflow(QUICK | config).running() as running:
        yield running


@pytest.fixture(scope="session")
def days(sites):
    """The demo's days. The last is the scheduled run's, and the seven before it are for backfills."""
    return [sites.anchor - timedelta(n) for n in range(7, -1, -1)]


@pytest.fixture(scope="session")
def command_line(sites, tmp_path_factory):
    """The analysis that one `redian run` makes of a range of days."""

    @cache
    def run(first, last, sources=()):
        home = open_demo(tmp_path_factory.mktemp("command-line"), sites.anchor, zone=sites.zone).home.path
        chosen = [f"--source={source}" for source in sources]
        redian("run", "--demo", "--home", home, "--from", first, "--to", last, *chosen)
        return analysis(home)

    return run
