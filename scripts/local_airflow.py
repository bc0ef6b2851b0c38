"""Run Airflow on this machine with no other service, listening on loopback only. `make airflow` calls this.

`airflow standalone` will not do: its log servers listen on every interface, and it has no flag to stop that.
"""

import argparse
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import psutil
import requests
from requests.adapters import HTTPAdapter, Retry

from redian.cli.demo.home import open_demo, yesterday
from redian.cli.demo.server import DemoServer
from redian.cli.options import DEFAULT_HOME
from redian.errors import RedianError
from redian.home import Home

ROOT = Path(__file__).resolve().parent.parent
SERVICES = {
    "api-server": ("api-server",),
    "dag-processor": ("dag-processor",),
    "scheduler": ("scheduler", "--skip-serve-logs"),
}
DAG_IDS = {"redian_daily", "redian_collect", "redian_deliver"}
LAUNCHER = """
import gc, os, sys
gc.set_threshold(100_000)  # Airflow's start makes a great many objects, and hardly any garbage.
from airflow.__main__ import main
if sys.argv[1] == "scheduler" and "AIRFLOW__CORE__EXECUTOR" not in os.environ:
    import redian.airflow.preload  # LocalExecutor forks the tasks from the scheduler.
main()
"""
"""The command `airflow`, made quicker."""


@dataclass
class LocalAirflow:
    folder: Path
    """The folder that holds Airflow's database, configuration and logs."""
    home: Path | str
    """redian's home, which is a folder or s3://BUCKET/PREFIX."""
    port: int
    config: Mapping[str, object] = field(default_factory=dict)
    """Further Airflow options, as `section.key`."""
    variables: dict[str, dict[str, str]] = field(default_factory=dict, init=False)
    """Further environment variables, by the name of the service that gets them."""
    processes: dict[str, subprocess.Popen[bytes]] = field(default_factory=dict, init=False)

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def password(self) -> str:
        """Return the password of the user `admin`, which Airflow makes up at its first start."""
        return json.loads((self.folder / "simple_auth_manager_passwords.json.generated").read_text())["admin"]

    @cached_property
    def environment(self) -> dict[str, str]:
        """Return the environment of Airflow's processes.

        The options of another Airflow in the caller's environment are left out, so that its database is never touched.
        """
        config = {
            "api.host": "127.0.0.1",
            "api.port": self.port,
            "api.base_url": self.url,
            "core.dags_folder": ROOT / "dags",
            "core.plugins_folder": ROOT / "plugins",
            "core.load_examples": False,
            "core.parallelism": 4,
            **self.config,
        }
        return {
            **{name: value for name, value in os.environ.items() if not name.startswith("AIRFLOW")},
            **{f"AIRFLOW__{key.upper().replace('.', '__')}": str(value) for key, value in config.items()},
            "AIRFLOW_HOME": str(self.folder.resolve()),
            "REDIAN_HOME": str(self.home.resolve()) if isinstance(self.home, Path) else self.home,
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        }

    def spawn(self, name: str, *words: str) -> subprocess.Popen[bytes]:
        """Start `airflow WORDS`, with its output in NAME.log."""
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with (self.folder / f"{name}.log").open("wb") as log:
            variables = self.environment | self.variables.get(name, {})
            command = [sys.executable, "-P", "-c", LAUNCHER, *words]
            return subprocess.Popen(command, env=variables, stdout=log, stderr=log, start_new_session=True)

    def run(self, name: str, *words: str) -> None:
        process = self.spawn(name, *words)
        try:
            if process.wait():
                raise RedianError(f"airflow {' '.join(words)} failed; see {self.folder / name}.log")
        finally:
            _stop(process)

    @contextmanager
    def running(self, services: Mapping[str, tuple[str, ...]] = SERVICES) -> Iterator[Self]:
        """Start the services and wait for the DAGs to load. On leaving, stop them and all that they started."""
        self.run("migrate", "db", "migrate")
        with ExitStack() as stack:
            for name, words in services.items():
                self.processes[name] = self.spawn(name, *words)
                stack.callback(self._stop_service, name)
                if name == "api-server":  # It comes first, because a task that finds no API fails.
                    self.wait_for("the API", self._answers)
                    self._add_browser_pool()
            self.wait_for("the DAGs", lambda: {dag["dag_id"] for dag in self.api("GET", "dags")["dags"]} >= DAG_IDS)
            yield self

    def _stop_service(self, name: str) -> None:
        """Stop the process that now has this name, which may have replaced the one that was started."""
        if name in self.processes:
            _stop(self.processes[name])

    def wait_for(self, what: str, probe: Callable[[], Any], seconds: float = 300) -> Any:
        """Call a probe until it gives a true value, and return that. A service that stops meanwhile is an error."""
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            for name, process in self.processes.items():
                if process.poll() is not None:
                    raise RedianError(f"Airflow's {name} stopped; see {self.folder / name}.log")
            if value := probe():
                return value
            time.sleep(1)
        raise RedianError(f"waited {seconds} s for {what}; see the logs in {self.folder}")

    @cached_property
    def token(self) -> str:
        return self._request("POST", "auth/token", json={"username": "admin", "password": self.password})[
            "access_token"
        ]

    def api(self, method: str, path: str, **body: object) -> Any:
        """Call the REST API as `admin`."""
        headers = {"Authorization": f"Bearer {self.token}", "Accept": "application/json"}
        return self._request(method, f"api/v2/{path}", json=body or None, headers=headers)

    def _request(self, method: str, path: str, **options: Any) -> Any:
        with requests.Session() as session:
            session.trust_env = False  # A proxy from the environment must not be used for loopback.
            # When a request meets another write to SQLite, the API does nothing and answers 500, or 503 for a backfill.
            retries = Retry(6, allowed_methods=None, status_forcelist=[500, 503], backoff_factor=0.3)
            session.mount("http://", HTTPAdapter(max_retries=retries))
            reply = session.request(method, f"{self.url}/{path}", timeout=120, **options)
        if not reply.ok:
            raise RedianError(f"{method} {reply.url} answered {reply.status_code}: {reply.text[:200]}")
        return reply.json()

    def _add_browser_pool(self) -> None:
        if "browsers" not in {pool["name"] for pool in self.api("GET", "pools")["pools"]}:
            self.api("POST", "pools", name="browsers", slots=2, description="Crawls that start Chrome")

    def _answers(self) -> bool:
        with suppress(requests.ConnectionError):
            return bool(self._request("GET", "api/v2/version"))
        return False


