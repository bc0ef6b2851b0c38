"""What the files of one publishing are made from."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import groupby

import pyarrow as pa

from redian.core.days import week_start
from redian.lake import tables
from redian.stages.editing.wording import story_of, wording
from redian.stages.engine.daily import Inputs
from redian.stages.engine.lookup import Found
from redian.stages.engine.stage import Build
from redian.stages.publish.coverage import Coverage
from redian.user_files.corrections import Corrections

_RENAMES = pa.schema({"story_id": pa.string(), "since": pa.date32(), "new_headline": pa.string()})
_EDITED_LINES = pa.schema(
    {
        "story_id": pa.string(),
        "day": pa.date32(),
        "period_days": pa.int32(),
        "edited_headline": pa.string(),
        "edited_summary": pa.string(),
    }
)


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
        """The stories that corrections keep out of the rankings."""
        return pa.table({"story_id": pa.array(sorted(self.build.remembered(wording).hidden), pa.string())})

    @cached_property
    def renames(self) -> pa.Table:
        """The headlines that corrections give to stories, each with the day from which it holds."""
        headlines = self.build.remembered(wording).renames
        rows = [dict(zip(_RENAMES.names, (*key, headline), strict=True)) for key, headline in sorted(headlines.items())]
        return pa.Table.from_pylist(rows, _RENAMES)

    @cached_property
    def edited_lines(self) -> pa.Table:
        """One row per story and period that corrections edit. `day` is the period's first, and a null is not edited."""
        rows = [
            dict(zip(_EDITED_LINES.names, (*line, texts.get("headline"), texts.get("summary")), strict=True))
            for line, texts in sorted(self.build.remembered(wording).edits.items())
        ]
        return pa.Table.from_pylist(rows, _EDITED_LINES)

    @cached_property
    def edits(self) -> object:
        """The hides and renames as plain values, for the digest that says whether a published file is stale."""
        return [self.hidden.to_pylist(), self.renames.to_pylist()]

    def story_of(self, article: Found) -> str | None:
        return story_of(self.build, article)


@dataclass(frozen=True)
class Week:
    edition: Edition
    monday: date
    days: list[date]
    """The days of the week that have articles."""

    @property
    def edited_lines(self) -> pa.Table:
        """The edition's edited lines of this week and its days, so that an edit makes no other week's files stale."""
        lines = self.edition.edited_lines
        return lines.filter(pa.array([week_start(day) == self.monday for day in lines["day"].to_pylist()], pa.bool_()))

    def placed(self, inputs: Inputs) -> pa.Table:
        """The week's articles, each with its event, story and category."""
        columns = {tables.PLACEMENTS: tables.PLACEMENTS.schema.names, tables.CATEGORIES: ["category"]}
        return inputs.lined_up(columns, self.days)
