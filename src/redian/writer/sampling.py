"""Which of a story's reports the writer sees: the latest and the earliest, the best, and a spread of outlets."""

from collections.abc import Sequence
from itertools import chain, zip_longest

from redian.algorithms.lines.counts import Counts
from redian.algorithms.lines.reports import Pieces, Report

_MOST_TITLES, _MOST_OPENINGS = 30, 8
_LONGEST_TITLE, _LONGEST_OPENING = 70, 260
_TITLES_ROOM, _ROOM = 1200, 2400
"""The characters for a story's titles with their labels, and for those and its openings together."""
_LABEL = 20
_GOLDEN = 0.6180339887


def sample(reports: Sequence[Report], best_id: str) -> dict[Report, tuple[str, str]]:
    """Return the reports to show, in time order, each with its title and with an opening that may be empty."""
    distinct = _distinct(reports)
    counts = Counts(reports)
    with_text = [report for report in distinct if report.lead]
    with_toll = [one for one in distinct if counts.has_the_toll(one.title) or counts.has_the_toll(one.lead)]
    best = [one for one in reports if one.article_id == best_id]
    wanted = chain(
        best, with_toll[-1:], distinct[-1:], distinct[:1], with_text[-2:], _spread(with_text)[:5], distinct[-3:]
    )

    shown: dict[Report, tuple[str, str]] = {}
    used = 0
    for report in dict.fromkeys(chain(wanted, _spread(distinct))):
        title = report.title[:_LONGEST_TITLE]
        if len(shown) == _MOST_TITLES or used + len(title) + _LABEL > _TITLES_ROOM:
            break
        shown[report], used = (title, ""), used + len(title) + _LABEL
    leads: set[str] = set()
    for report, (title, _) in shown.items():
        opening = _opening(report)
        if opening and report.lead not in leads and len(leads) < _MOST_OPENINGS and used + len(opening) <= _ROOM:
            shown[report], used = (title, opening), used + len(opening)
            leads.add(report.lead)
    return {report: shown[report] for report in reports if report in shown}


def _distinct(reports: Sequence[Report]) -> list[Report]:
    """Keep for each title the report that says most."""
    fullest: dict[Pieces, Report] = {}
    for report in reports:
        if len(_opening(report)) > len(_opening(fullest.setdefault(report.heading, report))):
            fullest[report.heading] = report
    kept = set(fullest.values())
    return [report for report in reports if report in kept]


def _spread(reports: Sequence[Report]) -> list[Report]:
    """Order reports so that any first few are of many families, and from all over the period."""
    of_family: dict[str, list[Report]] = {}
    # Steps of the golden ratio fall evenly over a range, however few are taken.
    for place in dict.fromkeys(int(step * _GOLDEN % 1 * len(reports)) for step in range(3 * len(reports))):
        report = reports[-1 - place]
        of_family.setdefault(report.family, []).append(report)
    return [report for turn in zip_longest(*of_family.values()) for report in turn if report]


def _opening(report: Report) -> str:
    opening = ""
    for sentence in report.sentences:
        if len(opening) + len(sentence) > _LONGEST_OPENING:
            return opening or sentence[:_LONGEST_OPENING]
        opening += sentence
    return "" if opening.rstrip("。") == report.title else opening
