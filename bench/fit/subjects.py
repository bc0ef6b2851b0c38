"""Fit the models of category, main names and places to `bench/subjects/articles.csv`.

The labels are model-labelled, from titles and openings. A name is given by its type and its span in the opening.
"""

from itertools import islice
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.svm import LinearSVC

from bench.fit.linear import f1, fit_odds, folds, held_out_scores, without_slight
from bench.subjects.data import labelled, public_set
from redian.algorithms.linear import path_of
from redian.algorithms.subjects import category, models, names, places, reading, tagger
from redian.algorithms.subjects.openings import opening_of

CHANNELS = {"education": "education", "sports": "sport", "entertainment": "culture"}
"""The channels of THUCNews whose titles are added, since few articles of these categories are labelled."""


def fit_linear(name: str, rows: list[list[str]], truth: list[bool], groups: list, penalty: float) -> np.ndarray:
    """Fit and save a model, and return each row's score from a fit that did not see its group."""
    without_slight(fit_odds(rows, truth, penalty, has_intercept=False)).save(path_of(f"subjects/{name}"))
    return held_out_scores(rows, truth, groups, penalty, has_intercept=False)


def fit_classifier(matrix: sparse.csr_matrix, rows: list[dict], extra: list[dict]) -> tuple[np.ndarray, np.ndarray]:
    """Return a column of weights for each category and one for China. Rare features are scaled up, as by an IDF."""
    titles = category.features([opening_of(row["title"], "") for row in extra])
    idf = np.log((1 + matrix.shape[0]) / (1 + matrix.getnnz(axis=0))) / 4
    both = sparse.vstack([matrix, titles / 2]).multiply(idf).tocsr()
    categories = [row["categories"].split() for row in rows] + [[CHANNELS[row["label"]]] for row in extra]
    fits = []
    for name in category.CATEGORIES:
        # An article's second category is no fault, so it counts for little either way.
        weight = np.array([0.3 if name in own[1:] else 1 for own in categories])
        weight[len(rows) :] = 0.1
        fits.append(LinearSVC(C=2, random_state=0).fit(both, [name in own for own in categories], weight))
    is_placed = [number for number, row in enumerate(rows) if row["countries"] != "?"]
    at_home = [places.CHINA in rows[number]["countries"] for number in is_placed]
    fits.append(LinearSVC(random_state=0).fit(both[is_placed], at_home))
    weights = np.column_stack([fit.coef_[0] * idf for fit in fits])
    return weights.astype(np.float32), np.array([fit.intercept_[0] for fit in fits], np.float32)


def fit_categories(rows: list[dict], extra: list[dict]) -> None:
    """Give each row the `category` and `sounds_home` of a fit that did not see it."""
    matrix = category.features([row["opening"] for row in rows])
    for fitted, scored in folds(range(len(rows))):
        model = fit_classifier(matrix[fitted], [rows[number] for number in fitted], extra)
        guesses = category.classify([rows[number]["opening"] for number in scored], *model)
        for number, guess, home in zip(scored, *guesses, strict=True):
            rows[number] |= {"category": guess, "sounds_home": home}
    print("category", round(np.mean([row["category"] in row["categories"] for row in rows if row["names"] != "?"]), 3))
    weights, intercepts = fit_classifier(matrix, rows, extra)
    scale = np.abs(weights).max() / 127
    stored = np.round(weights / scale).astype(np.int8)
    np.savez_compressed(models.FOLDER / "categories.npz", weights=stored, scale=scale, intercepts=intercepts)


def labelled_names(row: dict) -> list[tuple[str, str]]:
    spans = (label.split(":") for label in row["names"].split())
    return [(name_type, row["opening"][int(start) : int(end)]) for name_type, start, end in spans]


def is_same(name: names.Name, label: tuple[str, str], opening: str) -> bool:
    """Tell whether one spelling holds the other, and at least half its length."""
    spellings = {name.name, *(opening[start:end] for start, end in name.spans)}
    pairs = (sorted([spelling, label[1]], key=len) for spelling in spellings)
    return name.type == label[0] and any(short in long and 2 * len(short) >= len(long) for short, long in pairs)


def fit_names(rows: list[dict]) -> None:
    """Give each row its `found` names, with the main ones marked by a fit that did not see it."""
    tagged = tagger.tag([row["opening"] for row in rows], models.arrays("tagger")["weights"])
    described, truth, groups = [], [], []
    for number, (row, spans) in enumerate(zip(rows, tagged, strict=True)):
        row["found"] = found = names.candidates(row["opening"], spans, names.name_finder())
        described += names.features(row["opening"], found)
        truth += [any(is_same(name, label, row["opening"]) for label in labelled_names(row)) for name in found]
        groups += [number] * len(found)
    scores = iter(fit_linear("main_names", described, truth, groups, penalty=1 / 0.3))
    for row in rows:
        names.choose_main(row["found"], list(islice(scores, len(row["found"]))))
    is_main = np.array([name.is_main for row in rows for name in row["found"]])
    wanted = sum(len(labelled_names(row)) for row in rows)
    print("names", f1((is_main & truth).sum(), is_main.sum(), wanted), "found at all", round(sum(truth) / wanted, 3))


def fit_places(rows: list[dict]) -> None:
    described, truth, groups = [], [], []
    for number, row in enumerate(rows):
        found, features = reading.described_places(row["opening"], row["found"], row["category"], row["sounds_home"])
        row["candidates"] = found
        described += features
        truth += [
            (one.place.province or one.place.country) in f"{row['countries']} {row['provinces']}" for one in found
        ]
        groups += [number] * len(found)
    scores = iter(fit_linear("places", described, truth, groups, penalty=1 / 0.3))
    for row in rows:
        row["places"] = places.choose(row["candidates"], list(islice(scores, len(row["candidates"]))))
    for column, level in (("countries", "country"), ("provinces", "province")):
        ours = [{getattr(place, level) for place in row["places"]} - {None} for row in rows]
        wanted = [set(row[column].split()) for row in rows]
        right = sum(len(a & b) for a, b in zip(ours, wanted, strict=True))
        print(column, f1(right, sum(map(len, ours)), sum(map(len, wanted))))


def main(shared: Path) -> None:
    rows = [row | {"opening": opening_of(row["title"], row["text"])} for row in labelled(shared, "articles")]
    fit_categories(rows, [row for row in public_set(shared, "thucnews_titles") if row["label"] in CHANNELS])
    # A question mark says that only the article's category was labelled.
    rows = [row for row in rows if row["names"] != "?"]
    fit_names(rows)
    fit_places(rows)
