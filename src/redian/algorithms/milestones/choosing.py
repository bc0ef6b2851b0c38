"""Choosing a story's milestones: the few articles that each tell of a new development, in time order.

Three come first: the news of the story's own headline, its beginning and its end. The best of the others are then taken
one by one, passing over any that repeats a milestone or would make the death toll go down.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby

from redian.algorithms.milestones.reports import (
    LIKELY,
    MOSTLY_TOLD,
    SAME_NEWS,
    Report,
    Row,
    reports_of,
    sample,
    time_order,
    worth_of,
)

MOST_MILESTONES = 10

_LEAST_WORTH = 0.8
"""A title that nobody else carries is worth this only if it very plainly tells of a development."""
_POSSIBLE, _PLAIN = 0.3, 0.65
"""The chance of a development that a title needs if many carry it or the headline needs it, and if it stands alone."""
_CONCEIVABLE, _FULL_DAY = 0.15, 0.1
"""The chance that a title of the last day needs, if that day has this share of the story's articles."""
_WIDELY_TOLD = 4
_LEAST_CLOSENESS = 0.5
_STRAY_DAYS = 3
"""A little news that comes longer than this before all the rest, and is never retold, is seldom of the story."""
_ARTICLES_A_MILESTONE = 6
"""An event has one milestone, and may have another for each so many articles."""
_CROWDED_DAY, _ANOTHER_TOLL = 0.7, 0.6
"""Each milestone leaves these shares of their worth to its day's other titles, and to other tolls if it gives one."""


def milestones(articles: Sequence[Row], headline_id: str | None = None) -> list[Row]:
    """Return at most ten of a story's articles, in time order. They are rows of the published table `articles`.

    `headline_id` is the article that the story's headline is from.
    """
    news = [one for one in articles if one["genre"] == "news" or one["article_id"] == headline_id]
    reports = reports_of(sample(news if any(one["genre"] == "news" for one in news) else articles, headline_id))
    event_sizes = Counter(report.article["event_id"] for report in reports)
    worth = _worths(reports, event_sizes)
    chosen: list[Report] = []

    def new_among(candidates: Sequence[Report]) -> list[Report]:
        return [report for report in candidates if _adds_news(report, chosen, event_sizes)]

    def worth_now(report: Report) -> float:
        of_day, tolls = sum(one.day == report.day for one in chosen), sum(bool(one.toll) for one in chosen)
        return worth[report] * _CROWDED_DAY**of_day * (_ANOTHER_TOLL**tolls if report.toll else 1)

    chosen += _of_the_headline(reports, worth, headline_id)
    strays = _strays(reports)
    likely = [report for report in worth if report not in strays and _is_sound(report, reports[-1].day)]
    chosen += new_among(_opening(likely, worth))
    ends = [*likely, *_of_a_full_last_day(reports, worth)]
    if later := new_among([report for report in ends if all(report.day > one.day for one in chosen)]):
        chosen.append(max(later, key=lambda report: (report.day, worth[report])))

    left = [report for report in likely if worth[report] >= _LEAST_WORTH]
    while len(chosen) < MOST_MILESTONES and (left := new_among(left)):
        chosen.append(max(left, key=worth_now))
    return [report.article for report in _in_order(chosen)]


def _worths(reports: Sequence[Report], event_sizes: Counter[str]) -> dict[Report, float]:
    """Rate the reports that could be milestones. They stay in time order."""
    highest_toll = max((report.toll or 0 for report in reports), default=0)
    worth = {}
    for report in _with_current_tolls(reports):
        if value := worth_of(report):
            of_toll = 4 if report.toll == highest_toll else 1.5 if report.toll else 1
            worth[report] = value * of_toll * event_sizes[report.article["event_id"]] ** 0.15
    return worth


def _strays(reports: Sequence[Report]) -> list[Report]:
    first = [report for report in reports if report.day == reports[0].day]
    rest = reports[len(first) :]
    if len(rest) < 10 * len(first) or not rest or (rest[0].day - first[0].day).days <= _STRAY_DAYS:
        return []
    return [report for report in first if not report.steps and report.retellings.isdisjoint(rest)]


