"""Joining a day's events to the open stories, and to each other.

It goes in rounds. Each event, or set of events that have joined, takes the best of its few candidates if the odds
allow. The day's events mostly gather among themselves first, and each set then joins an open story as a whole. So one
day's happening has one line, however its earlier days were divided. The sure joins come first, so that the doubtful
ones are judged on more articles. Two stories never join: one would then stand twice in a ranking already published.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

import numpy as np
import pyarrow as pa

from redian.algorithms.text.kept_vectors import KeptVectors
from redian.algorithms.topics.candidates import Candidates, find_candidates
from redian.algorithms.topics.features import Features, Parts, compare
from redian.algorithms.topics.gists import Gists
from redian.core.arrays import Flags, Floats, Ints, positions

Judge = Callable[[Features], Floats]
"""Gives the log-odds that the two sides of each pair are one story."""

_ROUNDS = ((False, 1.5), (False, 0.5), (True, 1.5), (False, 0), (False, 0), (True, 0), (True, 0), (True, 0))
"""For each round, whether the open stories take part, and the least log-odds for a join."""
DECIMALS = 4
"""The features are rounded to this many decimals before a judge sees them."""
_NEAREST = 3
"""An event puts forward this many of its neighbours from outside its own set, so a set that has grown looks further."""


@dataclass(frozen=True)
class Round:
    """Each pair that was judged. A set of parts is named by one of them."""

    set_of_part: Ints
    asking: Ints
    other: Ints
    features: Features
    odds: Floats
    joined: Flags


@dataclass(frozen=True)
class _Judged:
    """Pairs of sets and their odds. A round changes few sets, so what it found of the others serves the next too."""

    asking: Ints = field(default_factory=lambda: np.zeros(0, int))
    other: Ints = field(default_factory=lambda: np.zeros(0, int))
    features: Features = field(default_factory=lambda: {"nearest": np.zeros(0)})
    odds: Floats = field(default_factory=lambda: np.zeros(0))

    def without(self, has_changed: Flags) -> "_Judged":
        """Forget the pairs in which either set has changed."""
        kept = np.flatnonzero(~has_changed[self.asking] & ~has_changed[self.other])
        features = {name: values[kept] for name, values in self.features.items()}
        return _Judged(self.asking[kept], self.other[kept], features, self.odds[kept])

    def renewed(
        self, asking: Ints, other: Ints, nearest: Floats, describe: Callable[[Ints, Ints], Features], judge: Judge
    ) -> "_Judged":
        """Return the given pairs, judging only those that are not among these, or whose nearest parts are others."""
        nearest = nearest.round(DECIMALS)
        place = positions(pa.array(asking << 32 | other), pa.array(self.asking << 32 | self.other))
        new = np.flatnonzero(np.append(self.features["nearest"], np.nan)[place] != nearest)
        features, odds = self.features, self.odds
        if len(new):
            # A tree's choice must not hang on the last bits of a value, which differ between processors.
            found = describe(asking[new], other[new]) | {"nearest": nearest[new]}
            found = {name: values.astype(float).round(DECIMALS) for name, values in found.items()}
            features = {name: np.append(features.get(name, []), values) for name, values in found.items()}
            place, odds = place.copy(), np.append(odds, judge(found))
            place[new] = np.arange(len(self.odds), len(odds))
        return _Judged(asking, other, {name: values[place] for name, values in features.items()}, odds[place])


def link(
    parts: Parts, judge: Judge, workers: int = 1, keeps_rounds: bool = True, known_texts: KeptVectors | None = None
) -> tuple[Ints, list[Round]]:
    """Return the set that each part ends in, and the rounds by which it came there. Those take much memory.

    `known_texts` spares reading the gists that an earlier call has read.
    """
    count, sets = len(parts.sizes), parts.tied
    rounds: list[Round] = []
    candidates = find_candidates(parts.vectors.matrix, np.flatnonzero(~parts.is_placed), workers)
    if not len(candidates.event):
        return sets, rounds
    is_involved = np.isin(sets, sets[_ever_judged(candidates, parts.is_placed)])
    gists = Gists.of(parts.gists.filter(is_involved[parts.gists["part"].to_numpy()]), known_texts or KeptVectors())
    judged = dict.fromkeys((False, True), _Judged())
    for with_stories, least_odds in _ROUNDS:
        asking, other, nearest = _pairs(candidates, sets, parts.is_placed, with_stories)
        if not len(asking):
            continue
        describe = partial(compare, parts, gists, candidates.rivals, sets, workers=workers)
        judged[with_stories] = judged[with_stories].renewed(asking, other, nearest, describe, judge)
        features, odds = judged[with_stories].features, judged[with_stories].odds
        is_allowed = odds > least_odds
        if with_stories:
            is_allowed &= _may_go_now(other, odds, features["quiet"] == 0)
        # Of two that would both do, the larger is the story itself, and the smaller more often a stray piece of it.
        goes_to = _choose(count, asking[is_allowed], other[is_allowed], (odds + features["story_size"])[is_allowed])
        if keeps_rounds:
            rounds.append(Round(sets, asking, other, features, odds, goes_to[asking] == other))
        sets, has_changed = goes_to[sets], np.bincount(goes_to, minlength=count) != 1
        judged = {kind: pairs.without(has_changed) for kind, pairs in judged.items()}
        del features  # A large day's would otherwise stay in memory while the next are found.
    return sets, rounds


def _ever_judged(candidates: Candidates, is_placed: Flags) -> Ints:
    """Return the parts that a round may compare. Of the open stories, those are only each event's nearest few."""
    to_story = is_placed[candidates.other]
    stories = candidates.other[to_story][_are_nearest(candidates.event[to_story])]
    return np.concatenate([candidates.event, candidates.other[~to_story], stories])


