"""Keep a PostgreSQL copy of redian's published tables in step, loading only the files that changed.

    python examples/postgres_copy.py data postgresql://localhost/news
    python examples/postgres_copy.py s3://bucket/prefix postgresql://localhost/news

It needs pyarrow and psycopg, and not redian. One transaction takes the copy from one edition to the next, so a reader
never sees two mixed, and a run that fails changes nothing.
"""

import argparse
import io
import json
from pathlib import Path

import psycopg
import pyarrow as pa
import pyarrow.csv
import pyarrow.fs
import pyarrow.parquet
from psycopg.sql import SQL, Identifier

TYPES = {
    pa.string(): "text",
    pa.bool_(): "boolean",
    pa.int32(): "integer",
    pa.int64(): "bigint",
    pa.uint64(): "numeric(20)",  # Half of all simhashes are too large for a bigint.
    pa.float32(): "real",
    pa.float64(): "double precision",
    pa.date32(): "date",
    pa.timestamp("us", "UTC"): "timestamptz",
}


def open_home(address: str) -> pyarrow.fs.FileSystem:
    system, path = pyarrow.fs.FileSystem.from_uri(address if "://" in address else Path(address).absolute().as_uri())
    return pyarrow.fs.SubTreeFileSystem(path, system)


def latest_manifest(home: pyarrow.fs.FileSystem) -> dict:
    names = [file.path for file in home.get_file_info(pyarrow.fs.FileSelector("manifests"))]
    with home.open_input_stream(max(name for name in names if name.endswith(".json"))) as file:
        return json.load(file)


def update(db: psycopg.Connection, home: pyarrow.fs.FileSystem, schema: str) -> str:
    """Each row carries the path of its file. An edition never rewrites a path, so a changed file has a new one."""
    db.execute(SQL("create schema if not exists {0}; set local search_path to {0}").format(Identifier(schema)))
    db.execute("create table if not exists _files (path text primary key, table_name text not null)")
    db.execute("lock table _files in exclusive mode")  # A second run waits, and then reads the manifest afresh.
    manifest = latest_manifest(home)
    wanted = {file["path"]: file["table"] for file in manifest["files"]}
    loaded = dict(db.execute("select path, table_name from _files").fetchall())
    for path in loaded.keys() - wanted.keys():
        db.execute(SQL("delete from {} where _file = %s").format(Identifier(loaded[path])), [path])
        db.execute("delete from _files where path = %s", [path])
    new = sorted(wanted.keys() - loaded.keys())
    for path in new:
        with home.open_input_file(path) as file:
            load(db, wanted[path], path, pyarrow.parquet.read_table(file))
        db.execute("insert into _files values (%s, %s)", [path, wanted[path]])
    return f"Edition {manifest['edition']}: loaded {len(new)} of {len(wanted)} files."


def load(db: psycopg.Connection, name: str, path: str, rows: pa.Table) -> None:
    table = Identifier(name)
    make_columns(db, name, rows.schema)
    rows, text = rows.append_column("_file", pa.repeat(path, len(rows))), io.BytesIO()
    pyarrow.csv.write_csv(rows, text)
    columns = SQL(", ").join(map(Identifier, rows.column_names))
    with db.cursor().copy(SQL("copy {} ({}) from stdin (format csv, header)").format(table, columns)) as copy:
        copy.write(text.getvalue())


def make_columns(db: psycopg.Connection, name: str, schema: pa.Schema) -> None:
    """A later release may add columns. Only the missing ones are added, because altering a table blocks its readers."""
    table = Identifier(name)
    query = "select column_name from information_schema.columns where (table_schema, table_name) = (current_schema, %s)"
    present = {column for (column,) in db.execute(query, [name])}
    if not present:
        db.execute(SQL("create table {0} (_file text not null); create index on {0} (_file)").format(table))
    for field in schema:
        if field.name not in present:
            db.execute(SQL("alter table {} add {} {}").format(table, Identifier(field.name), SQL(TYPES[field.type])))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("home", help="a folder, or s3://BUCKET/PREFIX")
    parser.add_argument("database", help="a PostgreSQL address; the password can be in PGPASSWORD")
    parser.add_argument("--schema", default="redian")
    given = parser.parse_args()
    with psycopg.connect(given.database) as connection:
        outcome = update(connection, open_home(given.home), given.schema)
    print(outcome)
