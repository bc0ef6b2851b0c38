"""The names of the files and folders that redian writes at the top of a home."""

DATABASE = "redian.duckdb"
WAL = "redian.duckdb.wal"
"""DuckDB leaves this log beside a database that a client opened for writing."""

PURGED = "state/purged"
"""The file with a digest of the takedowns that have been carried out in full."""

WRITTEN_BY_REDIAN = ("lake", "published", "editions", "manifests", "state", DATABASE, WAL)
"""Everything else in a home is the user's own."""
