"""The one way to fit a linear model, and to hold examples out of a fit.

A row is one example: the values of its features by name, or just the names of those that it has. The `penalty` is on
half the sum of the squared weights, so a greater one gives a more cautious model. `scales` give some features more
room than 1, or less, and the weights are still written for the values as they are.
"""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from redian.algorithms.linear import INTERCEPT, Linear

FOLDS = 5
DECIMALS = 2

Row = Mapping[str, float] | Iterable[str]


def folds(groups: Sequence[Hashable], count: int = FOLDS) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Yield the rows to fit on and the rows to score. The rows of one group, such as a day, are never on both sides."""
    numbers = {group: number % count for number, group in enumerate(dict.fromkeys(groups))}
    fold = np.array([numbers[group] for group in groups])
    for number in range(min(count, len(numbers))):
        yield np.flatnonzero(fold != number), np.flatnonzero(fold == number)


def rows_of(columns: Mapping[str, np.ndarray]) -> list[dict[str, float]]:
    """Turn the columns that `Linear.scores` takes into rows."""
    return [dict(zip(columns, row, strict=True)) for row in np.column_stack(list(columns.values())).tolist()]


def fit_odds(rows: Sequence[Row], truth, penalty: float, weights=None, **options) -> Linear:
    """Fit a model whose score is the log of the odds that a row is true. `weights` has one for each row."""
    return fit_classes(rows, np.asarray(truth, bool), False, penalty, weights, **options)[True]


def fit_classes(
    rows: Sequence[Row],
    labels,
    usual,
    penalty: float,
    weights=None,
    *,
    scales: Mapping[str, float] | None = None,
    has_intercept: bool = True,
) -> dict[Hashable, Linear]:
    """Fit for each label but the `usual` one a model of the log of its odds against that."""
    names, table = _table(rows)
    room = np.array([(scales or {}).get(name, 1.0) for name in names])
    fitted = LogisticRegression(C=1 / penalty, fit_intercept=has_intercept, max_iter=1000)
    classes = fitted.fit(table @ sparse.diags(room), labels, weights).classes_.tolist()
    values = np.column_stack([np.broadcast_to(fitted.intercept_, len(fitted.coef_)), fitted.coef_ * room])
    if len(classes) == 2:  # Of two classes, scikit-learn gives only the second's weights.
        values = np.vstack([np.zeros_like(values), values])
    values = values - values[classes.index(usual)]
    return {one: _model([INTERCEPT, *names], own) for one, own in zip(classes, values, strict=True) if one != usual}


def held_out_scores(rows: Sequence[Row], truth, groups: Sequence[Hashable], penalty: float, **options) -> np.ndarray:
    """Return each row's score from a `fit_odds` that did not see its group."""
    truth, scores = np.asarray(truth), np.zeros(len(rows))
    for fitted, scored in folds(groups):
        model = fit_odds([rows[row] for row in fitted], truth[fitted], penalty, **options)
        scores[scored] = [model.score(rows[row]) for row in scored]
    return scores


def without_slight(model: Linear, least: float = 0.02) -> Linear:
    """Drop the weights that are too small to matter, which keeps a file with many features short."""
    return Linear({name: weight for name, weight in model.weights.items() if abs(weight) >= least})


def f1(right: float, ours: float, wanted: float) -> float:
    return round(2 * right / (ours + wanted), 3)


def fit_choice(rows: Sequence[Row], groups, serves, penalty: float, weights=None) -> Linear:
    """Fit a model that gives the rows that serve, together, as much of a softmax over their group as it can.

    `weights` has one for each row, or one for each group in sorted order. A group in which none serves is passed over.
    """
    names, table = _table(rows)
    group, serves = np.unique(groups, return_inverse=True)[1], np.asarray(serves, bool)
    sizes = np.bincount(group)
    weights = np.ones(len(sizes)) if weights is None else np.asarray(weights, float)
    if len(weights) != len(sizes):
        weights = np.bincount(group, weights) / sizes
    has_one = np.bincount(group, serves) > 0
    weights, serves = weights * has_one, serves | ~has_one[group]

    def softmax(scores):
        """Return each row's share of its group, and the log of each group's sum of odds."""
        best = np.full(len(sizes), -np.inf)
        np.maximum.at(best, group, scores)
        odds = np.exp(scores - best[group])
        sums = np.bincount(group, odds)
        return odds / sums[group], best + np.log(sums)

    def loss(values):
        scores = table @ values
        (shares, of_all), (good_shares, of_good) = softmax(scores), softmax(np.where(serves, scores, -np.inf))
        pull = (shares - good_shares) * weights[group]
        return weights @ (of_all - of_good) + penalty * values @ values / 2, table.T @ pull + penalty * values

    return _model(names, minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x)


def _table(rows: Sequence[Row]):
    vectorizer = DictVectorizer(sort=False)
    table = vectorizer.fit_transform(row if isinstance(row, Mapping) else dict.fromkeys(row, 1) for row in rows)
    return vectorizer.feature_names_, table


def _model(names: Sequence[str], values: Iterable[float]) -> Linear:
    rounded = (round(float(value), DECIMALS) for value in values)
    return Linear({name: weight for name, weight in zip(names, rounded, strict=True) if weight})
