"""Refit `include/models/kinds.json`, after scoring it on days, and on outlets, that it was not fitted to.

    python -m bench.kind_fit ../shared

Invented examples, in `bench/labels/kinds.tsv`, stand in for the series and the junk that the labelled days lack.
"""

import sys
from collections import Counter
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_recall_fscore_support

from bench.labelled import OURS, periods
from redian.algorithms.lines import kinds

TRAIT_SCALE = 3
"""The scale of a trait in the fit, which penalises it less than a run of characters.

A trait holds for other outlets too.
"""
RARE_KINDS_WEIGHT = 2.5
LEAST_WEIGHT = 0.05
PLAIN_TEXT = "这是一段用来占位的正文，它有完整的句子和平常的长度，此外不带有任何一种文章所特有的痕迹。"


def grams_of(title):
    form = kinds.form_of(title)
    runs = (form[start : start + n] for n in kinds.GRAM_LENGTHS for start in range(len(form) - n + 1))
    return [run for run in runs if min(run) > " "]


def fit(examples):
    titles, texts, labels = zip(*examples, strict=True)
    counter = CountVectorizer(analyzer=grams_of, binary=True, min_df=3)
    features = sparse.hstack([kinds.traits_of(titles, texts) * TRAIT_SCALE, counter.fit_transform(titles)], "csr")
    weights = [1 if label == kinds.NEWS else RARE_KINDS_WEIGHT for label in labels]
    fitted = LogisticRegression(C=0.4, max_iter=300).fit(features, list(map(kinds.KINDS.index, labels)), weights)
    names = kinds.trait_names()
    of_traits, of_grams = np.split(fitted.coef_.T, [len(names)])
    return kinds.KindModel(
        intercepts=fitted.intercept_.round(2).tolist(),
        traits=dict(zip(names, (of_traits * TRAIT_SCALE).round(2).tolist(), strict=True)),
        grams={
            gram: own.round(2).tolist()
            for gram, own in zip(counter.get_feature_names_out(), of_grams, strict=True)
            if np.ptp(own) >= 2 * LEAST_WEIGHT
        },
    )


def examples_of(chosen):
    return [
        (row["title"], row["text"], period.story_of[one]["kind"])
        for period in chosen
        for one, row in period.articles.items()
    ]


def invented():
    lines = (OURS.parent / "kinds.tsv").read_text("utf-8").splitlines()
    return 3 * [(title, PLAIN_TEXT, kind) for kind, title in (line.split("\t") for line in lines)]


def report(name, model, examples):
    titles, texts, labels = zip(*examples, strict=True)
    precision, recall, *_ = precision_recall_fscore_support(
        labels, kinds.kinds_of(titles, texts, model), labels=kinds.KINDS, zero_division=0
    )
    figures = zip(kinds.KINDS, precision, recall, strict=True)
    print(f"{name}:", *(f"{kind} {p:.2f}/{r:.2f} of {Counter(labels)[kind]};" for kind, p, r in figures))


def main():
    labelled = periods(Path(sys.argv[1]))
    print("precision/recall")
    splits = {
        "the scorer's days": lambda period: not period.is_ours,
        "general": lambda period: period.news == "general",
    }
    for name, is_held_out in splits.items():
        model = fit(examples_of(period for period in labelled if not is_held_out(period)) + invented())
        report(f"{name}, held out", model, examples_of(filter(is_held_out, labelled)))
    kinds.BUNDLED.write_text(fit(examples_of(labelled) + invented()).model_dump_json() + "\n", "utf-8")


if __name__ == "__main__":
    main()
