"""Crawled text made safe for where it goes: a terminal, a spreadsheet or a script."""

import csv
import io
import json
import re
import sys
import unicodedata
from collections.abc import Sequence

from redian.report.reader import Row

# Control characters, line separators, and the marks that reverse the direction of what follows.
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_FORMULA = ("=", "+", "-", "@")


def printable(text: str) -> str:
    return _UNSAFE.sub(" ", text)


def print_rows(columns: Sequence[str], rows: Sequence[Row], in_json: bool) -> None:
    sys.stdout.buffer.write(as_json(rows) if in_json else as_csv(columns, rows))
    sys.stdout.buffer.flush()


def as_json(rows: Sequence[Row]) -> bytes:
    """An array with an object a line. Unsafe characters are kept, as escapes."""
    lines = map(json.JSONEncoder(ensure_ascii=False, default=str).encode, rows)
    escaped = (_UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", line) for line in lines)
    return ("[" + ",\n ".join(escaped) + "]\n").encode()


def as_csv(columns: Sequence[str], rows: Sequence[Row]) -> bytes:
    """With the byte-order mark by which Excel knows UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows([columns, *([_cell(row[column]) for column in columns] for row in rows)])
    return text.getvalue().encode("utf-8-sig")


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if unicodedata.normalize("NFKC", text).lstrip().startswith(_FORMULA) else text
