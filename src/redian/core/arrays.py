"""The kinds of array that the algorithms pass around, and looking values up in them."""

from collections.abc import Iterator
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


def taken(rows: pa.Table, order: Ints, size: int = 10_000) -> pa.Table:
    """Return the rows at the places in `order`, as `Table.take` does.

    That method first joins each column's chunks, and so fails on more than 2 GB of text. This one does not.
    """
    batches = rows.to_batches()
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


def looked_up(values: Column, keys: Column, results: Column) -> Column:
    """Look each value up in `keys`, and return the result that goes with it, or null if there is none."""
    return results.take(pc.index_in(values, value_set=keys))
