"""The services and options of docker-compose.yaml, as processes: PostgreSQL, Redis and two Celery workers.

The home is in a bucket, and no two services have a folder of it in common.
"""

import json
import os
import re
import shutil
import subprocess
import time
from contextlib import contextmanager, suppress

import psutil
import pytest

from redian.cli.demo.home import open_demo
from redian.core.processes import WORTH_HELPERS
from redian.home import Home
from redian.stages.tasks import SPREAD_TASKS
from tests.airflow.support import (
    QUICK,
    TWO_SOURCES,
    analysis,
    ask,
    assert_only_one_analysed,
    backfill,
    finished,
    log_of,
    path_of,
    start_afresh,
    start_with_the_scheduled_run,
    states,
    switch_on,
    tasks,
)
from tests.buckets import Minio, environment, free_port, new_address
from tests.news import add, report, row
from tests.programs import program, running_postgres
from tests.support import ROOT, sql

pytestmark = [pytest.mark.airflow, pytest.mark.bucket, pytest.mark.xdist_group("celery")]

NOTICE_A_DEAD_WORKER_SOON = {
    "scheduler.task_instance_heartbeat_timeout": 20,
    "scheduler.task_instance_heartbeat_timeout_detection_interval": 2,
    "workers.min_heartbeat_interval": 3,
}


def read_compose(env_file):
    command = [program("docker-compose"), "--env-file", env_file, "config", "--format", "json"]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, env={})


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    """Not the session's, since a test restarts it."""
    folder = tmp_path_factory.mktemp("store")
    with Minio(folder) as server, pytest.MonkeyPatch.context() as patch:
        for name, value in environment(server.port, folder / "cache").items():
            patch.setenv(name, value)
        yield server


@pytest.fixture(scope="module")
def compose(store, tmp_path_factory):
    """The services, validated and filled in by Compose itself, with secrets from `make .env`."""
    folder = tmp_path_factory.mktemp("compose")
    subprocess.run(["make", "--file", ROOT / "Makefile", ".env"], cwd=folder, check=True)
    with (folder / ".env").open("a") as file:
        file.write(f"ENV_FILE_PATH={folder / '.env'}\nDING_URL=http://127.0.0.1/ding\n")
        file.writelines(
            f"{name}={value}\n"
            for name, value in {**os.environ, "REDIAN_BUCKET": new_address()}.items()
            if name.startswith(("AWS_", "REDIAN_B"))
        )
    done = read_compose(folder / ".env")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["services"]


def test_the_users_own_variables_reach_the_workers_and_every_service_is_watched(compose):
    assert compose["worker"]["environment"]["DING_URL"] == "http://127.0.0.1/ding"
    assert [name for name, service in compose.items() if "healthcheck" not in service] == ["init"]


@contextmanager
def started(command, **options):
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def postgres(compose):
    password = compose["postgres"]["environment"]["POSTGRES_PASSWORD"]
    with running_postgres(free_port(), "airflow", password) as address:
        yield address


@pytest.fixture(scope="module")
def redis(compose, tmp_path_factory):
    port, (name, *options) = free_port(), compose["redis"]["command"]
    with started(
        [program(name), *options, "--bind", "127.0.0.1", "--port", port], cwd=tmp_path_factory.mktemp("redis")
    ):
        yield f"127.0.0.1:{port}"


def test_queued_tasks_outlive_the_container_of_redis(compose, tmp_path):
    from redis import Redis, RedisError

    service, port = compose["redis"], free_port()
    assert [(one["type"], one["target"]) for one in service["volumes"]] == [("volume", "/data")]
    command = [program("redis-server"), *service["command"][1:], "--bind", "127.0.0.1", "--port", port]
    for queued in (1, 2):
        with started(command, cwd=tmp_path) as server:
            client = Redis("127.0.0.1", port, password=service["environment"]["REDISCLI_AUTH"])
            for _ in range(100):
                with suppress(RedisError):
                    if client.ping():
                        break
                time.sleep(0.1)
            assert client.lpush("default", "a task") == queued
            server.kill()


