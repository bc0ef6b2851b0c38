"""Choosing a story's milestones: the few articles that each tell of a new development, in time order.

The news of the story's own headline comes first, then any of the first rank, its opening, its busiest days and its
other main turns, then its first and last day, and last a few lesser developments. One is passed over if it repeats a
milestone or would make the death toll go down. A place stays empty if only a doubtful report is left for it.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from redian.algorithms.lines.urgency import first_rank_kind
from redian.algorithms.milestones.reports import LIKELY, PLAIN, Report, Row, reports_of, sample, time_order, worth_of
from redian.algorithms.milestones.weighing import Models, chance, features_in_story, features_of_pair

MOST_MILESTONES = 10
_MOST_TURNS = MOST_MILESTONES - 2
"""Two places are kept for the beginning and the end."""
_MOST_OF_FIRST_RANK = 3


@dataclass(frozen=True)
class Bar:
    """The least chances that a report needs: by its title alone, of a real development, and of a main turn."""

    title: float
    real: float
    turn: float = 0


_ANY = Bar(LIKELY, 0.5)
_HEADLINE = Bar(0.65, 0.7)
_BUSY_DAY = Bar(LIKELY, 0.5, 0.2)
_MAIN_TURN = Bar(LIKELY, 0.62, 0.3)
_FIRST_RANK, _RETOLD_WORDS = Bar(0.1, 0.5), Bar(0.1, 0.4, 0.3)
"""These ask little of the title, since a turn is often told as someone's words."""
_WIDELY_RETOLD = 3
_BEGINNING, _END = Bar(0.65, 0.7), Bar(LIKELY, 0.7)
_LESSER = Bar(0.85, 0.8, 0.15)
_LAST_RESORT = Bar(0.35, 0.6)
"""It serves only a story that would otherwise have no milestone."""
_STRAY_DAYS = 3
"""A little news that comes longer than this before all the rest, and is never retold, is seldom of the story."""
_FEW = 10
"""In a story of fewer articles, it says nothing against a title that no other retells it."""

_BUSY_SHARE, _MOST_BUSY_DAYS = 0.1, 5
_USUAL_SIZE, _SPREAD = 25, 0.3
"""The bars are for a story of so many articles. A larger one spreads its articles over more turns."""
_SAME, _SURELY_SAME = 0.25, 0.7
"""With the first chance, two reports may tell of one happening. With the second, one can stand for the other."""
_SAME_DESPITE_A_STEP = 0.45
"""A report of a step that no milestone has is a repeat only with this chance."""
_CROWDED_DAY, _ANOTHER_TOLL = 0.7, 0.6
"""Each milestone leaves these shares of their weight to its day's other titles, and to other tolls if it gives one."""


def milestones(articles: Sequence[Row], headline_id: str | None = None) -> list[Row]:
    """Return at most ten of a story's articles, in time order. They are rows of the published table `articles`.

    `headline_id` is the article that the story's headline is from.
    """
    news = [one for one in articles if one["genre"] == "news" or one["article_id"] == headline_id]
    reports = reports_of(sample(news if any(one["genre"] == "news" for one in news) else articles, headline_id))
    return [report.article for report in Choice(reports, Models.bundled()).make(headline_id)]


