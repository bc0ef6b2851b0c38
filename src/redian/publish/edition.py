"""What the files of one publishing are made from."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from itertools import groupby

import pyarrow as pa
import pyarrow.compute as pc

from redian.corrections import Corrections
from redian.days import week_start
from redian.engine.daily import Inputs
from redian.engine.lookup import find_article
from redian.engine.stage import Build
from redian.lake import tables
from redian.lake.digests import table_digest
from redian.publish.coverage import Coverage
from redian.topics.aliases import current_ids, merges, with_current_ids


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
    def links(self) -> pa.Table:
        return self.build.lake.read_days(tables.STORY_LINKS, self.build.days)

    @cached_property
    def merged(self) -> pa.Table:
        return merges(self.links)

    @cached_property
    def corrected(self) -> pa.Table:
        """By current story id. A correction may name a story by any of its articles, as every id it ever had does."""
        hide, rename = self.corrections.hide, self.corrections.rename
        found = {given: find_article(self.build, given) for given in sorted({*hide, *rename})}
        given = [given for given, article in found.items() if article]
        ids = pa.chunked_array([[article.story_id for article in found.values() if article]], pa.string())
        rows = pa.table(
            {
                "story_id": current_ids(ids, self.merged),
                "new_headline": pa.array([rename.get(story) for story in given], pa.string()),
                "is_hidden": pa.array([story in hide for story in given], pa.bool_()),
            }
        )
        once = rows.group_by("story_id", use_threads=False).aggregate([("new_headline", "first"), ("is_hidden", "any")])
        return once.rename_columns(rows.column_names)


@dataclass(frozen=True)
class Week:
    edition: Edition
    monday: date
    days: list[date]
    """Those that have articles."""

    @cached_property
    def merged(self) -> str:
        return table_digest(self.during(self.edition.merged, "first_day").select(["earlier_id", "story_id"]))

    @cached_property
    def went_on(self) -> str:
        return table_digest(self.during(self.edition.links, "last_day").select(["earlier_id", "last_day"]))

    def during(self, links: pa.Table, since: str) -> pa.Table:
        """The links whose days from `since` to `last_day` reach into this week."""
        starts = pc.less(links[since], self.monday + timedelta(7))
        return links.filter(pc.and_(starts, pc.greater_equal(links["last_day"], self.monday)))

    def placed(self, inputs: Inputs) -> pa.Table:
        """The week's articles, each with its event, story and category."""
        columns = {tables.PLACEMENTS: tables.PLACEMENTS.schema.names, tables.CATEGORIES: ["category"]}
        return with_current_ids(inputs.lined_up(columns, self.days), self.edition.merged)
