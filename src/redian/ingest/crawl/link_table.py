"""The link table: what a source's batches say about each link. It is derived, so it cannot disagree with them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields
from datetime import UTC, date, datetime

import pyarrow as pa
import pyarrow.compute as pc

from redian.ingest.crawl.discover import Link
from redian.ingest.crawl.pages import Row
from redian.lake.crawls import LINKS, PAGES, TAKEN_DOWN, TOO_OLD
from redian.lake.index import read_index
from redian.lake.store import Lake, Table

_KEY = ["url", "crawl_day"]


class LinkTable:
    """One source's links and their outcomes. It is valid for as long as the source's lock is held.

    A link counts for the earliest day that any crawl met it for. That makes the order of backfills irrelevant.
    """

    def __init__(self, lake: Lake, source: str) -> None:
        self._lake, self._source = lake, source
        self._links = read_index(lake, LINKS, _KEY, source)
        self._pages = read_index(lake, PAGES, [*_KEY, "error", "may_pass", "was_tried"], source)
        self._stored = self._pages.filter(pc.field("error").is_null())
        from_warc = pc.field("error").is_null() & pc.field("crawl_day").is_null()
        self._closed = self._pages.filter(from_warc | pc.field("error").isin([TAKEN_DOWN]))

    def add(self, links: Sequence[Link]) -> list[Link]:
        """Record, and return, the links that no crawl has met for their day or an earlier one."""
        if new := self._unmet(links, self._links):
            rows = LINKS.from_rows({**vars(link), "source": self._source} for link in new)
            batch = self._lake.append(LINKS, rows, self._source)
            added = rows.select(_KEY).append_column("batch", pa.repeat(batch, len(rows)))
            self._links = pa.concat_tables([self._links, added])
        return new

    def without_outcome(self, links: Sequence[Link]) -> list[Link]:
        return self._unmet(self._unmet(links, self._links), self._pages)

    def due(self, max_attempts: int) -> list[Link]:
        """Return the links of any day that are still to be taken in: new, left by a killed crawl, or
        worth another try.
        """
        attempts = self._pages.filter(~pc.field("error").isin([TOO_OLD]))
        tries = attempts.group_by(_KEY).aggregate([("may_pass", "all"), ("was_tried", "sum")])
        earliest = self._links.group_by("url").aggregate([("crawl_day", "min")]).rename_columns(_KEY)
        tried = pc.field("was_tried_sum")
        due = (
            self._links.join(earliest, _KEY, join_type="left semi")
            .join(self._closed, "url", join_type="left anti")
            .join(tries, _KEY)
            .filter(tried.is_null() | (pc.field("may_pass_all") & (tried < max_attempts)))
        )
        failures = {row["url"]: row["was_tried_sum"] or 0 for row in due.to_pylist()}
        links = [Link(**{field.name: row[field.name] for field in fields(Link)}) for row in self._rows(LINKS, due)]
        # Those that failed least go first, or a few bad links could make every crawl give the host up.
        return sorted(links, key=lambda link: (failures[link.url], link.url))

    def has_page(self, links: Sequence[Link]) -> bool:
        """Say whether any of the links had a stored page when the table was read."""
        return len(_among(self._stored, (link.url for link in links))) > 0

    def take_again(self, links: Sequence[Link]) -> Iterator[Row]:
        """Yield stored pages as if they were fetched for these links. Those that retention has removed are left out."""
        wanted = {link.url: link for link in links}
        for row in self._rows(PAGES, _among(self._stored, wanted)):
            if row["body"] is not None and (link := wanted.pop(row["url"], None)):
                yield {**row, **vars(link), "received_at": datetime.now(UTC)}

    def _rows(self, table: Table, entries: pa.Table) -> Iterator[Row]:
        """Yield the whole rows behind some entries of an index."""
        urls = defaultdict(list)
        for entry in entries.select(["batch", "url"]).to_pylist():
            urls[entry["batch"]].append(entry["url"])
        for batch in sorted(urls):
            yield from _among(self._lake.read(table, batch), urls[batch]).to_pylist()

    def _unmet(self, links: Sequence[Link], rows: pa.Table) -> list[Link]:
        urls = [link.url for link in links]
        closed = set(_among(self._closed, urls)["url"].to_pylist())
        met = _among(rows, urls).group_by("url").aggregate([("crawl_day", "min")])
        first = dict(zip(met["url"].to_pylist(), met["crawl_day_min"].to_pylist(), strict=True))
        return [link for link in links if link.url not in closed and link.crawl_day < (first.get(link.url) or date.max)]


def _among(rows: pa.Table, urls: Iterable[str]) -> pa.Table:
    return rows.filter(pc.is_in(rows["url"], pa.array(list(urls), pa.string())))