def _are_nearest(event: Ints) -> Flags:
    """Mark the first few of each event's candidates."""
    return np.arange(len(event)) - event.searchsorted(event) < _NEAREST


def _pairs(candidates: Candidates, sets: Ints, is_placed: Flags, with_stories: bool) -> tuple[Ints, Ints, Floats]:
    """Return the pairs of sets to judge, and for each the likeness of its two nearest parts."""
    asking, other = sets[candidates.event], sets[candidates.other]
    rows = np.flatnonzero((asking != other) & ~is_placed[asking] & (is_placed[other] == with_stories))
    rows = rows[_are_nearest(candidates.event[rows])]
    pairs, pair = np.unique(asking[rows] * len(sets) + other[rows], return_inverse=True)
    nearest = np.zeros(len(pairs))
    np.maximum.at(nearest, pair, np.sqrt(candidates.cosines[rows]))
    return *np.divmod(pairs, len(sets)), nearest


def _may_go_now(story: Ints, odds: Floats, has_news_today: Flags) -> Flags:
    """A story first takes only its likeliest set of the day, so that any further one is judged against that set too."""
    best_first = np.lexsort((-odds, story))
    may_go = has_news_today.copy()
    may_go[best_first[np.unique(story[best_first], return_index=True)[1]]] = True
    return may_go


def _choose(count: int, asking: Ints, other: Ints, merit: Floats) -> Ints:
    """Return, for each set, the set that it joins in this round, or else itself."""
    best_first = np.lexsort((other, -merit, asking))
    best = best_first[np.unique(asking[best_first], return_index=True)[1]]
    own = np.arange(count)
    goes_to = own.copy()
    goes_to[asking[best]] = other[best]
    # Of two that choose each other, the earlier stays.
    goes_to = np.where((goes_to[goes_to] == own) & (goes_to > own), own, goes_to)
    # One whose choice is itself moving on waits a round, so that no chain of likenesses joins its unlike ends.
    return np.where(goes_to[goes_to] == goes_to, goes_to, own)
