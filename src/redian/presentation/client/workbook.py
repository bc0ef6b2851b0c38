"""The report as an Excel workbook, with a sheet for each section and charts that follow their cells."""

import io
from dataclasses import replace
from datetime import date
from math import ceil
from typing import Any
from unicodedata import east_asian_width

from xlsxwriter import Workbook
from xlsxwriter.chart import Chart as ExcelChart
from xlsxwriter.worksheet import Worksheet

from redian.presentation.client.document import (
    HOT,
    INK,
    LINE,
    LINK,
    PAPER,
    SOFT,
    Cell,
    Change,
    Column,
    Document,
    Entry,
    Section,
    Table,
    as_text,
)

_HEADER_ROW = 3
_ROW_POINTS, _ROW_PIXELS = 16, 20
_CHART_PIXELS = 640
_LONGEST_URL = 2079
_SMALL_FONT = {"name": "Arial", "size": 9, "color": SOFT}


def as_workbook(document: Document) -> bytes:
    with _Book() as book:
        overview = book.sheet(document.overview.title)
        for section in document.sections:
            book.add_section(section)
        book.fill_overview(overview, document)
    return book.content.getvalue()


def section_as_workbook(section: Section) -> bytes:
    """Write a workbook with one section and its chart, such as Word keeps behind each of its charts."""
    # Outside a workbook, LibreOffice would label an axis of dates with their serial numbers.
    rows = [[f"{label:%m-%d}" if isinstance(label, date) else label, *rest] for label, *rest in section.table.rows]
    with _Book() as book:
        book.add_section(replace(section, table=replace(section.table, rows=rows)))
    return book.content.getvalue()


def chart_height(section: Section) -> float:
    """Return the height of a section's chart, as a share of its width."""
    return 0.42 if section.is_only_chart else 0.13 + 0.036 * len(section.charted_rows)


