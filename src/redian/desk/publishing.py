"""Publishing the desk's corrections, by a build in a child process. No request waits for it.

Whether a build is due is read from the home: it is, while the edition lacks a correction. So all of a server's
workers agree, one build serves many corrections, and what a restart has interrupted is taken up again.
"""

import json
import logging
import subprocess
import sys
import threading
import time
from dataclasses import dataclass

from redian.desk import correcting
from redian.home import Home
from redian.lake.corrections import read_batches
from redian.lake.storage import mirror
from redian.reads.reader import Reader, reading

RETRY_SECONDS = 300
"""After a failure, only a new correction starts another build sooner than this."""
_FAILURE = "state/desk_failure.json"
_BUILDS_A_TURN = 2
"""A store that lists late may hide a new batch from the first build."""

log = logging.getLogger(__name__)

_wanted: set[str] = set()
"""The homes at which this process's thread must look once more."""
_threads: dict[str, threading.Thread] = {}
_guard = threading.Lock()


@dataclass(frozen=True)
class Progress:
    latest: int
    """The number of the latest batch."""
    is_waiting: bool
    """The edition lacks a correction."""
    error: str | None = None
    """Why the last build did not publish it."""
    is_due: bool = False


def progress(reader: Reader) -> Progress:
    storage = reader.home.storage
    batches = read_batches(storage)
    latest = correcting.latest(batches)
    if not correcting.unpublished(reader, batches):
        return Progress(latest, is_waiting=False)
    failure = json.loads(storage.get(_FAILURE) or "{}")
    # A deleted batch's number may be used again, so a batch that is newer than the failure has not been tried.
    if failure.get("latest") != latest or batches[-1].made_at.timestamp() > failure["at"]:
        return Progress(latest, is_waiting=True, is_due=True)
    return Progress(latest, True, failure["error"], is_due=time.time() - failure["at"] > RETRY_SECONDS)


def start(home: Home) -> None:
    """Have whatever is waiting published in the background."""
    with _guard:
        _wanted.add(home.address)
        if home.address not in _threads:
            _threads[home.address] = threading.Thread(target=_work, args=[home.address], daemon=True)
            _threads[home.address].start()


def _work(address: str) -> None:
    while True:
        with _guard:
            if address not in _wanted:
                del _threads[address]
                return
            _wanted.remove(address)
        try:
            publish_waiting(Home(address))
        except Exception:
            log.exception("the desk's corrections were not published")


def publish_waiting(home: Home) -> None:
    """Build if that is due, and note a failure. The lock makes the other workers wait, and then find it done."""
    with home.lake.lock("desk"):
        if not (before := _progress_of(home)).is_due:
            return
        for _ in range(_BUILDS_A_TURN):
            error = run_build(home)
            # A build also fails when a day turns bad, although it has published. So the edition decides.
            if not (after := _progress_of(home)).is_waiting:
                home.storage.delete(_FAILURE)
                return
            if after.latest != before.latest:
                start(home)
                return
            if error:
                break
        failure = {"latest": before.latest, "at": time.time(), "error": error or "the build did not publish it"}
        log.warning("the desk's corrections were not published: %s", failure["error"])
        home.storage.put(_FAILURE, json.dumps(failure).encode())


def _progress_of(home: Home) -> Progress:
    with reading(home) as reader:
        return progress(reader)


def run_build(home: Home) -> str | None:
    """Run `redian build`, which waits for any build that is running. Return its last words if it fails."""
    command = [sys.executable, "-m", "redian", "build", "--home", home.address]
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    except OSError as error:
        return f"the build could not start: {error}"
    if not done.returncode:
        return None
    said = done.stderr.decode(errors="replace").strip().splitlines()
    if done.returncode < 0 or not said:
        return f"the build was ended, with the status {done.returncode}"
    return mirror.public(said[-1])
