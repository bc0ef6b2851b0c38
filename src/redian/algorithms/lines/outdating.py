"""Whether the articles that came after a written line have outdated it. More of the same news does not."""

import re
from collections.abc import Collection, Sequence

from redian.algorithms.cues import cues
from redian.algorithms.lines.counts import Counts
from redian.algorithms.lines.reports import Report, share_in
from redian.algorithms.text.figures import disagreements, figures_of
from redian.algorithms.text.folding import fold

_RETOLD = 0.7
"""A title is nothing new if the known reports open with this share of it."""
_MUCH_NEWS = 1 / 3
"""New titles outdate a line by their number alone, once they are this share of the reports that it knew."""
_TURNS = ("gives an outcome", "denies", "tells of a decision")
_FATES = {"dead": "死|遇难|罹难|丧生|遗体", "found": "找到|寻获|生还|脱险|救出"}


def is_outdated(words: Sequence[str], known_ids: Collection[str], reports: Sequence[Report]) -> bool:
    """Judge a line's headline and sentences by its story's reports, which are in time order."""
    known = [report for report in reports if report.article_id in known_ids]
    later = [report for report in reports if report.article_id not in known_ids]
    if not known or not later:
        return not known
    told = frozenset().union(*(report.opening for report in known))
    new = {report.heading for report in later if share_in(report.heading, told) < _RETOLD}
    return (
        len(new) >= _MUCH_NEWS * len({report.heading for report in known})
        or bool(_turns_in(later) - _turns_in(known))
        or Counts(reports).toll not in (None, Counts(known).toll)
        or _has_other_figure(words, later, known)
    )


def _turns_in(reports: Sequence[Report]) -> set[str]:
    """Return the words by which titles tell of an outcome, a denial, a decision or someone's fate."""
    titles = fold("\n".join(report.title for report in reports))
    fates = {name for name, words in _FATES.items() if re.search(words, titles)}
    return fates | {word for turn in _TURNS for word in cues("headlines")[turn].findall(titles)}


def _has_other_figure(words: Sequence[str], later: Sequence[Report], known: Sequence[Report]) -> bool:
    """Say whether a later report gives, for something that the line counts, a figure that no known one had."""
    stated, seen = _figures_in(words), _figures_in([text for one in known for text in (one.title, *one.sentences)])
    for text in (text for report in later for text in (report.title, report.lead)):
        figures = figures_of(text)
        if disagreements(figures, stated) & disagreements(figures, stated | seen):
            return True
    return False


def _figures_in(texts: Sequence[str]) -> dict[str, set[float]]:
    found: dict[str, set[float]] = {}
    for text in texts:
        for measure, values in figures_of(text).items():
            found.setdefault(measure, set()).update(values)
    return found
