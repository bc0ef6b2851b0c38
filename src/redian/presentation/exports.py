"""dict[str, Any]s as JSON for a script and as CSV for a spreadsheet, in which crawled text can do no harm."""

import csv
import io
import json
import sys
import unicodedata
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from redian.core.printing import UNSAFE, printable

_FORMULA = ("=", "+", "-", "@")


def print_json(value: dict[str, Any] | Sequence[dict[str, Any]]) -> None:
    _print(as_json(value))


def print_csv(columns: Sequence[str], rows: Sequence[dict[str, Any]]) -> None:
    _print(as_csv(columns, rows))


def _print(content: bytes) -> None:
    sys.stdout.buffer.write(content)
    sys.stdout.buffer.flush()


def as_json(value: dict[str, Any] | Sequence[dict[str, Any]]) -> bytes:
    """Encode an object, or an array with an object a line. Unsafe characters are kept, as escapes."""
    encode = json.JSONEncoder(ensure_ascii=False, default=_as_text).encode

    def line(row: dict[str, Any]) -> str:
        return UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", encode(row))

    text = line(value) if isinstance(value, dict) else "[" + ",\n ".join(map(line, value)) + "]"
    return f"{text}\n".encode()


def _as_text(value: object) -> str:
    """Write a time in UTC, as in 2026-06-01 04:00:00Z, and a day as in 2026-06-01."""
    return f"{value.astimezone(UTC):%Y-%m-%d %H:%M:%S}Z" if isinstance(value, datetime) else str(value)


def as_csv(columns: Sequence[str], rows: Sequence[dict[str, Any]]) -> bytes:
    """Encode rows as CSV in which no cell is a formula, with the byte-order mark by which Excel knows UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows([columns, *([_cell(row[column]) for column in columns] for row in rows)])
    return text.getvalue().encode("utf-8-sig")


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if unicodedata.normalize("NFKC", text).lstrip().startswith(_FORMULA) else text
