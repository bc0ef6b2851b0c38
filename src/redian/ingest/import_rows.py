"""What an imported row comes to: an article, or a reject with its reason. It depends on no other row."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

import pyarrow as pa

from redian.algorithms.extraction.dates import DateOrder, ParsedTime
from redian.algorithms.extraction.document import MAX_BYTES, PageError
from redian.algorithms.lines.titles import former_title
from redian.core.days import day_of, start_of
from redian.core.ids import article_id, short_hash
from redian.core.urls import canonical_url, host_of
from redian.errors import RedianError
from redian.ingest.tabular.cells import cell_text, detail_text, id_text, one_line, paragraphs
from redian.ingest.tabular.columns import DETAILS, NAMES, SPLIT_TIME, UNREAD
from redian.ingest.tabular.markup import without_markup
from redian.ingest.tabular.readers import Row
from redian.ingest.tabular.times import read_split_time
from redian.ingest.tabular.titles import title_from
from redian.ingest.taken_down import TakenDown, blanked
from redian.lake.records import record_table

MAX_TEXT, MAX_OTHER = 200_000, 2000
"""The most characters in a row's text, and in any other cell."""
FIRST_YEAR = 1971
"""The first year that is believed. An earlier one is how some program writes "no date": 0001, 1900 or 1970."""
NO_SOURCE = "import"

_MAY_HOLD_HTML = ("title", "text", "author", "credited_source", "trail")
_MAY_BE_OBJECTS = ("source", "channel")
_NAMING_A_REJECT = [name for name in NAMES if name not in (*DETAILS, *SPLIT_TIME)]
_ROUNDED = re.compile(r"\d(\.\d+)?E\+\d+")

Record = dict[str, Any]


class _RejectError(Exception):
    """A row that cannot become an article. The message is the reason for its reject."""


@dataclass(frozen=True)
class Batch:
    """What some rows came to."""

    records: pa.Table
    sources: list[str]
    """The source that each row gave, also if its record has been blanked."""
    taken_down: list[Record]
    """The records that were blanked, as they would have been."""
    untitled: int


@dataclass(frozen=True)
class Reading:
    """How one file's rows are read."""

    file: str
    zone: ZoneInfo
    order: DateOrder | None
    now: datetime
    taken_down: TakenDown

    def batch(self, rows: Sequence[Row]) -> Batch:
        records = list(map(self._record, rows))
        removed = list(map(self.taken_down.imported_as, records))
        kept = (blanked(gone, "import") if gone else record for record, gone in zip(records, removed, strict=True))
        return Batch(
            record_table(kept),
            sources=[record["source"] for record in records],
            taken_down=list(filter(None, removed)),
            untitled=sum(record.get("was_untitled", False) for record in records),
        )

    def _record(self, row: Row) -> Record:
        cells, fault = _cells(row)
        url = canonical_url(cells["url"]) if 0 < len(cells["url"]) <= MAX_OTHER and host_of(cells["url"]) else None
        source = cells["source"][:MAX_OTHER] or host_of(url or "") or NO_SOURCE
        record: Record = {"url": url, "source": source, "received_at": self.now}
        try:
            _check(fault, cells)
            time = self._time(row, cells)
        except _RejectError as reject:
            location = f"{self.file}, {row.place}"
            return record | {
                "article_id": short_hash("reject", location, *(cells[name] for name in _NAMING_A_REJECT)),
                "location": location,
                "reject_stage": "import",
                "reject_reason": str(reject),
            }
        record["was_untitled"] = not cells["title"]
        cells["title"] = former_title(cells["title"]) or cells["title"] or title_from(cells["text"])
        content = f"{cells['title']}\n{cells['text']}\n{time.instant.isoformat()}"
        return record | {
            "article_id": article_id(url, source, cells["id"], content),
            "external_id": cells["id"] or None,
            **{name: cells[name] or None for name in ("channel", *DETAILS)},
            "image_url": cells["image_url"] if cells["image_url"] and host_of(cells["image_url"]) else None,
            "time_is_known": time.has_clock,
            "title": cells["title"],
            "text": cells["text"],
            "published_at": time.instant,
            "date_origin": "import",
            "extractor": "import",
        }

    def _time(self, row: Row, cells: dict[str, str]) -> ParsedTime:
        if not any(parts := [cells[name] for name in ("published_at", *SPLIT_TIME)]):
            raise _RejectError("no published_at")
        try:
            found = read_split_time(parts[0], parts[1], parts[2], self.zone, self.order)
        except RedianError as error:
            raise RedianError(f"in {row.place}, {error}") from None
        if not found:
            raise _RejectError("published_at is not a date")
        instant = found.instant
        if instant.year < FIRST_YEAR:
            raise _RejectError(f"published before {FIRST_YEAR}")
        if instant.year > self.now.year + 1 or day_of(instant, self.zone) > day_of(self.now, self.zone):
            raise _RejectError("published in the future")
        # A typed cell holds a bare day as its midnight, in whichever zone it is stored.
        if isinstance(row.cells.get("published_at"), datetime) and not cells["time_of_day"]:
            return ParsedTime(instant, instant != start_of(day_of(instant, self.zone), self.zone))
        return found


def _cells(row: Row) -> tuple[dict[str, str], str | None]:
    """Return every field of a row as plain text, and the first reason why one could not be made so."""
    cells, fault = dict.fromkeys(NAMES, ""), row.fault
    for name, cell in row.cells.items():
        if name.startswith(UNREAD):
            continue
        if name in DETAILS:
            text: str | None = detail_text(cell)[:MAX_OTHER]
        else:
            text = detail_text(cell) if name in _MAY_BE_OBJECTS and isinstance(cell, dict) else cell_text(cell)
        if text is None:
            fault = fault or f"{name} is not text"
        elif len(text) > MAX_BYTES:  # It is not worth cleaning, whatever markup it holds.
            cells[name] = text[: MAX_TEXT + 1]
        elif text:
            try:
                text = without_markup(text, name != "text") if name in _MAY_HOLD_HTML else text
            except PageError as error:
                fault = fault or f"the HTML of its {name} is {error}"
            cells[name] = paragraphs(text) if name == "text" else one_line(text)
    return cells | {"id": id_text(cells["id"])}, fault


def _check(fault: str | None, cells: dict[str, str]) -> None:
    if fault:
        raise _RejectError(fault)
    for name, cell in cells.items():
        limit = MAX_TEXT if name == "text" else MAX_OTHER
        if not cell and name == "text":
            raise _RejectError(f"no {name}")
        if len(cell) > limit:
            raise _RejectError(f"{name} is over {limit:,} characters")
    if _ROUNDED.fullmatch(cells["id"]):  # Its digits are lost, so it would join to nothing of the user's.
        raise _RejectError("a spreadsheet rounded the id")
