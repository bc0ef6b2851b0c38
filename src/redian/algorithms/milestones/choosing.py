"""Choosing a story's milestones: the few articles that each tell of a new development, in time order.

A title is worth more the more plainly it reports a happening, the more articles tell the same, and the sooner it did.
The best are taken one by one, passing over any that repeats a milestone or would make the death toll go down.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import groupby, pairwise
from typing import Any

from redian.algorithms.lines.figures import death_toll
from redian.algorithms.lines.titles import plain_title
from redian.algorithms.milestones.title_cues import news_value
from redian.algorithms.text.folding import fold

Row = dict[str, Any]

MOST_MILESTONES = 10

_MOST_COMPARED = 400
"""A larger story is judged by a sample of about this many articles, because each is compared with the others."""
_SAME_NEWS = 0.3
"""Two titles whose cosine is this or more tell the same news."""
_MOSTLY_TOLD = 0.45
"""A title adds nothing if the milestones already hold this share of its weight."""
_FRESH_DAYS = 2
"""News that was first told longer ago than this is being retold."""
_LEAST_WORTH = 1.6
"""More than a neutral title that nobody else carries is worth."""
_ARTICLES_A_MILESTONE = 6
"""An event has one milestone, and may have another for each so many articles."""
_CROWDED_DAY = 0.75
"""Each milestone of a day leaves this share of their worth to its other titles, so that later days get a turn."""


@dataclass(eq=False)
class _Report:
    article: Row
    value: float
    """How plainly its title tells of a development."""
    toll: int | None
    pairs: dict[str, float]
    """The pairs of characters in its title, as a unit vector."""
    retellings: set["_Report"] = field(default_factory=set)
    """The reports that tell the same news, itself included."""

    @property
    def day(self) -> date:
        return self.article["day"]


def milestones(articles: Sequence[Row]) -> list[Row]:
    """Return at most ten of a story's articles, in time order. They are rows of the published table `articles`."""
    news = [article for article in articles if article["genre"] == "news"] or articles
    news = [article | {"title": plain_title(article["title"])} for article in news]
    reports = _reports(_sample(sorted(news, key=_time_order)))
    event_sizes = Counter(report.article["event_id"] for report in reports)
    highest_toll = max((report.toll or 0 for report in reports), default=0)
    rated = ((report, _worth(report, event_sizes, highest_toll)) for report in _with_current_tolls(reports))
    worth = {report: value for report, value in rated if value}
    if not worth:
        return []

    # However little was written of a story's beginning, a timeline needs it.
    first_day = min(report.day for report in worth)
    opening = max((report for report in worth if report.day == first_day), key=worth.__getitem__)
    chosen, left = [opening], [report for report in worth if worth[report] >= _LEAST_WORTH]
    while len(chosen) < MOST_MILESTONES:
        if not (left := [report for report in left if _adds_news(report, chosen, event_sizes)]):
            break
        of_day = Counter(report.day for report in chosen)
        chosen.append(max(left, key=lambda report: worth[report] * _CROWDED_DAY ** of_day[report.day]))
    return [report.article for report in _in_order(chosen)]


def _time_order(article: Row) -> tuple[Any, ...]:
    return article["day"], not article["time_is_known"], article["published_at"], article["article_id"]


def _in_order(chosen: Sequence[_Report]) -> list[_Report]:
    """Sort milestones by time. One of unknown time comes last in its day, unless it is the opening, `chosen[0]`."""
    opening, *others = chosen
    if opening.article["time_is_known"]:
        return sorted(chosen, key=lambda report: _time_order(report.article))
    return [opening, *sorted(others, key=lambda report: _time_order(report.article))]


def _sample(articles: list[Row]) -> list[Row]:
    """Thin out a large story evenly, keeping the first article of every day."""
    step = math.ceil(len(articles) / _MOST_COMPARED)
    return [one for _, of_day in groupby(articles, lambda one: one["day"]) for one in list(of_day)[::step]]


