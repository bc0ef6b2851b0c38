"""Refit `include/models/milestone.json`, which says whether a title tells of a development.

The titles of `bench/labels/milestones.json` are model-labelled. None is from June 1 to 10 of `weeks`.
"""

import json
from collections import Counter

import pandas as pd
from sklearn.metrics import precision_recall_fscore_support

from bench.fit.linear import fit_odds, held_out_scores, without_slight
from bench.labelled import OURS
from redian.algorithms.linear import path_of
from redian.algorithms.lines.titles import plain_title
from redian.algorithms.milestones.title_cues import features_of
from redian.algorithms.text.folding import fold

PENALTY, LEAST_TITLES = 3.0, 3
CUE_SCALE = 3
"""A cue is penalised less than a run of characters, because it holds for other subjects too."""


def main(shared):
    rows, truth, files = [], [], []
    for name, labels in json.loads((OURS.parent / "milestones.json").read_bytes()).items():
        news = pd.read_parquet(shared / "data" / "news" / f"{name}.parquet", columns=["id", "title"])
        titles = dict(zip(news["id"].astype(str), news["title"], strict=True))
        for label, ids in labels.items():
            rows += [features_of(fold(plain_title(titles[one])).lower()) for one in ids]
            truth += [label == "development"] * len(ids)
            files += [name] * len(ids)
    counts = Counter(feature for row in rows for feature in row)
    rows = [[feature for feature in row if counts[feature] >= LEAST_TITLES] for row in rows]
    scales = {feature: CUE_SCALE for feature in counts if len(feature) > 3}
    scores = held_out_scores(rows, truth, files, PENALTY, scales=scales)
    precision, recall, *_ = precision_recall_fscore_support(truth, scores > 0, average="binary")
    print(f"{len(rows)} titles, each file held out in turn: precision {precision:.2f}, recall {recall:.2f}")
    without_slight(fit_odds(rows, truth, PENALTY, scales=scales), 0.04).save(path_of("milestone"))
