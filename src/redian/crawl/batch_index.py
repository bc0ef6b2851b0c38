"""A few columns of all a source's batches, cached, so that a crawl does not open a year of hourly files."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from redian.errors import DamagedFileError
from redian.lake import files
from redian.lake.store import Lake, Table


def read_index(lake: Lake, table: Table, source: str, columns: Sequence[str], cache: Path) -> pa.Table:
    """The columns, and each row's `batch`. Only batches that are new, or were rewritten since, are read."""
    versions = {}
    for batch in lake.names(table, source):
        status = lake.path(table, batch).stat()
        versions[f"{batch} {status.st_mtime_ns} {status.st_size}"] = batch
    schema = pa.schema([*map(table.schema.field, columns), ("batch", pa.string()), ("version", pa.string())])
    kept, path = schema.empty_table(), cache / f"{table.name}.parquet"
    with suppress(DamagedFileError):
        if (cached := files.read(path)).schema == schema:
            kept = cached.filter(pc.is_in(cached["version"], pa.array(list(versions), pa.string())))
    parts = [kept]
    for version in sorted(versions.keys() - set(kept["version"].unique().to_pylist())):
        rows = lake.read(table, versions[version], columns)
        names = [pa.repeat(name, len(rows)) for name in (versions[version], version)]
        parts.append(pa.table([*rows.columns, *names], schema=schema))
    index = pa.concat_tables(parts)
    if len(parts) > 1:
        with files.replacing(path, cache) as aside:
            files.write(aside, index, "")
    return index.drop_columns("version")
