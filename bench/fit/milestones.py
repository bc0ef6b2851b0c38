"""Refit the models of `include/models/milestones/`, and score the timelines of stories that they were not fitted to.

All labels are model-labelled, and none is from June 1 to 10 of `weeks`, or from `topics` after its first 60 labels.
`bench/labels/turns.jsonl` has whole stories. Each lists its `turns`, its `lesser` developments and the routine items or
other matters that stand `aside`, each as the articles that tell it. Its `other` articles tell of no development.
`bench/labels/milestones.json` has single titles.
"""

import json
import tempfile
from collections import Counter
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from random import Random

import pyarrow as pa
import pyarrow.parquet as pq
from scipy.special import expit
from sklearn.metrics import precision_recall_fscore_support

from bench.fit.linear import fit_odds, folds, held_out_scores, without_slight
from bench.labelled import OURS, articles_of
from redian.algorithms.linear import path_of
from redian.algorithms.lines.titles import plain_title
from redian.algorithms.milestones.choosing import Choice
from redian.algorithms.milestones.reports import Report, reports_of, sample
from redian.algorithms.milestones.title_cues import features_of
from redian.algorithms.milestones.weighing import Models, features_in_story, features_of_pair
from redian.algorithms.text.folding import fold
from redian.home import Home
from redian.ingest.import_files import import_files
from redian.reads.reader import reading
from redian.stages import planner

PENALTY, LEAST_TITLES = 6.0, 3
CUE_SCALE = 2
"""A cue is penalised less than a run of characters, because it holds for other subjects too."""
PAIRS_A_STORY = 300
FITTED_TOPICS = 60
REAL = ("turns", "lesser")


@dataclass
class Story:
    label: dict
    reports: list[Report]
    headline_id: str | None
    happening_of: dict[str, tuple[str, int]]
    """The kind and the number of the happening that an article tells, by its id in the file."""

    def happening(self, report):
        return self.happening_of.get(report.article["external_id"], ("other", 0))


def add_options(parser):
    parser.add_argument("--homes", type=Path, help="keep the homes here, for the next fit")


def main(shared, homes=None):
    with tempfile.TemporaryDirectory() as scratch:
        stories = labelled_stories(shared, homes or Path(scratch))
    fit_titles(shared, stories)
    examples = [examples_of(story) for story in stories]
    counts = Counter()
    for fitted, scored in folds(range(len(stories))):
        models = fit_models([examples[number] for number in fitted])
        for story in (stories[number] for number in scored):
            counts += faults(story, Choice(story.reports, models).make(story.headline_id))
    print(f"{len(stories)} stories, each held out: {dict(counts)}")
    for name, model in vars(fit_models(examples)).items():
        model.save(path_of(f"milestones/{name}"))


def labelled_stories(shared, homes):
    labels = list(map(json.loads, (OURS.parent / "turns.jsonl").read_bytes().splitlines()))
    rows = {news: built_articles(shared, news, homes) for news in {label["file"] for label in labels}}
    stories = []
    for label in labels:
        kinds = ((kind, number, ids) for kind in (*REAL, "aside") for number, ids in enumerate(label[kind]))
        happening_of = {one: (kind, number) for kind, number, ids in kinds for one in ids}
        own = {one: rows[label["file"]][one] for one in (*happening_of, *label["other"])}
        headline_id = own.get(label["headline"], {}).get("article_id")
        stories.append(Story(label, reports_of(sample(list(own.values()), headline_id)), headline_id, happening_of))
    return stories


def built_articles(shared, news, homes):
    """Return a file's articles as a build publishes them, by their ids in the file."""
    home = Home(homes / news)
    if not home.has_lake():
        rows = list(articles_of(shared, news).values())
        if news == "topics":
            fitted = list(dict.fromkeys(row["label"] for row in rows))[:FITTED_TOPICS]
            rows = [row for row in rows if row["label"] in fitted]
        homes.mkdir(parents=True, exist_ok=True)
        pq.write_table(pa.Table.from_pylist(rows), homes / f"{news}.parquet")
        import_files(home, [homes / f"{news}.parquet"])
        planner.build(home)
    with reading(home) as reader:
        return {row["external_id"]: row for row in reader.rows("select * exclude (simhash) from articles")}


def fit_titles(shared, stories):
    """Fit the model of a title alone, and give each story's reports the values of a fit that did not see the story."""
    examples = {}
    for news, labels in json.loads((OURS.parent / "milestones.json").read_bytes()).items():
        for label, ids in labels.items():
            for one in ids:
                title = plain_title(articles_of(shared, news)[one]["title"])
                examples[fold(title).lower()] = label == "development", news
    for number, story in enumerate(stories):
        for report in story.reports:
            examples[fold(report.article["title"]).lower()] = story.happening(report)[0] in REAL, number
    rows, (truth, groups) = list(map(features_of, examples)), zip(*examples.values(), strict=True)
    counts = Counter(feature for row in rows for feature in row)
    rows = [[feature for feature in row if counts[feature] >= LEAST_TITLES] for row in rows]
    scales = {feature: CUE_SCALE for feature in counts if len(feature) > 3}
    scores = held_out_scores(rows, truth, groups, PENALTY, scales=scales)
    precision, recall, *_ = precision_recall_fscore_support(truth, scores > 0, average="binary")
    print(f"{len(rows)} titles, each story held out: precision {precision:.2f}, recall {recall:.2f}")
    without_slight(fit_odds(rows, truth, PENALTY, scales=scales), 0.04).save(path_of("milestones/title"))
    values = dict(zip(examples, expit(scores).tolist(), strict=True))
    for report in (report for story in stories for report in story.reports if report.value):
        report.value = values[fold(report.article["title"]).lower()]


def examples_of(story):
    """Return a story's rows for each model, with their truth."""
    features = features_in_story(story.reports)
    real = [report for report in features if story.happening(report)[0] in REAL]
    pairs = list(combinations(real, 2))
    pairs = Random(0).sample(pairs, min(len(pairs), PAIRS_A_STORY))
    return {
        "real": [(own, report in real) for report, own in features.items()],
        "turn": [(own, story.happening(report)[0] == "turns") for report, own in features.items()],
        "same": [
            (features_of_pair(one, other), story.happening(one) == story.happening(other)) for one, other in pairs
        ],
    }


def fit_models(examples):
    rows = {name: [row for own in examples for row in own[name]] for name in examples[0]}
    return Models(**{name: fit_odds(*zip(*own, strict=True), 1.0) for name, own in rows.items()})


def faults(story, chosen):
    """Count a timeline's milestones, those that are real and new, and the main turns that it misses."""
    told = [story.happening(report) for report in chosen]
    real = [happening for happening in told if happening[0] in REAL]
    missed = len(story.label["turns"]) - len({happening for happening in real if happening[0] == "turns"})
    counts = {"milestones": len(told), "real and new": len(set(real)), "repeats": len(real) - len(set(real))}
    return Counter(counts | {"turns missed": missed, "timelines that miss a turn": int(missed > 0)})