def _reports(articles: Sequence[Row]) -> list[_Report]:
    """Describe each article by its title, and find the others that tell the same."""
    titles = [fold(article["title"]).lower() for article in articles]
    pairs = [sorted({a + b for a, b in pairwise(re.sub(r"\W", "", title))}) for title in titles]
    frequency = Counter(pair for own in pairs for pair in own)
    reports = []
    for article, title, own in zip(articles, titles, pairs, strict=True):
        # What most of the titles have is the story's subject, and says little of which development one tells.
        weights = {pair: math.log((len(titles) + 20) / (frequency[pair] + 2)) for pair in own}
        length = math.hypot(*weights.values())
        unit = {pair: weight / length for pair, weight in weights.items()}
        reports.append(_Report(article, news_value(title), death_toll(title), unit))

    with_pair: defaultdict[str, list[_Report]] = defaultdict(list)
    for place, report in enumerate(reports):
        cosines: defaultdict[_Report, float] = defaultdict(float)
        for pair, weight in report.pairs.items():
            for other in with_pair[pair]:
                cosines[other] += weight * other.pairs[pair]
            with_pair[pair].append(report)
        for other in reports[: place + 1]:
            if _tell_the_same(report, other, cosines.get(other, 0)):
                report.retellings.add(other)
                other.retellings.add(report)
    return reports


def _tell_the_same(one: _Report, other: _Report, cosine: float) -> bool:
    if one.toll and other.toll:
        return one.toll == other.toll
    return cosine >= _SAME_NEWS or one.article["duplicate_group_id"] == other.article["duplicate_group_id"]


def _with_current_tolls(reports: Sequence[_Report]) -> Iterator[_Report]:
    """Leave out the reports whose toll is below an earlier day's. They are outdated, or count only some of the dead."""
    highest = 0
    for _, group in groupby(reports, lambda report: report.day):
        of_day = list(group)
        yield from (report for report in of_day if not report.toll or report.toll >= highest)
        highest = max(highest, *(report.toll or 0 for report in of_day))


def _worth(report: _Report, event_sizes: Counter[str], highest_toll: int) -> float:
    """Rate a report as a milestone. It is 0 for one that tells of no development, or of an old one."""
    # A toll is new when it is first given, however like the earlier titles the rest is.
    same = [other for other in report.retellings if not report.toll or other.toll == report.toll]
    if (report.day - min(other.day for other in same)).days > _FRESH_DAYS:
        return 0
    near = [other.article for other in same if abs(other.day - report.day).days <= _FRESH_DAYS]
    carried = (len(near) + len({article["site"] for article in near})) / 2
    worth = report.value * math.sqrt(carried) * event_sizes[report.article["event_id"]] ** 0.2
    if report.toll:
        worth *= 4 if report.toll == highest_toll else 2

    times = [article["published_at"] for article in near if article["time_is_known"]]
    if report.article["time_is_known"]:
        days_late = (report.article["published_at"] - min(times)).total_seconds() / 86400
        return float(worth / (1 + 2 * days_late))
    # An article of unknown time is hard to put in order, so a timed one that tells the same is better.
    return float(worth * (0.25 if times else 1))


def _adds_news(report: _Report, chosen: Sequence[_Report], event_sizes: Counter[str]) -> bool:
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
    # Two titles of an event that are worded differently still tell the same if half of those like one are like both.
    if any(len(report.retellings & one.retellings) * 2 >= len(report.retellings) for one in of_event):
        return False
    # A long title can hold most of a milestone and yet have a small cosine with it.
    if any(_share_held(one, [report]) >= _SAME_NEWS for one in chosen if one.day == report.day):
        return False
    return _share_held(report, chosen) < _MOSTLY_TOLD


def _share_held(report: _Report, others: Sequence[_Report]) -> float:
    """Return the share of a title's weight that is in pairs which the other titles have too."""
    return sum(weight**2 for pair, weight in report.pairs.items() if any(pair in one.pairs for one in others))
