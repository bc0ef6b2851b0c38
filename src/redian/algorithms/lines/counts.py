"""Counts that change as a story goes on, such as its dead or a film's takings, and which value of each now stands."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from redian.algorithms.cues import cues
from redian.algorithms.lines.reports import Report, share_in
from redian.algorithms.text.figures import GROWING, TOLL, differ, figures_of, growing_counts
from redian.algorithms.text.folding import fold

_SAME_MATTER = 0.25
"""Two reports count the same thing if either opens with this share of the other's title."""
_SAME_FORM = 0.6
"""Two titles give the same price or rate if they share this much, apart from their figures."""
_LATEST_TITLES, _LATEST_COUNTS = 40, 300
"""A flood of reports is not compared with all that came before it."""
_OF_THE_DEAD = 0.2
"""A story is about its dead if this share of its reports open with their number, once the first has."""
_CLAUSE_END = re.compile(r"[;!?。]|,(?!\d{3})|(?<![\d至到达过为致成])\s")
_YEAR = re.compile(r"(\d{4})\s?年(?!以来|来)")
_COUNT_CLAUSE = re.compile(
    r"[，,\s]?(?:已|共)?(?:导?致|造成|(?:死亡|遇难|遇難)人[数數]|(?:总|累计)?票房|\d+\s?[人名死]).*"
)


class _Count(NamedTuple):
    value: float
    report: Report
    place: int
    """Its report's place in time."""
    is_revision: bool


class Counts:
    """The counts that a story's titles and leads confirm. The reports are in time order."""

    def __init__(self, reports: Sequence[Report]) -> None:
        self._reports = reports
        self._standing: dict[tuple[str, Report], float | None] = {}
        self._confirmed: dict[str, list[_Count]] = {}
        for place, report in enumerate(reports):
            for text in (report.title, report.lead):
                for measure, value in _confirmed_in(text, report.written_on.year).items():
                    is_revision = bool(cues("counts")["revises"].search(fold(text)))
                    self._confirmed.setdefault(measure, []).append(_Count(value, report, place, is_revision))

    def standing(self, measure: str, report: Report) -> float | None:
        """Return the count that now stands for the matter that a report tells of.

        That is the highest, because a slow outlet may print an old count late. Only a revision can lower it.
        """
        if (measure, report) not in self._standing:
            self._standing[measure, report] = self._highest(measure, report)
        return self._standing[measure, report]

    def has_moved_on(self, measure: str, value: float, report: Report) -> bool:
        """Say whether a count was overtaken after it came out. One that came out later counts something else."""
        latest = self.standing(measure, report)
        if latest is None or latest == value:
            return False
        first = {one.value: one.place for one in reversed(self._confirmed[measure])}
        return first.get(value, -1) <= first[latest]

    def _highest(self, measure: str, report: Report) -> float | None:
        latest = self._confirmed.get(measure, [])[-_LATEST_COUNTS:]
        counts = [one for one in latest if _tell_one_matter(one.report, report)]
        revised = [one for one in counts if one.is_revision]
        if revised:
            withdrawn = {one.value for one in counts if one.place < revised[-1].place} - {revised[-1].value}
            counts = [one for one in counts if one.value not in withdrawn]
        return max((one.value for one in counts), default=None)

    @cached_property
    def toll(self) -> float | None:
        """The number of the dead as it now stands, if the story is about them."""
        tolls = self._confirmed.get(TOLL, [])
        reporting = {one.place for one in tolls}
        if len(reporting) < 2 or len(reporting) < _OF_THE_DEAD * (len(self._reports) - min(reporting)):
            return None
        latest = reversed(tolls[-_LATEST_TITLES:])
        return Counter(self.standing(TOLL, one.report) for one in latest).most_common(1)[0][0]

    def has_the_toll(self, text: str) -> bool:
        return self.toll is not None and growing_counts(text).get(TOLL) == self.toll

    def is_outdated(self, text: str, report: Report) -> bool:
        """Say whether a report's title or sentence gives a growing count that no longer stands."""
        if not self._confirmed:
            return False
        counts = growing_counts(text)
        if TOLL in counts:  # Agencies disagree about the injured, so a text with the right toll is up to date.
            counts = {TOLL: counts[TOLL]}
        return any(
            (latest := self.standing(measure, report)) is not None
            and (value < latest or self._is_withdrawn(measure, value, latest))
            for measure, value in counts.items()
        )

    def without_old_count(self, report: Report) -> str:
        """Return a report's title, which ends before its count if that no longer stands."""
        is_old = self.is_outdated(report.title, report)
        return _COUNT_CLAUSE.sub("", report.title) if is_old else report.title

    def has_outdated_title(self, report: Report) -> bool:
        """Say whether a title's count no longer stands, or a later title of the same form has another figure."""
        if self.is_outdated(report.title, report):
            return True
        figures = {name: values for name, values in figures_of(report.title).items() if name not in GROWING}
        if not figures or growing_counts(report.title):
            return False
        for later in self._of_same_form(report):
            theirs = figures_of(later.title)
            if shared := figures.keys() & theirs.keys():
                return all(differ(figures[name], theirs[name]) for name in shared)
        return False

    def _is_withdrawn(self, measure: str, value: float, latest: float) -> bool:
        return value > latest and any(one.is_revision for one in self._confirmed[measure])

    def _of_same_form(self, report: Report) -> Iterator[Report]:
        """Yield the later reports whose titles are like this one's, the latest first."""
        words = frozenset(piece for piece in report.heading if not piece[0].isdigit())
        for later in reversed(self._reports[-_LATEST_TITLES:]):
            if later is report:
                return
            if share_in(words, later.heading) >= _SAME_FORM:
                yield later


def _confirmed_in(text: str, year: int) -> dict[str, float]:
    """Return a text's counts, but for those in a clause that only fears them, or after a turn to the past."""
    found: dict[str, float] = {}
    for clause in _CLAUSE_END.split(fold(text)) if growing_counts(text) else ():
        if cues("counts")["tells of the past"].search(clause) or any(
            int(one) < year - 1 for one in _YEAR.findall(clause)
        ):
            break
        if not cues("counts")["is not confirmed"].search(clause):
            found = growing_counts(clause) | found
    return found


def _tell_one_matter(one: Report, other: Report) -> bool:
    return max(share_in(one.heading, other.opening), share_in(other.heading, one.opening)) >= _SAME_MATTER
