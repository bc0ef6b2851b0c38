"""Whether a story is rising, lasting, fading or over, by its share of each day's news."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from datetime import date
from operator import itemgetter
from statistics import fmean, median

from redian.algorithms.milestones.reports import Row

_RISE, _FALL, _OF_THE_PEAK = 1.5, 0.6, 0.25
_FEWEST_TO_RISE = 3
"""From one article to two is chance, and no rise."""
_DAYS_COMPARED, _QUIET_DAYS = 2, 2
_PART_OF_A_DAY = 0.25
"""An incomplete day has a share worth comparing only if it has this much of a usual day's news."""
_LASTING_LACK = 3
"""From so many incomplete days in a row, what they have is the home's usual news, and they count like any other."""
_LONGEST_WAIT = 14
"""After so many published days without an article a story is over, however incomplete those days are."""


def daily_shares(counts: Mapping[date, int], days: Sequence[Row]) -> list[Row]:
    """Return a story's share of each published day, from its first until it is over.

    `counts` has its articles by day, and `days` the rows of the published table, earliest first.
    """
    start, last_day = bisect_left(days, min(counts), key=itemgetter("day")), max(counts)
    shares: list[Row] = []
    counted_before = quiet = waited = 0
    for place in range(start, len(days)):
        day, count = days[place], counts.get(days[place]["day"], 0)
        is_counted = _is_counted(day, count, counted_before, days[max(0, place - 7) : place], days[place : place + 8])
        shares.append(
            {
                "day": day["day"],
                "article_count": count,
                "day_article_count": day["article_count"],
                "share": count / day["article_count"] if day["article_count"] else 0.0,
                "status": day["status"],
                "is_counted": is_counted,
            }
        )
        counted_before = count if is_counted else counted_before
        if day["day"] > last_day:
            quiet, waited = quiet + is_counted, waited + 1
        if quiet >= _QUIET_DAYS or waited >= _LONGEST_WAIT:
            break
    return shares


def _is_counted(day: Row, count: int, counted_before: int, week_before: Sequence[Row], week_on: Sequence[Row]) -> bool:
    """Say whether a day's share can be compared. One incomplete day cannot show that a story has gone quiet."""
    if day["status"] == "ok" and not day["is_partial"]:
        return bool(day["article_count"])
    usual = median(one["article_count"] for one in week_before or week_on)
    if not day["article_count"] or day["article_count"] < _PART_OF_A_DAY * usual:
        return False
    if count and (count >= counted_before or day["status"] == "partial"):
        return True
    in_a_row = [*week_before, day][-_LASTING_LACK:]
    return not day["is_partial"] and sum(one["status"] != "ok" for one in in_a_row) == _LASTING_LACK


def _has_grown(now: Row, earlier: Sequence[Row]) -> bool:
    """Say whether a story has more articles too. On a quiet Sunday a few stragglers are a large share."""
    if not earlier:
        return bool(now["article_count"] >= _FEWEST_TO_RISE)
    most = max(day["article_count"] for day in earlier)
    return bool(now["article_count"] >= max(_FEWEST_TO_RISE, earlier[-1]["article_count"] + 1, most / 3))


def course_of(shares: Sequence[Row]) -> Row:
    """Return the `state` that a story's `daily_shares` show, with the figures behind it."""
    counted = [day for day in shares if day["is_counted"]]
    if not any(day["article_count"] for day in counted):
        counted = [day for day in shares if day["is_counted"] or day["article_count"]]
    *earlier, now = counted
    peak = max(counted, key=itemgetter("share"))
    before = fmean(day["share"] for day in earlier[-_DAYS_COMPARED:]) if earlier else None
    last_day = max(day["day"] for day in shares if day["article_count"])
    after = [day for day in shares if day["day"] > last_day]
    quiet = len(after) if len(after) >= _LONGEST_WAIT else sum(day["is_counted"] for day in after)
    if quiet >= _QUIET_DAYS:
        state = "over"
    elif len(after) >= _LASTING_LACK:
        state = "fading"
    elif len(after) < _QUIET_DAYS and now["share"] >= _RISE * (before or 0) and _has_grown(now, earlier):
        state = "rising"
    elif not now["share"] or now["share"] <= max(_FALL * (before or 0), _OF_THE_PEAK * peak["share"]):
        state = "fading"
    else:
        state = "lasting"
    return {
        "state": state,
        "day": now["day"],
        "share": now["share"],
        "share_before": before,
        "peak_day": peak["day"],
        "peak_share": peak["share"],
        "quiet_days": quiet,
        "days_left_out": len(shares) - len(counted),
    }
