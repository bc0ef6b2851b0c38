"""The classifiers that a user trains: a linear one for each category, so that one can be retrained alone."""

from collections.abc import Mapping

import numpy as np
import scipy

from redian.algorithms.text.lexicon import Lookup
from redian.algorithms.text.vectors import Vectors, unit
from redian.core.arrays import Flags, Floats
from redian.core.yaml_files import Section

_KEPT_TERMS = 30_000


class Classifier(Section):
    """One category's classifier, as plain data. A score is the intercept plus the weights of an article's terms."""

    intercept: float
    weights: dict[str, float]


def features(frequencies: Vectors, idf: Floats) -> Vectors:
    return Vectors(unit(frequencies.matrix @ scipy.sparse.diags(idf, format="csr")), frequencies.terms)


def fit(examples: Vectors, is_member: Flags, categories: int) -> Classifier:
    """Fit one category's classifier. Its members are weighed as if all the categories were of one size."""
    from sklearn.svm import LinearSVC

    weight = len(is_member) / (categories * is_member.sum())
    model = LinearSVC(class_weight={True: weight, False: 1}, random_state=0).fit(examples.matrix, is_member)
    kept = np.sort(np.argsort(-np.abs(model.coef_[0]), kind="stable")[:_KEPT_TERMS])
    weights = zip(examples.terms.take(kept).to_pylist(), model.coef_[0][kept].round(4).tolist(), strict=True)
    return Classifier(
        intercept=round(model.intercept_[0], 4), weights={term: weight for term, weight in weights if weight}
    )


def classify(articles: Vectors, classifiers: Mapping[str, Classifier]) -> list[str]:
    """Return the category that scores highest for each article."""
    scores = [
        articles.matrix @ Lookup.of(classifier.weights, 0)(articles.terms) + classifier.intercept
        for classifier in classifiers.values()
    ]
    names = list(classifiers)
    return [names[best] for best in np.argmax(scores, axis=0)]
