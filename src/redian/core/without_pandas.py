"""Keeping pandas out of redian's own processes. Only `redian.open` uses it, in the user's program."""

import sys


class _NoPandas:
    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name == "pandas":
            raise ModuleNotFoundError("redian's own processes do without pandas", name=name)


def do_without_pandas() -> None:
    """Have pandas seem not to be installed.

    If it is, pyarrow and DuckDB import it to ask whether a list is a DataFrame, which takes a fifth of a second.
    """
    sys.meta_path.insert(0, _NoPandas())
