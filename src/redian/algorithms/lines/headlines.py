"""Choosing, among a story's titles, the one that an editor would put over them all: its main news, plainly told.

This is the first look, which is quick: the linear model `headline` scores each title against the others of its story.
"""

import re
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from redian.algorithms.cues import cues, having
from redian.algorithms.linear import Linear
from redian.algorithms.lines.kinds import NEWS
from redian.algorithms.matrices import Matrix
from redian.algorithms.text.figures import TOLL, figures_of
from redian.algorithms.text.folding import comparable, fold
from redian.algorithms.text.grams import pair_matrices
from redian.algorithms.text.products import dots, pool
from redian.algorithms.text.vectors import row_of_entries, with_weights
from redian.core.arrays import Flags, Floats, Ints

COLUMNS = ("title", "opening", "kind", "day")
"""What is known of each article: its plain title, its first sentences joined, its kind, and its day."""

_NUMBER = re.compile(r"\d\d*(?:\.\d+)?(?![\d.年月日时])")


def best_headlines(group: Ints, articles: pa.Table, claims: Floats | None = None) -> Ints:
    """Return the row of the best title in each group, in the groups' order. The earliest wins a tie.

    The articles have `COLUMNS`, and are in time order. `claims` are added to their merits.
    """
    scores = merits(group, articles) + (0 if claims is None else claims)
    order = np.lexsort((-scores, group))
    return order[np.unique(group[order], return_index=True)[1]]


def merits(group: Ints, articles: pa.Table, votes: Floats | None = None) -> Floats:
    """Score each title as the headline of its group. Unless `votes` are given, each article has one."""
    votes = np.ones(len(group)) if votes is None else votes
    scores = np.zeros(len(group))
    contested = np.flatnonzero(np.bincount(group)[group] > 1)
    if len(contested):
        numbers = np.unique(group[contested], return_inverse=True)[1]
        features = features_of(numbers, articles.take(contested), votes[contested])
        scores[contested] = Linear.bundled("headline").scores(features)
    # Rounding keeps a choice from hanging on the last bits, which differ between processors.
    return scores.round(4)


def features_of(group: Ints, articles: pa.Table, votes: Floats) -> dict[str, Floats]:
    """Describe each title, alone and beside the others of its group. The groups count from 0, and none has just one."""
    folded = list(map(fold, articles["title"].to_pylist()))
    titles, openings = list(map(comparable, folded)), list(map(comparable, articles["opening"].to_pylist()))
    features: dict[str, Any] = {name: having(cue, folded) for name, cue in cues("headlines").items()}
    features["is not news"] = pc.not_equal(articles["kind"], NEWS).to_numpy()
    features["has no sentences"] = np.array([not opening for opening in openings])
    features |= _agreement(group, titles, openings, votes)
    features |= _figures(group, titles, openings)
    features |= _timing(group, articles["day"].cast(pa.int32()).to_numpy(), features["gives an outcome"])
    features["looks ahead in a week"] = features["is of several days"] & (
        features["looks ahead"] | features["is still under way"]
    )
    return {name: values.astype(float) for name, values in features.items()}


def _agreement(group: Ints, titles: list[str], openings: list[str], votes: Floats) -> dict[str, Floats]:
    """Measure how much of each title the group's articles say too, and how much of what they agree on it tells."""
    title, opening = pair_matrices(titles, openings)
    lengths = np.maximum(np.diff(title.indptr), 1)
    features: dict[str, Floats] = {"its text says no more": np.diff(opening.indptr) < 1.5 * lengths}
    either = title + opening
    for name, said in (("titles", title), ("openings", with_weights(either, np.sign(either.data)))):
        shares, _ = pool(said, votes, group)
        agreed = with_weights(shares, shares.data**2)
        features[f"the {name} say it"] = _against_best(group, dots(title, shares, group) / lengths)
        features[f"tells what the {name} agree on"] = _against_best(group, dots(title, agreed, group))
        features[f"its text tells what the {name} agree on"] = _against_best(group, dots(opening, agreed, group))
        features[f"has the commonest words of the {name}"] = _against_best(
            group, dots(title, _commonest(shares), group)
        )
    return features


def _commonest(shares: Matrix) -> Matrix:
    """Keep only the pairs that nearly as many articles have as have the commonest. They name the story's subject."""
    highest = _highest(row_of_entries(shares), shares.data)
    return with_weights(shares, (shares.data >= 0.7 * highest).astype(shares.dtype))


def _figures(group: Ints, titles: list[str], openings: list[str]) -> dict[str, Floats]:
    """Measure whether the others confirm a title's figures, and whether later news has overtaken them."""
    sizes, figures = np.bincount(group), [figures_of(title) for title in titles]
    mentions: dict[tuple[int, str], int] = {}
    latest: dict[tuple[int, str], set[float]] = {}
    tolls = np.array([max(own.get(TOLL, [0])) for own in figures])
    for own_group, title, opening, own in zip(group.tolist(), titles, openings, figures, strict=True):
        for number in set(_NUMBER.findall(f"{title} {opening}")):
            mentions[own_group, number] = mentions.get((own_group, number), 0) + 1
        latest |= {(own_group, measure): values for measure, values in own.items() if measure != TOLL}
    confirmed, is_overtaken = np.zeros(len(group)), np.zeros(len(group))
    for row, own_group in enumerate(group.tolist()):
        others = max((mentions[own_group, number] - 1 for number in _NUMBER.findall(titles[row])), default=0)
        confirmed[row] = others / (sizes[own_group] - 1)
        is_overtaken[row] = any(
            values != latest.get((own_group, name), values) for name, values in figures[row].items()
        )
    # A death toll only rises, so the highest is the latest. A lone one among many titles may be another accident's.
    tolls[(np.bincount(group, tolls > 0)[group] == 1) & (sizes[group] > 8) & (confirmed == 0)] = 0
    highest = _highest(group, tolls)
    return {
        "the others confirm its figure": np.sqrt(confirmed),
        "a later title has another figure": is_overtaken,
        "has the highest toll": (tolls > 0) & (tolls == highest),
        "has a lower toll": (tolls > 0) & (tolls < highest),
    }


def _timing(group: Ints, days: Ints, gives_outcome: Flags) -> dict[str, Floats]:
    order = np.argsort(group, kind="stable")
    sizes = np.bincount(group)
    place = np.empty(len(group))
    place[order] = np.arange(len(group)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    lateness = place / (sizes[group] - 1)
    _, day, day_sizes = np.unique(group * (days.max() + 1) + days, return_inverse=True, return_counts=True)
    is_of_several_days = day_sizes[day] < sizes[group]
    outcomes = np.bincount(group, gives_outcome)[group]
    outcome_day = np.bincount(group, gives_outcome * days)[group] / np.maximum(outcomes, 1)
    features: dict[str, Any] = {
        "comes days before the outcome": (days <= outcome_day - 1) * np.sqrt(outcomes / sizes[group]),
        "shares its outcome with others": gives_outcome * np.sqrt(outcomes / sizes[group]),
        "comes late in its day": lateness * ~is_of_several_days,
        "comes late in its week": lateness * is_of_several_days,
        "is of several days": is_of_several_days,
        "is of a busy day": _against_best(group, day_sizes[day].astype(float)),
    }
    return features


def _against_best(group: Ints, values: Floats) -> Floats:
    return values / np.maximum(_highest(group, values), 1e-9)


def _highest(group: Ints, values: Floats) -> Floats:
    """Return, for each row, the highest value of its group."""
    highest = np.zeros(group.max(initial=0) + 1, values.dtype)
    np.maximum.at(highest, group, values)
    return highest[group]
