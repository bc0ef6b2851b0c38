"""Each host's rate, kept in a file, so that it holds across threads, sources and processes."""

import struct
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from pathlib import Path

import filelock

from redian.crawl.response import FetchError

LONGEST_WAIT = 120
"""Seconds. A host that asks for a longer pause is left to a later crawl."""
LONGEST_HOLD = 86400

_TIME = struct.Struct("d")


class Pace:
    """One host's file, which holds the time before which no request may start."""

    def __init__(self, path: Path, stop: threading.Event) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
        self._path, self._stop = path, stop
        self._lock = filelock.FileLock(f"{path}.lock")
        self._turn = threading.Lock()

    def wait(self, interval: float, before_pause: Callable[[float], None]) -> None:
        """Return when a request may start. No slot is booked ahead, so a late thread cannot crowd the next.

        `before_pause` is told the seconds of each pause, and may refuse it by raising.
        """
        with self._turn:
            while not self._stop.is_set():
                with self._locked() as left:
                    if left <= 0:
                        self._write(interval)
                        return
                if left > LONGEST_WAIT:
                    raise FetchError("the host asked for a long pause", was_tried=False)
                before_pause(left)
                self._stop.wait(left)
        raise CancelledError

    def hold(self, seconds: float) -> None:
        """Keep every crawl away from the host for a while."""
        with self._locked() as left:
            self._write(max(left, seconds))

    @contextmanager
    def _locked(self) -> Iterator[float]:
        with self._lock.acquire(poll_interval=0.001):
            (opens_at,) = _TIME.unpack_from(self._path.read_bytes().ljust(_TIME.size, b"\0"))
            yield opens_at - time.time()

    def _write(self, seconds: float) -> None:
        with self._path.open("r+b") as file:
            file.write(_TIME.pack(time.time() + min(seconds, LONGEST_HOLD)))
