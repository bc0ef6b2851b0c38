"""Fitting, cross-validating and saving the linear models of the subjects."""

import json
from collections.abc import Iterator, Sequence

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from redian.algorithms.subjects import models

FOLDS = 5
LEAST_WEIGHT = 0.02


def folds(groups: Sequence[object]) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Yield the rows to fit on and the rows to score. The rows of one group are never on both sides."""
    numbers = {group: number % FOLDS for number, group in enumerate(dict.fromkeys(groups))}
    fold = np.array([numbers[group] for group in groups])
    for number in range(FOLDS):
        yield np.flatnonzero(fold != number), np.flatnonzero(fold == number)


def f1(right: float, ours: float, wanted: float) -> float:
    return round(2 * right / (ours + wanted), 3)


def save_weights(name: str, features: Sequence[str], values: np.ndarray) -> None:
    kept = {feature: round(value, 2) for feature, value in zip(features, values.tolist(), strict=True)}
    text = json.dumps(
        {feature: value for feature, value in kept.items() if abs(value) >= LEAST_WEIGHT}, ensure_ascii=False, indent=0
    )
    (models.FOLDER / f"{name}.json").write_text(text + "\n", "utf-8")
    models.weights.cache_clear()


def fit_linear(name: str, rows: list[list[str]], truth: list[bool], groups: list, strength: float) -> np.ndarray:
    """Fit and save a model over named features, and return each row's score from a fit that did not see its group."""
    vectorizer = DictVectorizer()
    matrix, is_true = vectorizer.fit_transform(dict.fromkeys(row, 1) for row in rows), np.array(truth)
    model, scores = LogisticRegression(C=strength, fit_intercept=False, max_iter=500), np.zeros(len(rows))
    for fitted, scored in folds(groups):
        scores[scored] = model.fit(matrix[fitted], is_true[fitted]).decision_function(matrix[scored])
    save_weights(name, vectorizer.feature_names_, model.fit(matrix, is_true).coef_[0])
    return scores
