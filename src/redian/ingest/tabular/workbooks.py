"""The cells of an Excel workbook, in memory that grows with what it holds and not with how far its cells lie apart."""

import re
import zipfile
import zlib
from pathlib import Path
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum

from redian.errors import RedianError

MAX_BLANKS = 2_000_000
"""The most empty places in a sheet's rectangle that are worth laying out, at about 50 bytes each."""
MAX_COLUMNS = 1000
"""In a sheet with more empty places than that, cells further to the right are strays."""

_PLACE = re.compile(rb"""\sr=["']([A-Z]{1,3})(\d{1,7})["']""")

Sheets = dict[str, list[list[Any]]]


def read_sheets(path: Path) -> Sheets:
    """By name, the rows of each sheet that has any."""
    try:
        sheets = _cell_by_cell(path) if _is_mostly_blank(path) else _as_rectangles(path)
    except (CalamineError, zipfile.BadZipFile, zlib.error, ValueError, TypeError, KeyError, OverflowError) as error:
        raise RedianError(f"it is not a readable workbook ({error})") from None
    return {name: rows for name, rows in sheets.items() if rows}


def _as_rectangles(path: Path) -> Sheets:
    """Calamine is ten times as fast as openpyxl, and reads more programs' files."""
    with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
        names = [sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        return {name: book.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in names}


def _cell_by_cell(path: Path) -> Sheets:
    import openpyxl
    from openpyxl.utils.escape import unescape

    sheets = {}
    with path.open("rb") as file:
        for sheet in openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()  # Else every row is padded to the sheet's width.
            sheets[sheet.title] = [
                [unescape(cell) if isinstance(cell, str) else cell for cell in row[:MAX_COLUMNS]]
                for row in sheet.iter_rows(values_only=True)
            ]
    return sheets


def _is_mostly_blank(path: Path) -> bool:
    """One stray cell at XFD3000 makes a rectangle of 49 million places. The old .xls format has no such room."""
    from openpyxl.utils import column_index_from_string

    if not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as archive:
        for name in (name for name in archive.namelist() if "worksheets/" in name):
            columns, height, cells = set(), 0, 0
            with archive.open(name) as sheet:
                unread = b""
                while chunk := sheet.read(2**20):
                    whole_tags, _, unread = (unread[-1000:] + chunk).rpartition(b">")
                    for column, row in _PLACE.findall(whole_tags):
                        columns.add(column)
                        height, cells = max(height, int(row)), cells + 1
            width = max((column_index_from_string(column.decode()) for column in columns), default=0)
            if width * height - cells > MAX_BLANKS:
                return True
    return False
