"""Refit the link's trees, `include/models/link_trees.json`.

Which pairs a build meets depends on its earlier joins. So the news is linked several times, each time by trees that
were fitted to all the pairs met so far. The first run is by the linear model alone, which is left as it is.
The scorers' days of `general`, `world` and `flashes` are held out: they are scored, and never fitted to.
"""

import json
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier

from bench.fit.link_examples import b_cubed, corpora
from redian.algorithms.topics.features import FEATURES
from redian.algorithms.topics.link_model import BUNDLED_TREES, read_model
from redian.algorithms.topics.linking import DECIMALS
from redian.algorithms.trees import Trees

RUNS, TREES, DEPTH, HEAVIEST_PAIR = 3, 160, 4, 3
FOR = ("average", "words", "names_and_more", "beyond_places", "nearest", "openings", "both_series")
FOR += ("both_parties_named", "one_party_named", "both_titles_said", "one_title_said")
AGAINST = ("rivals", "quiet", "minutes", "filings", "one_series")
NO_TREES = {"features": ["average"], "splits": [[0]], "thresholds": [[0]], "leaves": [[0, 0]]}


def fit_trees(pairs, only_ours):
    table = np.vstack([np.column_stack([some.features[name] for name in FEATURES]) for some in pairs])
    are_one, weights, is_ours = (
        np.concatenate([getattr(some, name) for some in pairs]) for name in ("are_one", "weights", "is_ours")
    )
    kept = is_ours | (not only_ours)
    fitted = HistGradientBoostingClassifier(
        max_iter=TREES,
        max_depth=DEPTH,
        learning_rate=0.09,
        min_samples_leaf=40,
        l2_regularization=5,
        max_features=0.3,
        monotonic_cst=[(name in FOR) - (name in AGAINST) for name in FEATURES],
        early_stopping=False,
        random_state=0,
    ).fit(table[kept], are_one[kept], np.minimum(weights[kept], HEAVIEST_PAIR))
    data = as_json(fitted)
    ours = Trees.from_json(data).log_odds(dict(zip(FEATURES, table[:5000].T, strict=True)))
    assert np.quantile(abs(ours - fitted.decision_function(table[:5000])), 0.99) < 0.05, "scikit-learn's nodes changed"
    return data


def as_json(fitted):
    """Write the trees out as `Trees` reads them. The first takes in the model's starting value."""
    data = {"features": list(FEATURES), "splits": [], "thresholds": [], "leaves": []}
    for number, (predictor,) in enumerate(fitted._predictors):
        heap, start = [predictor.nodes[0]], 0 if number else fitted._baseline_prediction.item()
        for place in range(2**DEPTH - 1):  # A leaf that comes early stands for both its children.
            node = heap[place]
            heap += [node, node] if node["is_leaf"] else [predictor.nodes[node[side]] for side in ("left", "right")]
        inner, leaves = heap[: 2**DEPTH - 1], heap[2**DEPTH - 1 :]
        data["splits"].append([int(node["feature_idx"]) for node in inner])
        data["thresholds"].append([between_values(node["num_threshold"]) for node in inner])
        data["leaves"].append([round(float(node["value"]) + start, 3) for node in leaves])
    return data


def between_values(threshold):
    """Move a threshold to halfway between two of the rounded values that a feature can have."""
    return round((np.floor(threshold * 10**DECIMALS + 1e-6) + 0.5) / 10**DECIMALS, DECIMALS + 1)


def run(labelled, judge):
    """Link every corpus, print the F1 of each scope, and return the pairs that were met."""
    pairs, figures = [], []
    for corpus in labelled:
        story_of, met = corpus.run(judge)
        pairs += met
        for scope in corpus.scopes:
            precision, recall = b_cubed(scope.labels, story_of)
            figures.append(f"{scope.name}{'' if scope.is_ours else '*'} {2 / (1 / precision + 1 / recall):.3f}")
    print("; ".join(figures), end="\n\n", flush=True)
    return pairs


def add_options(parser):
    parser.add_argument("--held-out", action="store_true", help="hold out all the scorers' labels, and write nothing")
    parser.add_argument("--homes", type=Path, help="keep the homes here, for the next fit")


def main(shared, held_out=False, homes=None):
    print("F1 of each run. The scorers' labels have a star.")
    with tempfile.TemporaryDirectory() as scratch:
        labelled = corpora(shared, homes or Path(scratch))
        model, pairs, trees = (
            read_model().model_copy(update={"trees_within_day": 0, "trees_across_days": 0}),
            [],
            NO_TREES,
        )
        for _ in range(RUNS):
            pairs += run(labelled, partial(model, trees=Trees.from_json(trees)))
            model, trees = read_model(), fit_trees(pairs, only_ours=held_out)
        run(labelled, partial(model, trees=Trees.from_json(trees)))
    if not held_out:
        BUNDLED_TREES.write_text(json.dumps(trees, separators=(",", ":")) + "\n")
