"""Records: what an imported row or a stored page came to, either an article or a reject with its reason."""

from collections.abc import Iterable, Mapping
from typing import Any

import pyarrow as pa

from redian.core.ids import short_hash
from redian.lake.store import Table

INSTANT = pa.timestamp("us", "UTC")

ARTICLE = pa.schema(
    {
        "article_id": pa.string(),
        "external_id": pa.string(),
        "url": pa.string(),
        "source": pa.string(),
        "channel": pa.string(),
        "channel_category": pa.string(),  # What the source's rule maps the channel to.
        "title": pa.string(),
        "text": pa.string(),  # Paragraphs, one a line.
        "published_at": INSTANT,
        "date_origin": pa.string(),
        "credited_source": pa.string(),
        "author": pa.string(),
        "trail": pa.string(),  # The navigation trail, joined by " > ".
        "image_url": pa.string(),
        "extractor": pa.string(),  # rule, generic or import.
        "replies": pa.list_(pa.struct({"author": pa.string(), "text": pa.string()})),
        "time_is_known": pa.bool_(),  # False if only the day was given. Null in the records of the first release.
    }
)

_HASHED = ARTICLE.names

RECORD = pa.schema(
    [
        *ARTICLE,
        ("content_hash", pa.string()),
        ("received_at", INSTANT),  # When it was fetched or imported; the later of two versions wins.
        ("crawl_day", pa.date32()),  # The day that the crawl was for; null for imports.
        ("location", pa.string()),  # Where an imported reject stood, such as "news.csv, row 7".
        ("final_url", pa.string()),  # Where redirects led, if they did.
        ("reject_stage", pa.string()),  # crawl, extract or import; null for an article.
        ("reject_reason", pa.string()),
        ("missed_fields", pa.list_(pa.string())),  # What the rule has selectors for, and did not find on the page.
    ]
)

IMPORTS = Table("imports", RECORD)
"""The batches of each imported file; see import_names.py."""

EXTRACTED = Table("extracted", RECORD)
"""Derived: one partition per batch of pages, under the same name."""


def content_hash(record: Mapping[str, Any]) -> str:
    """Return a hash of all that a record says about its article."""
    return short_hash(*map(str, map(record.get, _HASHED)))


def record_table(records: Iterable[Mapping[str, Any]]) -> pa.Table:
    """Make a table of records, each with its `content_hash`. Columns that a record lacks are null."""
    hashed = [{**row, "content_hash": row.get("content_hash") or content_hash(row)} for row in records]
    return pa.Table.from_pylist(hashed, RECORD)
