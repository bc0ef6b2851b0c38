"""A connection to one edition of the published database. It loads DuckDB alone, so `redian hot` answers at once."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import duckdb

from redian.errors import NotBuiltError, RedianError
from redian.home import Home

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa

Row = dict[str, Any]

_MOST_ROWS = 2**61
"""More rows than any table has, and few enough for DuckDB to take as a limit or an offset."""
_SMALL_FILE = 16 * 2**20
"""A database of fewer bytes has a few thousand articles at most, and waking threads for those only delays a read."""


@dataclass(frozen=True)
class Reader:
    home: Home
    connection: duckdb.DuckDBPyConnection

    @cached_property
    def days(self) -> list[Row]:
        """The rows of the table `days`, earliest first. Most reads check their period against them."""
        return self.rows("from days order by day")

    @cached_property
    def outlet_names(self) -> dict[str, str]:
        """What people call each site and source that has a name other than its own."""
        query = (
            "select unnest([site] || string_split(sources, ', ')) as source, name from outlets "
            "where name <> site order by all"
        )
        return {row["source"]: row["name"] for row in self.rows(query)}

    def outlet_name(self, source: str) -> str:
        return self.outlet_names.get(source, source)

    @cached_property
    def watchlist_titles(self) -> dict[str, str]:
        """What people call each watchlist, in the order of their names. An older edition has only the names."""
        rows = self.rows("from watchlists order by watchlist")
        return {row["watchlist"]: row.get("title") or row["watchlist"] for row in rows}

    def answer(self, query: str, **parameters: object) -> Answer:
        return Answer(self, query, parameters)

    def rows(self, query: str, **parameters: object) -> list[Row]:
        return self.answer(query, **parameters).rows()

    def row(self, query: str, **parameters: object) -> Row | None:
        return next(iter(self.rows(query, **parameters)), None)

    def packed(self, query: str, **parameters: object) -> list[tuple[Any, ...]]:
        return self.answer(query, **parameters).packed()

    def keep(self, name: str, query: str, **parameters: object) -> None:
        self.answer(query, **parameters).keep(name)

    def use_local_time(self) -> None:
        """Have times come back in the home's zone. This loads the settings, which a ranking can do without."""
        self.connection.execute("set global TimeZone = $zone", {"zone": self.home.settings.timezone.key})

    def close(self) -> None:
        self.connection.close()


@dataclass(frozen=True)
class Answer:
    """A query that has not run yet, so that whoever asked can take a page of its rows, and in the form that suits."""

    reader: Reader
    query: str
    parameters: Mapping[str, object]
    """Values for the query's `$names`. A query is put together from parts, so it need not use them all."""
    tables: Mapping[str, pa.Table] = field(default_factory=dict)
    """Tables in memory that the query reads beside the published ones."""

    def page(self, limit: int | None, offset: int = 0) -> Answer:
        """Skip `offset` rows and keep the next `limit`, or all the rest if that is None."""
        if limit is not None and limit < 1:
            raise RedianError(f"the limit must be 1 or more, not {limit}")
        if offset < 0:
            raise RedianError(f"the offset must be 0 or more, not {offset}")
        clauses = [f"limit {min(limit, _MOST_ROWS):d}"] if limit else []
        clauses += [f"offset {min(offset, _MOST_ROWS):d}"] if offset else []
        return replace(self, query="\n".join([self.query, *clauses]))

    def within(self, query: str, **parameters: object) -> Answer:
        """Make a further query, which reads this one's rows from the table `answer`."""
        outer = f"with answer as ({self.query}\n) from ({query}\n)"
        return replace(self, query=outer, parameters={**self.parameters, **parameters})

    def count(self) -> int:
        return self._run(f"select count(*) from ({self.query}\n)").fetchall()[0][0]

    def packed(self) -> list[tuple[Any, ...]]:
        """Return the columns' names as a first row, and then the rows as tuples."""
        result = self._run(self.query)
        return [tuple(column[0] for column in result.description), *result.fetchall()]

    def rows(self) -> list[Row]:
        names, *rows = self.packed()
        return [dict(zip(names, row, strict=True)) for row in rows]

    def frame(self) -> pd.DataFrame:
        return self._run(self.query).df()

    def arrow(self) -> pa.Table:
        with _explaining_faults(self.reader.home):
            return self.reader.connection.sql(self.query, params=self._prepare(self.query)).to_arrow_table()

    def keep(self, name: str) -> None:
        """Store the rows as a temporary table, for the reader's later queries."""
        self._run(f"create or replace temp table {name} as {self.query}")

    def _run(self, query: str) -> duckdb.DuckDBPyConnection:
        with _explaining_faults(self.reader.home):
            return self.reader.connection.execute(query, self._prepare(query))

    def _prepare(self, query: str) -> dict[str, object]:
        """Register the tables, and return the parameters that the query uses. DuckDB refuses any others."""
        for name, table in self.tables.items():
            self.reader.connection.register(name, table)
        used = set(re.findall(r"\$(\w+)", query))
        return {name: value for name, value in self.parameters.items() if name in used}


def connect(home: Home) -> Reader:
    """Open the latest edition. A build replaces the file and never writes in it, so the reader stays on this one."""
    if not (database := home.database).is_file():
        raise NotBuiltError(
            f"nothing is published in {home.address}; run `redian run`, or `redian import` and `redian build`, "
            "or name another home"
        )
    # The file is attached, because `duckdb.connect` would reuse an older file that this process has open.
    path = str(database.absolute()).replace("'", "''")
    threads = {"threads": 1} if database.stat().st_size < _SMALL_FILE else {}
    connection = duckdb.connect(config={"autoinstall_known_extensions": False, **threads})
    with _explaining_faults(home):
        connection.execute(f"attach '{path}' as published (read_only); use published")
    return Reader(home, connection)


@contextmanager
def reading(home: Home) -> Iterator[Reader]:
    """Open the latest edition for the length of a `with` block."""
    with closing(connect(home)) as reader:
        yield reader


@contextmanager
def _explaining_faults(home: Home) -> Iterator[None]:
    try:
        yield
    except (duckdb.CatalogException, duckdb.BinderException) as error:
        cause = str(error).partition("\n")[0]
        raise NotBuiltError(
            f"{home.address} needs a build, as an earlier release published it ({cause}); run `redian build`"
        ) from None
    except (duckdb.IOException, duckdb.SerializationException) as error:
        cause = str(error).partition("\n")[0]
        raise NotBuiltError(f"cannot read {home.database} ({cause}); `redian build` publishes it anew") from None
