"""Writing the published DuckDB file. It is always a new file, so a reader of the old one blocks nothing."""

import shutil
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import duckdb
import pyarrow as pa

from redian.errors import RedianError
from redian.stages.publish.declaring import Published, Shard

_CONFIG: dict[str, str | bool | int | float | list[str]] = {
    "storage_compatibility_version": "v1.0.0",  # BI tools' drivers lag behind.
    "autoinstall_known_extensions": False,
}


_MANY_ROWS = 5000
_ROWS_IN_A_GROUP = 122_880
"""DuckDB compresses this many rows together, and does so anew whenever a group that is not yet full changes."""


@dataclass(frozen=True)
class Database:
    connection: duckdb.DuckDBPyConnection

    def create_tables(self, tables: Iterable[Published]) -> None:
        comments = []
        for table in tables:
            self.connection.from_arrow(table.schema.empty_table()).create(table.name)
            comments.append(f"comment on table {table.name} is {_literal(table.comment)}")
            for field in table.schema:
                comment = _literal(field.metadata[b"comment"].decode())
                comments.append(f'comment on column {table.name}."{field.name}" is {comment}')
        self.connection.execute(";".join(comments))

    def insert(self, table: Published, rows: pa.Table) -> None:
        if len(rows):
            self.connection.from_arrow(rows).insert_into(table.name)

    def replace(self, table: Published, shards: Sequence[Shard], rows: pa.Table) -> None:
        """Replace the rows of some of a table's files."""
        spans = [shard.span for shard in shards if shard.span]
        each = [f"{table.day_column} between date '{first}' and date '{last}'" for first, last in spans]
        days = f"({' or '.join(each) or 'true'})"
        self.connection.register("new_rows", rows)
        if len(rows) < _MANY_ROWS or not self.messages(f"select 'some' from {table.name} where {days} limit 1"):
            self.connection.execute(f"delete from {table.name} where {days}; insert into {table.name} from new_rows")
            return
        # A new day or a merge changes few of a week's rows, and comparing them costs far less than storing them.
        self.connection.execute(f"""
            create or replace temp table old as
                select rowid as place, hash(t) as digest from {table.name} t where {days};
            create or replace temp table new as select *, hash(t) as digest from new_rows t;
            delete from {table.name} where {days} and rowid in (select place from old anti join new using (digest));
            insert into {table.name} select * exclude (digest) from new anti join old using (digest);
        """)

    def messages(self, query: str) -> list[str]:
        return [message for (message,) in self.connection.execute(query).fetchall()]


@contextmanager
def writing(path: Path, target: Path, threads: int, articles: int) -> Iterator[Database]:
    """Open or create the file that will become `target`, for one transaction."""
    try:
        with _plainly_named(path) as plain, duckdb.connect(plain, config=_CONFIG | {"threads": threads}) as connection:
            if articles < _ROWS_IN_A_GROUP:  # Packing strings saves too little of so small a file.
                connection.execute("set disabled_compression_methods = 'fsst'")
            connection.begin()
            yield Database(connection)
            connection.commit()
            connection.execute("checkpoint")
    except (duckdb.IOException, duckdb.TransactionException, duckdb.FatalException) as error:
        raise RedianError(f"cannot write {target}: {str(error).rpartition(': ')[2]}") from error


@contextmanager
def _plainly_named(path: Path) -> Iterator[Path]:
    """Yield a path that DuckDB reads right. It takes `data:2024` for an extension, and trips over a `?`."""
    if "?" not in str(path.resolve()):
        yield path.absolute()
        return
    with tempfile.TemporaryDirectory() as folder:
        elsewhere = Path(folder, path.name)
        if path.exists():
            shutil.move(path, elsewhere)
        yield elsewhere
        shutil.move(elsewhere, path)


def _literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"
