"""The report as one HTML file with SVG charts. It has no script, and loads nothing."""

from dataclasses import dataclass
from datetime import date
from itertools import accumulate, count
from math import ceil
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from redian.presentation.client.document import LINK, Cell, Document, Entry, Section, as_text

_MOST_TICKS, _MOST_DAY_LABELS = 5, 11


@dataclass(frozen=True)
class _Stack:
    """One column or bar of a chart. Its lengths are percentages of the axis."""

    label: str
    total: int
    parts: list[tuple[float, float, str, str]]
    """For each part, where it starts, its length, its colour, and the words to show when it is pointed at."""
    line: float | None


@dataclass(frozen=True)
class _Plot:
    stacks: list[_Stack]
    ticks: range
    legend: dict[str, str]
    label_step: int


def as_html(document: Document) -> bytes:
    jinja = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    jinja.filters |= {"text": as_text, "plot": _plot}
    jinja.tests["entry"] = lambda cell: isinstance(cell, Entry)
    return jinja.get_template("report.html").render(vars(document)).encode()


def _plot(section: Section) -> _Plot:
    """Scale a section's chart to an axis that ends on a round number."""
    assert section.chart
    chart, rows, columns = section.chart, section.charted_rows, section.table.columns
    highest = max(
        max(sum(_number(row[column]) for column in chart.stacked), _number(row[chart.line]) if chart.line else 1)
        for row in rows
    )
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if step * _MOST_TICKS >= highest)
    end = step * max(1, ceil(highest / step))

    stacks = []
    for row in rows:
        label = f"{row[0]:%m-%d}" if isinstance(row[0], date) else as_text(row[0] or "")
        values = [_number(row[column]) for column in chart.stacked]
        parts = [
            (100 * start / end, 100 * value / end, colour, f"{label} · {columns[column].name} {value:,}")
            for start, value, (column, colour) in zip(
                accumulate([0, *values]), values, chart.stacked.items(), strict=False
            )
            if value
        ]
        earlier = row[chart.line] if chart.line else None
        stacks.append(_Stack(label, sum(values), parts, 100 * earlier / end if isinstance(earlier, int) else None))
    colours = chart.stacked | ({chart.line: LINK} if chart.line else {})
    legend = {columns[column].name: colour for column, colour in colours.items()}
    return _Plot(stacks, range(0, end + 1, step), legend, ceil(len(rows) / _MOST_DAY_LABELS))


def _number(cell: Cell) -> int:
    return cell if isinstance(cell, int) else 0
