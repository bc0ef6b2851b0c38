"""Articles: each day's current articles, earliest first. One whose time of day is unknown counts as the latest."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, time
from functools import cached_property, partial
from operator import call
from zoneinfo import ZoneInfo

import pyarrow as pa
import pyarrow.compute as pc

from redian.core.arrays import moved, taken
from redian.core.days import start_of
from redian.core.processes import Pool
from redian.core.workers import map_threads
from redian.ingest.crawl.identity import site_of
from redian.lake import older_data
from redian.lake.records import ARTICLE, INSTANT
from redian.lake.store import Lake
from redian.lake.tables import ARTICLES, CATALOG, CATALOG_DAYS, TEXTS, WHOLE
from redian.stages.analysis.catalog import locate
from redian.stages.analysis.stock_titles import has_stock_title
from redian.stages.engine.build import Build
from redian.stages.engine.stage import Stage, Step, one_by_one

_COLUMNS = [*ARTICLE.names, "content_hash"]
_EARLIEST_FIRST = [("time_is_known", "descending"), ("published_at", "ascending"), ("article_id", "ascending")]


@dataclass
class _Gatherer:
    """A gatherer of each day's articles from their batches.

    It keeps a batch of which one day took only a part, because such a batch often holds the next day too.
    """

    lake: Lake
    zone: ZoneInfo
    workers: int
    pool: Pool
    held: dict[str, pa.Table] = field(default_factory=dict)

    @cached_property
    def places(self) -> dict[date, dict[str, tuple[pa.Array, pa.Array]]]:
        """Return, for each day and batch, the rows of that day's articles and their ids."""
        catalog = self.lake.read(CATALOG, WHOLE, ["batch", "row", "article_id", "day", "is_current", "reject_reason"])
        articles = catalog.filter(pc.field("is_current") & pc.field("reject_reason").is_null())
        groups = articles.group_by(["day", "batch"], use_threads=False).aggregate(
            [("row", "list"), ("article_id", "list")]
        )
        found: dict[date, dict[str, tuple[pa.Array, pa.Array]]] = {}
        for day, batch, rows, ids in zip(*groups.select(["day", "batch", "row_list", "article_id_list"]), strict=True):
            found.setdefault(day.as_py(), {})[batch.as_py()] = rows.values, ids.values
        return found

    def gather(self, day: date, stock_times: Mapping[str, time]) -> list[pa.Table]:
        places = self.places[day]
        self.pool.expect(sum(len(rows) for rows, _ in places.values()))  # The helpers are then ready for the terms.
        unread = [batch for batch in places if batch not in self.held]
        read = map_threads(lambda batch: self.lake.read(*locate(batch), _COLUMNS), unread, self.workers)
        self.held = {batch: rows for batch, rows in self.held.items() if batch in places}
        self.held.update(zip(unread, read, strict=True))
        articles = pa.concat_tables([self._take(batch, rows, ids) for batch, (rows, ids) in places.items()])
        articles = self._completed(articles, day, stock_times)
        order, batches = pc.sort_indices(articles, _EARLIEST_FIRST).to_numpy().astype(int), articles.to_batches()
        del articles  # A day's texts may take gigabytes, and each batch is let go as soon as it has been moved.
        in_order = moved(batches, order)
        return [in_order, in_order]  # Each table keeps its own columns.

    def _take(self, batch: str, rows: pa.Array, ids: pa.Array) -> pa.Table:
        """Return some records of a batch, under the ids that the catalog gave their articles."""
        order = pc.sort_indices(rows)
        is_whole = len(rows) == len(self.held[batch])
        records = self.held.pop(batch) if is_whole else taken(self.held[batch], rows.take(order).to_numpy())
        return records.set_column(_COLUMNS.index("article_id"), "article_id", ids.take(order))

    def _completed(self, rows: pa.Table, day: date, stock_times: Mapping[str, time]) -> pa.Table:
        time_is_known = older_data.time_is_known(rows, start_of(day, self.zone))
        for source, clock in stock_times.items():  # An export that puts noon on everything knows only the day.
            stock_time = pa.scalar(datetime.combine(day, clock, self.zone), INSTANT)
            is_stock = pc.and_(pc.equal(rows["source"], source), pc.equal(rows["published_at"], stock_time))
            time_is_known = pc.and_not(time_is_known, is_stock)
        sites = pa.array(map(site_of, rows["source"].to_pylist()), pa.string())
        is_stock, hashes = pa.array(has_stock_title(rows)), rows["content_hash"]
        keys = pc.if_else(is_stock, pc.binary_join_element_wise(hashes, "stock", " "), hashes)
        return (
            rows.drop_columns("time_is_known")
            .append_column("has_stock_title", is_stock)
            .append_column("document_key", keys)
            .append_column("time_is_known", time_is_known)
            .append_column("site", sites)
        )


def plan(build: Build, catalog_days: pa.Table | None = None) -> Iterator[Step]:
    gatherer = _Gatherer(build.lake, build.settings.timezone, build.settings.workers, build.pool)
    for row in (build.lake.read(CATALOG_DAYS, WHOLE) if catalog_days is None else catalog_days).to_pylist():
        stock_times = {stock["source"]: stock["clock"] for stock in row["stock_times"] or ()}
        inputs = [row["digest"], [f"{source} {clock}" for source, clock in stock_times.items()]]
        work = partial(gatherer.gather, row["day"], stock_times)
        yield Step(row["day"], inputs, work, str(gatherer.zone), days=[row["day"]])


STAGE = Stage(
    "articles",
    6,
    (ARTICLES, TEXTS),
    plan,
    one_by_one(call),
    task="articles",
    libraries=("opencc", "publicsuffixlist"),
    run_size=1,
)
