"""Reading the pages in a WARC file."""

import gzip
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import pyarrow as pa
from warcio.archiveiterator import WARCIterator
from warcio.exceptions import ArchiveLoadFailed
from warcio.recordloader import ArcWarcRecord

from redian.algorithms.extraction.document import MAX_BYTES
from redian.errors import RedianError

_CODECS = {"br": "brotli", "zstd": "zstd"}
"""The encodings that Arrow unpacks, because warcio does not."""


@dataclass(frozen=True)
class WarcPage:
    url: str
    fetched_at: datetime
    status: int
    content_type: str | None
    body: bytes
    """The page, decompressed.

    One past the size limit is cut a byte after it, so that it is still seen to be too large.
    """
    offset: int
    """How far into the file the reading has come, for progress."""


class _GzipFile(gzip.GzipFile):
    def read(self, size: int | None = -1) -> bytes:
        try:
            return self.read1(size or -1)
        except EOFError:  # Which warcio would take for the proper end.
            raise gzip.BadGzipFile("it was cut short") from None


def read_warc(path: Path, passed_over: Counter[str] | None = None) -> Iterator[WarcPage]:
    """Yield every HTTP response in a WARC file, which may be gzipped by record or as a whole.

    `passed_over` counts, by their type, the records that stand for a page but hold no response.
    """
    with path.open("rb") as file:
        stream = _GzipFile(fileobj=file) if file.peek(2).startswith(b"\x1f\x8b") else file
        try:
            # Left to parse the HTTP head itself, warcio would take a file that stops there for a whole one.
            for record in (records := WARCIterator(stream, no_record_parse=True)):
                url = record.rec_headers.get_header("WARC-Target-URI", "")
                if record.rec_type == "response":
                    record.http_headers = records.loader.load_http_headers(
                        "response", url, record.raw_stream, record.length
                    )
                is_page = record.http_headers is not None
                body = _payload(record) if is_page else b""
                _skip_rest(record)
                if is_page:
                    yield _page(record, url, body, file.tell())
                elif passed_over is not None and record.rec_type in ("revisit", "resource", "conversion", "response"):
                    passed_over[f"{record.rec_type} record"] += 1
        except (ArchiveLoadFailed, EOFError, ValueError, gzip.BadGzipFile, zlib.error) as error:
            cause = "".join(filter(str.isprintable, str(error)))[:100]
            raise RedianError(f"{path} is not a readable WARC file ({cause})") from None


def _payload(record: ArcWarcRecord) -> bytes:
    codec = _CODECS.get(record.http_headers.get_header("Content-Encoding", "").strip().lower())
    if codec:
        record.http_headers.remove_header("Content-Encoding")
    body = record.content_stream().read(MAX_BYTES + 1)
    if codec:
        with suppress(OSError):  # Some archivers store the page unpacked, and keep the header.
            return pa.CompressedInputStream(pa.BufferReader(body), codec).read(MAX_BYTES + 1)
    return body


def _skip_rest(record: ArcWarcRecord) -> None:
    if not record.rec_headers.get_header("Content-Length", "").isdecimal():
        raise ValueError("a record has no length")
    while record.raw_stream.read(2**20):
        pass
    if record.raw_stream.limit:
        raise EOFError("it was cut short")


def _page(record: ArcWarcRecord, url: str, body: bytes, offset: int) -> WarcPage:
    fetched_at = datetime.fromisoformat(record.rec_headers.get_header("WARC-Date", ""))
    status = record.http_headers.get_statuscode()
    return WarcPage(
        url,
        fetched_at.replace(tzinfo=fetched_at.tzinfo or UTC),
        int(status) if status.isdecimal() else 0,
        record.http_headers.get_header("Content-Type"),
        body,
        offset,
    )
