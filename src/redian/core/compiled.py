"""Loops that numba compiles. They release Python's lock, so threads run them side by side.

numba takes over half a second to load, so that waits until there is work enough to repay it. Compiling takes a few
seconds more, once: the machine code is kept in `__pycache__`, or in the user's cache if that folder is read-only.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, wraps
from typing import Any, TypeVar, cast

import numpy as np

Loop = TypeVar("Loop", bound=Callable[..., Any])

_WORTH_LOADING = 20_000_000
"""NumPy does about this many steps of a loop in the time that numba takes to load."""
_steps_so_far = 0


def repays_loading(steps: int) -> bool:
    """Count the steps of a loop that is about to run, and say whether this process has now had enough to load numba.

    Until then the caller does the same sums with NumPy, in the same order, so that the result is the same to the bit.
    """
    global _steps_so_far
    _steps_so_far += steps
    return _steps_so_far > _WORTH_LOADING


def compiled(loop: Loop) -> Loop:
    """Compile a function when it is first called. It cannot call another such function, nor change its arguments."""

    @cache
    def machine_code() -> Callable[..., Any]:
        import numba

        try:
            return _forgiving_damage(numba.njit(loop, nogil=True, cache=True))
        except RuntimeError:  # No folder is writable, as in some containers, so each process compiles for itself.
            return numba.njit(loop, nogil=True)

    @wraps(loop)
    def call(*arguments: object) -> object:
        return machine_code()(*map(_uniform, arguments))

    return cast(Loop, call)


def _forgiving_damage(dispatcher: Any) -> Any:
    """Have numba compile again if its cache is damaged, as after a power cut. By itself it would fail on every run."""
    stored = dispatcher._cache
    load, save = stored.load_overload, stored.save_overload

    def load_or_forget(*key: object) -> object:
        try:
            return load(*key)
        except Exception:  # Unpickling a damaged file can raise nearly anything.
            with suppress(OSError):
                stored.flush()
            return None

    def save_if_possible(*entry: object) -> None:
        with suppress(Exception):  # The disk may be full, or the damaged file may be another user's.
            save(*entry)

    stored.load_overload, stored.save_overload = load_or_forget, save_if_possible
    return dispatcher


def _uniform(argument: object) -> object:
    """Make arrays contiguous and read-only, as Arrow's are. Each other sort of array would be compiled for anew."""
    if isinstance(argument, np.ndarray):
        view = np.ascontiguousarray(argument).view()
        view.flags.writeable = False
        return view
    if isinstance(argument, tuple):
        named_tuple: Any = type(argument)
        return named_tuple(*map(_uniform, argument))
    return argument
