"""How Python is set up in redian's own processes. A program that imports redian keeps its own habits."""

import atexit
import gc
import os
import sys

_OBJECTS_BETWEEN_COLLECTIONS = 100_000


class _NoPandas:
    """Makes pandas seem not to be installed. Only `redian.open` uses it, and that runs in the user's program.

    Otherwise pyarrow and DuckDB import it to ask whether a list is a DataFrame, which takes a fifth of a second.
    """

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name == "pandas":
            raise ModuleNotFoundError("redian's own processes do without pandas", name=name)


def set_up_own_process() -> None:
    sys.meta_path.insert(0, _NoPandas())
    # The workers already fill the cores, and OpenBLAS's own threads would spin beside them after each small product.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Reading articles makes millions of objects and hardly a cycle, so searching for cycles often only costs time.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # The last search, as the process ends, takes a third of a second after a build.
