"""A real Airflow on the demo sites, for any test with the `airflow` marker."""

import shutil
import time
from datetime import UTC, datetime, timedelta
from functools import cache

import pytest

from redian.cli.demo.home import open_demo, yesterday
from redian.cli.demo.news import ZONE
from redian.core.days import day_of, end_of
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


@pytest.fixture(scope="session")
def sites():
    """The demo sites, with news until yesterday, which is the day that the scheduler asks for."""
    now = datetime.now(UTC)
    if (left := end_of(day_of(now, ZONE), ZONE) - now) < timedelta(minutes=15):
        time.sleep(left.total_seconds())  # Midnight would start a run in the middle of a test.
    server = FaultySites(yesterday())
    with server.in_background():
        yield server


@pytest.fixture(scope="session")
def new_airflow(sites, tmp_path_factory):
    """Makes an Airflow that is not yet running, with a demo home of its own and UTC for the machine's zone."""

    def make(config=QUICK):
        folder = tmp_path_factory.mktemp("airflow")
        demo = open_demo(folder / "home", sites.anchor, sites.server_port)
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
    config = {"core.dags_folder": dags, "core.simple_auth_manager_users": "admin:admin,viewer:viewer,roleless:"}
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
        home = tmp_path_factory.mktemp("command-line")
        chosen = [f"--source={source}" for source in sources]
        redian("run", "--demo", "--anchor", sites.anchor, "--home", home, "--from", first, "--to", last, *chosen)
        return analysis(home)

    return run
