"""Superset, Spark and Polars, each in a virtual environment of its own. `make test-bi` installs them and runs this."""

import json
import os
import secrets
import subprocess
import sys
import time
from pathlib import Path

import pytest
import requests
from selenium.webdriver import Keys
from selenium.webdriver.support.wait import WebDriverWait

from redian.home import Home
from redian.stages.publish.manifest import latest_manifest
from tests.browser import chromium, find, resize
from tests.buckets import free_port
from tests.news import MUSEUM, add, built, row
from tests.reads.news import PLANT, SHOW
from tests.support import redian, sql

pytestmark = [pytest.mark.bi, pytest.mark.slow]

CHARTS = 12
DRAWN = """
return [...document.querySelectorAll('.dashboard-chart')].map((chart) => {
  const canvas = chart.querySelector('canvas');
  if (!canvas?.width) return chart.querySelectorAll('tbody tr').length;
  const pixels = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data;
  let coloured = 0;
  for (let n = 0; n < pixels.length; n += 4) coloured += pixels[n + 3] > 200 && Math.abs(pixels[n] - pixels[n + 2]) > 40;
  return Math.floor(coloured / 1000);
})
"""
"""For each chart, its rows, or its thousands of coloured pixels. Axes and labels are grey."""

READ_WITH_POLARS = """
import json, sys, polars
tables = {name: polars.read_parquet(paths) for name, paths in json.load(sys.stdin).items()}
first = tables["articles"].sort("article_id").row(0, named=True)
print(json.dumps([{name: len(rows) for name, rows in tables.items()}, tables["articles"]["simhash"].max(), first["title"], first["published_at"].timestamp()]))
"""
READ_WITH_SPARK = """
import json, sys
from pyspark.sql import SparkSession
options = {"spark.ui.enabled": "false", "spark.driver.host": "127.0.0.1", "spark.driver.bindAddress": "127.0.0.1"}
spark = SparkSession.builder.master("local[1]").config(map=options).getOrCreate()
tables = {name: spark.read.parquet(*paths) for name, paths in json.load(sys.stdin).items()}
assert dict(tables["articles"].dtypes)["simhash"] == "decimal(20,0)"
first, largest = tables["articles"].sort("article_id").first(), tables["articles"].agg({"simhash": "max"}).first()[0]
print(json.dumps([{name: len(rows.collect()) for name, rows in tables.items()}, int(largest), first["title"], first["published_at"].timestamp()]))
"""


def environment_of(tool):
    folder = Path(os.environ.get("REDIAN_BI_TOOLS") or sys.prefix, tool, "bin")
    return folder if folder.is_dir() else pytest.skip(f"`make test-bi` installs {tool}")


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("demo"))
    redian("run", "--demo", "--anchor", "2026-06-14", "--home", home.path)
    # The demo's places are invented, so the charts of provinces and countries would be empty.
    built(home, [row("plant", "青岚汽车将在成都建电池工厂", PLANT, 10), row("show", "法国巴黎举办漆器展览", SHOW, 10)])
    return home


@pytest.mark.parametrize("script", [READ_WITH_POLARS, READ_WITH_SPARK], ids=["polars", "spark"])
@pytest.mark.parametrize("by_manifest", [True, False], ids=["manifest", "folders"])
def test_a_data_frame_library_reads_every_table(demo, script, by_manifest):
    manifest = latest_manifest(demo.storage)
    paths = {
        name: [str(demo.path / file.path) for file in manifest.files if file.table == name]
        if by_manifest
        else [str(demo.published / name)]
        for name in manifest.tables
    }
    done = subprocess.run(
        [environment_of("frames") / "python", "-c", script],
        input=json.dumps(paths),
        env=os.environ | {"SPARK_LOCAL_IP": "127.0.0.1", "PYTHONPATH": ""},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    (expected,) = sql(
        demo, "select max(simhash), arg_min(title, article_id), arg_min(epoch(published_at), article_id) from articles"
    )
    assert json.loads(done.stdout.splitlines()[-1]) == [
        {name: table.rows for name, table in manifest.tables.items()},
        *expected,
    ]


@pytest.fixture
def superset(demo, tmp_path):
    """Its address and the password of its admin, with the dashboard imported as the docs say."""
    command, port, password = environment_of("superset") / "superset", free_port(), secrets.token_hex()
    (tmp_path / "superset_config.py").write_text(f"SECRET_KEY = {secrets.token_hex()!r}\nTALISMAN_ENABLED = False\n")
    environment = os.environ | {
        "SUPERSET_HOME": str(tmp_path),
        "SUPERSET_CONFIG_PATH": str(tmp_path / "superset_config.py"),
        "SCARF_ANALYTICS": "false",
        "PYTHONPATH": "",
    }
    person = ["--firstname=a", "--lastname=a", "--email=a@desk.example", f"--password={password}"]
    importing = ["import-dashboards", "-u", "admin", "-p", redian("superset", "--home", demo.path).stdout.strip()]
    for words in (
        ["db", "upgrade"],
        ["fab", "create-admin", "--username=admin", *person],
        ["init"],
        importing,
        importing,
    ):
        done = subprocess.run([command, *words], env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr[-3000:]
    serving = [command, "run", "--host=127.0.0.1", f"--port={port}", "--with-threads"]
    with (
        (tmp_path / "log").open("w") as log,
        subprocess.Popen(serving, env=environment, stdout=log, stderr=log) as server,
    ):
        try:
            with requests.Session() as session:
                session.trust_env = False
                waiting = WebDriverWait(session, 120, ignored_exceptions=[requests.ConnectionError])
                waiting.until(lambda _: session.get(f"http://127.0.0.1:{port}/health", timeout=60).ok)
            yield f"http://127.0.0.1:{port}", password
        finally:
            server.terminate()


@pytest.mark.browser
def test_every_superset_chart_draws_also_during_a_build_and_a_new_publish_shows(demo, superset, tmp_path):
    address, password = superset

    def draw():
        page.get(f"{address}/superset/dashboard/redian/")
        try:
            WebDriverWait(page, 120).until(lambda _: sum(map(bool, page.execute_script(DRAWN))) == CHARTS)
        finally:
            time.sleep(2)  # For the picture, the charts' animations must end.
            page.save_screenshot(tmp_path / "superset.png")
        return find(page, ".dashboard-chart").text

    with chromium() as page:
        resize(page, 1500, 2860)
        page.get(f"{address}/login/")
        find(page, "#username").send_keys("admin")
        find(page, "#password").send_keys(password, Keys.ENTER)
        WebDriverWait(page, 60).until(lambda _: "login" not in page.current_url)
        assert "汐江大桥" in draw()
        (tmp_path / "superset.png").rename(tmp_path / "demo.png")

        add(demo, [row("museum", "苍梧博物馆新馆落成", MUSEUM, 15)])
        with subprocess.Popen([sys.executable, "-m", "redian", "build", "--home", demo.path]) as build:
            during = 0
            while build.poll() is None:
                draw()
                during += 1
        assert during and build.returncode == 0
        assert "苍梧博物馆新馆落成" in draw()
