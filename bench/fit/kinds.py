"""Refit `include/models/kinds/`, and score it on days, and on outlets, that it was not fitted to.

Invented examples, in `bench/labels/kinds.tsv`, stand in for the series and the junk that the labelled days lack.
"""

from collections import Counter

from sklearn.metrics import precision_recall_fscore_support

from bench.fit.linear import fit_classes, rows_of, without_slight
from bench.labelled import OURS, periods
from redian.algorithms.lines import kinds

TRAIT_SCALE = 3
"""The scale of a trait in the fit, which penalises it less than a run of characters.

A trait holds for other outlets too.
"""
RARE_KINDS_WEIGHT = 2.5
PENALTY, LEAST_WEIGHT = 2.5, 0.05
LEAST_TITLES = 3
"""A run of characters is a feature if this many titles have it."""
PLAIN_TEXT = "这是一段用来占位的正文，它有完整的句子和平常的长度，此外不带有任何一种文章所特有的痕迹。"


def grams_of(title):
    form = kinds.form_of(title)
    runs = (form[start : start + n] for n in kinds.GRAM_LENGTHS for start in range(len(form) - n + 1))
    return sorted({run for run in runs if min(run) > " "})


def fit(examples):
    titles, texts, labels = zip(*examples, strict=True)
    traits, runs = kinds.traits_of(titles, texts), list(map(grams_of, titles))
    counts = Counter(run for own in runs for run in own)
    rows = [
        row | {run: 1 for run in own if counts[run] >= LEAST_TITLES}
        for row, own in zip(rows_of(traits), runs, strict=True)
    ]
    weights = [1 if label == kinds.NEWS else RARE_KINDS_WEIGHT for label in labels]
    models = fit_classes(rows, labels, kinds.NEWS, PENALTY, weights, scales=dict.fromkeys(traits, TRAIT_SCALE))
    return {kind: without_slight(model, LEAST_WEIGHT) for kind, model in models.items()}


def examples_of(chosen):
    return [
        (row["title"], row["text"], period.story_of[one]["kind"])
        for period in chosen
        for one, row in period.articles.items()
    ]


def invented():
    lines = (OURS.parent / "kinds.tsv").read_text("utf-8").splitlines()
    return 3 * [(title, PLAIN_TEXT, kind) for kind, title in (line.split("\t") for line in lines)]


def report(name, models, examples):
    titles, texts, labels = zip(*examples, strict=True)
    precision, recall, *_ = precision_recall_fscore_support(
        labels, kinds.kinds_of(titles, texts, kinds.KindModels(models)), labels=kinds.KINDS, zero_division=0
    )
    figures = zip(kinds.KINDS, precision, recall, strict=True)
    print(f"{name}:", *(f"{kind} {p:.2f}/{r:.2f} of {Counter(labels)[kind]};" for kind, p, r in figures))


def main(shared):
    labelled = periods(shared)

    def fit_without(name, is_held_out):
        models = fit(examples_of(period for period in labelled if not is_held_out(period)) + invented())
        report(f"{name}, held out", models, examples_of(filter(is_held_out, labelled)))
        return models

    print("precision/recall")
    fit_without("general's outlets", lambda period: period.news == "general")
    models = fit_without("the scorer's five days", lambda period: period.is_held_out)
    for kind, path in zip(kinds.KINDS[1:], kinds.FILES, strict=True):
        models[kind].save(path)
