"""Articles: each day's current articles, earliest first. One whose time of day is unknown counts as the latest."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property, partial
from zoneinfo import ZoneInfo

import pyarrow as pa
import pyarrow.compute as pc

from redian.core.arrays import taken
from redian.core.days import start_of
from redian.core.workers import map_threads
from redian.ingest.crawl.identity import site_of
from redian.lake import older_data
from redian.lake.records import ARTICLE
from redian.lake.store import Lake
from redian.lake.tables import ARTICLES, CATALOG, CATALOG_DAYS, WHOLE
from redian.stages.analysis.catalog import locate
from redian.stages.engine.stage import Build, Stage, Step

_COLUMNS = [*ARTICLE.names, "content_hash"]
_EARLIEST_FIRST = [("time_is_known", "descending"), ("published_at", "ascending"), ("article_id", "ascending")]


@dataclass
class _Gatherer:
    """Keeps the batches of which the last day took only a part, because they often hold the next day too."""

    lake: Lake
    zone: ZoneInfo
    workers: int
    held: dict[str, pa.Table] = field(default_factory=dict)

    @cached_property
    def places(self) -> dict[date, dict[str, pa.Array]]:
        """Each day's rows in each batch."""
        catalog = self.lake.read(CATALOG, WHOLE, ["batch", "row", "day", "is_current", "reject_reason"])
        articles = catalog.filter(pc.field("is_current") & pc.field("reject_reason").is_null())
        groups = articles.group_by(["day", "batch"]).aggregate([("row", "list")])
        found: dict[date, dict[str, pa.Array]] = {}
        for day, batch, rows in zip(groups["day"], groups["batch"], groups["row_list"], strict=True):
            found.setdefault(day.as_py(), {})[batch.as_py()] = rows.values
        return found

    def gather(self, day: date) -> list[pa.Table]:
        places = self.places[day]
        unread = [batch for batch in places if batch not in self.held]
        read = map_threads(lambda batch: self.lake.read(*locate(batch), _COLUMNS), unread, self.workers)
        self.held = {batch: rows for batch, rows in self.held.items() if batch in places}
        self.held.update(zip(unread, read, strict=True))
        parts = [
            self.held.pop(batch) if len(rows) == len(self.held[batch]) else taken(self.held[batch], rows.to_numpy())
            for batch, rows in places.items()
        ]
        articles = self._completed(pa.concat_tables(parts), day)
        return [taken(articles, pc.sort_indices(articles, _EARLIEST_FIRST).to_numpy().astype(int))]

    def _completed(self, rows: pa.Table, day: date) -> pa.Table:
        time_is_known = older_data.time_is_known(rows, start_of(day, self.zone))
        sites = pa.array(map(site_of, rows["source"].to_pylist()), pa.string())
        return (
            rows.drop_columns("time_is_known")
            .append_column("time_is_known", time_is_known)
            .append_column("site", sites)
        )


def plan(build: Build, catalog_days: pa.Table | None = None) -> Iterator[Step]:
    gatherer = _Gatherer(build.lake, build.settings.timezone, build.settings.workers)
    for row in (build.lake.read(CATALOG_DAYS, WHOLE) if catalog_days is None else catalog_days).to_pylist():
        yield Step(row["day"], row["digest"], partial(gatherer.gather, row["day"]), str(gatherer.zone))


STAGE = Stage("articles", 3, (ARTICLES,), plan, task="articles")
