"""The kinds of array that the algorithms pass around, and looking values up in them."""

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
    """Where each value is; -1 if it is not there."""
    return pc.index_in(values, value_set=among).fill_null(-1).to_numpy()


def looked_up(values: Column, keys: Column, results: Column) -> Column:
    """The result that goes with each value's key; null if there is none."""
    return results.take(pc.index_in(values, value_set=keys))
