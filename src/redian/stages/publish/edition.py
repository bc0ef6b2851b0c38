"""What the files of one publishing are made from."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import groupby

import pyarrow as pa

from redian.core.days import week_start
from redian.ingest.corrections import Corrections
from redian.lake import tables
from redian.stages.editing.named import named
from redian.stages.engine.daily import Inputs
from redian.stages.engine.lookup import Found, row_of
from redian.stages.engine.stage import Build
from redian.stages.publish.coverage import Coverage

_RENAMES = pa.schema({"story_id": pa.string(), "since": pa.date32(), "new_headline": pa.string()})


@dataclass(frozen=True)
class Edition:
    """What all the files of one publishing share."""

    build: Build
    corrections: Corrections
    coverage: Coverage

    @cached_property
    def weeks(self) -> list["Week"]:
        return [Week(self, monday, list(days)) for monday, days in groupby(self.build.days, week_start)]

    @cached_property
    def hidden(self) -> pa.Table:
        stories = {self._story_named(given) for given in self.corrections.hide} - {None}
        return pa.table({"story_id": pa.array(sorted(map(str, stories)), pa.string())})

    @cached_property
    def renames(self) -> pa.Table:
        """Of two for one story and day, the later line wins."""
        headlines = {
            (story_id, rename.since): rename.headline
            for given, renames in self.corrections.rename.items()
            if (story_id := self._story_named(given))
            for rename in renames
        }
        rows = [dict(zip(_RENAMES.names, (*key, headline), strict=True)) for key, headline in sorted(headlines.items())]
        return pa.Table.from_pylist(rows, _RENAMES)

    @cached_property
    def edits(self) -> object:
        """The same two, as plain values."""
        return [self.hidden.to_pylist(), self.renames.to_pylist()]

    def story_of(self, article: Found) -> str | None:
        placed = row_of(self.build, tables.PLACEMENTS, article.day, article.article_id, "story_id")
        return placed["story_id"] if placed else None

    def _story_named(self, given: str) -> str | None:
        article = self.build.remembered(named).articles.get(given)
        return self.story_of(article) if article else None


@dataclass(frozen=True)
class Week:
    edition: Edition
    monday: date
    days: list[date]
    """Those that have articles."""

    def placed(self, inputs: Inputs) -> pa.Table:
        """The week's articles, each with its event, story and category."""
        columns = {tables.PLACEMENTS: tables.PLACEMENTS.schema.names, tables.CATEGORIES: ["category"]}
        return inputs.lined_up(columns, self.days)
