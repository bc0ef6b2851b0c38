"""What a hide, a rename or a correction of a line is about."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, timedelta

from redian.core.days import week_name
from redian.lake.corrections import Batch
from redian.user_files.corrections import Fold, OfPeriod


@dataclass(frozen=True)
class Target:
    """A story, by the id as it is written, on some days."""

    key: str
    given: str
    batch: Batch | None = field(hash=False)
    """The desk's batch, or None for the file. An id may mean another story in each batch."""
    first_day: date = date.min
    length: int | None = None
    """The number of days in the period of a line's correction. The other corrections hold on all days."""

    @classmethod
    def of_line(cls, line: OfPeriod, batch: Batch | None = None) -> "Target":
        return cls(line.key, line.story, batch, line.first_day, line.length)

    @classmethod
    def all_of(cls, line: OfPeriod, batch: Batch | None) -> list["Target"]:
        """Return the line's own story and, for a fold, the one that it goes into."""
        into = [cls(line.key, line.into, batch, line.first_day, line.length)] if isinstance(line, Fold) else []
        return [cls.of_line(line, batch), *into]

    @property
    def name(self) -> str:
        """What tells it from every other. A deleted batch's number may be used again, so it has the batch's time."""
        return f"{self} at {self.batch.made_at.isoformat()}" if self.batch else str(self)

    @property
    def seen(self) -> list[str]:
        """The story's articles when the correction was made at the desk. A line of the file has none."""
        return self.batch.articles.get(str(self), []) if self.batch else []

    def __str__(self) -> str:
        period = week_name(self.first_day) if self.length == 7 else self.first_day
        return f"{self.key} {self.given}" + (f" of {period}" if self.length else "")

    def among(self, days: Iterable[date]) -> list[date]:
        """Return those of the days on which the correction holds."""
        if not self.length:
            return list(days)
        return [day for day in days if timedelta(0) <= day - self.first_day < timedelta(self.length)]
