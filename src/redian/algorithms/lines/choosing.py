"""Choosing the report whose title heads a story: a first look at all its titles, and a second at its developments."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from redian.algorithms.cues import cues, having
from redian.algorithms.linear import Linear
from redian.algorithms.lines.counts import Counts
from redian.algorithms.lines.developments import MOST_REPORTS, Developments
from redian.algorithms.lines.reports import Report
from redian.algorithms.text.folding import fold
from redian.core.arrays import Floats, Ints

LEAST_FOR_SECOND_LOOK = 4
"""A story of fewer reports is seldom near the top of a ranking, and has little to choose from."""
_BEST_IN_A_SAMPLE = 40
_LEAST_RETOLD, _SIDE_TURN = 0.35, 100
"""A title that is retold far less than the most retold one is a side turn, and comes after all the others."""
_UNWELCOME = 1.5
"""A title that exclaims, or names only an occasion, may be the most central. An editor would take the next best."""


class Story(NamedTuple):
    reports: Sequence[Report]
    """In time order."""
    votes: Floats
    merits: Floats
    """Of their titles, at the first look."""


def best_first(story: Story, counts: Counts) -> list[Report]:
    """Order a story's reports by how well their titles would head it.

    The first is the best whose outlet may speak and whose figures still stand, as far as there is such a one.
    A story that is about its dead is headed by their number.
    """
    reports, _, merits = story
    if len(reports) == 1:
        return list(reports)
    if len(reports) >= LEAST_FOR_SECOND_LOOK:
        rows, features = second_look(story)
        merits = np.full(len(reports), -np.inf)
        merits[rows] = Linear.bundled("development").scores(features).round(4)
        merits[rows[features["is retold by others"] < _LEAST_RETOLD]] -= _SIDE_TURN
    merits = merits - _UNWELCOME * having(cues("leads")["is no headline"], [fold(report.title) for report in reports])
    ordered = [reports[row] for row in np.argsort(-merits, kind="stable")]
    speakers = [report for report in ordered if report.may_speak] or ordered
    in_title = (report for report in speakers if counts.has_the_toll(report.title))
    in_lead = (report for report in speakers if counts.has_the_toll(report.lead))
    preferred = chain(in_title, in_lead, speakers)
    head = next((report for report in preferred if not counts.has_outdated_title(report)), speakers[0])
    return [head, *(report for report in ordered if report is not head)]


def second_look(story: Story) -> tuple[Ints, dict[str, Floats]]:
    """Return the rows that are looked at, and their features. Of a huge story they are the best, and an even spread."""
    reports, votes, merits = story
    rows = np.arange(len(reports))
    if len(rows) > MOST_REPORTS:
        spread = np.linspace(0, len(rows) - 1, MOST_REPORTS - _BEST_IN_A_SAMPLE).astype(int)
        rows = np.union1d(spread, np.argsort(-merits, kind="stable")[:_BEST_IN_A_SAMPLE])
    features = Developments([reports[row] for row in rows.tolist()], votes[rows].tolist()).features()
    return rows, features | {"its merit at the first look": merits[rows]}
