"""The names of the files and folders that redian writes at the top of a home."""

DATABASE = "redian.duckdb"
WAL = "redian.duckdb.wal"
"""DuckDB leaves this log beside a database that a client opened for writing."""

PUBLISHED = "published"
"""In a home that is a folder, this has the current edition's Parquet files, with a folder for each table."""

VIEWS = ".published"
"""In a home that is a folder, `published` is a link into `CURRENT_VIEW`, which is itself a link."""
CURRENT_VIEW = f"{VIEWS}/current"

PURGED = "state/purged"
"""The file with a digest of the takedowns that have been carried out in full."""

RECORD = "state/record"
"""The folder with the lasting copy of every version of the rankings."""

DRAFTS = "state/drafts"
"""The folder with each version of a briefing's draft that was prepared or shown, in a folder for each day."""

WRITTEN_BY_REDIAN = ("lake", PUBLISHED, "editions", "manifests", "state", DATABASE, WAL)
"""Everything else in a home is the user's own."""
