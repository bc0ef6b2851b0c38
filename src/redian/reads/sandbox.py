"""Running a user's own SQL, so that it sees one edition and nothing else, and leaves nothing behind."""

import re
from collections.abc import Mapping

import duckdb
import pandas as pd

from redian.errors import RedianError
from redian.reads.reader import Reader

_ALLOWED = {"SELECT", "MULTI", "PRAGMA", "CALL", "SET", "CREATE", "INSERT", "UPDATE", "DELETE", "DROP"}
"""A confined connection lets these change only their own cursor's temporary tables and variables. MULTI is a pivot."""
_EXPLAIN = re.compile(r"\s*explain\s+(?:\(\s*(?:analy[sz]e|format)\b[^()]*\)|analy[sz]e\b)?", re.IGNORECASE)


def confine(reader: Reader) -> None:
    """Shut a connection off from all files but the edition that it has open, and from the network, for good."""
    reader.connection.execute(
        "set temp_directory = ''; set autoload_known_extensions = false; set enable_external_access = false; "
        # Without external access, DuckDB would still let a query overwrite the files of an attached database.
        "set disabled_filesystems = 'LocalFileSystem'; set lock_configuration = true"
    )


def run(reader: Reader, query: str, values: Mapping[str, object]) -> pd.DataFrame:
    """Run a query on a confined connection. A DataFrame among `values` is a table, and any other fills `$name`."""
    frames = {key: value for key, value in values.items() if isinstance(value, pd.DataFrame)}
    # The cursor and its transaction end with the call, and so does whatever the query has made.
    with reader.connection.cursor() as cursor:
        try:
            cursor.execute("use published; begin transaction read only")
            for key, frame in frames.items():
                cursor.register(key, frame)
            _check(cursor, query)
            return cursor.execute(query, {key: values[key] for key in values.keys() - frames.keys()}).df()
        except duckdb.PermissionException:
            raise RedianError(
                "a query sees only the published tables, and no file; pass other data in as a DataFrame, "
                "and save a result with pandas"
            ) from None
        except duckdb.Error as error:
            raise RedianError(f"the query failed: {error}") from None


def _check(cursor: duckdb.DuckDBPyConnection, query: str) -> None:
    if not (statements := cursor.extract_statements(query)):
        raise RedianError("the query is empty")
    for statement in statements:
        verb = statement.type.name
        if verb == "EXPLAIN" and (prefix := _EXPLAIN.match(statement.query)):  # EXPLAIN ANALYZE runs its statement.
            _check(cursor, statement.query[prefix.end() :])
        elif verb not in _ALLOWED:
            raise RedianError(f"a query sees only the published tables, so it cannot have a statement of type {verb}")
