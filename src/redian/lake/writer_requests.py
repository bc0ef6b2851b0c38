"""The requests to the writer, in a folder for each day of asking. They are history, so nothing can make them again."""

import pyarrow as pa

from redian.lake.records import INSTANT
from redian.lake.store import Table

WRITER_REQUESTS = Table(
    "writer_requests",
    pa.schema(
        {
            "asked_at": INSTANT,
            "asked_for": pa.string(),
            "first_day": pa.date32(),
            "days": pa.int32(),
            "view": pa.string(),
            "subject_id": pa.string(),
            "model": pa.string(),
            "outcome": pa.string(),
            "http_status": pa.int32(),
            "characters": pa.int32(),
            "tokens": pa.int32(),
            "seconds": pa.float64(),
        }
    ),
)
"""It holds no words of an article, a reply or an error, so a takedown has nothing to erase here."""
