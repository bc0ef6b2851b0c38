"""What a whole story says of one report: whether it is a real development, a main turn, or another's retelling.

Each is a small model, which `bench/fit/milestones.py` fits to stories whose developments were model-labelled.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from statistics import fmean

from redian.algorithms.cues import cues
from redian.algorithms.linear import Linear
from redian.algorithms.milestones.reports import LIKELY, Report, folded_title
from redian.algorithms.milestones.title_cues import is_remark

Features = dict[str, float]

_LEAST_VALUE = 0.08
"""A title with less chance of a development is not weighed at all."""
_LARGEST_SIZE = 80
"""Few labelled stories are larger, so the models cannot say what a greater size means."""


@dataclass(frozen=True)
class Models:
    real: Linear
    """Whether a report tells of a development in the story's own news."""
    turn: Linear
    """Whether it tells of a main turn."""
    same: Linear
    """Whether two reports tell of one happening."""

    @staticmethod
    def bundled() -> "Models":
        return Models(*(Linear.bundled(f"milestones/{name}") for name in ("real", "turn", "same")))


def chance(model: Linear, features: Features) -> float:
    return 1 / (1 + math.exp(-model.score(features)))


def features_in_story(reports: Sequence[Report]) -> dict[Report, Features]:
    """Describe each report that could be a milestone. They stay in time order."""
    of_day = Counter(report.day for report in reports)
    of_event = Counter(report.article["event_id"] for report in reports)
    before = dict(zip(of_day, accumulate(of_day.values(), initial=0), strict=False))
    busiest = max(of_day.values(), default=0)
    highest_toll = max((report.toll or 0 for report in reports), default=0)
    features = {}
    for report in reports:
        if report.value < _LEAST_VALUE:
            continue
        near = report.near_retellings
        told = math.fsum(one.value for one in near)
        features[report] = {
            "title": math.log(report.value / (1.01 - report.value)),
            "retellings' titles": fmean(one.value for one in near),
            "retellings": math.log1p(told),
            "sites": math.log(len({one.article["site"] for one in near})),
            "is alone": len(near) == 1,
            "story's size": math.log(min(len(reports), _LARGEST_SIZE)),
            "event's size": math.log(of_event[report.article["event_id"]]),
            "day's size against the busiest": math.log(of_day[report.day] / busiest),
            "share of its day": len([one for one in near if one.day == report.day]) / of_day[report.day],
            "share of the story before its day": before[report.day] / len(reports),
            "reports words": bool(cues("titles")["reports words"].search(folded_title(report.article["title"]))),
            "is only a remark": is_remark(folded_title(report.article["title"])) and not report.toll,
            "length": math.log(len(report.pairs) + 1),
            "closeness": report.closeness,
            "typicality": report.typicality,
            "takes a step": bool(report.steps),
            "has the highest toll": report.toll == highest_toll,
            "is on the first day": report.day == reports[0].day,
            "was told on an earlier day": any(
                one.day < report.day and one.value >= LIKELY for one in report.retellings
            ),
        }
    return features


def features_of_pair(one: Report, other: Report) -> Features:
    """Describe how alike two reports are, in their words, their steps and the titles that are like them."""
    days = abs(one.day - other.day).days
    shared = len(one.retellings & other.retellings)
    return {
        "cosine": math.sqrt(sum(weight * other.pairs.get(pair, 0) for pair, weight in one.pairs.items())),
        "one holds the other": max(one.share_held([other]), other.share_held([one])),
        "are retellings": other in one.retellings,
        "shared retellings": shared / min(len(one.retellings), len(other.retellings)),
        "are of one day": not days,
        "days apart": math.log1p(days),
        "are of one event": one.article["event_id"] == other.article["event_id"],
        "share a step": bool(one.steps & other.steps),
        "take other steps": bool(one.steps and other.steps and one.steps.isdisjoint(other.steps)),
        "only one takes a step": bool(one.steps) != bool(other.steps),
        "give other tolls": bool(one.toll and other.toll and one.toll != other.toll),
        "both give rates": bool(one.rates and other.rates),
        "typicality": min(one.typicality, other.typicality),
    }
