"""What a client's report says, in a form that every format can draw."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal

from redian.core.choices import Language
from redian.core.printing import printable

INK, SOFT, LINE, PAPER, HOT, LINK = "#211D19", "#6F675D", "#E0DACE", "#F7F4EE", "#C8371F", "#1F5C7D"
TONE_COLOURS = {"negative": HOT, "neutral": "#BDB5A6", "positive": "#4E9470"}

_NOT_XML = dict.fromkeys([0xFFFE, 0xFFFF], " ")


@dataclass(frozen=True)
class Entry:
    """An article or a story in a table's cell."""

    title: str
    url: str
    """An http(s) address, or empty."""
    passage: str = ""
    """A summary or a quotation. A document sets it under the title, and a workbook gives it a column."""


class Change(float):
    """A relative change, which is shown with its sign. Any other float in a table is a share."""


Cell = str | int | float | date | Entry | None


@dataclass(frozen=True)
class Column:
    name: str
    width: int = 10
    """In digits. A document fits its widest column to the page."""
    passage_name: str = ""
    """For a column of entries, what to call their passages."""


@dataclass(frozen=True)
class Table:
    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]
    is_grouped: bool = False
    """A document makes subheadings of the first column, whose equal cells follow each other. A workbook keeps it."""

    @property
    def shown_columns(self) -> range:
        """The places of the columns that a document draws as columns."""
        return range(self.is_grouped, len(self.columns))

    def subheading(self, row: int) -> str:
        """Return the subheading that a document sets above a row. Most rows have none."""
        is_first = self.is_grouped and (row == 0 or self.rows[row][0] != self.rows[row - 1][0])
        return as_text(self.rows[row][0]) if is_first else ""

    def is_numeric(self, column: int) -> bool:
        return all(isinstance(row[column], int | float | None) for row in self.rows)


@dataclass(frozen=True)
class Chart:
    """A chart of its section's table. The first column has the labels, and the others are given by their places."""

    shape: Literal["days", "bars"]
    stacked: dict[int, str]
    """The columns that are stacked, each with its colour."""
    line: int | None = None
    most_rows: int | None = None


@dataclass(frozen=True)
class Section:
    title: str
    note: str
    """What the section counts, or else why it is empty."""
    table: Table
    chart: Chart | None = None

    @property
    def charted_rows(self) -> Sequence[Sequence[Cell]]:
        return self.table.rows[: self.chart.most_rows] if self.chart else []

    @property
    def is_only_chart(self) -> bool:
        """A row for every day would fill a document's page, so only a workbook lists them."""
        return bool(self.chart and self.chart.shape == "days")


@dataclass(frozen=True)
class Document:
    title: str
    period: str
    language: Language
    notices: Sequence[str]
    """Reasons for caution, which go at the top."""
    overview: Section
    sections: Sequence[Section]
    method_title: str
    method: Sequence[str]


def as_text(cell: Cell) -> str:
    """Word a cell for a reader, without the characters that XML forbids or that reorder a line."""
    match cell:
        case None:
            return "–"
        case Change():
            return f"{cell:+.0%}"
        case float():
            return f"{cell:.1%}"
        case int():
            return f"{cell:,}"
        case Entry():
            return as_text(cell.title)
    return printable(str(cell)).translate(_NOT_XML)
