"""Demo sites that can be made to fail, and runs made through Airflow's REST API."""

import threading
from contextlib import contextmanager
from http import HTTPStatus
from urllib.parse import quote

import requests

from redian.cli.demo.home import yesterday
from redian.cli.demo.server import DemoServer
from redian.cli.demo.sites import Reply
from redian.home import Home
from redian.lake.layout import DATABASE
from tests.support import published

QUICK = {"core.default_task_retry_delay": 1, "dag_processor.min_file_process_interval": 600}
ANALYSIS = ("articles", "events", "stories", "hot_daily", "hot_weekly")
TWO_SOURCES = ("linxi", "jichuan")


class FaultySites(DemoServer):
    def __init__(self, zone):
        super().__init__(yesterday(zone), zone=zone)
        self.dead = set()
        self.held_path, self.holding, self.released = None, threading.Event(), threading.Event()

    def reply(self, host, target, cookies):
        if host in self.dead:
            return Reply(HTTPStatus.NOT_FOUND)
        if target.partition("?")[0] == self.held_path and not self.holding.is_set():
            self.holding.set()
            self.released.wait()
        return super().reply(host, target, cookies)

    @contextmanager
    def hold(self, path):
        """Leave the first request for a path unanswered. Yields an event that is set once it has come."""
        self.held_path, self.holding, self.released = path, threading.Event(), threading.Event()
        try:
            yield self.holding
        finally:
            self.held_path = None
            self.released.set()

    def handle_error(self, request, client_address):
        """A client that was killed is no fault."""


def analysis(path):
    return published(Home(path), ANALYSIS)


def ask(airflow, path, token=None, **options):
    with requests.Session() as session:
        session.trust_env = False
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return session.request(
            "POST" if "json" in options else "GET", airflow.url + path, headers=headers, timeout=60, **options
        )


def runs(airflow, dag_id="redian_daily"):
    return airflow.api("GET", f"dags/{dag_id}/dagRuns?limit=100&order_by=id")["dag_runs"]


def path_of(run):
    return f"dags/{run['dag_id']}/dagRuns/{quote(run['dag_run_id'])}"


def tasks(airflow, run):
    """A run's task instances, by the name that the UI shows: a source for a crawl, else the task's id."""
    instances = airflow.api("GET", f"{path_of(run)}/taskInstances?limit=100")["task_instances"]
    return {_shown_name(task): task for task in instances}


def _shown_name(task):
    label = task["rendered_map_index"]
    return (
        task["task_id"] if not label else label if task["task_id"].startswith("crawl") else f"{task['task_id']} {label}"
    )


def states(airflow, run):
    return {name: task["state"] for name, task in tasks(airflow, run).items()}


def log_of(airflow, run, name):
    task = tasks(airflow, run)[name]
    path = f"{path_of(run)}/taskInstances/{task['task_id']}/logs/{task['try_number']}?map_index={task['map_index']}"
    return "\n".join(f"{line['event']} {line.get('error_detail', '')}" for line in airflow.api("GET", path)["content"])


def finished(airflow, run):
    airflow.wait_for(run["dag_run_id"], lambda: airflow.api("GET", path_of(run))["state"] in ("success", "failed"))
    return airflow.api("GET", path_of(run))


def switch_on(airflow, dag_id):
    """Unpause a DAG, and return the scheduled run that this starts."""
    airflow.api("PATCH", f"dags/{dag_id}", is_paused=False)
    return airflow.wait_for("a scheduled run", lambda: runs(airflow, dag_id))[0]


def trigger(airflow, dag_id="redian_daily", **conf):
    return airflow.api("POST", f"dags/{dag_id}/dagRuns", logical_date=None, conf=conf)


def backfill(airflow, days, at_once=1, backwards=False, **conf):
    """Start a backfill with dates at UTC midnight, as the command line sends them. Returns its runs by day."""
    airflow.wait_for(
        "the last backfill to close",
        lambda: all(each["completed_at"] for each in airflow.api("GET", "backfills?dag_id=redian_daily")["backfills"]),
    )
    known = {run["dag_run_id"] for run in runs(airflow)}
    airflow.api(
        "POST",
        "backfills",
        dag_id="redian_daily",
        from_date=f"{days[0]}T00:00:00Z",
        to_date=f"{days[-1]}T00:00:00Z",
        max_active_runs=at_once,
        run_backwards=backwards,
        reprocess_behavior="completed",
        dag_run_conf=conf,
    )
    new = [run for run in runs(airflow) if run["run_type"] == "backfill" and run["dag_run_id"] not in known]
    return sorted(new, key=lambda run: run["partition_key"])


def assert_only_one_analysed(airflow, runs, last):
    """The last of a backfill's runs to start publishes the days of them all, and reports on each."""
    assert [run for run in runs if states(airflow, run)["publish"] == "success"] == [last]
    said = log_of(airflow, last, "report")
    assert all(f"{run['partition_key']} is published as ok: " in said for run in runs)


@contextmanager
def broken_rule(airflow, source):
    home = Home(airflow.home)
    sound = (path := home.rules / f"{source}.yaml").read_bytes()
    home.save(path, sound.replace(b"hosts:", b"hsots:"))
    try:
        yield
    finally:
        home.save(path, sound)


def start_afresh(airflow):
    """Once the daily DAG is on and at rest, empty the home."""
    switch_on(airflow, "redian_daily")
    for run in runs(airflow):
        finished(airflow, run)
    _empty_home(airflow)


def start_with_the_scheduled_run(airflow):
    """Like `start_afresh`, but with the scheduled run under way, whether or not an earlier test has had it."""
    if runs(airflow):
        start_afresh(airflow)
        airflow.api("POST", f"{path_of(runs(airflow)[0])}/clear", dry_run=False)
    else:
        _empty_home(airflow)
    return switch_on(airflow, "redian_daily")


def _empty_home(airflow):
    """All but the rules, dictionaries and settings."""
    storage = Home(airflow.home).storage
    for top in ("lake", "manifests", "editions", "published", ".cache", "state/record"):
        storage.delete(*storage.list(top))
    storage.delete(DATABASE)
