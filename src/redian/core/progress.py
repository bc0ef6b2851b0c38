"""How long work reports its progress, without knowing who shows it."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""A function that is called with the name of the work, the units done so far, and the units in all."""


def silent(task: str, done: int, total: int) -> None:
    """Show nothing."""
