"""Noticing a file whose rows all count as one source, and finding the columns that may name their outlets."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from redian.ingest.tabular.cells import one_line
from redian.ingest.tabular.columns import UNREAD, column_options
from redian.ingest.tabular.readers import Row

_SAMPLED_ROWS = 2000
_NAME = re.compile(r"(?=.*[^\W\d])[^。，/\n]{1,40}")
"""What an outlet's name may look like: short, with a letter in it, and neither a sentence nor an address."""


@dataclass
class SourceHints:
    """What the rows of a file with no column for the source have shown."""

    rows: int = 0
    sources: set[str] = field(default_factory=set)
    values: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    """The distinct values of each column that no field takes."""
    has_url: bool = False

    def add(self, row: Row, source: str) -> None:
        if "source" in row.cells or row.fault:
            return
        self.rows += 1
        self.has_url |= bool(row.cells.get("url"))
        self.sources.add(source)
        for name, cell in row.cells.items() if self.rows <= _SAMPLED_ROWS else ():
            if name.startswith(UNREAD) and isinstance(cell, str) and cell.strip():
                self.values[one_line(name.removeprefix(UNREAD))].add(cell.strip()[:50])

    def warning(self) -> str | None:
        """Say what the lack of a source does to heat, and which columns might mend it. None if nothing is lost."""
        likely = [name for name, values in self.values.items() if self._may_name_outlets(values)]
        likely.sort(key=lambda name: -len(self.values[name]))
        if self.rows < 2 or len(self.sources) > 1 or (self.has_url and not likely):
            return None
        options = column_options("source", likely)
        return (
            "No column names the source, so all its rows count as one source, and no story gains heat from being "
            f"in several outlets. If a column does, import the file again with {options or '--column source=HEADER'}"
        )

    def _may_name_outlets(self, values: set[str]) -> bool:
        repeats = len(values) <= max(10, min(self.rows, _SAMPLED_ROWS) / 2)
        return len(values) > 1 and repeats and sum(bool(_NAME.fullmatch(one)) for one in values) >= 0.9 * len(values)
