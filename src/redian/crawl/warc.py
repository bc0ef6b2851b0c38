"""Reading the pages in a WARC file."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from warcio.archiveiterator import WARCIterator
from warcio.exceptions import ArchiveLoadFailed
from warcio.recordloader import ArcWarcRecord

from redian.errors import RedianError
from redian.page.document import MAX_BYTES


@dataclass(frozen=True)
class WarcPage:
    url: str
    fetched_at: datetime
    status: int
    content_type: str | None
    body: bytes
    """Decompressed. A page past the size limit is cut one byte after it, so that it is still seen to be too large."""
    offset: int
    """How far into the file it starts, for progress."""


def read_warc(path: Path) -> Iterator[WarcPage]:
    """Every HTTP response in the file, which may be gzipped."""
    with path.open("rb") as file:
        records = WARCIterator(file)
        try:
            for record in records:
                if record.rec_type == "response" and record.http_headers:
                    yield _page(record, records)
        except (ArchiveLoadFailed, EOFError, ValueError, zlib.error) as error:
            cause = " ".join(str(error).split())[:120]
            raise RedianError(f"{path} is not a readable WARC file ({cause})") from None


def _page(record: ArcWarcRecord, records: WARCIterator) -> WarcPage:
    url = record.rec_headers.get_header("WARC-Target-URI", "")
    fetched_at = datetime.fromisoformat(record.rec_headers.get_header("WARC-Date", ""))
    body = record.content_stream().read(MAX_BYTES + 1)
    offset = records.get_record_offset()  # Reads to the record's end.
    if getattr(record.raw_stream, "limit", 0):
        raise EOFError(f"it ends inside {url}")
    return WarcPage(
        url,
        fetched_at.replace(tzinfo=fetched_at.tzinfo or UTC),
        int(record.http_headers.get_statuscode()),
        record.http_headers.get_header("Content-Type"),
        body,
        offset,
    )
