"""A few columns of all a table's partitions, cached in one file, so that a run does not open years of small ones."""

from collections.abc import Sequence
from contextlib import suppress

import pyarrow as pa
import pyarrow.compute as pc

from redian.errors import DamagedFileError
from redian.lake import files
from redian.lake.digests import digest
from redian.lake.store import Lake, Table

_FOLDER = ".cache/index"


def forget_index(lake: Lake, table: Table) -> None:
    """Delete all that is cached of a table."""
    lake.storage.delete(*(name for name in lake.storage.list(_FOLDER) if name.startswith(f"{_FOLDER}/{table.name}-")))


def read_index(lake: Lake, table: Table, columns: Sequence[str] | None = None, under: str = "") -> pa.Table:
    """Return columns of all a table's partitions, with each row's partition as `batch`, mostly from the cache.

    Index no article's words: a takedown reaches the cache only through `forget_index`.
    """
    columns = columns or table.schema.names
    keys = {f"{key} {version}": key for key, version in lake.versions(table, under).items()}
    schema = pa.schema([*map(table.schema.field, columns), ("batch", pa.string()), ("version", pa.string())])
    name, kept = f"{_FOLDER}/{table.name}-{digest(under, columns)[:12]}.parquet", schema.empty_table()
    with suppress(DamagedFileError):
        if keys and (cached := files.read(lake.storage, name)).schema == schema:
            kept = cached.filter(pc.is_in(cached["version"], pa.array(list(keys), pa.string())))
    parts = [kept]
    for version in sorted(keys.keys() - set(kept["version"].unique().to_pylist())):
        rows = lake.read(table, keys[version], columns)
        labels = [pa.repeat(label, len(rows)) for label in (str(keys[version]), version)]
        parts.append(pa.table([*rows.columns, *labels], schema=schema))
        # A row with no batch marks the partition as read, even if it is empty.
        parts.append(pa.Table.from_pylist([{"version": version}], schema))
    index = pa.concat_tables(parts)
    if len(parts) > 1 and not lake.only_looks:
        with lake.storage.replacing(name, durable=False) as aside:
            files.write_plain(aside, index)
    return index.filter(pc.field("batch").is_valid()).drop_columns("version").sort_by("batch")
