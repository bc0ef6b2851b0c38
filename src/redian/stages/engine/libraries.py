"""The versions of the libraries that decide what a stage writes, so that upgrading one makes that stage stale.

Only libraries with dictionaries, lists or heuristics of their own are here. Those that compute what they are told, such
as NumPy and DuckDB, are left out, because each of their upgrades would rebuild the whole history to the same rows.
"""

from functools import cache
from importlib import metadata

_BY_TASK = {
    "extract": ("cssselect", "lxml", "opencc", "resiliparse", "trafilatura", "w3lib"),
    "articles": ("opencc", "publicsuffixlist", "w3lib"),
}
_FOR_TEXT = ("jieba", "opencc", "rjieba")
"""Every other task folds or segments text."""


@cache
def versions_for(task: str) -> str:
    """Return the task's libraries with their versions, as in `jieba=0.42.1,opencc=1.1.9`."""
    return ",".join(f"{name}={_version(name)}" for name in _BY_TASK.get(task, _FOR_TEXT))


@cache
def _version(library: str) -> str:
    try:
        return metadata.version(library)
    except metadata.PackageNotFoundError:
        return "none"
