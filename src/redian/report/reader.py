"""Reading the published database. It loads DuckDB alone, so that `redian hot` answers at once."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import duckdb

from redian.errors import RedianError
from redian.home import Home

Row = dict[str, Any]


@dataclass(frozen=True)
class Reader:
    connection: duckdb.DuckDBPyConnection

    def rows(self, query: str, **parameters: object) -> list[Row]:
        names, *rows = self.packed(query, **parameters)
        return [dict(zip(names, row, strict=True)) for row in rows]

    def row(self, query: str, **parameters: object) -> Row | None:
        return next(iter(self.rows(query, **parameters)), None)

    def packed(self, query: str, **parameters: object) -> list[tuple[Any, ...]]:
        """The columns' names, and then the rows."""
        result = self.connection.execute(query, parameters)
        return [tuple(column[0] for column in result.description), *result.fetchall()]

    def keep(self, name: str, query: str, **parameters: object) -> None:
        """As a temporary table, for later queries."""
        self.connection.execute(f"create temp table {name} as {query}", parameters)


@contextmanager
def reading(home: Home) -> Iterator[Reader]:
    """The latest publish. It is attached, because `connect` would reuse an older file that this process has open."""
    if not (database := home.database).is_file():
        raise RedianError(
            f"nothing is published in {home.address}; run `redian run`, or `redian import` and `redian build`, "
            "or name another --home"
        )
    path = str(database.absolute()).replace("'", "''")
    try:
        with duckdb.connect(config={"autoinstall_known_extensions": False}) as connection:
            connection.execute(f"attach '{path}' as published (read_only); use published")
            yield Reader(connection)
    except (duckdb.CatalogException, duckdb.BinderException) as error:
        cause = str(error).partition("\n")[0]
        raise RedianError(
            f"{home.address} needs a build, as an earlier release published it ({cause}); run `redian build`"
        ) from None
    except (duckdb.IOException, duckdb.SerializationException) as error:
        cause = str(error).partition("\n")[0]
        raise RedianError(f"cannot read {database} ({cause}); `redian build` publishes it anew") from None
