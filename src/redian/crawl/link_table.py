"""The link table: what a source's batches say about each link. It is derived, so it cannot disagree with them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import fields
from datetime import UTC, date, datetime

import pyarrow as pa
import pyarrow.compute as pc

from redian.crawl.discover import Link
from redian.crawl.pages import Row
from redian.lake.crawls import LINKS, PAGES, TAKEN_DOWN, TOO_OLD
from redian.lake.store import Lake

_SMALL = ["url", "crawl_day", "error", "may_pass", "was_tried"]
_KEY = ["url", "crawl_day"]


class LinkTable:
    """Holds for as long as the source's lock does.

    A link counts for the earliest day that any crawl met it for. That makes the order of backfills irrelevant.
    """

    def __init__(self, lake: Lake, source: str) -> None:
        self._lake, self._source = lake, source
        self._links = lake.read_many(LINKS, lake.names(LINKS, source))
        self._batches = lake.names(PAGES, source)
        parts = [lake.read(PAGES, batch, _SMALL) for batch in self._batches]
        numbers = [pa.repeat(pa.scalar(n, pa.int32()), len(part)) for n, part in enumerate(parts)]
        pages = pa.concat_tables([PAGES.schema.empty_table().select(_SMALL), *parts])
        self._pages = pages.append_column("batch", pa.chunked_array(numbers, pa.int32()))
        self._stored = self._pages.filter(pc.field("error").is_null())
        from_warc = pc.field("error").is_null() & pc.field("crawl_day").is_null()
        self._closed = self._pages.filter(from_warc | pc.field("error").isin([TAKEN_DOWN]))

    def add(self, links: Sequence[Link]) -> list[Link]:
        """Record, and return, the links that no crawl has met for their day or an earlier one."""
        if new := self._unmet(links, self._links):
            rows = LINKS.from_rows({**vars(link), "source": self._source} for link in new)
            self._lake.append(LINKS, rows, self._source)
            self._links = pa.concat_tables([self._links, rows])
        return new

    def without_outcome(self, links: Sequence[Link]) -> list[Link]:
        return self._unmet(self._unmet(links, self._links), self._pages)

    def due(self, max_attempts: int) -> list[Link]:
        """The links of any day that are still to be taken in: new, left by a killed crawl, or worth another try."""
        pages = self._pages.filter(~pc.field("error").isin([TOO_OLD]))
        tries = pages.group_by(_KEY).aggregate([("may_pass", "all"), ("was_tried", "sum")])
        earliest = self._links.group_by("url").aggregate([("crawl_day", "min")]).rename_columns(_KEY)
        attempts = pc.field("was_tried_sum")
        due = (
            self._links.join(earliest, _KEY, join_type="left semi")
            .join(self._closed, "url", join_type="left anti")
            .join(tries, _KEY)
            .filter(attempts.is_null() | (pc.field("may_pass_all") & (attempts < max_attempts)))
        )
        # Those that failed least go first, or a few bad links could make every crawl give the host up.
        order = pa.table({"attempts": due["was_tried_sum"].fill_null(0), "url": due["url"]})
        rows = due.take(pc.sort_indices(order, [("attempts", "ascending"), ("url", "ascending")]))
        return [Link(**row) for row in rows.select([field.name for field in fields(Link)]).to_pylist()]

    def stored(self, links: Sequence[Link]) -> dict[str, str]:
        """The batch with the page of each link that has one."""
        rows = _among(self._stored, links).select(["url", "batch"]).to_pylist()
        return {row["url"]: self._batches[row["batch"]] for row in rows}

    def take_again(self, links: Sequence[Link]) -> Iterator[Row]:
        """Stored pages, as if fetched for these links. Those that retention has removed are left out."""
        by_url, by_batch = {link.url: link for link in links}, defaultdict(list)
        for url, batch in self.stored(links).items():
            by_batch[batch].append(by_url[url])
        for batch, wanted in by_batch.items():
            for row in _among(self._lake.read(PAGES, batch), wanted).filter(pc.field("body").is_valid()).to_pylist():
                yield {**row, **vars(by_url[row["url"]]), "received_at": datetime.now(UTC)}

    def _unmet(self, links: Sequence[Link], rows: pa.Table) -> list[Link]:
        closed = set(_among(self._closed, links)["url"].to_pylist())
        met = _among(rows, links).group_by("url").aggregate([("crawl_day", "min")])
        first = dict(zip(met["url"].to_pylist(), met["crawl_day_min"].to_pylist(), strict=True))
        return [link for link in links if link.url not in closed and link.crawl_day < (first.get(link.url) or date.max)]


def _among(rows: pa.Table, links: Sequence[Link]) -> pa.Table:
    return rows.filter(pc.is_in(rows["url"], pa.array([link.url for link in links], pa.string())))
