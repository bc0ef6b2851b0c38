"""The rows of a CSV, Excel, JSON or Parquet file, with their numbers."""

import csv
import json
import logging
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

import pyarrow as pa
import pyarrow.parquet as pq

from redian.core.progress import Progress, silent
from redian.core.text_files import read_text
from redian.errors import RedianError
from redian.ingest.tabular.columns import UNREAD, Columns

HEADER_WITHIN = 50
"""The number of rows among which the header is sought, since titles and notes may stand above it."""
MAX_CELL = 10_000_000
"""The characters in a cell past which a delimited file is refused, before more of it is taken apart."""

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_BOUNDED_LINE = re.compile(rf"[^\r\n]{{1,{MAX_CELL + 1}}}+(?:\r\n?|\n)?|\r\n?|\n")
_JSON_START = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_MONGO_TYPES = ("$oid", "$date", "$numberLong", "$numberInt", "$numberDouble", "$numberDecimal", "$uuid")
_HALF = re.compile(r"[\ud800-\udfff]")
_SEPARATORS = ",\t;|"
_HEADER_SIZE = 100_000
_STEP = 1000

T = TypeVar("T")
Tick = Callable[[int, int], None]

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Row:
    place: str
    """Where the row stands, as the user's editor shows it: `row 7`."""
    cells: dict[str, Any]
    """The value of each field, as the file's format gave it."""
    fault: str | None = None
    """Why the row cannot be taken apart."""


def read_rows(path: Path, wanted: Columns, progress: Progress = silent) -> Iterator[Row]:
    """Yield every row of a file that is not empty. A file that cannot be read as a whole is an error."""
    reader = _READERS.get(path.suffix.lower())
    if not reader:
        raise RedianError(f"its name must end in one of {' '.join(_READERS)} .warc .warc.gz")
    if not path.stat().st_size:
        raise RedianError("the file is empty")
    return reader(path, wanted, lambda done, total: progress(f"import {path.name}", done, total))


def _delimited(path: Path, wanted: Columns, tick: Tick) -> Iterator[Row]:
    """Read CSV or TSV with the csv module, because pandas cannot say which row had too many cells."""
    csv.field_size_limit(MAX_CELL)
    text = read_text(path)
    if _JSON_START.match(text):
        yield from _json(path, wanted, tick)
        return
    top = [line[:_HEADER_SIZE] for line in islice(_bounded_lines(text), HEADER_WITHIN)]
    tops = {mark: list(csv.reader(top, delimiter=mark, skipinitialspace=True)) for mark in _SEPARATORS}
    header = wanted.likeliest_header(row for rows in tops.values() for row in rows)
    wanted.find(header)
    separator = next(mark for mark, rows in tops.items() if header in rows)
    lines = _ticking(_bounded_lines(text), max(text.count("\n"), text.count("\r")), tick)
    yield from _below_header(enumerate(_split(lines, separator), 1), wanted, "row", cells_can_shift=True)


def _split(lines: Iterable[str], separator: str) -> Iterator[list[str] | None]:
    """Yield the cells of each row, or None for a line whose quotes do not pair up."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        first_line = reader.line_num + 1
        try:
            yield next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if "field limit" in str(error):
                raise _too_long(first_line) from None
            if reader.line_num > first_line:  # Nobody can tell how many rows it has swallowed.
                raise RedianError(f"the row that starts on line {first_line} has a quote that is not closed") from None
            yield None


def _bounded_lines(text: str) -> Iterator[str]:
    for number, match in enumerate(_BOUNDED_LINE.finditer(text), 1):
        if match.end() - match.start() > MAX_CELL:
            raise _too_long(number)
        yield match[0]


def _too_long(line: int) -> RedianError:
    return RedianError(f"the row that starts on line {line} is over the limit of {MAX_CELL:,} characters")


def _workbook(path: Path, wanted: Columns, tick: Tick) -> Iterator[Row]:
    from redian.ingest.tabular.workbooks import read_sheets

    sheets = read_sheets(path)
    tops = {name: list(islice(rows.values(), HEADER_WITHIN)) for name, rows in sheets.items()}
    wanted.find(wanted.likeliest_header(row for top in tops.values() for row in top))
    for name, rows in sheets.items():
        if any(map(wanted.is_header, tops[name])):
            label = f"sheet {name}, row" if len(sheets) > 1 else "row"
            yield from _below_header(_ticking(rows.items(), len(rows), tick), wanted, label, cells_can_shift=False)
        else:
            log.info("%s: sheet %r lacks one of %s, and is left out", path, name, ", ".join(wanted.required))


def _below_header(
    rows: Iterable[tuple[int, Sequence[Any] | None]], wanted: Columns, label: str, cells_can_shift: bool
) -> Iterator[Row]:
    numbered = iter(rows)
    header = next((row for _, row in numbered if row and wanted.is_header(row)), ())
    columns = wanted.find(header)
    for number, row in numbered:
        if row is None:
            yield Row(f"{label} {number}", {}, "its quotes do not pair up")
        elif _is_filled(row):
            is_shifted = cells_can_shift and _is_filled(row[len(header) :])
            cells = {field: row[place] for field, place in columns.items() if place < len(row)}
            yield Row(f"{label} {number}", cells, "more cells than the header" if is_shifted else None)


def _json(path: Path, wanted: Columns, tick: Tick) -> Iterator[Row]:
    values = _json_values(read_text(path), wanted, may_be_lines=path.suffix.lower() != ".json")
    if not values:
        return
    keys = list({key: None for value in values.values() if isinstance(value, dict) for key in value})
    if "id" in keys and "_id" in keys:  # MongoDB's own id gives way to the article's.
        keys.remove("_id")
    if not keys:
        raise RedianError("it holds no JSON objects")
    names = {field: keys[place] for field, place in wanted.find(keys).items()}
    for number, value in _ticking(values.items(), len(values), tick):
        if not isinstance(value, dict):
            yield Row(f"row {number}", {}, "not a JSON object")
        elif _is_filled(value.values()):
            yield Row(f"row {number}", {field: _whole(value.get(key)) for field, key in names.items()})


def _json_values(text: str, wanted: Columns, may_be_lines: bool) -> dict[int, Any]:
    """Return by number the items of an array, which an object may wrap, or else each line's value or None."""
    try:
        whole = json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        is_lines = may_be_lines or str(error).startswith("Extra data")
        if not is_lines or text.lstrip().startswith("["):
            raise RedianError(f"it is not valid JSON ({error})") from None
        return {number: _json_line(line) for number, line in enumerate(_lines(text), 1) if line.strip()}
    if isinstance(whole, dict) and not may_be_lines and not wanted.is_header(list(whole)):
        arrays = [value for value in whole.values() if isinstance(value, list) and value]
        whole = arrays[0] if len(arrays) == 1 else whole
    return dict(enumerate(whole if isinstance(whole, list) else [whole], 1))


