"""The messages that were sent, in a folder for each day. They are history, so nothing can make them again."""

import pyarrow as pa

from redian.lake.records import INSTANT
from redian.lake.store import Table

MESSAGES = Table(
    "messages",
    pa.schema(
        {
            "sent_at": INSTANT,
            "subscription": pa.string(),
            "message_id": pa.string(),
            "is_confirmed": pa.bool_(),
            "text": pa.string(),  # Null once a takedown has removed it.
            "approved_by": pa.string(),
            "approved_at": INSTANT,
            "lines": pa.string(),  # JSON that says which ranking each line is from. It has no article's words.
        }
    ),
)
