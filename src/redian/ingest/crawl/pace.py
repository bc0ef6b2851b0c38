"""Each host's rate, kept in the home, so that it holds across threads, sources, processes and machines."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress

from redian.ingest.crawl.response import FetchError
from redian.lake.storage import Storage
from redian.lake.storage.numbered import Numbered

LONGEST_WAIT = 120
"""The most seconds that a crawl waits. A host that asks for a longer pause is left to a later crawl."""
LONGEST_HOLD = 86400
_KEPT_TURNS = 8


class Pace:
    """One host's turns. Each request claims the next, and writes in it the time before which no other may start."""

    def __init__(self, storage: Storage, host: str, stop: threading.Event) -> None:
        self._turns, self._stop = Numbered(storage, f".locks/turns/{host}", durable=False), stop
        self._number, self._opens_at = 0, 0.0
        """The last turn that this process knows of. If there is a later one, the next claim fails and finds it."""
        self._queue, self._claiming = threading.Lock(), threading.Lock()

    def wait(self, interval: float, before_pause: Callable[[float], None]) -> None:
        """Return when a request may start. No slot is booked ahead, so a late thread cannot crowd the next.

        `before_pause` is told the seconds of each pause, and may refuse it by raising.
        """
        with self._queue:
            while not self._stop.is_set():
                with self._claiming:
                    left = self._opens_at - time.time()
                    if left <= 0 and self._claim(interval):
                        return
                if left > LONGEST_WAIT:
                    raise FetchError("the host asked for a long pause", was_tried=False)
                if left > 0:
                    before_pause(left)
                    self._stop.wait(left)
        raise CancelledError

    def hold(self, seconds: float) -> None:
        """Keep every crawl away from the host for a while."""
        with self._claiming:
            while not self._claim(max(seconds, self._opens_at - time.time())):
                pass

    def _claim(self, seconds: float) -> bool:
        seconds = min(seconds, LONGEST_HOLD)
        if self._turns.claim(self._number + 1, str(time.time() + seconds).encode(), _KEPT_TURNS):
            self._number, self._opens_at = self._number + 1, time.time() + seconds
            return True
        self._number, content = self._turns.latest()
        with suppress(ValueError):  # A power cut may have left the file empty.
            self._opens_at = float(content)
        return False
