"""The tables of boards: the snapshots that were fetched or imported, and each day's entries."""

from datetime import date

import pyarrow as pa

from redian.lake.records import INSTANT
from redian.lake.store import Lake, Table

SIGHTING = pa.struct({"seen_at": INSTANT, "rank": pa.int32(), "title": pa.string()})

SNAPSHOTS = Table(
    "snapshots",
    pa.schema(
        {
            "board": pa.string(),
            "sightings": pa.list_(SIGHTING),  # What the body said, so that no build need parse it again.
            "read_with": pa.string(),  # A digest of the rule that read it. A mended rule reads the body anew.
            "url": pa.string(),
            "fetched_at": INSTANT,
            "body": pa.large_binary(),  # Null for an import, and once retention or a takedown has removed it.
        }
    ),
)
"""One row per fetch of a board, or per board and day of an imported file. Each day's batches are in a folder."""

ENTRIES = Table(
    "entries",
    pa.schema(
        {
            "title": pa.string(),
            "board": pa.string(),
            "best_rank": pa.int32(),
            "first_seen": INSTANT,
            "last_seen": INSTANT,
            "board_name": pa.string(),
        }
    ),
)
"""Derived: each title that was on a board on a day."""

ENTRY_LINKS = Table(
    "entry_links",
    pa.schema(dict.fromkeys(("title", "article_id", "story_id", "earlier_story_id", "group_title"), pa.string())),
)
"""Derived: lines up with the day's entries. The ids are null for an entry that no article reports."""

_IMPORTED = "imported-"


def imported_batch(day: date, import_id: str) -> str:
    return f"{day}/{_IMPORTED}{import_id}"


def import_of(batch: str) -> str | None:
    """Return the id of the import that wrote a batch of snapshots, or None if a crawl did."""
    name = batch.partition("/")[2]
    return name.removeprefix(_IMPORTED) if name.startswith(_IMPORTED) and "/" not in name else None


def batches_of_import(lake: Lake, import_id: str) -> list[str]:
    return [batch for batch in lake.names(SNAPSHOTS) if import_of(batch) == import_id]
