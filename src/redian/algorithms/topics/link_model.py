"""The learned link: a logistic model of whether an event and a story are one."""

from pathlib import Path

import numpy as np
from pydantic import ValidationError, field_validator

from redian.algorithms.topics.features import FEATURES, Features
from redian.algorithms.topics.linking import Judge
from redian.core.arrays import Flags, Floats
from redian.core.bundled import INCLUDE
from redian.core.yaml_files import Section
from redian.errors import RedianError

BUNDLED = INCLUDE / "models" / "link.json"

_LARGE_STORY = 8
_SAME_PLACE, _LEAST_BEYOND_PLACES = 0.6, 0.3
_STEEPNESS = 4
"""Of the plain similarity as log-odds. It only decides which joins count as sure."""


class LinkModel(Section):
    """Plain data. The log-odds are the intercept plus the weighted features."""

    intercept: float
    weights: dict[str, float]

    @field_validator("weights")
    @classmethod
    def _known(cls, weights: dict[str, float]) -> dict[str, float]:
        if not weights or weights.keys() - FEATURES.keys():
            raise ValueError("unknown features")
        return weights

    def shares(self, features: Features) -> Features:
        return {
            name: weight * (features[name] - FEATURES[name].usual) / FEATURES[name].spread
            for name, weight in self.weights.items()
        }

    def __call__(self, features: Features) -> Floats:
        odds = self.intercept + np.sum(list(self.shares(features).values()), axis=0)
        # Rounding keeps a decision from hanging on the last bits, which differ between processors.
        return np.round(np.where(share_only_a_place(features), np.minimum(odds, -1), odds), 3)


def share_only_a_place(features: Features) -> Flags:
    """A province's small reports are alike by its name alone. Only a large story may come to stand for its place."""
    is_small = features["story_size"] < np.log(_LARGE_STORY)
    return is_small & (features["places"] > _SAME_PLACE) & (features["beyond_places"] < _LEAST_BEYOND_PLACES)


def plain_similarity(threshold: float) -> Judge:
    return lambda features: np.round(_STEEPNESS * np.log(np.maximum(features["similarity"], 1e-9) / threshold), 3)


def read_model(path: Path = BUNDLED) -> LinkModel:
    try:
        return LinkModel.model_validate_json(path.read_text("utf-8-sig"))
    except (ValidationError, UnicodeDecodeError):
        raise RedianError(f"{path} is not a link model; delete it, or run `redian train stories` again") from None
