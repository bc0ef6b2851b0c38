"""The columns that a build has read or written lately."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence

import pyarrow as pa

_BYTES = 120_000_000
_LARGEST_COLUMN = _BYTES // 12
"""A larger one would push out the small ones, which cost most to read for their size."""


class ColumnCache:
    """Columns are kept under the digest of their partition's content, so none is ever out of date."""

    def __init__(self) -> None:
        self._columns: OrderedDict[tuple[Hashable, str], pa.ChunkedArray] = OrderedDict()
        self._bytes = 0
        self._lock = threading.Lock()

    def get(
        self, content: Hashable, names: Sequence[str], read: Callable[[list[str]], pa.Table]
    ) -> list[pa.ChunkedArray]:
        """Return columns of a partition, calling `read` for those that are not in the cache."""
        with self._lock:
            found = {name: self._columns[content, name] for name in names if (content, name) in self._columns}
            for name in found:
                self._columns.move_to_end((content, name))
        if missing := [name for name in names if name not in found]:
            rows = read(missing)
            found |= zip(missing, rows.columns, strict=True)
            self.put(content, rows)
        return [found[name] for name in names]

    def put(self, content: Hashable, rows: pa.Table) -> None:
        with self._lock:
            for name, column in zip(rows.column_names, rows.columns, strict=True):
                size = column.get_total_buffer_size()
                if (content, name) not in self._columns and size <= _LARGEST_COLUMN:
                    self._columns[content, name] = column
                    self._bytes += size
            while self._bytes > _BYTES:
                self._bytes -= self._columns.popitem(last=False)[1].get_total_buffer_size()
