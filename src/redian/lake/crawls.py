"""The immutable batches that a crawl appends, under `source=NAME/`."""

import pyarrow as pa

from redian.lake.records import INSTANT
from redian.lake.store import Table

PAGES = Table(
    "pages",
    pa.schema(
        {
            "url": pa.string(),  # Canonical.
            "crawl_day": pa.date32(),  # The day that the crawl was for; null for a page from a WARC file.
            "fetched_at": INSTANT,
            "content_type": pa.string(),
            "body": pa.binary(),  # Null if the fetch failed.
            "error": pa.string(),
        }
    ),
)
"""One row per attempt at an article's link."""

CRAWLS = Table(
    "crawls",
    pa.schema(
        {
            "day": pa.date32(),
            "finished_at": INSTANT,
            "status": pa.string(),
            "links_found": pa.int32(),
            "message": pa.string(),
        }
    ),
)
"""One row per finished crawl of a source for a day."""
