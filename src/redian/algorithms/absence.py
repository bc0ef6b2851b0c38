"""Finding the days that lack a source which brings a good part of the news on other days."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date, timedelta
from statistics import median_low

Counts = Mapping[date, Counter[str]]
"""Each day's number of articles from each source."""

_USUAL_A_DAY, _FEWEST_A_DAY, _FEWEST_IN_ALL = 5, 3, 10
"""A source with fewer than the first often has nothing by chance, unless it has never had fewer than the second."""
_TRICKLE = 10
"""A day with under a tenth of a source's usual articles lacks it too, since a few misdated ones may stray there."""
_LARGE_SHARE, _JOINT_SHARE, _STEADY_DAYS = 0.1, 0.2, 5
_SATURDAY = 5


def absent_sources(
    counts: Counts, judged: Iterable[date], others: Callable[[date], Iterable[date]], watched: Counts | None = None
) -> dict[date, list[str]]:
    """Name the sources that each day lacks, by comparing it with its `others`. Only `watched` articles set a norm."""
    watched = counts if watched is None else watched
    totals = {day: own.total() for day, own in counts.items()}
    sizable = {day: {name for name, count in own.items() if count >= _FEWEST_A_DAY} for day, own in watched.items()}
    found = {}
    for day in judged:
        days = sorted(other for other in others(day) if other in watched and other != day)
        shares, steady = {}, []
        for source in set().union(*(sizable[other] for other in days)):
            if counts[day][source] and counts[day][source] * _TRICKLE >= max(watched[one][source] for one in days):
                continue
            present = _present({other: watched[other][source] for other in days}, counts[day][source])
            if not present or _rests(day, present, days):
                continue
            shares[source] = sum(present.values()) / sum(totals[other] for other in present)
            if len(present) >= _STEADY_DAYS and len(present) == days.index(max(present)) - days.index(min(present)) + 1:
                steady.append(source)
        absent = {source for source, share in shares.items() if share >= _LARGE_SHARE}
        if sum(shares[source] for source in steady) >= _JOINT_SHARE:  # One supplier may bring many small sources.
            absent.update(steady)
        if absent:
            found[day] = sorted(absent, key=lambda source: (-shares[source], source))
    return found


def _present(by_day: Mapping[date, int], today: int) -> dict[date, int]:
    """Return the days on which a source was there in strength, or none if today's count is no surprise."""
    some = sorted(filter(None, by_day.values()))
    usual = some[(len(some) - 1) * 3 // 4]  # The upper quartile still holds after many days of a trickle.
    present = {day: count for day, count in by_day.items() if count * _TRICKLE >= usual and count}
    is_even = len(some) >= _STEADY_DAYS and some[0] >= _FEWEST_A_DAY
    is_regular = len(present) >= min(2, len(by_day)) and (median_low(present.values()) >= _USUAL_A_DAY or is_even)
    return present if is_regular and sum(some) >= _FEWEST_IN_ALL and today * _TRICKLE < usual else {}


def _rests(day: date, present: Mapping[date, int], days: Sequence[date]) -> bool:
    """Say whether a source takes this day of the week off: it always has, and it came on its own days of late."""
    alike = [other for other in days if other.weekday() == day.weekday() and other > min(present)]
    own_weekdays = {other.weekday() for other in present}
    is_weekend = day.weekday() >= _SATURDAY
    # Many sources rest at weekends, so once is enough to tell. A weekly has to show its rhythm twice.
    has_rested = day.weekday() not in own_weekdays and len(alike) >= (1 if is_weekend else 2)
    last_week = (day - timedelta(ago) for ago in range(1, 7))
    return has_rested and all(one in present for one in last_week if one in days and one.weekday() in own_weekdays)