def _json_line(line: str) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(line.rstrip().removesuffix(","), strict=False)
    return None


def _whole(value: Any) -> Any:
    """Unwrap a value of MongoDB's Extended JSON, and replace half an emoji, which JSON can spell and UTF-8 cannot."""
    while isinstance(value, dict) and len(value) == 1 and next(iter(value)) in _MONGO_TYPES:
        (value,) = value.values()
    if isinstance(value, list):
        return [_HALF.sub("\ufffd", item) if isinstance(item, str) else item for item in value]
    return _HALF.sub("\ufffd", value) if isinstance(value, str) else value


def _parquet(path: Path, wanted: Columns, tick: Tick) -> Iterator[Row]:
    """Read a Parquet file a slice at a time, so that memory does not grow with the file."""
    try:
        with pq.ParquetFile(path, buffer_size=2**20, pre_buffer=False) as file:
            header = file.schema_arrow.names
            names = {field: header[place] for field, place in wanted.find(header).items()}
            texts = {one.name for one in file.schema_arrow if "string" in str(one.type) and not one.type.num_fields}
            names = {field: name for field, name in names.items() if name in texts or not field.startswith(UNREAD)}
            slices = file.iter_batches(_STEP, columns=list(set(names.values())), use_threads=False)
            rows = (row for part in slices for row in zip(*(_values(part[n]) for n in names.values()), strict=True))
            for number, row in enumerate(_ticking(rows, file.metadata.num_rows, tick), 1):
                if _is_filled(row):
                    yield Row(f"row {number}", dict(zip(names, row, strict=True)))
    except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
        raise RedianError(f"it is not a readable Parquet file ({error})") from None


def _values(column: pa.Array) -> list[Any]:
    """Return a column's values. Times lose their nanoseconds, which Python's own types cannot hold."""
    if pa.types.is_timestamp(column.type):
        column = column.cast(pa.timestamp("us", column.type.tz), safe=False)
    elif pa.types.is_time64(column.type):
        column = column.cast(pa.time64("us"), safe=False)
    elif pa.types.is_duration(column.type):
        column = column.cast(pa.duration("us"), safe=False)
    return column.to_pylist()


def _lines(text: str) -> Iterator[str]:
    """Yield a text's lines. `str.splitlines` would also split at characters that a JSON string may hold."""
    return (match[0] for match in _LINE.finditer(text))


def _is_filled(cells: Iterable[Any]) -> bool:
    return any(cell is not None and str(cell).strip() for cell in cells)


def _ticking(items: Iterable[T], total: int, tick: Tick) -> Iterator[T]:
    for done, item in enumerate(items):
        if done % _STEP == 0:
            tick(done, total)
        yield item
    tick(total, total)


_READERS: dict[str, Callable[[Path, Columns, Tick], Iterator[Row]]] = {
    **dict.fromkeys((".csv", ".tsv", ".txt"), _delimited),
    **dict.fromkeys((".xlsx", ".xls"), _workbook),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), _json),
    ".parquet": _parquet,
}
