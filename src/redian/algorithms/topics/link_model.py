"""The learned link: the odds that an event and a story are one.

Two models share the decision. Boosted trees know templates and main parties, but are fitted to single pairs. A linear
model is fitted to whole runs, so it knows what an early mistake costs later, and users can refit it to their labels.
"""

import json
from functools import cache
from pathlib import Path
from typing import Annotated

import numpy as np
from pydantic import Field, ValidationError, field_validator

from redian.algorithms.linear import INTERCEPT, Linear, path_of
from redian.algorithms.topics.features import FEATURES, Features
from redian.algorithms.topics.linking import Judge
from redian.algorithms.trees import Trees
from redian.core.arrays import Flags, Floats
from redian.core.yaml_files import Section
from redian.errors import RedianError

BUNDLED = path_of("link")
BUNDLED_TREES = path_of("link_trees")

Share = Annotated[float, Field(ge=0, le=1)]

_CAUTION, _CAUTION_BY_SIZE = 0.3, 0.2
"""The trees' log-odds are lowered within a day. A mixed line is worse than a split one, and more so if it is large."""
_SECOND_LINE = 0.8
"""They are raised for a story that already has news that day, since refusing would begin a second line beside it."""
_CAUTION_WITH_FLASHES, _LEAST_WITH_TODAY = 0.7, 0.36
"""A flash is little more than its subject's name, so a few flashes need more to join other news of their day."""
_DENSE = 0.14
"""That holds only among such close rivals as a wire gives. In thinner news, a shared name mostly is a shared story."""
_LARGE_STORY, _FEW = 8, 7
_SAME_PLACE, _LEAST_BEYOND_PLACES = 0.6, 0.3
_MOSTLY, _NAMED = 0.6, 0.45
_STEEPNESS = 4
"""How steeply the plain similarity becomes log-odds. It only decides which joins count as sure."""


class LinkModel(Section):
    """Plain data. The log-odds are a weighted mean of the trees' and of the linear model's."""

    intercept: float
    weights: dict[str, float]
    trees_within_day: Share = 0
    """The trees' share in joining two of one day's events."""
    trees_across_days: Share = 0
    """Their share in joining an open story."""

    @field_validator("weights")
    @classmethod
    def _known(cls, weights: dict[str, float]) -> dict[str, float]:
        if not weights or weights.keys() - FEATURES.keys():
            raise ValueError("unknown features")
        return weights

    def log_odds(self, features: Features, trees: Trees | None = None) -> Floats:
        """Judge each pair, with the bundled trees unless others are given."""
        is_within_day = features["same_day"] > 0
        by_trees = (trees or bundled_trees()).log_odds(features)
        caution = _CAUTION + _CAUTION_BY_SIZE * features["smaller_size"]
        caution = caution + _CAUTION_WITH_FLASHES * are_a_few_flashes(features)
        by_trees = by_trees + np.where(is_within_day, -caution, _SECOND_LINE * (features["quiet"] == 0))
        standard = {name: (features[name] - FEATURES[name].usual) / FEATURES[name].spread for name in self.weights}
        linear = Linear({INTERCEPT: self.intercept, **self.weights}).scores(standard)
        share = np.where(is_within_day, self.trees_within_day, self.trees_across_days)
        return share * by_trees + (1 - share) * linear

    def shares(self, features: Features) -> Features:
        """Return what each feature adds to the log-odds, as against a pair in which it has its usual value."""
        odds = self.log_odds(features)
        return {
            name: odds - self.log_odds(features | {name: np.full(len(odds), feature.usual)})
            for name, feature in FEATURES.items()
        }

    def __call__(self, features: Features, trees: Trees | None = None) -> Floats:
        odds = self.log_odds(features, trees)
        is_ruled_out = share_only_a_place(features) | are_strangers_filings(features) | are_another_matter(features)
        # Rounding keeps a decision from hanging on the last bits, which differ between processors.
        return np.round(np.where(is_ruled_out, np.minimum(odds, -1), odds), 3)


def are_a_few_flashes(features: Features) -> Flags:
    """Flag the pairs, in dense news, that are mostly flashes and have only a few articles on one side.

    Left apart, a few flashes sink in the ranking. Many would stand near the top, as a repeat.
    """
    is_dense = features["rivals"] > _DENSE
    return is_dense & (features["flashes"] > _MOSTLY) & (features["smaller_size"] < np.log(_FEW + 0.5))


def are_another_matter(features: Features) -> Flags:
    """A long story is like all flashes of its subject. Once it has news that day, any more must be like that news."""
    has_news_today = (features["same_day"] == 0) & (features["quiet"] == 0)
    return has_news_today & are_a_few_flashes(features) & (features["names_and_more_today"] < _LEAST_WITH_TODAY)


def share_only_a_place(features: Features) -> Flags:
    """A province's small reports are alike by its name alone. Only a large story may come to stand for its place."""
    is_small = features["story_size"] < np.log(_LARGE_STORY)
    return is_small & (features["places"] > _SAME_PLACE) & (features["beyond_places"] < _LEAST_BEYOND_PLACES)


def are_strangers_filings(features: Features) -> Flags:
    """A filing is about the firm that made it, so two are different stories unless one names the other's firm."""
    return (features["filings"] > _MOSTLY) & (features["one_party_named"] < _NAMED)


def plain_similarity(threshold: float) -> Judge:
    return lambda features: np.round(_STEEPNESS * np.log(np.maximum(features["similarity"], 1e-9) / threshold), 3)


@cache
def bundled_trees() -> Trees:
    return Trees.from_json(json.loads(BUNDLED_TREES.read_bytes()))


def read_model(path: Path = BUNDLED) -> LinkModel:
    try:
        return LinkModel.model_validate_json(path.read_text("utf-8-sig"))
    except (ValidationError, UnicodeDecodeError):
        raise RedianError(f"{path} is not a link model; delete it, or run `redian train stories` again") from None