def _of_a_full_last_day(reports: Sequence[Report], worth: dict[Report, float]) -> list[Report]:
    """Return the last day's possible milestones, if that day is a real part of the story and not a few stragglers."""
    last = [report for report in reports if report.day == reports[-1].day]
    if len(last) < _FULL_DAY * len(reports):
        return []
    return [one for one in last if one in worth and one.value >= _CONCEIVABLE and one.closeness >= _LEAST_CLOSENESS]


def _is_sound(report: Report, last_day: date) -> bool:
    """Say whether a report is on the story's own news and tells of a development. The more carry it, the surer."""
    if report.closeness < _LEAST_CLOSENESS:
        return False
    if report.toll or sum(one.value >= _POSSIBLE for one in report.retellings) >= _WIDELY_TOLD:
        return report.value >= (LIKELY + _POSSIBLE) / 2
    return report.value >= (LIKELY if len(report.retellings) > 1 or report.day == last_day else _PLAIN)


def _of_the_headline(reports: Sequence[Report], worth: dict[Report, float], headline_id: str | None) -> list[Report]:
    """Return the report that stands for the headline: itself if it will do, or else the best of its event."""
    head = next((report for report in reports if report.article["article_id"] == headline_id), None)
    if not head:
        return []
    if head.value >= LIKELY:
        return [head]
    of_event = [one for one in reports if one.article["event_id"] == head.article["event_id"]]
    of_event = [one for one in of_event if one.value >= _POSSIBLE or (one is head and one.value)]
    same = [one for one in of_event if one in head.retellings]
    return sorted(same or of_event, key=lambda one: (worth.get(one, 0), one.value))[-1:]


def _opening(likely: Sequence[Report], worth: dict[Report, float]) -> list[Report]:
    """Return the report of how a story began, however little was written of that."""
    of_day = [report for report in likely if report.day == likely[0].day]
    # What came first on that day counts for most, as long as the times are known.
    turns = {one: turn if one.article["time_is_known"] else len(of_day) for turn, one in enumerate(of_day)}
    return sorted(of_day, key=lambda report: worth[report] / (1 + turns[report]))[-1:]


def _in_order(chosen: Sequence[Report]) -> list[Report]:
    """Sort milestones by time. One of unknown time comes last in its day, unless its toll puts it earlier."""
    ordered = sorted(chosen, key=lambda report: time_order(report.article))
    for report in [one for one in ordered if one.toll and not one.article["time_is_known"]]:
        higher = (one for one in ordered if one.day == report.day and (one.toll or 0) > (report.toll or 0))
        if (place := ordered.index(next(higher, report))) < ordered.index(report):
            ordered.remove(report)
            ordered.insert(place, report)
    return ordered


def _with_current_tolls(reports: Sequence[Report]) -> Iterator[Report]:
    """Leave out the reports whose toll is below an earlier day's. They are outdated, or count only some of the dead."""
    highest = 0
    for _, group in groupby(reports, lambda report: report.day):
        of_day = list(group)
        yield from (report for report in of_day if not report.toll or report.toll >= highest)
        highest = max(highest, *(report.toll or 0 for report in of_day))


def _adds_news(report: Report, chosen: Sequence[Report], event_sizes: Counter[str]) -> bool:
    """Say whether a report can stand beside the chosen ones: it repeats none, and the toll never goes down."""
    if not report.retellings.isdisjoint(chosen):
        return False
    if report.toll:
        tolls = [one.toll for one in _in_order([*chosen, report]) if one.toll]
        return tolls == sorted(tolls)
    event_id = report.article["event_id"]
    of_event = [one for one in chosen if one.article["event_id"] == event_id]
    if len(of_event) > event_sizes[event_id] // _ARTICLES_A_MILESTONE:
        return False
    is_new_step = bool(report.steps.difference(*(one.steps for one in chosen)))
    # Two titles that are worded differently still tell the same if half of those like one are like both.
    near = [one for one in chosen if one in of_event or (abs(one.day - report.day).days <= 1 and not is_new_step)]
    if any(len(report.retellings & one.retellings) * 2 >= len(report.retellings) for one in near):
        return False
    # A long title can hold most of a milestone and yet have a small cosine with it.
    if any(one.share_held([report]) >= SAME_NEWS for one in near if one.day == report.day or not report.steps):
        return False
    return is_new_step or report.share_held(chosen) < MOSTLY_TOLD
