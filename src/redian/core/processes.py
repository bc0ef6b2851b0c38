"""One pool of processes for work that is mostly Python, which threads cannot share.

The caller's own process is one of the workers, and the others are its helpers. So two workers load the dictionaries
twice and not three times, and nothing waits for a helper to start.
"""

import logging
import os
import queue
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager
from importlib import import_module
from itertools import chain, pairwise
from logging.handlers import QueueHandler
from typing import Any, Self

from redian.core.own_process import set_up_own_process
from redian.core.workers import Chunk, Result
from redian.errors import RedianError

WORTH_HELPERS = 4000
"""Work on fewer articles takes less time than starting a process would."""

_JOBS_FOR_A_HELPER = 2
"""A helper has its next job at hand while it works. With more, the others would wait longer for it at the end."""
_RESULTS_HELD = 4
"""How many results for each worker may wait behind one that is not yet done."""
_SWITCH_SECONDS = 0.0005
"""A result comes through a pipe in small pieces, and for each the reading thread must be given Python's lock."""
_END: Any = object()

Outcome = tuple[Result, list[logging.LogRecord]]


class Pool:
    """Some workers. Use it as a context manager. Until enough work is expected, the caller does it all."""

    def __init__(self, workers: int = 1, module: str = __name__) -> None:
        """`module` is what a helper imports before it takes a job."""
        self._helpers, self._module = workers - 1, module
        self._processes: Executor | None = None
        self._starts: list[Future[int]] = []
        """A job for each helper, which is done once that helper is ready."""
        self._usual_switch_seconds = sys.getswitchinterval()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._processes:
            self._processes.shutdown(wait=False)
            sys.setswitchinterval(self._usual_switch_seconds)
        self._processes, self._helpers = None, 0  # Whatever is asked for later is done by the caller.

    @property
    def has_helpers(self) -> bool:
        return self._processes is not None

    def expect(self, articles: int) -> None:
        """Start the helpers, if work on so many articles repays that."""
        if articles >= WORTH_HELPERS and self._helpers and not self._processes:
            self._start()

    def map(self, function: Callable[[Chunk], Result], chunks: Iterable[Chunk]) -> Iterator[Result]:
        """Apply a function to each chunk, and yield the results in the chunks' order. All three must pickle."""
        if not self._processes:
            yield from map(function, chunks)
            return
        pending: deque[Future[Outcome[Result]]] = deque()
        for chunk, following in pairwise(chain(chunks, [_END])):
            room = _JOBS_FOR_A_HELPER * sum(start.done() for start in self._starts)
            # The last chunk is done here, since the caller would only wait for it.
            is_sent = following is not _END and sum(not job.done() for job in pending) < room
            pending.append(self._sent(function, chunk) if is_sent else _done_here(function, chunk))
            while pending and (pending[0].done() or len(pending) > _RESULTS_HELD * (self._helpers + 1)):
                yield _result(pending.popleft())
        while pending:
            yield _result(pending.popleft())

    def _start(self) -> None:
        # Unlike the standard library's executor, this one does not run the caller's script again.
        from loky import ProcessPoolExecutor

        self._processes = processes = ProcessPoolExecutor(
            self._helpers,
            initializer=_become_helper,
            initargs=(os.getpid(), self._module),
            # loky would take the dictionaries that a helper loads for a leak, and start that helper again.
            env={"LOKY_MAX_MEMORY_LEAK_SIZE": str(sys.maxsize)},
        )
        self._starts = [processes.submit(os.getpid) for _ in range(self._helpers)]
        sys.setswitchinterval(_SWITCH_SECONDS)

    def _sent(self, function: Callable[[Chunk], Result], chunk: Chunk) -> Future[Outcome[Result]]:
        assert self._processes
        with _reporting_a_death():
            return self._processes.submit(_with_its_log, function, chunk)


def _done_here(function: Callable[[Chunk], Result], chunk: Chunk) -> Future[Outcome[Result]]:
    job: Future[Outcome[Result]] = Future()
    job.set_result((function(chunk), []))
    return job


@contextmanager
def _reporting_a_death() -> Iterator[None]:
    try:
        yield
    except BrokenExecutor:
        raise RedianError("a worker's process died, perhaps for lack of memory; lower the setting `workers`") from None


def _result(job: Future[Outcome[Result]]) -> Result:
    with _reporting_a_death():
        result, records = job.result()
    for record in records:
        if (logger := logging.getLogger(record.name)).isEnabledFor(record.levelno):
            logger.handle(record)
    return result


_records: queue.SimpleQueue[logging.LogRecord] = queue.SimpleQueue()
"""What a helper has logged during its present job."""


def _with_its_log(function: Callable[[Chunk], Result], chunk: Chunk) -> Outcome[Result]:
    result = function(chunk)
    return result, [_records.get() for _ in range(_records.qsize())]


def _become_helper(parent: int, module: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The caller reports a Ctrl-C, and then lets the helpers go.
    threading.Thread(target=_end_with, args=[parent], daemon=True).start()
    logging.getLogger("redian").addHandler(QueueHandler(_records))
    logging.getLogger("redian").setLevel(logging.INFO)
    set_up_own_process()
    import_module("pyarrow").set_cpu_count(1)
    import_module(module)


def _end_with(parent: int) -> None:
    """End this process once its parent has been killed, which leaves no one to end it."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)
