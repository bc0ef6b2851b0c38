"""Single Parquet files that appear whole or not at all, and say what they were made from."""

import os
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from redian.arrays import Ints
from redian.errors import DamagedFileError, RedianError
from redian.lake.digests import table_digest

_TEXTS_IN_A_GROUP = 250
"""Texts are long, and a search for reprints wants only a few from each earlier day."""
_UNREADABLE = (OSError, pa.ArrowException, KeyError, TypeError, UnicodeError)


@dataclass(frozen=True)
class Stamp:
    """Kept in a file's footer, so that the file and the record of its making cannot part."""

    inputs: str
    output: str
    rows: int


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """A failure to write, such as a full disk, becomes an error that names the file which it was for."""
    try:
        yield
    except OSError as error:
        raise RedianError(f"cannot write {path}: {os.strerror(error.errno) if error.errno else error}") from error


@contextmanager
def replacing(path: Path, scratch: Path) -> Iterator[Path]:
    """Yield a path in `scratch` to write; on success it takes the place of `path`."""
    aside = scratch / uuid.uuid4().hex
    try:
        with naming(path):
            scratch.mkdir(parents=True, exist_ok=True)
            yield aside
            with aside.open("rb") as written:
                os.fsync(written.fileno())
            path.parent.mkdir(parents=True, exist_ok=True)
            aside.replace(path)
    finally:
        aside.unlink(missing_ok=True)


def write(path: Path, rows: pa.Table, inputs: str) -> Stamp:
    stamp = Stamp(inputs, table_digest(rows), rows.num_rows)
    footer = {"redian.inputs": stamp.inputs, "redian.output": stamp.output}
    pq.write_table(
        rows.replace_schema_metadata(footer),
        path,
        row_group_size=_TEXTS_IN_A_GROUP if "text" in rows.column_names else None,
        compression="zstd",
        write_page_checksum=True,
        write_statistics=[field.name for field in rows.schema if pa.types.is_temporal(field.type)],
    )
    return stamp


def read(path: Path, columns: Sequence[str] | None = None) -> pa.Table:
    try:
        with pq.ParquetFile(path, page_checksum_verification=True) as file:
            rows = file.read(columns)
            # A file may have none of the columns. Its count of rows would then be lost with the metadata.
            return rows.replace_schema_metadata() if rows.num_columns else rows
    except _UNREADABLE as error:
        raise DamagedFileError(path, error) from error


def take(path: Path, rows: Ints, columns: Sequence[str]) -> pa.Table:
    """Some rows, for which only their row groups are read."""
    try:
        with pq.ParquetFile(path, page_checksum_verification=True) as file:
            sizes = [file.metadata.row_group(n).num_rows for n in range(file.num_row_groups)]
            group_of_row = np.repeat(np.arange(len(sizes)), sizes)
            groups = np.unique(group_of_row[rows])
            rows_read = np.flatnonzero(np.isin(group_of_row, groups))
            return file.read_row_groups(groups.tolist(), columns).take(rows_read.searchsorted(rows))
    except _UNREADABLE as error:
        raise DamagedFileError(path, error) from error


def read_stamp(path: Path) -> Stamp | None:
    """None if there is no such file."""
    try:
        footer = pq.read_metadata(path)
        values = footer.metadata
        return Stamp(values[b"redian.inputs"].decode(), values[b"redian.output"].decode(), footer.num_rows)
    except FileNotFoundError:
        return None
    except _UNREADABLE as error:
        raise DamagedFileError(path, error) from error
