"""Fit the models of lines to stories as a build really gives them: the headline, the summary and the verdicts.

The labels in `bench/labels/briefings/` are model-labelled, with a file for each period and a row for each of its top
stories. A row lists the `articles` whose titles were read, and says whether the story `is_minor` or `repeats` another.
Its other fields give places in that list: the `headlines` that would serve, and the articles that were `opened` for
their first `depth` sentences. `leads` and `sequels` give an article's place and a sentence's. The headline and `minor`
also learn from the periods of `bench/labelled.py` that are not held out.
"""

import json
import tempfile
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from operator import attrgetter
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from sklearn.metrics import roc_auc_score

from bench import labelled
from bench.fit.linear import fit_choice, fit_odds, folds
from redian.algorithms.linear import path_of
from redian.algorithms.lines import headlines, verdicts
from redian.algorithms.lines.choosing import LEAST_FOR_SECOND_LOOK, second_look
from redian.algorithms.lines.counts import Counts
from redian.algorithms.lines.summaries import Summariser
from redian.algorithms.lines.wording import rivals_of, stories_of, word_stories
from redian.algorithms.topics.keywords import likeness_of
from redian.core.arrays import rows_among
from redian.core.days import parse_week, week_name
from redian.home import Home
from redian.ingest.import_files import import_files
from redian.lake.tables import ARTICLES, FURNITURE, HOT_DAILY, HOT_WEEKLY, LINES
from redian.stages import planner
from redian.stages.analysis import hot, lines
from redian.stages.engine.build import Build
from redian.stages.engine.daily import Inputs, on

LABELS = Path(__file__).parents[1] / "labels" / "briefings"
TOP = 90
LEAST_STORIES = 4
"""A character or a pair gets a weight only if so many headlines have it."""


class Period:
    """One labelled day or week of a built home."""

    def __init__(self, home, name, labels):
        build, self.name, self.is_week = Build(home), name, "W" in name
        self.first = parse_week(name) if self.is_week else date.fromisoformat(name)
        days = [day for day in build.days if 0 <= (day - self.first).days < (7 if self.is_week else 1)]
        self.inputs = Inputs(build, self.first, on(days, LINES, *lines.TABLES), ["lines"])
        articles, self.furniture = lines.read_articles(self.inputs, days), self.inputs.read_days(FURNITURE)
        given = self.inputs.read_days(ARTICLES, "external_id", "article_id").to_pydict()
        self.id_of = dict(zip(given["external_id"], given["article_id"], strict=True))
        self.story_of = dict(zip(given["external_id"], articles["story_id"].to_pylist(), strict=True))
        self.labels = {}
        for label in labels:
            stories = Counter(self.story_of[one] for one in label["articles"] if one in self.story_of)
            if stories:
                self.labels.setdefault(stories.most_common(1)[0][0], label)
        self.has_repeats = not any("is_true" in label for label in self.labels.values())
        ranking = build.lake.read(HOT_WEEKLY if self.is_week else HOT_DAILY, self.first)
        ranking = ranking.filter(pc.field("rank") <= TOP)
        self.ranking = rows_among(ranking, "story_id", pa.array(self.labels, pa.string()))
        self.articles = rows_among(articles, "story_id", self.ranking["story_id"]).combine_chunks()

    def worded_stories(self):
        """Yield each story whose titles were judged, with its label, and its reports by their places in the label."""
        ids = self.articles["story_id"].unique().to_pylist()
        for story_id, story in zip(ids, stories_of(self.articles, self.furniture), strict=True):
            if (label := self.labels[story_id]).get("headlines"):
                by_id = {report.article_id: report for report in story.reports}
                read = {place: by_id.get(self.id_of.get(one)) for place, one in enumerate(label["articles"])}
                yield story_id, story, label, {place: report for place, report in read.items() if report}

    def lines(self):
        """Return the labelled stories' rows of the ranking, as the bundled models now word them."""
        wording = word_stories(self.articles, self.furniture, self.first, self.is_week).to_pylist()
        of_story = dict(zip(self.articles["story_id"].unique().to_pylist(), wording, strict=True))
        return [line | of_story[line["story_id"]] for line in self.ranking.to_pylist()]


