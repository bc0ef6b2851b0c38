"""The versions of the libraries that decide what a stage writes, so that upgrading one makes that stage stale.

A stage names only libraries with dictionaries, lists or heuristics of their own. Those that compute what they are told,
such as NumPy and DuckDB, are left out, because each of their upgrades would rebuild the whole history to the same rows.
"""

from collections.abc import Iterable
from functools import cache
from importlib import metadata

FOLDING = ("opencc",)
SEGMENTING = ("jieba", "opencc", "rjieba")


def versions_of(libraries: Iterable[str]) -> str:
    """Return the libraries with their versions, as in `jieba=0.42.1,opencc=1.1.9`."""
    return ",".join(f"{name}={_version(name)}" for name in libraries)


@cache
def _version(library: str) -> str:
    try:
        return metadata.version(library)
    except metadata.PackageNotFoundError:
        return "none"
