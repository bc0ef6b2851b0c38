"""Reading the cells of an Excel workbook."""

import zipfile
from pathlib import Path
from typing import Any

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum

from redian.errors import RedianError

MAX_UNPACKED_MB = 256
"""A workbook is read whole, and an .xlsx file may unpack to hundreds of times its size."""
MAX_COLUMNS = 1000
"""The number of columns that are read. Cells further to the right are strays."""

Rows = dict[int, list[Any]]
"""The rows that hold anything, by the numbers that Excel shows."""


def read_sheets(path: Path) -> dict[str, Rows]:
    """Return the rows of each sheet that has any, by the sheet's name."""
    try:
        _check_unpacked_size(path)
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            names = [sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
            return {name: rows for name in names if (rows := _rows(book.get_sheet_by_name(name)))}
    except (CalamineError, zipfile.BadZipFile, ValueError, OverflowError) as error:
        advice = "; delete the stray cells far from its table" if "Cell limit" in str(error) else ""
        raise RedianError(f"it is not a readable workbook ({error}){advice}") from None


def _check_unpacked_size(path: Path) -> None:
    if not zipfile.is_zipfile(path):
        return
    with zipfile.ZipFile(path) as archive:
        megabytes = sum(part.file_size for part in archive.infolist() if "/media/" not in part.filename) / 2**20
    if megabytes > MAX_UNPACKED_MB:
        raise RedianError(
            f"it unpacks to {megabytes:,.0f} MB, and the limit for a workbook is {MAX_UNPACKED_MB} MB; "
            "split it, or save it as CSV"
        )


def _rows(sheet: CalamineSheet) -> Rows:
    if sheet.start is None:
        return {}
    rows = {number: row[:MAX_COLUMNS] for number, row in enumerate(sheet.iter_rows(), 1) if row.count("") < len(row)}
    # A cell that is merged downwards, as one source over its articles, holds its value only in its first row.
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        first, column = rows.get(top + 1, []), left - sheet.start[1]
        if 0 <= column < len(first):
            for number in filter(rows.__contains__, range(top + 2, bottom + 2)):
                rows[number][column] = first[column]
    return rows
