"""Reading a database that an earlier release published, in the time before the next build replaces it."""

import duckdb

_LATER_COLUMNS = {
    "articles": {"time_is_known": "true", "site": "source"},
    **{table: {"summary": "null::text"} for table in ("stories", "hot_daily", "hot_weekly")},
}
_LATER_TABLES = {
    "watchlists": "watchlist text, query text",
    "mentions": "watchlist text, article_id text, day date, in_title bool, snippet text",
    "watchlist_days": "watchlist text, day date, article_count int, is_surge bool",
}


def fill_gaps(connection: duckdb.DuckDBPyConnection) -> None:
    """Stand in for what it lacks, with temporary tables and views, which hide the published ones of their name."""
    listing = (
        "select table_name, list(column_name) from duckdb_columns() where database_name = 'published' group by all"
    )
    columns = dict(connection.execute(listing).fetchall())
    for table, later in _LATER_COLUMNS.items():
        if added := [f"{value} as {name}" for name, value in later.items() if name not in columns.get(table, later)]:
            connection.execute(f"create temp view {table} as select *, {', '.join(added)} from published.main.{table}")
    for table in _LATER_TABLES.keys() - columns.keys():
        connection.execute(f"create temp table {table} ({_LATER_TABLES[table]})")
