"""Noticing a column of links under a name that is not known.

It is only suggested, because a link gives its article an id: a column of authors' pages would merge their articles.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from redian.core.urls import host_of
from redian.ingest.tabular.cells import one_line
from redian.ingest.tabular.columns import UNREAD, column_options
from redian.ingest.tabular.readers import Row

_SAMPLED_ROWS = 2000
_MEDIA = re.compile(r"\.(?:jpe?g|png|gif|webp|mp[34]|m3u8)(?:[?#]|$)", re.IGNORECASE)


@dataclass
class LinkHints:
    """What the rows of a file with no column for the URL have shown."""

    rows: int = 0
    cells: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """The starts of the cells of each column that no field takes."""

    def add(self, row: Row) -> None:
        if "url" in row.cells or self.rows >= _SAMPLED_ROWS:
            return
        self.rows += 1
        for name, cell in row.cells.items():
            if name.startswith(UNREAD) and isinstance(cell, str) and cell.strip():
                self.cells[one_line(name.removeprefix(UNREAD))].append(cell.strip()[:300])

    def warning(self) -> str | None:
        """Name the columns that hold links to pages, first the one with the most different links."""
        links = {name: list(filter(_is_page, cells)) for name, cells in self.cells.items()}
        likely = [name for name, own in links.items() if len(own) > len(self.cells[name]) / 2]
        if not likely:
            return None
        options = column_options("url", sorted(likely, key=lambda name: -len(set(links[name]))))
        return f"No column is named as the URL, so its articles have no links. Import the file again with {options}"


def _is_page(cell: str) -> bool:
    return bool(host_of(cell)) and not _MEDIA.search(cell)