@pytest.fixture(scope="module")
def cluster(compose, postgres, redis, new_airflow, sites):
    airflow = new_airflow(QUICK | NOTICE_A_DEAD_WORKER_SOON)
    home = open_demo(compose["worker"]["environment"]["REDIAN_HOME"], sites.anchor, sites.server_port, sites.zone).home
    settings = re.sub(r"sources: .*", f"sources: [{', '.join(TWO_SOURCES)}]", home.settings_file.read_text())
    home.save(home.settings_file, f"workers: 2\n{settings}".encode())
    airflow.home = home.address
    airflow.environment["REDIAN_LOCK_SECONDS"] = "10"
    addresses = {"postgres:5432": postgres, "redis:6379": redis, "api-server:8080": f"127.0.0.1:{airflow.port}"}
    for name, value in compose["worker"]["environment"].items():
        if value is not None:
            airflow.environment[name] = re.sub("|".join(addresses), lambda found: addresses[found[0]], value)
    services = {name: tuple(compose[name]["command"][1:]) for name in ("api-server", "dag-processor", "scheduler")}
    for name in ("worker-a", "worker-b"):
        own = ("--celery-hostname", name, "--pid", str(airflow.folder / f"{name}.pid"))
        services[name] = (*compose["worker"]["command"][1:], *own)
    airflow.variables |= {name: {"REDIAN_CACHE": str(airflow.folder / f"{name}-cache")} for name in services}
    with airflow.running(services):
        yield airflow


def kill_the_worker_of(cluster, clients):
    """As a power cut would: the worker that one of these processes belongs to goes at once, with all its children."""
    workers = {name: psutil.Process(cluster.processes[name].pid) for name in ("worker-a", "worker-b")}
    families = {name: [worker, *worker.children(recursive=True)] for name, worker in workers.items()}
    [name] = [name for name, family in families.items() if clients & {member.pid for member in family}]
    for member in families[name]:
        with suppress(psutil.NoSuchProcess):
            member.kill()
    killed = cluster.processes.pop(name)
    killed.wait()
    shutil.rmtree(cluster.variables[name]["REDIAN_CACHE"])
    return name, killed.args[killed.args.index("celery") :]


def processes_of_the_workers(cluster, *texts):
    """Those that have any of these texts in their command."""
    found = set()
    for name in ("worker-a", "worker-b"):
        for child in psutil.Process(cluster.processes[name].pid).children(recursive=True):
            with suppress(psutil.Error):
                if any(text in " ".join(child.cmdline()) for text in texts):
                    found.add(child.pid)
    return found


def suspend_task(cluster, run, task_id):
    """Suspend a task's process as soon as it runs, and return it. A task may be over between two looks at the API."""
    seen, deadline = set(), time.monotonic() + 300
    while time.monotonic() < deadline:
        for pid in processes_of_the_workers(cluster, "airflow worker -- ") - seen:
            seen.add(pid)
            with suppress(psutil.NoSuchProcess):
                (process := psutil.Process(pid)).suspend()
                instances = cluster.api("GET", f"{path_of(run)}/taskInstances?task_id={task_id}")["task_instances"]
                if any(one["id"] in " ".join(process.cmdline()) and one["state"] == "running" for one in instances):
                    return process
                process.resume()
        time.sleep(0.1)
    raise AssertionError(f"{task_id} was not seen to run")


def test_compose_has_no_fixed_secret_and_opens_only_loopback(compose):
    assert "run make .env" in read_compose(os.devnull).stderr
    ports = [(name, port["host_ip"]) for name, service in compose.items() for port in service.get("ports", ())]
    assert ports == [("api-server", "127.0.0.1")]


def test_a_backfill_of_four_at_a_time_beside_the_daily_run(cluster, days, command_line):
    runs = [start_with_the_scheduled_run(cluster), *backfill(cluster, days[3:7], at_once=4)]

    assert {finished(cluster, run)["state"] for run in runs} == {"success"}
    assert analysis(cluster.home) == command_line(days[3], days[-1], TWO_SOURCES)
    for name in ("worker-a", "worker-b"):
        assert "succeeded" in (cluster.folder / f"{name}.log").read_text()


