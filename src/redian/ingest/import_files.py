"""Import: each row of a file becomes an article or a reject, and the same file again replaces its first import."""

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

from redian.algorithms.extraction.dates import DateOrder, ParsedTime
from redian.algorithms.extraction.document import MAX_BYTES, PageError
from redian.core.days import day_of, start_of
from redian.core.ids import article_id, short_hash
from redian.core.progress import Progress, silent
from redian.errors import RedianError
from redian.home import Home
from redian.ingest import imports
from redian.ingest.crawl.urls import canonical_url, host_of
from redian.ingest.imports import Import
from redian.ingest.tabular.cells import cell_text, detail_text, id_text, one_line, paragraphs
from redian.ingest.tabular.columns import DETAILS, NAMES, REQUIRED, SPLIT_TIME, UNREAD, Chosen, Columns
from redian.ingest.tabular.markup import without_markup
from redian.ingest.tabular.readers import Row, read_rows
from redian.ingest.tabular.sources import SourceHints
from redian.ingest.tabular.times import read_split_time
from redian.ingest.tabular.titles import former_title, title_from
from redian.ingest.taken_down import TakenDown, blanked, keep_trace
from redian.lake import files
from redian.lake.import_names import batch_names
from redian.lake.records import IMPORTS, record_table
from redian.lake.stamps import Origin
from redian.lake.store import Lake

BATCH_ROWS = 2500
"""A longer file makes several batches, so that it is never all in memory."""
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


@dataclass
class Summary:
    """What one file came to."""

    articles: int = 0
    versions: int = 0
    """The number of rows with the id of an earlier row. The catalog tells which of them are revisions."""
    rejects: Counter[str] = field(default_factory=Counter)
    """The number of rejects for each reason."""
    first_reject: str | None = None
    untitled: int = 0
    """The number of rows that took a title from their text."""
    source_hints: SourceHints = field(default_factory=SourceHints)
    replaced: Import | None = None
    """The earlier import whose place this one took: of the same bytes or, with `replace`, of the same name."""
    namesake: Import | None = None
    """The latest import of another file of this name, if it stays."""


def import_files(
    home: Home,
    paths: Sequence[Path],
    chosen: Chosen | None = None,
    order: DateOrder | None = None,
    progress: Progress = silent,
    replace: bool = False,
) -> list[Summary]:
    """Import files of rows, and return a summary of each.

    All the files are read and written aside first, so that an error in one leaves the lake as it was. With
    `replace`, each file also removes the latest earlier import that had its name.
    """
    lake, zone, wanted = home.lake, home.settings.timezone, Columns(NAMES, REQUIRED, chosen or {})
    options = [f"--column {name}={header}" for name, header in (chosen or {}).items()]
    options += [*([f"--date-order {order}"] if order else []), f"in {zone}"]
    with lake.lock(imports.LOCK) as lock, ExitStack() as scratch:
        taken_down, present, staged = TakenDown.as_far_as_known(home).with_catalog(lake), imports.list_imports(home), []
        ids: dict[Path, str] = {}
        try:
            for path in paths:
                ids[path] = imports.file_id(path)
            for path in paths:
                reading = _Reading(one_line(path.name), zone, order, datetime.now(UTC))
                replaces = _settle_versions(reading, ids[path], set(ids.values()), present, replace)
                origin = Origin(
                    file=reading.file, imported_at=reading.now, options=" ".join(options), replaces=replaces
                )
                records = reading.records(read_rows(path, wanted, progress), taken_down, lake)
                staged.append((ids[path], _write_aside(lake, records, origin, scratch), reading.summary))
        except (RedianError, OSError) as error:
            raise RedianError(f"{path}: {error}; nothing was imported") from None
        for import_id, asides, summary in staged:
            for aside, batch in zip(asides, batch_names(import_id, len(asides), lake.names(IMPORTS)), strict=True):
                lock.check()
                lake.storage.move_in(aside, lake.file(IMPORTS, batch))
            if summary.replaced and summary.replaced.id != import_id:
                imports.remove_import(lake, summary.replaced)
        imports.remove_leftovers(lake)
    return [summary for *_, summary in staged]


def _settle_versions(
    reading: "_Reading", import_id: str, ids_given: set[str], present: Sequence[Import], replace: bool
) -> str | None:
    """Note in the summary which import a file replaces. Return the id of the one that `--replace` removed for it."""
    same = next((one for one in present if one.id == import_id), None)
    others = [one for one in present if one.origin.file == reading.file and one.id not in ids_given]
    replaces = same.origin.replaces if same else None
    # A file replaces one other version, however often it is asked to, or a repeated command would eat the days before.
    if replace and others and not replaces:
        replaces = others[-1].id
    older = next((one for one in others if replace and one.id == replaces), None)
    reading.summary.replaced = older or same
    reading.summary.namesake = others[-1] if others and not (older or same) else None
    return replaces


def _write_aside(lake: Lake, records: Iterator[Record], origin: Origin, scratch: ExitStack) -> list[Path]:
    """Write records to scratch batches: at least one, so that a file with no rows is listed among the imports too."""
    asides: list[Path] = []
    with ThreadPoolExecutor(1) as writer:  # One batch is compressed while the next is read.
        rows = record_table(islice(records, BATCH_ROWS))
        while len(rows) or not asides:
            asides.append(scratch.enter_context(lake.storage.aside(f"lake/{IMPORTS.name}")))
            written = writer.submit(files.write, asides[-1], rows, origin)
            rows = record_table(islice(records, BATCH_ROWS))
            written.result()
    return asides


class _RejectError(Exception):
    """A row that cannot become an article. The message is the reason for its reject."""


@dataclass(frozen=True)
class _Reading:
    file: str
    zone: ZoneInfo
    order: DateOrder | None
    now: datetime
    summary: Summary = field(default_factory=Summary)

    def records(self, rows: Iterator[Row], taken_down: TakenDown, lake: Lake) -> Iterator[Record]:
        seen, summary = set(), self.summary
        for row in rows:
            record = self._record(row)
            summary.source_hints.add(row, record["source"])
            if removed := taken_down.imported_as(record):
                keep_trace(lake, removed)
                record = blanked(removed, "import")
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
            time = self._time(row, cells)
        except _RejectError as reject:
            location = f"{self.file}, {row.place}"
            return record | {
                "article_id": short_hash("reject", location, *(cells[name] for name in _NAMING_A_REJECT)),
                "location": location,
                "reject_stage": "import",
                "reject_reason": str(reject),
            }
        self.summary.untitled += not cells["title"]
        cells["title"] = former_title(cells["title"]) or cells["title"] or title_from(cells["text"])
        content = f"{cells['title']}\n{cells['text']}\n{time.instant.isoformat()}"
        return record | {
            "article_id": article_id(url, source, cells["id"], content),
            "external_id": cells["id"] or None,
            **{name: cells[name] or None for name in ("channel", *DETAILS)},
            "image_url": cells["image_url"] if host_of(cells["image_url"]) else None,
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
