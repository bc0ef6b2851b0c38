"""Fit the page models, in `src/redian/algorithms/extraction/models/`, or score them on sites held out."""

import json
import tempfile
import zlib
from collections import Counter, defaultdict
from datetime import UTC, datetime
from pathlib import Path
from statistics import fmean
from zoneinfo import ZoneInfo

import numpy as np
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.metrics import f1_score

from bench.fit.linear import FOLDS, fit_odds
from bench.fit.page_examples import Page, f1, load, made_from, squeeze, with_agreed_text
from redian.algorithms.extraction import model
from redian.algorithms.extraction.extract import Extraction, extract
from redian.algorithms.extraction.page_type import TRAINED_TYPES
from redian.algorithms.linear import Linear

NAMES = ("body", "post", "reply", *(f"type_{name}" for name in TRAINED_TYPES))
SCALES = {"word": 20, "url": 6}
DEPTH = 4
LINES_IN_ALL = 40_000


def fit_trees(columns: list[str], table: np.ndarray, labels, weights) -> dict:
    """Fit, and write the trees out as `redian.algorithms.trees.Trees` reads them."""
    options = {"max_features": 0.1, "subsample": 0.6, "learning_rate": 0.08, "init": "zero", "random_state": 0}
    fitted = GradientBoostingClassifier(n_estimators=150, max_depth=DEPTH, min_samples_leaf=20, **options)
    fitted.fit(table, labels, weights)
    data = {"features": columns, "splits": [], "thresholds": [], "leaves": []}
    for (estimator,) in fitted.estimators_:
        tree, heap = estimator.tree_, [0]
        for n in range(2**DEPTH - 1):  # A leaf that comes early stands for both its children.
            children = [tree.children_left[heap[n]], tree.children_right[heap[n]]]
            heap += children if children[0] >= 0 else [heap[n]] * 2
        inner, leaves = heap[: 2**DEPTH - 1], heap[2**DEPTH - 1 :]
        data["splits"].append([max(int(tree.feature[n]), 0) for n in inner])
        data["thresholds"].append([float(f"{tree.threshold[n]:.5g}") for n in inner])
        data["leaves"].append([round(tree.value[n].item() * fitted.learning_rate, 3) for n in leaves])
    return data


def fit_lines(examples: list[tuple[Page, np.ndarray, np.ndarray]]) -> dict:
    """Fit trees that classify lines, with every page weighing about the same.

    Each example is a page, its lines' labels, and which of those labels are known.
    """
    rng, tables, labels, weights = np.random.default_rng(0), [], [], []
    for page, is_true, is_known in examples:
        weight = (np.minimum(page.features["size"], 150) + 5) * is_known
        true, false = weight[is_true].sum() + 50, weight[~is_true].sum() + 50
        weight /= np.where(is_true, true, np.sqrt(max(true, 300) * false))
        chance = np.minimum(1, weight / (weight.sum() or 1) * LINES_IN_ALL / len(examples))
        chosen = rng.random(len(weight)) < chance
        tables.append(np.column_stack(list(page.features.values()))[chosen])
        labels.append(is_true[chosen])
        weights.append(weight[chosen] / chance[chosen])
    columns = list(examples[0][0].features)
    return fit_trees(columns, np.vstack(tables), np.concatenate(labels), np.concatenate(weights))


def reply_example(page: Page) -> tuple[Page, np.ndarray, np.ndarray]:
    """Make a page into an example for the model of replies.

    Only the lines after the body are asked about, and a page's own comments have no labels.
    """
    is_after = np.arange(len(page.in_text)) > np.flatnonzero(page.in_text)[-1]
    return page, page.in_posts & is_after, is_after & (page.in_posts | (page.features["hint_comment"] < 0))


def fit_type(page_type: str, pages: list[Page]) -> Linear:
    """Fit the model of one type of page. A measure has the more room the less it varies."""
    counts = Counter(name for page in pages if page.gold for name in page.page_features)
    common = {name for name, count in counts.items() if count >= (5 if name.startswith("url:") else 15)}
    rows = [{name: value for name, value in page.page_features.items() if name in common} for page in pages]
    scales = {
        name: SCALES.get(name.partition(":")[0]) or 1 / (np.std([row.get(name, 0) for row in rows]) + 0.01)
        for name in common
    }
    labels, weights = [page.page_type == page_type for page in pages], [1 if page.gold else 0.1 for page in pages]
    return fit_odds(rows, labels, 50, weights, scales=scales)


def fit(name: str, pages: list[Page]) -> dict | Linear:
    pages = [page for page in pages if page.outline.tree.lines]
    articles = [page for page in pages if page.in_text.any()]
    if name == "body":
        return fit_lines([(page, page.in_text, True) for page in articles])
    if name == "post":
        return fit_lines([(page, page.in_posts, True) for page in pages if page.posts and not page.text])
    if name == "reply":
        return fit_lines([reply_example(page) for page in articles if page.posts or page.gold])
    return fit_type(name.removeprefix("type_"), pages)


def write_models(folder: Path, names, pages: list[Page]) -> None:
    folder.mkdir(exist_ok=True)
    for name in names:
        fitted, path = fit(name, pages), folder / f"{name}.json"
        if isinstance(fitted, Linear):
            fitted.save(path)
        else:
            path.write_text(json.dumps(fitted, separators=(",", ":")) + "\n")
    model.load_trees.cache_clear()
    model.load_linear.cache_clear()


def folds_of(pages: list[Page]) -> list[list[Page]]:
    """Split the pages into folds by site. Made pages draw on one fold only, so that no site is on both sides."""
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


def add_options(parser) -> None:
    parser.add_argument("--held-out", action="store_true", help="score five folds by site, and write nothing")
    parser.add_argument("--only", choices=NAMES, help="refit this model, and leave the others as they are")


def main(shared: Path, held_out: bool = False, only: str | None = None) -> None:
    folds = folds_of([with_agreed_text(page) for page in load(shared / "data" / "pages")])
    if held_out:
        report(validate(folds))
    else:
        write_models(model.MODELS, [only] if only else NAMES, [page for fold in folds for page in fold])