@dataclass
class Examples:
    rows: list = field(default_factory=list)
    truth: list = field(default_factory=list)
    periods: list = field(default_factory=list)
    groups: list = field(default_factory=list)

    def add(self, period, group, row, is_true):
        self.rows.append(row)
        self.truth.append(is_true)
        self.periods.append(period.name)
        self.groups.append(f"{id(period)} {group}")

    def fit(self, rows, penalty, is_choice):
        features, truth = [self.rows[row] for row in rows], np.array(self.truth)[rows]
        if is_choice:
            return fit_choice(features, np.unique(np.array(self.groups)[rows], return_inverse=True)[1], truth, penalty)
        return fit_odds(features, truth, penalty)

    def held_out(self, penalty, is_choice):
        """Score each row by a model that did not see its period."""
        scores = np.zeros(len(self.rows))
        for fitted, scored in folds(self.periods):
            model = self.fit(fitted, penalty, is_choice)
            scores[scored] = [model.score(self.rows[row]) for row in scored]
        return scores

    def describe(self, scores, is_choice):
        truth = np.array(self.truth)
        if not is_choice:
            precision, recall = truth[scores > 0].mean(), (scores[truth] > 0).mean()
            return f"AUC {roc_auc_score(truth, scores):.3f}, precision {precision:.2f}, recall {recall:.2f}"
        of_group = defaultdict(list)
        for row, group in enumerate(self.groups):
            of_group[group].append(row)
        right = np.mean([truth[max(rows, key=scores.__getitem__)] for rows in of_group.values()])
        by_chance = np.mean([truth[rows].mean() for rows in of_group.values()])
        return f"{right:.3f} of {len(of_group)} stories get a title that serves, and {by_chance:.3f} would by chance"


def title_examples(periods, is_second_look):
    examples = Examples()
    for period in periods:
        for story_id, story, label, read in period.worded_stories():
            good = {read[place].heading for place in label["headlines"] if place in read}
            judged = {report.heading for report in (story.reports if "is_true" in label else read.values())}
            if len(story.reports) < (LEAST_FOR_SECOND_LOOK if is_second_look else 2) or not good or judged <= good:
                continue
            if is_second_look:
                rows, features = second_look(story)
            else:
                rivals = rivals_of(story.reports, rows_among(period.articles, "story_id", pa.array([story_id])))
                rows = np.arange(len(rivals))
                features = headlines.features_of(np.zeros(len(rows), int), rivals, story.votes)
            for place, row in enumerate(rows):
                if (heading := story.reports[row].heading) in judged:
                    own = {name: float(values[place]) for name, values in features.items()}
                    examples.add(period, story_id, own, heading in good)
    return examples


def sentence_examples(periods, is_sequel):
    examples = Examples()
    for period in periods:
        for story_id, story, label, read in period.worded_stories():
            if "opened" not in label:
                continue
            opened = [read[place] for place in label["opened"] if place in read]
            judged = {text for report in opened for text in report.sentences[: label["depth"]]}
            leads, sequels = (
                {text for place, own in label[key] if place in read for text in read[place].sentences[own : own + 1]}
                for key in ("leads", "sequels")
            )
            others, counts = [story.reports[row] for row in np.argsort(-story.merits)], Counts(story.reports)
            for head in [read[place] for place in label["headlines"] if place in read][:3]:
                summariser = Summariser(head, others, counts, period.first, period.is_week)
                for lead in summariser.possible_leads():
                    if not is_sequel and _as_written(lead) in judged:
                        examples.add(period, story_id, summariser.lead_features(lead), _as_written(lead) in leads)
                    sequel = is_sequel and _as_written(lead) in leads and summariser.possible_sequel(lead)
                    if sequel and _as_written(sequel) in judged:
                        features = summariser.sequel_features(sequel, lead)
                        examples.add(period, story_id, features, _as_written(sequel) in sequels)
    return examples