@pytest.fixture(scope="module")
def hourly(cluster):
    """An hourly run that finds a large day in the lake. Gives the run's state, and the helpers that were seen."""
    add(Home(cluster.home), [row(f"r{n}", *report(n // 4, n), source=f"site{n % 4}") for n in range(WORTH_HELPERS)])
    run, helpers = switch_on(cluster, "redian_collect"), set()

    def has_ended():
        helpers.update(processes_of_the_workers(cluster, "popen_loky_posix"))
        return cluster.api("GET", path_of(run))["end_date"]

    cluster.wait_for("the hourly run", has_ended)
    cluster.api("PATCH", "dags/redian_collect", is_paused=True)
    return finished(cluster, run)["state"], helpers


def test_the_hourly_run_and_the_page_work_on_the_bucket(cluster, hourly):
    assert hourly[0] == "success"
    ((headline,),) = sql(Home(cluster.home), "select headline from hot_daily where is_partial and rank = 1")
    assert headline in ask(cluster, "/redian/", cluster.token).text
    assets = {asset["name"]: asset["uri"] for asset in cluster.api("GET", "assets")["assets"]}
    assert assets["redian.hot_daily"] == f"{cluster.home}/published/hot_daily"


def test_a_task_shares_a_large_day_with_a_helper(cluster, hourly):
    assert hourly[1]
    assert sql(Home(cluster.home), "select count(*) from articles where day = '2026-06-01'") == [(WORTH_HELPERS,)]


def test_a_backfill_in_chunks_loses_workers_and_its_store_restarts(cluster, store, sites, days, command_line):
    """One worker dies with a source's lock, in the run that has to analyse, and one in the middle of a stage."""
    start_afresh(cluster)
    home = Home(cluster.home)
    home.save(home.settings_file, home.settings_file.read_bytes() + b"chunk_articles: 180\n")
    article = next(a for a in sites.articles if a.site == "linxi" and a.published_at.date() == days[6])
    with sites.hold(f"{article.published_at:/news/%Y/%m%d/%H%M.html}") as holding:
        week = backfill(cluster, days[4:7])
        cluster.wait_for("the last run's crawl", holding.is_set)
        cluster.wait_for("its other crawl", lambda: states(cluster, week[-1]).get("jichuan") == "success")
        crawlers = {c.pid for c in psutil.net_connections() if c.raddr and c.raddr.port == sites.server_port}
        name, words = kill_the_worker_of(cluster, crawlers)
    cluster.processes[name] = cluster.spawn(name, *words)

    cluster.wait_for("the crawl's next try", lambda: states(cluster, week[-1])["linxi"] == "success")
    extract = suspend_task(cluster, week[-1], "extract")
    home.save(home.settings_file, home.settings_file.read_bytes().replace(b": 180", b": 8"))
    extract.resume()
    articles = suspend_task(cluster, week[-1], "articles")
    store.kill()
    articles.resume()
    store.start()
    kill_the_worker_of(cluster, {suspend_task(cluster, week[-1], "terms_chunks").pid})

    assert {finished(cluster, run)["state"] for run in week} == {"success"}
    assert analysis(cluster.home) == command_line(days[4], days[6], TWO_SOURCES)
    assert_only_one_analysed(cluster, week, week[-1])
    done = tasks(cluster, week[-1])
    assert done["linxi"]["try_number"] > 1
    chunks = {
        stage: [task for name, task in done.items() if name.startswith(f"{stage}_chunks ")] for stage in SPREAD_TASKS
    }
    assert all(len(own) > 1 for own in chunks.values()), chunks.keys()
    assert max(task["try_number"] for task in chunks["terms"]) > 1
    for task in ("idf", "index"):  # These have only one stage, so the chunks left them nothing to build.
        assert "Everything is up to date" in log_of(cluster, week[-1], task)
