"""Spreading work over threads. Results come in the order of the chunks, so they never depend on the workers."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Sized
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Chunk = TypeVar("Chunk")
Result = TypeVar("Result")


def usable_cores() -> int:
    """Count the cores that this process may run on. A container's CPU limit lowers the count."""
    from loky import cpu_count

    return int(cpu_count())


def map_threads(
    function: Callable[[Chunk], Result], chunks: Iterable[Chunk], workers: int
) -> Generator[Result, None, None]:
    """Apply a function to each chunk in a pool of threads, which suits work that is mostly native code.

    The threads run only a little ahead of the caller, so results do not pile up.
    """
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
