"""Writing pages to the lake as they come, so that a kill loses little."""

import time
from collections.abc import Mapping
from typing import Any, Self

from redian.lake.crawls import PAGES
from redian.lake.store import Lake

MAX_PAGES = 200
MAX_BYTES = 64 * 2**20
MAX_SECONDS = 60


class PageWriter:
    """A writer that gathers rows of pages, and appends a batch when it is full, old enough, or the work ends."""

    def __init__(self, lake: Lake, folder: str, import_id: str | None = None) -> None:
        """Start a writer for one folder. The names of an import's batches end with its id, so that it can be undone."""
        self._lake, self._folder, self._import_id = lake, folder, import_id
        self._rows: list[Mapping[str, Any]] = []
        self._sizes: list[int] = []
        self._started = time.monotonic()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.flush()

    def add(self, row: Mapping[str, Any]) -> None:
        self._rows.append(row)
        if row.get("body") is not None:
            self._sizes.append(len(row["body"]) + sum(map(len, row["later_parts"])))
        is_full = len(self._sizes) >= MAX_PAGES or sum(self._sizes) >= MAX_BYTES
        if is_full or time.monotonic() - self._started >= MAX_SECONDS:
            self.flush()

    def flush(self) -> None:
        rows, self._rows, self._sizes, self._started = self._rows, [], [], time.monotonic()
        if rows:
            self._lake.append(PAGES, PAGES.from_rows(rows), self._folder, self._import_id)
