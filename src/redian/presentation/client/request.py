"""What a report is asked to cover: a watchlist, its rivals, a period and the period before."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from redian.core.choices import Language
from redian.errors import NotFoundError, RedianError
from redian.reads.filters import filter_of
from redian.reads.periods import Period, days_of, latest_day, span_of
from redian.reads.reader import Reader

_MOST_DAYS, _RECENT_DAYS = 366, 30
_DAY = timedelta(1)


@dataclass(frozen=True)
class Request:
    watchlist: str
    against: Sequence[str]
    period: Period
    language: Language

    @property
    def before(self) -> Period:
        """The period to compare with: as many calendar months if the period is whole months, else as many days."""
        first, last = self.period.first, self.period.last
        if first.day != 1 or (last + _DAY).day != 1:
            return Period("span", first - timedelta(self.period.length), first - _DAY)
        start, end = (day.year * 12 + day.month - 1 for day in (first, last + _DAY))
        year, month = divmod(start - (end - start), 12)
        return Period("span", date(year, month + 1, 1), first - _DAY)


def request_of(
    reader: Reader, watchlist: str, against: Sequence[str], first: date | None, last: date | None, language: Language
) -> Request:
    """Check a user's words against the edition.

    A first day alone runs to the latest day, and a last day alone starts with its month.
    """
    own, *rivals = (str(filter_of(reader, name).watchlist) for name in (watchlist, *against))
    if own in rivals:
        raise RedianError(f"the report is on {own}, so it cannot also be against {own}")
    if first or last:
        last = last or latest_day(reader)
        period = span_of(first or last.replace(day=1), last)
    else:
        period = _default_period(reader)
    if period.length > _MOST_DAYS:
        raise RedianError(f"a report covers at most {_MOST_DAYS} days, and {period} has {period.length:,}")
    if not days_of(reader, period):
        raise NotFoundError(f"nothing is published for {period}; `redian status` shows the days")
    return Request(own, list(dict.fromkeys(rivals)), period, language)


def _default_period(reader: Reader) -> Period:
    """Return the last whole month, or else as many of the last 30 days as the home has.

    A month is whole if it is over, the news began by its first day, and most of its days have articles. So a day's
    failed crawl does not cost a month its report, and a stray old article does not make a month.
    """
    latest = latest_day(reader)
    days = [row["day"] for row in reader.days if row["article_count"]] or [latest]
    is_open = any(row["is_partial"] for row in days_of(reader, Period.day(latest)))
    for first, count in sorted(Counter(day.replace(day=1) for day in days).items(), reverse=True):
        month = month_from(first)
        is_over = month.last < latest or (month.last == latest and not is_open)
        if is_over and days[0] <= first and 2 * count > month.length:
            return month
    return span_of(next((day for day in days if (latest - day).days < _RECENT_DAYS), latest), latest)


def month_from(first: date) -> Period:
    """Return the month that begins on a day."""
    return Period("span", first, (first + timedelta(31)).replace(day=1) - _DAY)
