"""Single Parquet files that appear whole or not at all, and say what they were made from."""

import errno
import uuid
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from redian.core.arrays import Ints, chunked, pieces
from redian.errors import ChangedError, DamagedFileError
from redian.lake.digests import table_digest
from redian.lake.stamps import Provenance, Recipe, Stamp, decode_provenance, encode_provenance
from redian.lake.storage import Storage
from redian.lake.storage.base import naming
from redian.lake.storage.folder import swap_in

MISSING = "it is missing"

_TEXTS_IN_A_GROUP = 250
"""Texts are long, and a group is in memory whole while it is written or read."""
_ROWS_IN_A_GROUP = 100_000
_MOST_GROUPS = 2000
"""Each group lengthens the footer, which every read must parse."""
_GROUPS_READ_AT_ONCE = 32
_ROWS_READ_AT_ONCE = 25_000
"""While rows are read, they take up to three times their size."""
_USUAL_FOOTER = 65536
_UNREADABLE = (OSError, pa.ArrowException, KeyError, TypeError, ValueError)


@contextmanager
def replacing(path: Path, scratch: Path) -> Iterator[Path]:
    """Yield a path in `scratch` that replaces `path` once the block succeeds. It is for files outside a home."""
    aside = scratch / uuid.uuid4().hex
    try:
        with naming(path):
            scratch.mkdir(parents=True, exist_ok=True)
            yield aside
            swap_in(aside, path)
    finally:
        aside.unlink(missing_ok=True)


def write(path: Path, rows: pa.Table, provenance: Provenance, rows_in_group: int | None = None) -> Stamp:
    stamp = Stamp(provenance, table_digest(rows), rows.num_rows)
    footer = {"redian.inputs": encode_provenance(provenance), "redian.output": stamp.output}
    # A derived file is read often and soon replaced. LZ4 unpacks three times as fast, for a quarter more room.
    write_plain(
        path, rows.replace_schema_metadata(footer), rows_in_group, "lz4" if isinstance(provenance, Recipe) else "zstd"
    )
    return stamp


def write_plain(path: Path, rows: pa.Table, rows_in_group: int | None = None, compression: str = "zstd") -> None:
    """Write a Parquet file with no stamp. The same rows give the same bytes, however they are chunked."""
    write_parts(path, rows.schema, [rows], rows_in_group and max(rows_in_group, len(rows) // _MOST_GROUPS), compression)


def write_parts(
    path: Path,
    schema: pa.Schema,
    parts: Iterable[pa.Table],
    rows_in_group: int | None = None,
    compression: str = "zstd",
) -> int:
    """Write a table that is never in memory whole, and return the number of its rows."""
    options = {
        "compression": compression,
        "use_dictionary": False,  # It would take half as long again, for files of the same size.
        "write_page_checksum": True,
        "write_statistics": [field.name for field in schema if pa.types.is_temporal(field.type)],
    }
    size, count = rows_in_group or (_TEXTS_IN_A_GROUP if "text" in schema.names else _ROWS_IN_A_GROUP), 0
    # Given a path, pyarrow would take `data:2024` for a URI.
    with pa.OSFile(str(path), "wb") as file, pq.ParquetWriter(file, schema, **options) as writer:
        for part in parts:
            for piece in pieces(part, size):
                writer.write_table(piece)
            count += len(part)
    return count


def read(storage: Storage, name: str, columns: Sequence[str] | None = None, version: str | None = None) -> pa.Table:
    with _opened(storage, name, version) as source:
        file = _parquet(source)
        if file.metadata.num_rows > _ROWS_READ_AT_ONCE:
            rows = pa.Table.from_batches(file.iter_batches(_ROWS_READ_AT_ONCE, columns=columns))
        else:
            rows = file.read(columns)
    # A file may have none of the columns. Its count of rows would then be lost with the metadata.
    return rows.replace_schema_metadata() if rows.num_columns else rows


def scan(
    storage: Storage,
    name: str,
    chunks: Sequence[Ints],
    columns: Sequence[str],
    version: str | None = None,
    in_parts: bool = False,
) -> Iterator[pa.Table]:
    """Yield a table for each chunk of sorted row numbers, decoding only their row groups, a few at a time."""
    with _opened(storage, name, version, in_parts=in_parts) as source:
        file = _parquet(source)
        footer = file.metadata
        sizes = np.array([footer.row_group(group).num_rows for group in range(footer.num_row_groups)])
        starts = np.cumsum(sizes) - sizes
        for rows in chunks:
            group_of_row, parts = starts.searchsorted(rows, "right") - 1, []
            for groups in chunked(np.unique(group_of_row), _GROUPS_READ_AT_ONCE):
                whole = file.read_row_groups(groups.tolist(), columns, use_threads=False)
                numbers = np.concatenate([np.arange(starts[group], starts[group] + sizes[group]) for group in groups])
                own = rows[rows.searchsorted(numbers[0]) : rows.searchsorted(numbers[-1], "right")]
                parts.append(whole if len(own) == len(whole) else whole.take(numbers.searchsorted(own)))
            yield pa.concat_tables(parts)


def read_stamp(storage: Storage, name: str, version: str | None = None, last: int = _USUAL_FOOTER) -> Stamp:
    with _opened(storage, name, version, last) as source:
        # A Parquet file ends with its footer, the footer's length, and four more bytes.
        needed = 8 + int.from_bytes(source.read_at(4, max(source.size() - 8, 0)), "little")
        if source.size() == last < needed:
            return read_stamp(storage, name, version, needed)
        footer = pq.ParquetFile(source).metadata
        values = footer.metadata
        provenance = decode_provenance(values[b"redian.inputs"].decode())
        return Stamp(provenance, values[b"redian.output"].decode(), footer.num_rows)


def _parquet(source: pa.NativeFile) -> pq.ParquetFile:
    """Open a Parquet file without buffering, which would only copy what is local or in memory already."""
    return pq.ParquetFile(source, page_checksum_verification=True, pre_buffer=False)


@contextmanager
def _opened(
    storage: Storage, name: str, version: str | None, last: int | None = None, in_parts: bool = False
) -> Iterator[pa.NativeFile]:
    """Open a file, and report bytes that make no sense as damage. A timeout or a lack of memory is not damage."""
    try:
        with storage.open_in_parts(name, version) if in_parts else storage.open(name, version, last) as source:
            yield source
    except FileNotFoundError as error:
        if version:
            raise ChangedError.of(storage.local / name) from error
        raise DamagedFileError(storage.local / name, MISSING) from error
    except _UNREADABLE as error:
        if isinstance(error, MemoryError) or getattr(error, "errno", None) not in (None, errno.EINVAL):
            raise
        raise DamagedFileError(storage.local / name, error) from error
