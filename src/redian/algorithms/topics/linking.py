"""Joining a day's events to the open stories, and to each other.

It goes in rounds. Each event, or set of events that have joined, takes the best of its few candidates if the odds
allow. The sure joins come first, so that the doubtful ones are judged on more articles. Two stories never join: one of
them would then stand twice in a ranking that has been published.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from redian.algorithms.topics.candidates import find_candidates
from redian.algorithms.topics.features import Features, Parts, compare
from redian.core.arrays import Flags, Floats, Ints

Judge = Callable[[Features], Floats]
"""Gives the log-odds that the two sides of each pair are one story."""

_LEAST_ODDS = (1, 0, 0)
"""Of each round."""


@dataclass(frozen=True)
class Round:
    """Each pair that was judged. A set of parts is named by one of them."""

    set_of_part: Ints
    asking: Ints
    other: Ints
    features: Features
    odds: Floats
    joined: Flags


def link(parts: Parts, judge: Judge, workers: int = 1) -> tuple[Ints, list[Round]]:
    """The set that each part ends in, and how it came to that."""
    count, sets, rounds = len(parts.sizes), parts.tied, []
    candidates = find_candidates(parts.vectors.matrix, np.flatnonzero(~parts.is_placed), workers)
    for least_odds in _LEAST_ODDS:
        asking, other = sets[candidates.event], sets[candidates.other]
        is_open = (asking != other) & ~parts.is_placed[asking]
        asking, other = np.divmod(np.unique(asking[is_open] * count + other[is_open]), count)
        if not len(asking):
            break
        features = compare(parts, candidates.rivals, sets, asking, other, workers)
        odds = judge(features)
        is_allowed = odds > least_odds
        # Of two that would both do, the larger is the story itself, and the smaller more often a stray piece of it.
        goes_to = _choose(count, asking[is_allowed], other[is_allowed], (odds + features["story_size"])[is_allowed])
        rounds.append(Round(sets, asking, other, features, odds, goes_to[asking] == other))
        sets = goes_to[sets]
    return sets, rounds


def _choose(count: int, asking: Ints, other: Ints, merit: Floats) -> Ints:
    """The set that each set joins in this round, or itself."""
    best_first = np.lexsort((other, -merit, asking))
    best = best_first[np.unique(asking[best_first], return_index=True)[1]]
    own = np.arange(count)
    goes_to = own.copy()
    goes_to[asking[best]] = other[best]
    # Of two that choose each other, the earlier stays.
    goes_to = np.where((goes_to[goes_to] == own) & (goes_to > own), own, goes_to)
    # One whose choice is itself moving on waits a round, so that no chain of likenesses joins its unlike ends.
    return np.where(goes_to[goes_to] == goes_to, goes_to, own)
