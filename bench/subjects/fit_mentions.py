"""Fit the models of about and tone to mentions.csv, and print their scores on companies that they were not fitted to.

    python -m bench.subjects.fit_mentions

The labels are model-labelled, from the title and, for a third, the words around the first match. A quarter
were chosen because an earlier fit was unsure of them, so these scores are lower than a random sample's.
`company_tone.parquet` adds wording.
"""

import numpy as np
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from bench.subjects.data import labelled, public_set
from bench.subjects.linear import f1, fit_linear, folds, save_weights
from redian.algorithms.search.matching import Matcher
from redian.algorithms.subjects import mentions
from redian.algorithms.subjects.mentions import NEGATIVE, POSITIVE, TONES, Mention

WORDING_SCALE = 0.3
"""Single characters and pairs are many and rare, so they are held back more than the counts of leaning words."""
NEGATIVE_WEIGHT = 2
"""To a client, missed bad news costs more than a false alarm."""


def mention_of(row: dict, matchers: dict[str, Matcher]) -> Mention:
    if row["company"] not in matchers:
        matchers[row["company"]] = Matcher(f'"{row["company"]}"')
    spans = matchers[row["company"]].spans
    return Mention.of(row["title"], row["text"], spans(row["title"]), spans(row["text"]))


def fit_about(rows: list[dict]) -> None:
    named = [row for row in rows if row["mention"].is_prominent()]
    features, truth = [row["mention"].about_features() for row in named], [bool(row["tone"]) for row in named]
    scores = fit_linear("about", features, truth, [row["company"] for row in named], strength=0.5)
    for row, score in zip(named, scores, strict=True):
        row["is_about"] = score > mentions.LEAST_ABOUT
    ours, wanted = np.array([[row.get("is_about", False), bool(row["tone"])] for row in rows]).T
    print("about", f1((ours & wanted).sum(), ours.sum(), wanted.sum()))


def wording_scales(matrix: sparse.csr_matrix, is_negative: np.ndarray) -> np.ndarray:
    """Give more room to the features that are far commoner on one side, as in Wang and Manning's NBSVM."""
    shares = [matrix[side].getnnz(axis=0) / side.sum() + 2 / is_negative.sum() for side in (is_negative, ~is_negative)]
    return WORDING_SCALE * (0.3 + np.abs(np.log(shares[0] / shares[1])))


def fit_tone(rows: list[dict], public: list[dict]) -> None:
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform(dict.fromkeys(row["mention"].tone_features(), 1) for row in rows + public)
    is_wording = np.array([len(feature) <= 3 for feature in vectorizer.feature_names_])
    tones = np.array([row["tone"] for row in rows + public])
    weight = np.where(tones == NEGATIVE, NEGATIVE_WEIGHT, 1) * np.repeat([1, 0.05], [len(rows), len(public)])
    model, guesses = LogisticRegression(C=0.2, fit_intercept=False, max_iter=300), np.empty(len(rows), object)

    def fit(own: np.ndarray) -> np.ndarray:
        """Return a row of weights for each tone, from these labels and the public ones."""
        own = own[tones[own] != ""]
        scales = np.where(is_wording, wording_scales(matrix[own], tones[own] == NEGATIVE), 1)
        used = np.append(own, np.arange(len(rows), len(tones)))
        return model.fit(matrix[used] @ sparse.diags(scales), tones[used], weight[used]).coef_ * scales

    for fitted, scored in folds([row["company"] for row in rows]):
        guesses[scored] = np.take(TONES, (matrix[scored] @ fit(fitted).T).argmax(axis=1))
    truth, is_about = tones[: len(rows)], np.array([row.get("is_about", False) for row in rows])
    ours, wanted = is_about & (guesses == NEGATIVE), truth == NEGATIVE
    print("negative", f1((ours & wanted).sum(), ours.sum(), wanted.sum()), "of", wanted.sum(), "found", ours.sum())
    print("tone", round((is_about & (guesses == truth))[truth != ""].mean(), 3))
    negative, neutral, positive = fit(np.arange(len(rows)))
    save_weights("tone_negative", vectorizer.feature_names_, negative - neutral)
    save_weights("tone_positive", vectorizer.feature_names_, positive - neutral)


def main() -> None:
    matchers: dict[str, Matcher] = {}
    rows = [row | {"mention": mention_of(row, matchers)} for row in labelled("mentions")]
    public = [
        {"mention": mention_of(row, matchers), "tone": POSITIVE if int(row["positive"]) else NEGATIVE}
        for row in public_set("company_tone")
        if row["company"] and row["title"] and row["text"]
    ]
    fit_about(rows)
    fit_tone(rows, public)


if __name__ == "__main__":
    main()