def _as_written(sentence):
    return sentence.report.sentences[sentence.place]


def minor_examples(periods):
    examples = Examples()
    for period in periods:
        for line in period.lines():
            story_id = line["story_id"]
            examples.add(period, story_id, verdicts.minor_features(line), period.labels[story_id]["is_minor"])
    seen = Counter(name for row in examples.rows for name in row)
    examples.rows = [{name: row[name] for name in row if seen[name] >= LEAST_STORIES} for row in examples.rows]
    return examples


def repeat_examples(periods):
    examples = Examples()
    for period in filter(attrgetter("has_repeats"), periods):
        kept = [line for line in period.lines() if not period.labels[line["story_id"]]["is_minor"]]
        ids = [line["story_id"] for line in kept]
        words = likeness_of(hot.words_of(period.inputs, pa.table({"story_id": ids})), len(ids))
        features = verdicts.repeat_features(kept, words)
        news = [period.story_of.get(period.labels[one].get("repeats"), one) for one in ids]
        for place, (lower, higher) in enumerate(zip(*np.tril_indices(len(ids), -1), strict=True)):
            own = {name: values[place] for name, values in features.items()}
            examples.add(period, ids[lower], own, news[lower] == news[higher])
    return examples


MODELS = {
    "headline": (lambda periods: title_examples(periods, is_second_look=False), 3, True),
    "development": (lambda periods: title_examples(periods, is_second_look=True), 3, True),
    "lead": (lambda periods: sentence_examples(periods, is_sequel=False), 3, False),
    "sequel": (lambda periods: sentence_examples(periods, is_sequel=True), 5, False),
    "minor": (minor_examples, 3, False),
    "repeat": (repeat_examples, 0.1, False),
}
"""Each model's examples, its penalty, and whether it chooses within a story. Each builds on those before it."""


def fitted(name, periods):
    """Fit a model to all the periods, and say how it does on each when that one is held out."""
    find, penalty, is_choice = MODELS[name]
    examples = find(periods)
    report = examples.describe(examples.held_out(penalty, is_choice), is_choice)
    return examples.fit(np.arange(len(examples.rows)), penalty, is_choice), report


def labelled_periods(shared, home_of):
    """Read the labels. `home_of` gives the built home of a file of news, by its name."""
    periods = []
    for path in sorted(LABELS.glob("*.jsonl")):
        news, name = path.stem.split("_")
        periods.append(Period(home_of(news), name, map(json.loads, path.read_bytes().splitlines())))
    for other in labelled.periods(shared):
        if not other.is_held_out:
            name = other.first if other.first == other.last else week_name(date.fromisoformat(other.first))
            periods.append(Period(home_of(other.news), name, _labels_in(other)))
    return periods


def _labels_in(period):
    """Turn the labels of true stories into those of built ones, which go by the largest true story that they hold."""
    for story in sorted(period.stories, key=lambda story: -len(story["articles"])):
        places = [place for place, one in enumerate(story["articles"]) if one in story.get("headlines", ())]
        yield {"articles": story["articles"], "headlines": places, "is_minor": not story.get("weight"), "is_true": True}


def add_options(parser):
    parser.add_argument("--homes", type=Path, help="keep the homes here, for the next fit")


def main(shared, homes=None):
    with tempfile.TemporaryDirectory() as scratch:

        @cache
        def home_of(news):
            home = Home((homes or Path(scratch)) / news)
            if not home.has_lake():
                import_files(home, [shared / f"data/news/{news}.parquet"])
            planner.build(home, until="hot")
            return home

        periods = labelled_periods(shared, home_of)
        for name in MODELS:
            model, report = fitted(name, periods)
            model.save(path_of(name))
            print(f"{name}, held out: {report}", flush=True)
