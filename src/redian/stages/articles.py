"""Articles: each day's current articles, earliest first."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property, partial

import pyarrow as pa
import pyarrow.compute as pc

from redian.engine.stage import Build, Stage, Step
from redian.lake.store import Lake
from redian.lake.tables import ARTICLES, CATALOG, CATALOG_DAYS, WHOLE
from redian.stages.catalog import locate


@dataclass
class _Gatherer:
    """Keeps the batches of the last day gathered, because one import often holds the next day too."""

    lake: Lake
    held: dict[str, pa.Table] = field(default_factory=dict)

    @cached_property
    def catalog(self) -> pa.Table:
        return self.lake.read(CATALOG, WHOLE, ["batch", "row", "day", "is_current", "reject_reason"])

    def gather(self, day: date) -> list[pa.Table]:
        wanted = (pc.field("day") == day) & pc.field("is_current") & pc.field("reject_reason").is_null()
        places = self.catalog.filter(wanted).group_by("batch").aggregate([("row", "list")])
        batches = places["batch"].to_pylist()
        self.held = {
            batch: self.held[batch] if batch in self.held else self.lake.read(*locate(batch), ARTICLES.schema.names)
            for batch in batches
        }
        parts = [
            whole if len(rows) == len(whole) else whole.take(rows.values)
            for whole, rows in zip(self.held.values(), places["row_list"], strict=True)
        ]
        return [pa.concat_tables(parts).sort_by([("published_at", "ascending"), ("article_id", "ascending")])]


def plan(build: Build, catalog_days: pa.Table | None = None) -> Iterator[Step]:
    gatherer = _Gatherer(build.lake)
    for row in (build.lake.read(CATALOG_DAYS, WHOLE) if catalog_days is None else catalog_days).to_pylist():
        yield Step(row["day"], row["digest"], partial(gatherer.gather, row["day"]))


STAGE = Stage("articles", 1, (ARTICLES,), plan)
