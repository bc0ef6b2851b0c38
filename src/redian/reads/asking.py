"""Which ranking a user's words ask for: a day's or a week's, that of the last hours, or one from the record."""

from dataclasses import dataclass
from datetime import datetime

from redian.errors import RedianError
from redian.reads import boards, breaking, rankings, record, verdicts
from redian.reads.filters import Filter
from redian.reads.periods import Day, period_of
from redian.reads.rankings import Ranking
from redian.reads.reader import Answer, Reader


@dataclass(frozen=True)
class Asked:
    day: Day | None = None
    week: Day | None = None
    hours: int | None = None
    now: datetime | str | None = None
    as_of: datetime | str | None = None

    def __post_init__(self) -> None:
        if self.hours is None and self.now is not None:
            raise RedianError("the time `now` goes with a number of hours")
        if self.hours is not None and (self.day, self.week, self.as_of) != (None, None, None):
            raise RedianError("a number of hours takes no day, week or as-of time; give the hours' end as `now`")

    def hot(self, reader: Reader, only: Filter, briefing: bool = False) -> Answer:
        """Read the ranking's rows, or only those of its briefing."""
        if briefing:
            return verdicts.briefing(self.hot(reader, only))
        if self.hours is not None:
            return breaking.hot(reader, breaking.hours_of(reader, self.hours, self.now), only)
        if self.as_of is not None:
            return record.hot(reader, self.as_of, self.day, self.week, only)
        return rankings.hot(reader, period_of(reader, self.day, self.week), only)

    def ranking(self, reader: Reader, only: Filter) -> Ranking:
        """Read the ranking with all that a reader should be told about it."""
        if self.hours is not None:
            return breaking.ranking(reader, breaking.hours_of(reader, self.hours, self.now), only)
        if self.as_of is not None:
            return record.ranking(reader, self.as_of, self.day, self.week, only)
        return rankings.ranking(reader, period_of(reader, self.day, self.week), only)

    def on_boards(self, reader: Reader, only: Filter) -> Answer:
        """Read what the boards had in the ranking's day or week."""
        if self.hours is not None or self.as_of is not None:
            raise RedianError("the boards are listed for a day or a week as it now stands, and for no other time")
        return boards.hot(reader, period_of(reader, self.day, self.week), only, self.hot(reader, only))
