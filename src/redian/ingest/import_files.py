"""Import: each row of a file becomes an article or a reject, in batches that are named by their content."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from redian.crawl.urls import canonical_url, host_of
from redian.days import day_of, start_of
from redian.errors import RedianError
from redian.home import Home
from redian.ids import article_id, short_hash
from redian.lake import files
from redian.lake.digests import digest
from redian.lake.records import IMPORTS, record_table
from redian.page.document import PageError
from redian.progress import Progress, silent
from redian.tabular.cells import cell_text, detail_text, one_line, paragraphs, title_from
from redian.tabular.columns import DETAILS, NAMES, REQUIRED, Chosen, Columns
from redian.tabular.markup import without_markup
from redian.tabular.readers import Row, read_rows
from redian.tabular.times import DateOrder, has_clock, read_time

BATCH_ROWS = 2500
"""A longer file makes several batches, so that it is never all in memory."""
MAX_TEXT, MAX_OTHER = 200_000, 2000
"""Characters in the text, and in any other cell."""
FIRST_YEAR = 1971
"""Anything earlier is how some program writes "no date": 0001, 1900 or 1970."""
NO_SOURCE = "import"

_MAY_HOLD_HTML = ("title", "text", "author", "credited_source", "trail")
_ROUNDED = re.compile(r"\d(\.\d+)?E\+\d+")

Record = dict[str, Any]


@dataclass
class Summary:
    """What one file came to."""

    articles: int = 0
    versions: int = 0
    """Rows with the id of an earlier row. They are versions of one article, of which the catalog picks one."""
    rejects: Counter[str] = field(default_factory=Counter)
    """By reason."""
    first_reject: str | None = None
    untitled: int = 0
    """Rows that took a title from their text."""


def import_files(
    home: Home,
    paths: Sequence[Path],
    chosen: Chosen | None = None,
    order: DateOrder | None = None,
    progress: Progress = silent,
) -> list[Summary]:
    """All the files are read and written aside first, so that an error in one leaves the lake as it was."""
    zone, wanted, summaries = home.settings.timezone, Columns(NAMES, REQUIRED, chosen or {}), []
    with ExitStack() as unfinished:
        swaps = [unfinished.enter_context(ExitStack()) for _ in paths]
        for path, swap in zip(paths, swaps, strict=True):
            reading = _Reading(one_line(path.name), zone, order, datetime.now(UTC))
            try:
                _write_aside(home, reading.records(read_rows(path, wanted, progress)), swap)
            except (RedianError, OSError) as error:
                raise RedianError(f"{path}: {error}; nothing was imported") from None
            summaries.append(reading.summary)
        for swap in swaps:  # In order, since two files may hold the same batch and the later must win.
            swap.close()
    return summaries


def _write_aside(home: Home, records: Iterator[Record], swaps: ExitStack) -> None:
    """A batch that is already there is replaced, with its new time, so that its versions win again."""
    with ThreadPoolExecutor(1) as writer:  # One batch is compressed while the next is read.
        rows = record_table(islice(records, BATCH_ROWS))
        while len(rows):
            name = digest(rows["content_hash"].to_pylist(), rows["reject_reason"].to_pylist())
            written = writer.submit(files.write, swaps.enter_context(home.lake.replacing(IMPORTS, name)), rows, "")
            rows = record_table(islice(records, BATCH_ROWS))
            written.result()


class _RejectError(Exception):
    """The message is the reject's reason."""


@dataclass(frozen=True)
class _Reading:
    file: str
    zone: ZoneInfo
    order: DateOrder | None
    now: datetime
    summary: Summary = field(default_factory=Summary)

    def records(self, rows: Iterator[Row]) -> Iterator[Record]:
        seen, summary = set(), self.summary
        for row in rows:
            record = self._record(row)
            if reason := record.get("reject_reason"):
                summary.rejects[reason] += 1
                summary.first_reject = summary.first_reject or row.place
            elif record["article_id"] in seen:
                summary.versions += 1
            else:
                summary.articles += 1
                seen.add(record["article_id"])
            yield record

    def _record(self, row: Row) -> Record:
        cells, fault = _cells(row)
        url = canonical_url(cells["url"]) if len(cells["url"]) <= MAX_OTHER and host_of(cells["url"]) else None
        source = cells["source"][:MAX_OTHER] or host_of(url or "") or NO_SOURCE
        record = {"url": url, "source": source, "received_at": self.now}
        try:
            _check(fault, cells)
            instant = self._time(row, cells["published_at"])
        except _RejectError as reject:
            location = f"{self.file}, {row.place}"
            return record | {
                "article_id": short_hash("reject", location, *(cells[name] for name in NAMES if name not in DETAILS)),
                "location": location,
                "reject_stage": "import",
                "reject_reason": str(reject),
            }
        self.summary.untitled += not cells["title"]
        cells["title"] = cells["title"] or title_from(cells["text"])
        content = f"{cells['title']}\n{cells['text']}\n{instant.isoformat()}"
        return record | {
            "article_id": article_id(url, source, cells["id"], content),
            "external_id": cells["id"] or None,
            **{name: cells[name] or None for name in ("channel", *DETAILS)},
            "image_url": cells["image_url"] if host_of(cells["image_url"]) else None,
            "time_is_known": self._gives_clock(row.cells["published_at"], cells["published_at"], instant),
            "title": cells["title"],
            "text": cells["text"],
            "published_at": instant,
            "date_origin": "import",
            "extractor": "import",
        }

    def _gives_clock(self, cell: object, text: str, instant: datetime) -> bool:
        if isinstance(cell, datetime):  # A workbook or a Parquet file keeps a bare day as its midnight.
            return instant != start_of(day_of(instant, self.zone), self.zone)
        return has_clock(text)

    def _time(self, row: Row, text: str) -> datetime:
        try:
            instant = read_time(text, self.zone, self.order)
        except RedianError as error:
            raise RedianError(f"in {row.place}, {error}") from None
        if not instant:
            raise _RejectError("published_at is not a date")
        if instant.year < FIRST_YEAR:
            raise _RejectError(f"published before {FIRST_YEAR}")
        if instant.year > self.now.year + 1 or day_of(instant, self.zone) > day_of(self.now, self.zone):
            raise _RejectError("published in the future")
        return instant


def _cells(row: Row) -> tuple[dict[str, str], str | None]:
    """Every field as plain text, and the first reason why that could not be done."""
    cells, fault = dict.fromkeys(NAMES, ""), row.fault
    for name, cell in row.cells.items():
        text = detail_text(cell)[:MAX_OTHER] if name in DETAILS else cell_text(cell)
        if text is None:
            fault = fault or f"{name} is not text"
        elif text:
            try:
                text = without_markup(text, name != "text") if name in _MAY_HOLD_HTML else text
            except PageError as error:
                fault = fault or f"the HTML of its {name} is {error}"
            cells[name] = paragraphs(text) if name == "text" else one_line(text)
    return cells, fault


def _check(fault: str | None, cells: dict[str, str]) -> None:
    if fault:
        raise _RejectError(fault)
    for name, cell in cells.items():
        limit = MAX_TEXT if name == "text" else MAX_OTHER
        if not cell and name in REQUIRED:
            raise _RejectError(f"no {name}")
        if len(cell) > limit:
            raise _RejectError(f"{name} is over {limit:,} characters")
    if _ROUNDED.fullmatch(cells["id"]):  # Different ids have become one, and their rows would replace each other.
        raise _RejectError("a spreadsheet rounded the id")
