"""Fitting the link's linear weights, and the trees' shares, by how good its stories are.

A regression on pairs of events alone does worse. It learns to trust a story's size and recency, and those errors
feed on themselves as a story grows. So the weights are searched for, with whole runs as the measure.
"""

from collections.abc import Callable, Collection

import numpy as np

from redian.algorithms.topics.link_model import LinkModel

TRIALS = 12
"""The number of models that each generation of the search tries."""
_WEIGHT_STEP, _SHARE_STEP, _INTERCEPT_STEP = 0.25, 0.15, 0.5
_COOLING = 0.93


def search(
    start: LinkModel, merit: Callable[[LinkModel], float], generations: int, fixed: Collection[str] = ()
) -> LinkModel:
    """Search for a better model by trying random steps, each both ways, and moving by a mean of the better half.

    The mean passes over a step that was merely lucky. It is seeded, so the same merits give the same model.
    """
    chance = np.random.default_rng(0)
    values = np.array([*start.weights.values(), start.trees_within_day, start.trees_across_days, start.intercept])
    scales = np.array(
        [*(0 if name in fixed else _WEIGHT_STEP for name in start.weights), _SHARE_STEP, _SHARE_STEP, _INTERCEPT_STEP]
    )
    shares = np.log(TRIALS / 2 + 0.5) - np.log(np.arange(1, TRIALS // 2 + 1))
    for generation in range(generations):
        steps = chance.standard_normal((TRIALS // 2, len(values))) * scales * _COOLING**generation
        steps = np.vstack([steps, -steps])
        merits = np.array([merit(_model(start, (values + step).tolist())) for step in steps])
        if merits.min() < merits.max():
            values += shares @ steps[np.argsort(-merits, kind="stable")[: len(shares)]] / shares.sum()
        else:
            scales *= 2  # No step made a difference, so the next must be longer.
    return _model(start, values.tolist())


def _model(start: LinkModel, values: list[float]) -> LinkModel:
    *weights, within_day, across_days, intercept = (round(value, 2) for value in values)
    return LinkModel(
        intercept=intercept,
        weights=dict(zip(start.weights, weights, strict=True)),
        trees_within_day=min(max(within_day, 0), 1),
        trees_across_days=min(max(across_days, 0), 1),
    )
