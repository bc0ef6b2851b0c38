"""Single Parquet files that appear whole or not at all, and say what they were made from."""

import errno
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from redian.core.arrays import Ints, pieces
from redian.errors import ChangedError, DamagedFileError
from redian.lake.digests import table_digest
from redian.lake.stamps import Provenance, Stamp, decode_provenance, encode_provenance
from redian.lake.storage import Storage
from redian.lake.storage.base import naming
from redian.lake.storage.folder import swap_in

MISSING = "it is missing"

_TEXTS_IN_A_GROUP = 250
"""Texts are long, and a search for reprints wants only a few from each earlier day."""
_ROWS_IN_A_GROUP = 100_000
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


def write(path: Path, rows: pa.Table, provenance: Provenance) -> Stamp:
    stamp = Stamp(provenance, table_digest(rows), rows.num_rows)
    footer = {"redian.inputs": encode_provenance(provenance), "redian.output": stamp.output}
    write_plain(path, rows.replace_schema_metadata(footer))
    return stamp


def write_plain(path: Path, rows: pa.Table) -> None:
    """Write a Parquet file with no stamp. The same rows give the same bytes, however they are chunked."""
    options = {
        "compression": "zstd",
        "use_dictionary": False,  # It would take half as long again, for files of the same size.
        "write_page_checksum": True,
        "write_statistics": [field.name for field in rows.schema if pa.types.is_temporal(field.type)],
    }
    # Given a path, pyarrow would take `data:2024` for a URI.
    with pa.OSFile(str(path), "wb") as file, pq.ParquetWriter(file, rows.schema, **options) as writer:
        for piece in pieces(rows, _TEXTS_IN_A_GROUP if "text" in rows.column_names else _ROWS_IN_A_GROUP):
            writer.write_table(piece)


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
    storage: Storage, name: str, chunks: Sequence[Ints], columns: Sequence[str], version: str | None = None
) -> Iterator[pa.Table]:
    """Yield a table for each chunk of sorted row numbers, decoding only their row groups, one at a time."""
    with _opened(storage, name, version) as source:
        file = _parquet(source)
        starts = np.cumsum([0, *(file.metadata.row_group(n).num_rows for n in range(file.num_row_groups))])
        for rows in chunks:
            group_of_row, parts = starts.searchsorted(rows, "right") - 1, []
            for group in np.unique(group_of_row).tolist():
                whole, own = file.read_row_group(group, columns, use_threads=False), rows[group_of_row == group]
                parts.append(whole if len(own) == len(whole) else whole.take(own - starts[group]))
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
def _opened(storage: Storage, name: str, version: str | None, last: int | None = None) -> Iterator[pa.NativeFile]:
    """Open a file, and report bytes that make no sense as damage. A timeout or a lack of memory is not damage."""
    try:
        with storage.open(name, version, last) as source:
            yield source
    except FileNotFoundError as error:
        if version:
            raise ChangedError.of(storage.local / name) from error
        raise DamagedFileError(storage.local / name, MISSING) from error
    except _UNREADABLE as error:
        if isinstance(error, MemoryError) or getattr(error, "errno", None) not in (None, errno.EINVAL):
            raise
        raise DamagedFileError(storage.local / name, error) from error