def _stop(process: subprocess.Popen[bytes]) -> None:
    """Ask a process to end, then kill what is left of it and of its descendants, which have sessions of their own."""
    if process.poll() is not None:
        return
    descendants = psutil.Process(process.pid).children(recursive=True)
    process.terminate()
    with suppress(subprocess.TimeoutExpired):
        process.wait(10)
    for survivor in (process, *descendants):
        with suppress(psutil.NoSuchProcess):
            survivor.kill()
    process.wait()


@contextmanager
def _demo_airflow(port: int) -> Iterator[LocalAirflow]:
    """Serve the demo sites, and yield an Airflow for them that is not yet started.

    It is made afresh each time, so that the demo's news always ends with the day that the first run asks for.
    """
    folder = Path(f".airflow/demo-{port}")
    shutil.rmtree(folder, ignore_errors=True)
    server = DemoServer(anchor := yesterday())
    demo = open_demo(folder / "home", anchor, server.server_port)
    print(f"The demo sites have news to backfill from {demo.days[0]} to {demo.anchor}.")
    config = {"core.dags_are_paused_at_creation": False, "core.default_task_retry_delay": 5}
    with server.in_background():
        yield LocalAirflow(folder, demo.home.path, port, config)


def _named_home() -> Path | str:
    home = Home(os.environ.get("REDIAN_HOME") or DEFAULT_HOME)
    return home.address if home.is_bucket else home.path


def serve(port: int, with_demo: bool) -> None:
    socket.create_server(("127.0.0.1", port)).close()  # If the port is taken, fail now and not after a minute.
    with ExitStack() as stack:
        if with_demo:
            airflow = stack.enter_context(_demo_airflow(port))
        else:
            airflow = LocalAirflow(Path(".airflow/local"), _named_home(), port)
            print("The DAGs crawl the real sites once you switch them on.")
        print("Starting Airflow, which takes about a minute...", flush=True)
        stack.enter_context(airflow.running())
        print(f"Airflow  {airflow.url}\nLogin    admin / {airflow.password}")
        print(f"Home     {airflow.home}\nLogs     {airflow.folder}\nCtrl-C stops it.", flush=True)
        airflow.wait_for("Ctrl-C", lambda: False, float("inf"))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8080)
    parser.add_argument("--demo", action="store_true", help="crawl the demo sites, into a home of their own")
    arguments = parser.parse_args()
    for ending in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(ending, lambda *_: sys.exit())
    try:
        serve(arguments.port, arguments.demo)
    except (RedianError, OSError) as error:
        sys.exit(f"error: {error}")
