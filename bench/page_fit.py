"""Fit the page models, or score them on sites that they have not seen.

    python bench/page_fit.py ../shared/data/pages             writes src/redian/page/models/*.json
    python bench/page_fit.py ../shared/data/pages --validate  five folds by site; writes nothing

With `--only NAME`, one model is refitted and the others stay as they are.
"""

import argparse
import json
import tempfile
import zlib
from collections import defaultdict
from datetime import UTC, datetime
from pathlib import Path
from statistics import fmean
from zoneinfo import ZoneInfo

import numpy as np
from page_examples import Page, f1, load, made_from, squeeze, with_agreed_text
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.metrics import f1_score

from redian.page import model
from redian.page.extract import Extraction, extract
from redian.page.page_type import TRAINED_TYPES

NAMES = ("body", "post", *(f"type_{name}" for name in TRAINED_TYPES))
FOLDS = 5
LINES_A_PAGE = 100


def fit_trees(columns: list[str], table: np.ndarray, labels, weights, depth: int, leaf: int) -> dict:
    """Fit, and write the trees out as `redian.page.model.Model` reads them."""
    options = {"max_features": 0.1, "subsample": 0.6, "learning_rate": 0.08, "init": "zero", "random_state": 0}
    fitted = GradientBoostingClassifier(n_estimators=150, max_depth=depth, min_samples_leaf=leaf, **options)
    fitted.fit(table, labels, weights)
    data = {"features": columns, "splits": [], "thresholds": [], "leaves": []}
    for (estimator,) in fitted.estimators_:
        tree, heap = estimator.tree_, [0]
        for n in range(2**depth - 1):  # A leaf that comes early stands for both its children.
            children = [tree.children_left[heap[n]], tree.children_right[heap[n]]]
            heap += children if children[0] >= 0 else [heap[n]] * 2
        inner, leaves = heap[: 2**depth - 1], heap[2**depth - 1 :]
        data["splits"].append([max(int(tree.feature[n]), 0) for n in inner])
        data["thresholds"].append([float(f"{tree.threshold[n]:.5g}") for n in inner])
        data["leaves"].append([round(tree.value[n].item() * fitted.learning_rate, 3) for n in leaves])
    return data


def fit_lines(examples: list[tuple[Page, np.ndarray, np.ndarray]]) -> dict:
    """Each example is a page, its lines' labels, and which of them are known. Every page weighs about the same."""
    rng, tables, labels, weights = np.random.default_rng(0), [], [], []
    for page, is_true, is_known in examples:
        weight = (np.minimum(page.features["size"], 150) + 5) * is_known
        true, false = weight[is_true].sum() + 50, weight[~is_true].sum() + 50
        weight /= np.where(is_true, true, np.sqrt(max(true, 300) * false))
        chance = np.minimum(1, weight * LINES_A_PAGE / (weight.sum() + 1))
        chosen = rng.random(len(weight)) < chance
        tables.append(np.column_stack(list(page.features.values()))[chosen])
        labels.append(is_true[chosen])
        weights.append(weight[chosen] / chance[chosen])
    columns = list(examples[0][0].features)
    return fit_trees(columns, np.vstack(tables), np.concatenate(labels), np.concatenate(weights), depth=4, leaf=20)


def post_example(page: Page) -> tuple[Page, np.ndarray, np.ndarray]:
    """An article's own lines are never asked about, and its real comments have no labels."""
    is_known = ~page.in_text
    if page.page_type != "forum":
        is_known &= page.in_posts | (page.features["hint_comment"] < 0)
    return page, page.in_posts, is_known


def fit(name: str, pages: list[Page]) -> dict:
    pages = [page for page in pages if page.outline.tree.lines]
    if name == "body":
        return fit_lines([(page, page.in_text, np.ones_like(page.in_text)) for page in pages if page.in_text.any()])
    if name == "post":
        return fit_lines([post_example(page) for page in pages if page.posts or page.gold.get("text")])
    table = np.array([list(page.page_features.values()) for page in pages])
    labels = [f"type_{page.page_type}" == name for page in pages]
    weights = [1 if page.gold else 0.3 for page in pages]
    return fit_trees(list(pages[0].page_features), table, labels, weights, depth=3, leaf=4)


def write_models(folder: Path, names, pages: list[Page]) -> None:
    folder.mkdir(exist_ok=True)
    for name in names:
        (folder / f"{name}.json").write_text(json.dumps(fit(name, pages), separators=(",", ":")) + "\n")
    model.load_model.cache_clear()


def folds_of(pages: list[Page]) -> list[list[Page]]:
    """Made pages draw on one fold only, so that no site is on both sides."""
    folds = [[page for page in pages if zlib.crc32(page.site.encode()) % FOLDS == n] for n in range(FOLDS)]
    return [fold + made_from(fold) for fold in folds]


def read(page: Page, **options) -> Extraction:
    fetched_at = datetime(2026, 6, 1, tzinfo=UTC)
    return extract(page.body, url=page.url, fetched_at=fetched_at, zone=ZoneInfo("Asia/Shanghai"), **options)


def validate(folds: list[list[Page]]) -> list[tuple[Page, Extraction]]:
    results = []
    for held_out in folds:
        with tempfile.TemporaryDirectory() as folder:
            model.MODELS = Path(folder)
            write_models(model.MODELS, NAMES, [page for fold in folds if fold is not held_out for page in fold])
            results += [(page, read(page)) for page in held_out]
    return results


def report(results: list[tuple[Page, Extraction]]) -> None:
    scores = defaultdict(lambda: defaultdict(list))
    for page, found in results:
        of_group, replies = scores[page.group], "".join(reply.text for reply in found.replies)
        if page.gold.get("text") or (page.text and not page.gold):
            is_forum = page.page_type == "forum"
            of_group["f1"].append(f1(page.posts, found.text + replies) if is_forum else f1(page.text, found.text))
        if page.posts and page.text:
            of_group["replies f1"].append(f1(page.posts, replies))
        if title := page.gold.get("title"):
            of_group["title"].append(squeeze(title) == squeeze(found.title))
        if time := page.gold.get("published_at"):
            of_group["time"].append(bool(found.published_at) and found.published_at.isoformat().startswith(time))
        of_group["right type"].append(found.page_type == page.page_type)
        if page.page_type == "article":
            of_group["not rejected"].append(found.reject_reason is None)
    pairs = [(page.page_type, found.page_type) for page, found in results if page.group == "types"]
    scores["types"]["macro f1"] = [f1_score(*zip(*pairs, strict=True), labels=TRAINED_TYPES, average="macro")]
    for group, figures in sorted(scores.items()):
        print(f"{group:13}", ", ".join(f"{name} {fmean(values):.3f}" for name, values in sorted(figures.items())))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pages", type=Path)
    parser.add_argument("--validate", action="store_true")
    parser.add_argument("--only", choices=NAMES)
    arguments = parser.parse_args()
    folds = folds_of([with_agreed_text(page) for page in load(arguments.pages)])
    if arguments.validate:
        report(validate(folds))
    else:
        write_models(model.MODELS, [arguments.only] if arguments.only else NAMES, [p for fold in folds for p in fold])
