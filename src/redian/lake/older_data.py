"""Reading what earlier releases stored. Ingested batches are never migrated, so these readers stay.

Derived tables need nothing here, because a build makes them again. A column that a batch lacks reads as null.
"""

from datetime import date, datetime

import pyarrow as pa
import pyarrow.compute as pc

from redian.lake.records import IMPORTS, INSTANT
from redian.lake.stamps import Origin
from redian.lake.store import Lake, Table
from redian.lake.tables import ARTICLES, TEXTS

PUBLICATION_RECORD = "lake/publication"
"""The folder in which release bbca139 noted what it had published. The first edition with a manifest deletes it."""


def import_origin(lake: Lake, batch: str) -> Origin:
    """Work out where an import of release bbca139 came from.

    That release named a batch by its content alone, gave all the rows of a file one time, and kept the file's name
    only in its rejects.
    """
    rows = lake.read(IMPORTS, batch, ["received_at", "location"])
    location = next(iter(rows["location"].drop_null().to_pylist()), "")
    return Origin(file=location.partition(", ")[0], imported_at=rows["received_at"][0].as_py())


def time_is_known(records: pa.Table, midnight: datetime) -> pa.ChunkedArray:
    """Return the column `time_is_known` of one day's records, with no nulls.

    Release bbca139 did not record whether a time was given, and put a bare day at its start.
    """
    is_after_midnight = pc.not_equal(records["published_at"], pa.scalar(midnight, INSTANT))
    return pc.coalesce(records["time_is_known"], is_after_midnight)


def texts_of(lake: Lake, day: date) -> pa.Table:
    """Read a day's texts. Until a home of a release up to 0b137fd has been built again, they are among its articles."""
    return lake.read(TEXTS if lake.stamp(TEXTS, day) else Table(ARTICLES.name, TEXTS.schema), day, TEXTS.schema.names)


def is_export(name: str, content: bytes) -> bool:
    """Recognise a page or a briefing by its markup, because releases up to 0b137fd did not note those they wrote."""
    marks = (b"default-src 'none'; img-src data:; style-src 'sha256-", b"border-top:4px solid #c8371f")
    return not name.startswith("templates/") and any(mark in content for mark in marks)
