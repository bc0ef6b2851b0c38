"""Vectors that are asked for again and again, as a window slides over the days, and are made only the first time."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa
import scipy

from redian.algorithms.text.vectors import Vectors
from redian.core.arrays import Flags, positions

_MOST_ENTRIES = 5_000_000
"""More are not kept, because the days that have them need the memory."""
_ROOM = 2
"""When this many times more rows are kept than were asked for, the others are let go."""


class KeptVectors:
    """Rows under their keys. A key must always stand for the same row.

    What was asked for before changes only how the terms are numbered. Each row has its entries in the order in which
    they were made, so sums over them come out the same to the bit.
    """

    def __init__(self) -> None:
        self._keys = pa.array([], pa.string())
        self._vectors: Vectors | None = None

    def get(self, keys: pa.Array, make: Callable[[Flags], Vectors]) -> Vectors:
        """Return a row for each key. `make` is told which of the keys are new, and gives their rows."""
        places = positions(keys, self._keys)
        is_new = places < 0
        found = every = make(is_new)
        if self._vectors:
            every = _appended(self._vectors, found)
            rows = np.where(is_new, len(self._keys) + np.cumsum(is_new) - 1, places)
            found = Vectors(every.matrix[rows], every.terms)

        if every.matrix.shape[0] <= _ROOM * len(keys) and every.matrix.nnz <= _MOST_ENTRIES:
            self._keys, self._vectors = pa.concat_arrays([self._keys, keys.filter(is_new)]), every
        elif found.matrix.nnz <= _MOST_ENTRIES:
            self._keys, self._vectors = keys, found.used()
        else:
            self._keys, self._vectors = pa.array([], pa.string()), None
        return found


def _appended(old: Vectors, new: Vectors) -> Vectors:
    """Stack two sets of vectors. Unlike `Vectors.stack`, it leaves the old terms' numbers and all entries' order."""
    among_new, columns = positions(old.terms, new.terms), np.full(len(new.terms), -1, np.int32)
    columns[among_new[among_new >= 0]] = np.flatnonzero(among_new >= 0)
    terms = pa.concat_arrays([old.terms, new.terms.filter(columns < 0)])
    columns[columns < 0] = np.arange(len(old.terms), len(terms))
    above, below = old.matrix, new.matrix
    parts = (
        np.append(above.data, below.data),
        np.append(above.indices, columns[below.indices]),
        np.append(above.indptr, above.nnz + below.indptr[1:]),
    )
    return Vectors(scipy.sparse.csr_matrix(parts, (above.shape[0] + below.shape[0], len(terms))), terms)
