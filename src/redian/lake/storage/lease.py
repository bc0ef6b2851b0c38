"""A lock in a bucket: a file that its holder keeps rewriting, and that others take over once it has stood still.

No clocks are compared. A lease cannot stop a holder that has stalled, so it only saves work. What keeps the tables
right is that a build checks each file that it reads (lake/snapshot.py), and commits once (publish/manifest.py).
"""

import logging
import os
import socket
import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from redian.errors import ChangedError, RedianError, StoreError
from redian.lake.storage.base import Lock, Storage
from redian.lake.storage.numbered import Numbered

_FREE = b"free"

log = logging.getLogger(__name__)


@contextmanager
def leased(storage: Storage, name: str) -> Iterator[Lock]:
    lease, done = _Lease(storage, name), threading.Event()
    lease.acquire()
    keeper = threading.Thread(target=lease.keep, args=(done,), daemon=True)
    keeper.start()
    try:
        yield lease
    finally:
        done.set()
        keeper.join()
        with suppress(StoreError):  # It then runs out by itself.
            lease.release()


class _Lease(Lock):
    def __init__(self, storage: Storage, name: str) -> None:
        self._storage, self._name, self._series = storage, name, Numbered(storage, f".locks/{name}")
        self._seconds = _lease_seconds()
        self._number, self._renewed_at, self._is_lost = 0, 0.0, False

    def acquire(self) -> None:
        seen, seen_at = None, 0.0
        while True:
            number, content = latest = self._series.latest()
            if latest != seen:
                if seen is None and number and content != _FREE:
                    holder = content.decode(errors="replace").rpartition(" ")[0]
                    log.info("waiting for %s, which holds the %s lock", holder, self._name)
                seen, seen_at = latest, time.monotonic()
            if not number or content == _FREE or time.monotonic() - seen_at > self._seconds:
                self._number, self._renewed_at = number + 1, time.time()
                if self._series.claim(self._number, _heartbeat()):
                    break
            time.sleep(min(self._seconds / 10, 1))
        # A store may ignore create-if-absent and say nothing, so the same file is created once more.
        if self._storage.create(self._series.name(self._number), _FREE) and self._is_highest():
            raise StoreError(
                f"{self._storage.address} cannot be a home: its store overwrote a file that it was told only to "
                "create, so two workers could hold one lock; see docs/buckets.md"
            )

    def keep(self, done: threading.Event) -> None:
        while not done.wait(self._seconds / 4) and not self._is_lost:
            with suppress(StoreError):
                self._renew()

    def check(self) -> None:
        # The wall clock also runs while the machine sleeps.
        if not self._is_lost and time.time() - self._renewed_at > self._seconds * 3 / 4:
            self._renew()
        if self._is_lost:
            raise ChangedError(f"this process stalled, and another took over the {self._name} lock")

    def release(self) -> None:
        self._storage.put(self._series.name(self._number), _FREE)

    def _renew(self) -> None:
        started = time.time()
        self._storage.put(self._series.name(self._number), _heartbeat())
        self._is_lost |= not self._is_highest()
        self._renewed_at = started

    def _is_highest(self) -> bool:
        return self._series.is_highest(self._number)


def _heartbeat() -> bytes:
    return f"process {os.getpid()} on {socket.gethostname()} {uuid.uuid4().hex}".encode()


def _lease_seconds() -> int:
    text = os.environ.get("REDIAN_LOCK_SECONDS") or "60"
    if not text.isdecimal() or not int(text):
        raise RedianError(f"REDIAN_LOCK_SECONDS must be a whole number of seconds, not {text!r}")
    return int(text)
