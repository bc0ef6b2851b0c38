"""The few rows that each event might be linked to, found at a cost that grows in line with the day."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from redian.algorithms.text.vectors import row_of_entries, top, unit
from redian.core.arrays import Floats, Ints
from redian.core.workers import map_threads

_ASKED_TERMS = 48
_POSTINGS = 150
"""A term leads only to the rows in which it weighs most. A common one would lead to thousands, and say little."""
_BLOCK = 1024

_LEAST_COSINE = 0.03
"""A row that is less alike than this is never part of the event's story. The nearest is still judged, for `explain`."""
_RIVALS = slice(24, 64)
"""The nearest few may be parts of the event's own story. Those after them show how alike strangers are."""


@dataclass(frozen=True)
class Candidates:
    """Pairs of rows, in the order of their events, and for one event the nearest first."""

    event: Ints
    other: Ints
    cosines: Floats
    rivals: Floats
    """For each row, the mean cosine of its rivals. It is high where news is dense, or a subject is common."""


def find_candidates(means: sparse.csr_matrix, events: Ints, workers: int = 1) -> Candidates:
    """Find the nearest rows to each of the rows `events`, and how alike its rivals are."""
    vectors = unit(means)
    is_shared = np.bincount(vectors.indices, minlength=vectors.shape[1]) > 1
    asking = top(vectors[events], _ASKED_TERMS, is_shared, workers)
    is_asked = np.bincount(asking.indices, minlength=vectors.shape[1]) > 0
    postings = top(vectors[:, is_asked].T.tocsr(), _POSTINGS, workers=workers)
    asking = asking[:, is_asked]

    def search(start: int) -> sparse.csr_matrix:
        cosines = asking[start : start + _BLOCK] @ postings
        cosines.data[cosines.indices == events[start + row_of_entries(cosines)]] = 0
        return top(cosines, _RIVALS.stop)

    blocks = list(map_threads(search, range(0, len(events), _BLOCK), workers))
    nearest = sparse.vstack(blocks or [sparse.csr_matrix((0, means.shape[0]))], "csr")
    row = row_of_entries(nearest)
    rank = np.arange(nearest.nnz) - nearest.indptr[row]
    is_near, is_rival = (rank < _RIVALS.start) & ((nearest.data > _LEAST_COSINE) | (rank == 0)), rank >= _RIVALS.start
    rivals = np.bincount(events[row[is_rival]], nearest.data[is_rival], means.shape[0])
    return Candidates(
        events[row[is_near]], nearest.indices[is_near], nearest.data[is_near], rivals / (_RIVALS.stop - _RIVALS.start)
    )
