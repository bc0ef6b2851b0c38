"""Fit the models of about and tone to mentions.csv, and print their scores on companies that they were not fitted to.

    python -m bench.subjects.fit_mentions

The labels are model-labelled, from the title and the words around the first match. `company_tone.parquet` adds wording.
"""

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from bench.subjects.data import labelled, public_set
from bench.subjects.linear import f1, fit_linear, folds, save_weights
from redian.algorithms.search.matching import Matcher
from redian.algorithms.subjects import mentions
from redian.algorithms.subjects.mentions import NEGATIVE, POSITIVE, TONES, Mention

WORDING_SCALE = 0.3
"""Single characters and pairs are many and rare, so they are held back more than the counts of leaning words."""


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


def fit_tone(rows: list[dict], public: list[dict]) -> None:
    vectorizer = DictVectorizer()
    described = (row["mention"].tone_features() for row in rows + public)
    matrix = vectorizer.fit_transform({one: WORDING_SCALE if len(one) <= 2 else 1 for one in own} for own in described)
    tones = np.array([row["tone"] for row in rows + public])
    weight = np.where(tones == NEGATIVE, 1.8, 1) * np.repeat([1, 0.05], [len(rows), len(public)])
    model, guesses = LogisticRegression(C=0.5, fit_intercept=False, max_iter=300), np.empty(len(rows), object)

    def fit(own: np.ndarray) -> LogisticRegression:
        used = np.append(own[tones[own] != ""], np.arange(len(rows), len(tones)))
        return model.fit(matrix[used], tones[used], weight[used])

    for fitted, scored in folds([row["company"] for row in rows]):
        guesses[scored] = fit(fitted).predict(matrix[scored])
    truth, is_about = tones[: len(rows)], np.array([row.get("is_about", False) for row in rows])
    ours, wanted = is_about & (guesses == NEGATIVE), truth == NEGATIVE
    print("negative", f1((ours & wanted).sum(), ours.sum(), wanted.sum()), "of", wanted.sum(), "found", ours.sum())
    print("tone", round((is_about & (guesses == truth))[truth != ""].mean(), 3))
    scale = np.array([WORDING_SCALE if len(one) <= 2 else 1 for one in vectorizer.feature_names_])
    for tone, values in zip(TONES, fit(np.arange(len(rows))).coef_, strict=True):
        save_weights(f"tone_{tone}", vectorizer.feature_names_, values * scale)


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
