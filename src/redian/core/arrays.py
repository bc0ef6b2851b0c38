"""The kinds of array that the algorithms pass around, and looking values up in them."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

Flags = NDArray[np.bool_]
Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Column: TypeAlias = pa.Array | pa.ChunkedArray


def positions(values: Column, among: Column) -> Ints:
    """Return the index of each value in `among`, or -1 for a value that is not there."""
    return pc.index_in(values, value_set=among).fill_null(-1).to_numpy()


def rows_among(rows: pa.Table, column: str, values: Column) -> pa.Table:
    """Return the rows whose `column` holds one of the values.

    It filters by a mask, because an expression would plan a query, which costs more than a small day's rows do.
    """
    return rows.filter(pc.is_in(rows[column], value_set=values))


def pieces(rows: pa.Table, size: int) -> Iterator[pa.Table]:
    """Yield a table in pieces of `size` rows, each in one chunk.

    An empty table gives one empty piece. Only one piece is copied at a time.
    """
    for start in range(0, max(len(rows), 1), size):
        yield rows.slice(start, size).combine_chunks()


def chunked(rows: Ints, size: int) -> list[Ints]:
    return [rows[start : start + size] for start in range(0, len(rows), size)]


def whole_groups(group: Ints, size: int) -> list[Ints]:
    """Cut the rows into chunks of about `size`, in the order of their groups, of which none is divided between two."""
    order = np.argsort(group, kind="stable")
    starts = np.unique(group[order].searchsorted(group[order][::size]))
    return np.split(order, starts[1:]) if len(order) else []


def taken(rows: pa.Table, order: Ints, size: int = 10_000) -> pa.Table:
    """Return the rows at the places in `order`, as `Table.take` does.

    That method first joins each column's chunks, and so fails on more than 2 GB of text. This one does not.
    """
    batches = rows.to_batches()
    if len(batches) == 1:
        return rows.take(order)
    starts = np.cumsum([0, *map(len, batches)])
    parts = [rows[:0]]
    for chunk in chunked(order, size):
        wanted, place = np.unique(chunk, return_inverse=True)
        shares = np.split(wanted, wanted.searchsorted(starts[1:-1]))
        found = [
            batch if len(own) == len(batch) else batch.take(own - start)
            for batch, start, own in zip(batches, starts, shares, strict=False)
        ]
        parts.append(pa.Table.from_batches(found).take(place))
    return pa.concat_tables(parts[1:] or parts)


def spliced(old: pa.Table, places: Ints, new: Iterable[pa.Table]) -> pa.Table:
    """Return the old rows at `places`, with the next of the new rows wherever a place is -1."""
    is_new = places < 0
    return taken(pa.concat_tables([old, *new]), np.where(is_new, len(old) + np.cumsum(is_new) - 1, places))


def moved(batches: list[pa.RecordBatch], order: Ints, size: int = 40_000) -> pa.Table:
    """Return all the batches' rows in another order, and empty the list, so that they are never in memory twice.

    Each batch is first dealt out among piles of `size` rows and let go. Each pile is then put in order and let go.
    """
    piles: list[list[pa.RecordBatch]] = [[] for _ in range(0, len(order), size)]
    pile_of_row, first = np.argsort(order) // size, 0
    while batches:
        batch = batches.pop(0)
        own = pile_of_row[first : first + len(batch)]
        for pile in np.unique(own).tolist():
            piles[pile].append(batch if (own == pile).all() else batch.filter(own == pile))
        if (first := first + len(batch)) % size < len(batch):
            release_memory()
    parts = []
    for rows in chunked(order, size):
        parts.append(taken(pa.Table.from_batches(piles.pop(0)), np.argsort(np.argsort(rows))))
        if piles:
            release_memory()
    return pa.concat_tables(parts)


def release_memory() -> None:
    """Give back what Arrow keeps for later use, which NumPy and Arrow's own other threads cannot have."""
    pa.default_memory_pool().release_unused()


def looked_up(values: Column, keys: Column, results: Column) -> Column:
    """Look each value up in `keys`, and return the result that goes with it, or null if there is none."""
    return results.take(pc.index_in(values, value_set=keys))