class _Book(Workbook):
    def __init__(self) -> None:
        self.content = io.BytesIO()
        super().__init__(self.content, {"in_memory": True})
        self._styles: dict[str, Any] = {}

    def sheet(self, name: str) -> Worksheet:
        sheet = self.add_worksheet(name)
        sheet.hide_gridlines(2)
        sheet.set_paper(9)  # A4
        sheet.fit_to_pages(1, 0)
        return sheet

    def fill_overview(self, sheet: Worksheet, document: Document) -> None:
        self.set_properties({"title": document.title})
        table = document.overview.table
        self._paragraph(sheet, 0, table, document.title, bold=True, font_size=18)
        self._paragraph(sheet, 1, table, document.period, font_color=SOFT)
        self._paragraph(sheet, 3, table, document.overview.note)
        for row, notice in enumerate(document.notices, 4):
            self._paragraph(sheet, row, table, f"⚠ {notice}", font_color=HOT)
        row = 3 + len(document.notices)
        self._table(sheet, row + 2, table)
        row += len(table.rows) + 4
        for section in [section for section in document.sections if section.chart][:2]:
            self._paragraph(sheet, row, table, section.title, bold=True, font_size=13)
            sheet.insert_chart(row + 1, 0, self._chart(section), {"description": section.title})
            row += 2 + ceil(_CHART_PIXELS * chart_height(section) / _ROW_PIXELS)
        self._paragraph(sheet, row, table, document.method_title, bold=True, font_size=13)
        for place, text in enumerate(document.method, row + 1):
            self._paragraph(sheet, place, table, text, font_color=SOFT)

    def add_section(self, section: Section) -> None:
        sheet, table = self.sheet(section.title), _with_passage_columns(section.table)
        sheet.set_landscape()
        self._paragraph(sheet, 0, table, section.title, bold=True, font_size=15)
        self._paragraph(sheet, 1, table, section.note, font_color=SOFT)
        self._table(sheet, _HEADER_ROW, table)
        sheet.repeat_rows(_HEADER_ROW)
        if section.chart:
            sheet.set_column(len(table.columns), len(table.columns), 3)
            sheet.insert_chart(
                _HEADER_ROW, len(table.columns) + 1, self._chart(section), {"description": section.title}
            )
        elif table.rows:
            sheet.freeze_panes(_HEADER_ROW + 1, 0)
            sheet.autofilter(_HEADER_ROW, 0, _HEADER_ROW + len(table.rows), len(table.columns) - 1)

    def _paragraph(self, sheet: Worksheet, row: int, over: Table, text: str, **style: Any) -> None:
        """Write text across the columns of a table."""
        look, scale = self._style(**style), style.get("font_size", 11) / 11
        sheet.merge_range(row, 0, row, len(over.columns) - 1, "", look)
        sheet.write_string(row, 0, _plain(text), look)
        sheet.set_row(row, scale * _height(text, sum(column.width for column in over.columns) / scale))

    def _table(self, sheet: Worksheet, top: int, table: Table) -> None:
        for row, cells in enumerate([[column.name for column in table.columns], *table.rows], top):
            heights = (_height(as_text(cell), column.width) for cell, column in zip(cells, table.columns, strict=True))
            has_address = any(isinstance(cell, Entry) and len(cell.url) > _LONGEST_URL for cell in cells)
            sheet.set_row(row, max(heights) + has_address * _ROW_POINTS)  # One line shows that the address is there.
        for place, column in enumerate(table.columns):
            align = "right" if table.is_numeric(place) else "left"
            sheet.set_column(place, place, column.width)
            header = self._style(bold=True, bg_color=PAPER, bottom=1, align=align, indent=1)
            sheet.write_string(top, place, column.name, header)
            for row, cells in enumerate(table.rows, top + 1):
                self._cell(sheet, row, place, cells[place], align)

    def _cell(self, sheet: Worksheet, row: int, column: int, cell: Cell, align: str) -> None:
        """Write a cell by its type. The library's own `write` would make a formula of text that starts with `=`."""

        def style(**more: Any) -> Any:
            return self._style(bottom=1, bottom_color=LINE, align=align, indent=1, **more)

        if cell is None or cell == "":
            sheet.write_blank(row, column, None, style())
        elif isinstance(cell, date):
            sheet.write_datetime(row, column, cell, style(num_format="yyyy-mm-dd"))
        elif isinstance(cell, int | float):
            form = "+0%;-0%;0%" if isinstance(cell, Change) else "0.0%" if isinstance(cell, float) else "#,##0"
            sheet.write_number(row, column, cell, style(num_format=form))
        elif isinstance(cell, Entry) and 0 < len(cell.url) <= _LONGEST_URL:
            sheet.write_url(row, column, cell.url, style(font_color=LINK, underline=1, quote_prefix=True), _plain(cell))
        elif isinstance(cell, Entry) and cell.url:  # Excel takes no longer link, so the reader must copy it.
            sheet.write_string(row, column, f"{_plain(cell)}\n{cell.url}", style(quote_prefix=True, valign="top"))
        else:
            # With the quote prefix, the text does not become a formula when someone edits its cell either.
            sheet.write_string(row, column, _plain(cell), style(quote_prefix=True))

    def _style(self, **style: Any) -> Any:
        if (key := repr(style)) not in self._styles:
            self._styles[key] = self.add_format({"text_wrap": True, "valign": "vcenter", "font_color": INK} | style)
        return self._styles[key]

    def _chart(self, section: Section) -> ExcelChart:
        assert section.chart
        plan, first, last = section.chart, _HEADER_ROW + 1, _HEADER_ROW + len(section.charted_rows)

        def series(column: int) -> dict[str, Any]:
            return {
                "name": [section.title, _HEADER_ROW, column],
                "categories": [section.title, first, 0, last, 0],
                "values": [section.title, first, column, last, column],
            }

        chart = self.add_chart({"type": "column" if plan.shape == "days" else "bar", "subtype": "stacked"})
        for column, colour in plan.stacked.items():
            chart.add_series(series(column) | {"fill": {"color": colour}, "gap": 50})
        if plan.line:
            line = self.add_chart({"type": "line"})
            line.add_series(series(plan.line) | {"line": {"color": LINK, "width": 1.25}})
            chart.combine(line)

        labels = {"num_font": _SMALL_FONT, "line": {"color": LINE}, "major_tick_mark": "none"}
        grid = {"visible": True, "line": {"color": LINE}}
        counts = {"num_font": _SMALL_FONT, "line": {"none": True}, "major_gridlines": grid, "min": 0}
        if _highest(section) <= 6:  # Excel would mark halves of an article.
            counts["major_unit"] = 1
        if plan.shape == "days":
            step = ceil(len(section.charted_rows) / 16)
            labels["num_font"] = _SMALL_FONT | {"rotation": -45}  # LibreOffice would break level labels in two.
            chart.set_x_axis(labels | {"text_axis": True, "num_format": "mm-dd", "interval_unit": step})
            chart.set_y_axis(counts)
        else:
            chart.set_y_axis(labels | {"reverse": True, "interval_unit": 1})
            chart.set_x_axis(counts)
        chart.set_title({"none": True})
        chart.set_legend({"position": "bottom", "font": _SMALL_FONT} if len(plan.stacked) > 1 else {"none": True})
        chart.set_chartarea({"border": {"none": True}})
        chart.set_size({"width": _CHART_PIXELS, "height": _CHART_PIXELS * chart_height(section)})
        return chart


def _height(text: str, width: float) -> int:
    """Reckon the points that a text needs in a cell, because not every program fits a row to its wrapped text."""
    length = sum(2.1 if east_asian_width(one) in "WFA" else 1 for one in text)
    return max(1, ceil(length / (width - 2))) * _ROW_POINTS + 5


def _highest(section: Section) -> int:
    return max(cell for row in section.charted_rows for cell in (0, *row) if isinstance(cell, int))


def _with_passage_columns(table: Table) -> Table:
    """Move each entry's passage into a column of its own, after the entry's."""
    columns = []
    for column in table.columns:
        columns += [column, Column(column.passage_name, column.width)] if column.passage_name else [column]
    rows = [
        [part for cell in row for part in ((cell, cell.passage) if isinstance(cell, Entry) else (cell,))]
        for row in table.rows
    ]
    return Table(columns, rows)


def _plain(cell: Cell) -> str:
    """Return a cell's text. XlsxWriter would write text between `<r>` and `</r>` as markup, which a space prevents."""
    text = as_text(cell)
    return f"{text} " if text.endswith("</r>") else text
