"""Fit the models of about and tone to `bench/subjects/mentions.csv`, and score them on companies held out.

The labels are model-labelled, from the title and, for a third, the words around the first match. A quarter
were chosen because an earlier fit was unsure of them, so these scores are lower than a random sample's.
`company_tone.parquet` adds wording.
"""

from collections import Counter
from pathlib import Path

import numpy as np

from bench.fit.linear import f1, fit_classes, folds, without_slight
from bench.fit.subjects import fit_linear
from bench.subjects.data import labelled, public_set
from redian.algorithms.linear import Linear, path_of
from redian.algorithms.search.matching import Matcher
from redian.algorithms.subjects import mentions
from redian.algorithms.subjects.mentions import NEGATIVE, NEUTRAL, POSITIVE, TONES, Mention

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
    scores = fit_linear("about", features, truth, [row["company"] for row in named], penalty=2)
    for row, score in zip(named, scores, strict=True):
        row["is_about"] = score > mentions.LEAST_ABOUT
    ours, wanted = np.array([[row.get("is_about", False), bool(row["tone"])] for row in rows]).T
    print("about", f1((ours & wanted).sum(), ours.sum(), wanted.sum()))


def wording_scales(features: list[list[str]], is_negative: np.ndarray, known: set[str]) -> dict[str, float]:
    """Give more room to the wording that is far commoner on one side, as in Wang and Manning's NBSVM."""
    shares = []
    for side in (is_negative, ~is_negative):
        counts = Counter(feature for row in np.flatnonzero(side) for feature in set(features[row]))
        shares.append(np.array([counts[feature] for feature in known]) / side.sum() + 2 / is_negative.sum())
    return dict(zip(known, WORDING_SCALE * (0.3 + np.abs(np.log(shares[0] / shares[1]))), strict=True))


def fit_tone(rows: list[dict], public: list[dict]) -> None:
    features = [list(dict.fromkeys(row["mention"].tone_features())) for row in rows + public]
    wording = {feature for own in features for feature in own if len(feature) <= 3}
    tones = np.array([row["tone"] for row in rows + public])
    weight = np.where(tones == NEGATIVE, NEGATIVE_WEIGHT, 1) * np.repeat([1, 0.05], [len(rows), len(public)])
    guesses = np.empty(len(rows), object)

    def fit(own: np.ndarray) -> dict[str, Linear]:
        """Return the model of each tone against neutral, from these labels and the public ones."""
        own = own[tones[own] != ""]
        scales = wording_scales([features[row] for row in own], tones[own] == NEGATIVE, wording)
        used = np.append(own, np.arange(len(rows), len(tones)))
        examples = [features[row] for row in used]
        return fit_classes(examples, tones[used], NEUTRAL, 5, weight[used], scales=scales, has_intercept=False)

    for fitted, scored in folds([row["company"] for row in rows]):
        models = {NEUTRAL: Linear({})} | fit(fitted)
        for row in scored:
            guesses[row] = TONES[np.argmax([models[tone].score(features[row]) for tone in TONES])]
    truth, is_about = tones[: len(rows)], np.array([row.get("is_about", False) for row in rows])
    ours, wanted = is_about & (guesses == NEGATIVE), truth == NEGATIVE
    print("negative", f1((ours & wanted).sum(), ours.sum(), wanted.sum()), "of", wanted.sum(), "found", ours.sum())
    print("tone", round((is_about & (guesses == truth))[truth != ""].mean(), 3))
    for tone, model in fit(np.arange(len(rows))).items():
        without_slight(model).save(path_of(f"subjects/tone_{tone}"))


def main(shared: Path) -> None:
    matchers: dict[str, Matcher] = {}
    rows = [row | {"mention": mention_of(row, matchers)} for row in labelled(shared, "mentions")]
    public = [
        {"mention": mention_of(row, matchers), "tone": POSITIVE if int(row["positive"]) else NEGATIVE}
        for row in public_set(shared, "company_tone")
        if row["company"] and row["title"] and row["text"]
    ]
    fit_about(rows)
    fit_tone(rows, public)
