"""Refit `include/models/urgency.json`, which says how likely a title's news is to be worth an interruption.

The titles of `bench/labels/urgency.json` are model-labelled, and a third of them were picked as likely to be urgent.
None is from June 1 to 10 of `weeks`. A borderline title counts as half urgent.
"""

import json
from collections import Counter, defaultdict

import numpy as np
import pandas as pd
from sklearn.metrics import average_precision_score

from bench.fit.linear import fit_odds, folds, without_slight
from bench.labelled import OURS
from redian.algorithms.linear import path_of
from redian.algorithms.lines.urgency import title_features

WORTH = {"can wait": 0, "borderline": 0.5, "urgent": 1}
PENALTY, CUE_SCALE = 8.0, 3
"""A cue is penalised less than a run of characters, because it holds for other news too."""
LEAST_TITLES, LEAST_YEARS = 5, 3
"""A run of characters must be in the titles of several years, which keeps out the names of one month's people."""


def examples(shared):
    """Return each labelled title's features, its worth and its day."""
    titles, worth, days = [], [], []
    for name, labels in json.loads((OURS.parent / "urgency.json").read_bytes()).items():
        news = pd.read_parquet(shared / f"data/news/{name}.parquet", columns=["id", "title", "published_at"])
        for label, ids in labels.items():
            own = news[news["id"].isin(ids)]
            titles += own["title"].tolist()
            days += own["published_at"].str[:10].tolist()
            worth += [WORTH[label]] * len(own)
    rows = list(map(title_features, titles))
    counts, years = Counter(feature for row in rows for feature in row), defaultdict(set)
    for row, day in zip(rows, days, strict=True):
        for feature in row:
            years[feature].add(day[:4])
    kept = {one for one, count in counts.items() if count >= LEAST_TITLES and len(years[one]) >= LEAST_YEARS}
    return [[one for one in row if one in kept or is_cue(one)] for row in rows], np.array(worth), days


def is_cue(feature):
    return len(feature) > 2


def fit(rows, worth):
    halves = [row for row, own in zip(rows, worth, strict=True) if 0 < own < 1]
    truth = [*(worth > 0), *[False] * len(halves)]
    weights = [*np.where(worth > 0, worth, 1), *[0.5] * len(halves)]
    scales = {feature: CUE_SCALE for row in rows for feature in row if is_cue(feature)}
    return without_slight(fit_odds([*rows, *halves], truth, PENALTY, weights, scales=scales))


def main(shared):
    rows, worth, days = examples(shared)
    scores = np.zeros(len(rows))
    # The days go in runs, since a story's titles on the next day would give its label away.
    for fitted, scored in folds([(day[:7], int(day[8:]) // 5) for day in days]):
        model = fit([rows[row] for row in fitted], worth[fitted])
        scores[scored] = [model.score(rows[row]) for row in scored]
    precision = average_precision_score(worth == 1, scores)
    print(f"{len(rows)} titles, runs of five days held out in turn: average precision {precision:.2f}")
    for chance in (0.15, 0.3, 0.5):
        over = scores > np.log(chance / (1 - chance))
        print(f"over {chance}: mean worth {worth[over].mean():.2f}, {over[worth == 1].mean():.2f} of the urgent")
    fit(rows, worth).save(path_of("urgency"))