class Choice:
    """One story's reports, weighed, and those of them that have been chosen so far."""

    def __init__(self, reports: Sequence[Report], models: Models) -> None:
        self.reports, self.models = reports, models
        features = features_in_story(reports)
        self.real = {report: chance(models.real, own) for report, own in features.items()}
        size = max(len(reports), _FEW) / _USUAL_SIZE
        self.turn = {report: chance(models.turn, own) * size**_SPREAD for report, own in features.items()}
        self.chosen: list[Report] = []
        self.body = _without_strays(reports)
        self.current = list(_with_current_tolls(self.body))
        self.left = [
            report
            for report in self.current
            if self._clears(report, _ANY)
            and (len(report.retellings) > 1 or report.value >= PLAIN or len(reports) < _FEW)
        ]
        """The reports that could still be chosen, in time order."""

    def make(self, headline_id: str | None) -> list[Report]:
        """Choose the milestones, and return them in time order."""
        self._take_headline(headline_id)
        self._take_first_rank()
        self._take_opening()
        self._take_busy_days()
        while len(self.chosen) < _MOST_TURNS and self._take_best(self.left, _MAIN_TURN):
            pass
        self._take_retold_words()
        self._take_edges()
        while len(self.chosen) < MOST_MILESTONES and self._take_best(self.left, _LESSER):
            pass
        if not self.chosen:
            self.left = [one for one in self.real if self._clears(one, _LAST_RESORT)]
            self._take_best(self.left, _LAST_RESORT)
        return _in_order(self.chosen)

    def _take_headline(self, headline_id: str | None) -> None:
        """Take the headline's article if it is plainly a development, or else the best of its event."""
        head = next((report for report in self.reports if report.article["article_id"] == headline_id), None)
        if not head:
            return
        of_event = [one for one in self.left if one.article["event_id"] == head.article["event_id"]]
        if self._clears(head, _HEADLINE) or (not of_event and head.value >= LIKELY):
            self._take(head)
        elif of_event:
            self._take(max(of_event, key=lambda one: (one in head.retellings, self._weight(one))))

    def _take_first_rank(self) -> None:
        """Take the first day's word of each kind of news that would make a story break, such as a ceasefire."""
        of_kind: dict[str, list[Report]] = {}
        for report in self.current:
            title, is_abroad = report.article["title"], report.article.get("scope") == "world"
            if self._clears(report, _FIRST_RANK) and (kind := first_rank_kind(title, is_abroad)):
                of_kind.setdefault(kind, []).append(report)
        for own in list(of_kind.values())[:_MOST_OF_FIRST_RANK]:
            first = [one for one in own if one.day == own[0].day]
            if set(first).isdisjoint(self.chosen) and (fit := list(filter(self._adds_news, first))):
                self._take(max(fit, key=lambda one: self.real[one] / (3 + fit.index(one))))

    def _take_retold_words(self) -> None:
        """Take the main turns that no title tells plainly, but that several articles tell."""
        retold = [one for one in self.current if one in self.real and len(one.near_retellings) >= _WIDELY_RETOLD]
        for report in sorted(retold, key=self._weight, reverse=True):
            if len(self.chosen) < _MOST_TURNS and self._clears(report, _RETOLD_WORDS) and self._adds_news(report):
                self._take(report)

    def _take_opening(self) -> None:
        """Take what set the story off, if its first day has several articles. The earliest report counts for most."""
        first = [one for one in self.body if one.day == self.body[0].day]
        fit = [one for one in first if one in self.left and self._clears(one, _BUSY_DAY)]
        if len(first) > 1 and fit and not any(one in first[: len(first) // 2 + 1] for one in self.chosen):
            places = {one: place if one.article["time_is_known"] else len(fit) for place, one in enumerate(fit)}
            self._take(self._best_telling(max(fit, key=lambda one: self._weight(one) / (1 + places[one]))))

    def _take_busy_days(self) -> None:
        """Give a milestone to each day that has a good share of the articles."""
        for day, count in Counter(report.day for report in self.reports).most_common(_MOST_BUSY_DAYS):
            is_busy = count >= max(2, _BUSY_SHARE * len(self.reports))
            if is_busy and len(self.chosen) < _MOST_TURNS and all(one.day != day for one in self.chosen):
                self._take_best([one for one in self.left if one.day == day], _BUSY_DAY)

    def _take_edges(self) -> None:
        """Take the first and the last day's real news, unless the milestones reach those days."""
        for edge, bar in ((min, _BEGINNING), (max, _END)):
            fit = [one for one in self.left if self._clears(one, bar)]
            day = edge((one.day for one in (*fit, *self.chosen)), default=None)
            if all(one.day != day for one in self.chosen):
                self._take_best([one for one in fit if one.day == day], bar)

    def _take_best(self, reports: Sequence[Report], bar: Bar) -> bool:
        """Take the weightiest happening among the reports that clear a bar, and say whether there was one."""
        if fit := [report for report in reports if self._clears(report, bar)]:
            self._take(self._best_telling(max(fit, key=self._weight)))
        return bool(fit)

    def _clears(self, report: Report, bar: Bar) -> bool:
        return report.value >= bar.title and self.real[report] >= bar.real and self._turn_now(report) >= bar.turn

    def _turn_now(self, report: Report) -> float:
        of_day = sum(one.day == report.day for one in self.chosen)
        tolls = sum(bool(one.toll) for one in self.chosen) if report.toll else 0
        return self.turn[report] * _CROWDED_DAY**of_day * _ANOTHER_TOLL**tolls

    def _weight(self, report: Report) -> float:
        return self._turn_now(report) * self.real[report]

    def _best_telling(self, report: Report) -> Report:
        """Return the plainest and earliest of the titles that tell of a report's happening."""
        same = [one for one in self.left if one in report.retellings and one.toll == report.toll]
        same = [one for one in same if one is report or self._sameness(one, report) >= _SURELY_SAME]
        return max(same, key=lambda one: (self.real[one] ** 2 * one.value * worth_of(one), one is report))

    def _take(self, report: Report) -> None:
        self.chosen.append(report)
        self.left = [one for one in self.left if not self._repeats(one, report) and self._keeps_tolls_rising(one)]

    def _adds_news(self, report: Report) -> bool:
        is_told = any(report is one or self._repeats(report, one) for one in self.chosen)
        return not is_told and self._keeps_tolls_rising(report)

    def _sameness(self, one: Report, other: Report) -> float:
        return chance(self.models.same, features_of_pair(one, other))

    def _repeats(self, report: Report, milestone: Report) -> bool:
        if report.toll and milestone.toll and report.toll != milestone.toll:
            return False
        if report.toll and not any(one.toll for one in self.chosen):  # The first word of deaths is news.
            return False
        if milestone.steps and report.steps.difference(*(one.steps for one in self.chosen)):
            return self._sameness(report, milestone) >= _SAME_DESPITE_A_STEP
        return report in milestone.retellings or self._sameness(report, milestone) >= _SAME

    def _keeps_tolls_rising(self, report: Report) -> bool:
        tolls = [one.toll for one in _in_order([*self.chosen, report]) if one.toll] if report.toll else []
        return tolls == sorted(tolls)


def _without_strays(reports: Sequence[Report]) -> Sequence[Report]:
    """Leave out the few reports of a first day that stands far before the rest, unless the story takes them up."""
    first = [report for report in reports if report.day == reports[0].day]
    rest = reports[len(first) :]
    if len(rest) < 10 * len(first) or not rest or (rest[0].day - first[0].day).days <= _STRAY_DAYS:
        return reports
    return [*(report for report in first if report.steps or not report.retellings.isdisjoint(rest)), *rest]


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
