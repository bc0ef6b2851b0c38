"""Spreading work over the cores. Results come in the order of the chunks, so they never depend on the workers."""

import math
import multiprocessing
import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence, Sized
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

Chunk = TypeVar("Chunk")
Result = TypeVar("Result")


def usable_cores(cgroup: Path = Path("/sys/fs/cgroup")) -> int:
    """The cores that this process may run on, or fewer if its container has a CPU limit."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    for names in (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]):  # cgroup v2, then v1.
        with suppress(OSError, ValueError):  # With no limit, the quota is "max" or -1.
            quota, period = map(int, " ".join((cgroup / name).read_text() for name in names).split())
            if quota > 0:
                return min(cores, math.ceil(quota / period))
    return cores


def map_chunks(function: Callable[[Chunk], Result], chunks: Sequence[Chunk], workers: int) -> Iterator[Result]:
    """In processes, for work in Python. They are spawned, because forking beside Arrow's threads is not safe."""
    if workers == 1 or len(chunks) <= 1:
        yield from map(function, chunks)
        return
    with ProcessPoolExecutor(min(workers, len(chunks)), multiprocessing.get_context("spawn")) as pool:
        yield from pool.map(function, chunks)


def map_threads(
    function: Callable[[Chunk], Result], chunks: Iterable[Chunk], workers: int
) -> Generator[Result, None, None]:
    """In threads, for work that is mostly native code. They run only a little ahead, so results do not pile up."""
    if workers == 1 or (isinstance(chunks, Sized) and len(chunks) <= 1):
        yield from map(function, chunks)
        return
    with ThreadPoolExecutor(workers) as pool:
        pending: deque[Future[Result]] = deque()
        for chunk in chunks:
            pending.append(pool.submit(function, chunk))
            if len(pending) > 2 * workers:
                yield pending.popleft().result()
        yield from (future.result() for future in pending)
