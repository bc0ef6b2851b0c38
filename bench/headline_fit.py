"""Refit `include/models/headline.json`, after scoring it on days that it was not fitted to.

    python -m bench.headline_fit ../shared

The model learns to give the titles that would serve, together, as much of a softmax over their story as it can.
"""

import json
import sys
from dataclasses import dataclass
from datetime import date
from pathlib import Path

import numpy as np
import pyarrow as pa
from scipy.optimize import minimize

from bench.labelled import periods
from redian.algorithms.lines import headlines
from redian.algorithms.lines.sentences import clean_sentences, opening_of
from redian.algorithms.lines.titles import plain_title

PENALTY = 1.5
# Editors' labels forgive these more than a reader does, so each costs at least this much.
AT_MOST = {
    "exclaims": -0.7,
    "asks": -1.5,
    "quotes": 0,
    "reacts": -0.3,
    "comments": -0.7,
    "looks ahead": -1.2,
    "is a side angle": -0.5,
    "is a stub": -1.5,
    "teases": -0.7,
    "is a paragraph": -1.5,
    "is traditional": -0.5,
    "has no sentences": -0.5,
    "has a lower toll": -2,
    "is not news": -1,
}


@dataclass(frozen=True)
class Examples:
    group: np.ndarray
    features: dict[str, np.ndarray]
    serves: np.ndarray
    weights: np.ndarray
    """Of each story. One that leads a briefing counts more."""

    def scores(self, weights):
        return np.column_stack(list(self.features.values())) @ weights

    def accuracy(self, weights):
        order = np.lexsort((-self.scores(weights), self.group))
        return np.average(self.serves[order[np.unique(self.group[order], return_index=True)[1]]], weights=self.weights)


def examples_of(chosen):
    rows, group, serves, weights = [], [], [], []
    for period in chosen:
        for story in (story for story in period.stories if story.get("headlines")):
            # A real cluster holds strays of its theme, whose titles the model must learn to pass over.
            strays = [
                one for one, other in period.story_of.items() if other["theme"] == story["theme"] and other is not story
            ]
            ids = story["articles"] + strays[: len(story["articles"]) // 3]
            members = sorted((period.articles[one] for one in ids), key=lambda row: row["published_at"])
            good = {plain_title(period.articles[one]["title"]) for one in story["headlines"]}
            titles = [plain_title(row["title"]) for row in members]
            if set(titles) <= good:
                continue
            for row, title in zip(members, titles, strict=True):
                opening = opening_of(clean_sentences(row["title"], row["text"]))
                day = date.fromisoformat(row["published_at"][:10])
                rows.append({"title": title, "opening": opening, "kind": "news", "day": day})
                group.append(len(weights))
                serves.append(title in good)
            weights.append(1 + story.get("weight", 0) / 2)
    features = headlines.features_of(np.array(group), pa.Table.from_pylist(rows))
    return Examples(np.array(group), features, np.array(serves), np.array(weights))


def fit(examples):
    table, group = np.column_stack(list(examples.features.values())), examples.group

    def loss(weights):
        odds = np.exp(table @ weights)
        all_odds, good_odds = np.bincount(group, odds), np.bincount(group, odds * examples.serves)
        pull = odds * (1 / all_odds[group] - examples.serves / good_odds[group]) * examples.weights[group]
        value = examples.weights @ np.log(all_odds / good_odds) + PENALTY * weights @ weights / 2
        return value, table.T @ pull + PENALTY * weights

    bounds = [(None, AT_MOST.get(name)) for name in examples.features]
    return minimize(loss, np.zeros(table.shape[1]), jac=True, method="L-BFGS-B", bounds=bounds).x


def main():
    labelled = periods(Path(sys.argv[1]))
    ours, theirs = (examples_of(period for period in labelled if period.is_ours == side) for side in (True, False))
    by_chance = np.average(np.bincount(theirs.group, theirs.serves) / np.bincount(theirs.group), weights=theirs.weights)
    print(f"Of the scorer's {len(theirs.weights)} stories whose titles differ in merit, held out:", end=" ")
    print(f"{theirs.accuracy(fit(ours)):.3f} get a title that serves, and {by_chance:.3f} would by chance")
    everything = examples_of(labelled)
    weights = dict(zip(everything.features, fit(everything).round(2).tolist(), strict=True))
    headlines.BUNDLED.write_text(json.dumps(weights, indent=2) + "\n")


if __name__ == "__main__":
    main()
