"""What the files of one publishing are made from."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from datetime import date
from functools import cached_property
from itertools import groupby
from typing import Any, TypeVar

import pyarrow as pa

from redian.core.days import week_start
from redian.lake import tables
from redian.stages.analysis.home_files import outlet_files, style_files
from redian.stages.editing.verdicts import verdicts
from redian.stages.editing.wording import story_of, wording
from redian.stages.engine.build import Build
from redian.stages.engine.daily import Inputs
from redian.stages.engine.lookup import Found
from redian.stages.publish.coverage import Coverage
from redian.user_files.in_force import InForce

Value = TypeVar("Value")

_RENAMES = pa.schema({"story_id": pa.string(), "since": pa.date32(), "new_headline": pa.string()})


@dataclass(frozen=True)
class Edition:
    """What all the files of one publishing share."""

    build: Build
    corrections: InForce
    coverage: Coverage
    _known: dict[Callable[["Edition"], Any], Any] = field(default_factory=dict)

    def once(self, find: Callable[["Edition"], Value]) -> Value:
        """Return `find(edition)`, which is called once for all the tables that ask."""
        if find not in self._known:
            self._known[find] = find(self)
        known: Value = self._known[find]
        return known

    @cached_property
    def days(self) -> dict[date, list[date]]:
        """The days that have articles, by their week's Monday."""
        return {monday: list(days) for monday, days in groupby(self.build.days, week_start)}

    def weeks(self, mondays: Sequence[date]) -> "Weeks":
        return Weeks(self, mondays, [day for monday in mondays for day in self.days[monday]])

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
    def edits(self) -> object:
        """The hides and renames as plain values, for the digest that says whether a published file is stale."""
        return [self.hidden.to_pylist(), self.renames.to_pylist()]

    @cached_property
    def house(self) -> object:
        """What the outlets and the house style depend on, as plain values, for the same digest."""
        files = [*outlet_files(self.build.home), *style_files(self.build.home)]
        return [self.build.settings.lines, list(map(self.build.file_digest, files))]

    def story_of(self, article: Found) -> str | None:
        return story_of(self.build, article)


@dataclass(frozen=True)
class Weeks:
    """One week or several, in order, but perhaps with gaps."""

    edition: Edition
    mondays: Sequence[date]
    days: list[date]
    """Their days that have articles."""

    def edited_lines(self, length: int) -> list[dict[str, object]]:
        """Return the edits of these weeks' periods of a length, so that an edit makes no other period's files stale.

        `day` is the period's first, and a null is not edited.
        """
        return [
            {"story_id": story_id, "day": day, **{f"edited_{part}": text for part, text in texts.items()}}
            for (story_id, day, days), texts in sorted(self.edition.build.remembered(wording).edits.items())
            if days == length and week_start(day) in self.mondays
        ]

    def judged_lines(self, length: int) -> list[dict[str, object]]:
        """Return likewise an editor's verdicts."""
        return [
            {"story_id": story_id, "day": day, **asdict(judged)}
            for (story_id, day, days), judged in sorted(self.edition.build.remembered(verdicts).lines.items())
            if days == length and week_start(day) in self.mondays
        ]

    def placed(self, inputs: Inputs) -> pa.Table:
        """The weeks' articles, each with its event, story and category."""
        columns = {tables.PLACEMENTS: tables.PLACEMENTS.schema.names, tables.CATEGORIES: ["category"]}
        return inputs.lined_up(columns, self.days)
