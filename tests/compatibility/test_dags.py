"""The `dags/` and `plugins/` that users copied from a release work with this package."""

import subprocess
import sys
from datetime import date

import pytest

from redian.demo.home import open_demo
from redian.home import Home
from scripts.local_airflow import LocalAirflow
from tests.airflow.support import QUICK, FaultySites
from tests.buckets import free_port
from tests.compatibility.releases import RELEASES, unpack
from tests.support import sql

pytestmark = [pytest.mark.airflow, pytest.mark.history, pytest.mark.xdist_group("celery")]

SHOW_PAGE = "import redian_page; print(redian_page._page().body.decode())"


@pytest.mark.parametrize("release", RELEASES)
def test_the_released_dag_publishes_and_the_released_plugin_shows_it(release, tmp_path):
    code, sites = unpack(release, tmp_path / "code"), FaultySites(date(2026, 6, 10))
    home = open_demo(tmp_path / "home", sites.anchor, sites.server_port).home.path
    folders = {"core.dags_folder": code / "dags", "core.plugins_folder": code / "plugins"}
    airflow = LocalAirflow(tmp_path / "airflow", home, free_port(), QUICK | folders)
    airflow.run("migrate", "db", "migrate")
    with sites.in_background():
        airflow.run("test", "dags", "test", "redian_daily", "2026-06-09", "--conf", '{"sources": ["linxi"]}')

    ((headline,),) = sql(Home(home), "select headline from hot_daily where rank = 1")
    page = subprocess.check_output([sys.executable, "-c", SHOW_PAGE], cwd=code / "plugins", env=airflow.environment)
    assert headline in page.decode()
