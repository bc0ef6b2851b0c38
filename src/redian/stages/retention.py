"""What released DAGs import from here; the code is in `redian.ingest.retention`."""

from redian.ingest.retention import expire_pages

__all__ = ["expire_pages"]
