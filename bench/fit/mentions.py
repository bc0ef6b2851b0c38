"""Fit the models of about, tone, concern and severity, and score them on companies and days that they have not seen.

The labels in `bench/subjects/` are model-labelled, from the title and the words around the first match. A third of
`mentions.csv` was labelled twice, and has a row for each time. Its sample leans to bad news. `invented.tsv` is
model-written, for what real news has too little of: negation, two firms in a title, and a firm that is not at fault.
`mentions_held_out.csv` has other companies, on other days, and nothing is fitted to it.
"""

import csv
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np

from bench.fit.linear import f1, fit_classes, fit_odds, without_slight
from bench.subjects.data import FOLDER, labelled, public_set
from redian.algorithms.linear import Linear, path_of
from redian.algorithms.search.matching import Matcher
from redian.algorithms.subjects import tones
from redian.algorithms.subjects.leanings import NEGATIVE, NEUTRAL, POSITIVE
from redian.algorithms.subjects.mentions import Mention, without_credits
from redian.core.choices import GRAVE, NOTABLE

WORDING_SCALE = 0.3
"""Runs of characters are many and rare, so they are held back more than the themes of leaning words."""
STANCE_SCALE = 4
"""A stance is rare and says much, so it is hardly held back."""
PUBLIC_WEIGHT, INVENTED_WEIGHT = 0.05, 0.5
LEAST_SEEN = 4
LONGEST_WORDING = 4
"""A longer feature is not a run of characters."""
FIRMS = {"{A}": "砚湾科技", "{B}": "岫川集团"}


@cache
def matcher_of(company: str) -> Matcher:
    return Matcher(f'"{company}"')


def with_mention(row: dict) -> dict:
    title, text, spans = row["title"], row["text"], matcher_of(row["company"]).spans
    in_title, in_text = (without_credits(part, spans(part)) for part in (title, text))
    return row | {"mention": Mention.of(title, text, in_title, in_text), "weight": 1}


def invented() -> Iterator[dict]:
    """Yield a row for each firm of each invented item."""
    with (FOLDER / "invented.tsv").open(encoding="utf-8") as file:
        for item in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            for mark, name in FIRMS.items():
                item |= {part: item[part].replace(mark, name) for part in ("title", "text")}
            for mark, name in FIRMS.items():
                if item[mark]:
                    tone, concern, severity = [*item[mark].replace("passing", "").split(" "), "", ""][:3]
                    yield item | {"company": name, "tone": tone, "concern": concern, "severity": severity}


def without_rare(features: list[list[str]]) -> list[list[str]]:
    counts = Counter(one for own in features for one in own)
    return [[one for one in own if counts[one] >= LEAST_SEEN] for own in features]


def scales_of(features: list[list[str]], labels: np.ndarray) -> dict[str, float]:
    """Give more room to the wording that is far commoner in one class, as in Wang and Manning's NBSVM."""
    everywhere = Counter(one for own in features for one in own if len(one) <= LONGEST_WORDING)
    totals, leaning = np.array(list(everywhere.values())), np.zeros(len(everywhere))
    for label in set(labels.tolist()):
        inside = labels == label
        counts = Counter(one for row in np.flatnonzero(inside) for one in features[row])
        own, smoothing = np.array([counts[one] for one in everywhere]), 6 / len(labels)
        ratio = (own / inside.sum() + smoothing) / ((totals - own) / (~inside).sum() + smoothing)
        leaning = np.maximum(leaning, np.log(ratio))
    stances = {one: STANCE_SCALE for own in features for one in own if one.startswith("stance ")}
    return dict(zip(everywhere, WORDING_SCALE * (0.3 + leaning), strict=True)) | stances


def save(name: str, model: Linear) -> None:
    without_slight(model).save(path_of(f"subjects/{name}"))


def fit_one(name: str, rows: list[dict], features: list[list[str]], truth: list[bool], penalty: float) -> None:
    features = without_rare(features)
    options = {"scales": scales_of(features, np.array(truth)), "has_intercept": False}
    save(name, fit_odds(features, truth, penalty, [row["weight"] for row in rows], **options))


def fit_each(name: str, rows: list[dict], features: list[list[str]], usual: str, penalty: float) -> None:
    """Fit a model for each value of the column `name`, against its usual one."""
    features, labels = without_rare(features), np.array([row[name] for row in rows])
    options = {"scales": scales_of(features, labels), "has_intercept": False}
    for label, model in fit_classes(
        features, labels, usual, penalty, [row["weight"] for row in rows], **options
    ).items():
        save(f"{name}_{label}", model)


def fit(rows: list[dict], public: list[dict]) -> None:
    named = [row for row in rows if row["mention"].is_prominent()]
    fit_one("about", named, [row["mention"].about_features() for row in named], [bool(row["tone"]) for row in named], 3)

    toned = [row for row in named + public if row["tone"] and row["mention"].own_move is None]
    fit_each("tone", toned, [tones.tone_features(row["mention"]) for row in toned], NEUTRAL, 7)

    bad = [row for row in named if row["concern"]]
    of_grade = [tones.grade_features(row["mention"]) for row in bad]
    fit_each("concern", bad, of_grade, "other", 5)
    features = [
        own + tones.severity_features(row["mention"], row["concern"]) for own, row in zip(of_grade, bad, strict=True)
    ]
    for step in (NOTABLE, GRAVE):
        fit_one(f"severity_{step}", bad, features, [int(row["severity"]) >= step for row in bad], 5)


def scores(rows: list[dict]) -> dict[str, float]:
    """Score the saved models. About, negative and tone are measured as `../shared/tools/subjects.py` does it."""
    ours = np.array([tones.tone_of(row["mention"]) if row["mention"].is_about() else "" for row in rows])
    wanted = np.array([row["tone"] for row in rows])
    graded = [(tones.grade_of(row["mention"]), row) for row in rows if row["concern"]]

    def f1_of(found: np.ndarray, true: np.ndarray) -> float:
        return float(f1((found & true).sum(), found.sum(), true.sum()))

    return {
        "mentions": len(rows),
        "negatives": len(graded),
        "about": f1_of(ours != "", wanted != ""),
        "negative": f1_of(ours == NEGATIVE, wanted == NEGATIVE),
        "tone": round(float((ours == wanted)[wanted != ""].mean()), 3),
        "concern": round(float(np.mean([grade.concern == row["concern"] for grade, row in graded])), 3),
        "severity": round(float(np.mean([grade.severity == int(row["severity"]) for grade, row in graded])), 3),
    }


def examples(shared: Path) -> tuple[list[dict], list[dict]]:
    """Return our own examples, and the public ones, which only add wording."""
    rows = list(map(with_mention, labelled(shared, "mentions")))
    times = Counter((row["title"], row["company"]) for row in rows)
    public = [
        with_mention(row) | {"tone": POSITIVE if int(row["positive"]) else NEGATIVE, "weight": PUBLIC_WEIGHT}
        for row in public_set(shared, "company_tone")
        if row["company"] and row["title"] and row["text"]
    ]
    rows = [row | {"weight": 1 / times[row["title"], row["company"]]} for row in rows]
    return rows + [with_mention(row) | {"weight": INVENTED_WEIGHT} for row in invented()], public


def held_out_scores(shared: Path) -> dict[str, float]:
    return scores(list(map(with_mention, labelled(shared, "mentions_held_out"))))


def main(shared: Path) -> None:
    fit(*examples(shared))
    print(held_out_scores(shared))
