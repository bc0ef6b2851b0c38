"""Linking labelled news by any model, for its scores and for the pairs that it met on the way.

Labels come in scopes: a day, a week, the fortnight, or the stream's own timelines. Two articles can be compared only
if one scope has both.
"""

import csv
from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from statistics import fmean

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from bench.labelled import articles_of, periods
from redian.cli.diagnose.training import Trials
from redian.home import Home
from redian.ingest.import_files import import_files
from redian.lake.tables import ARTICLES, EVENT_ARTICLES
from redian.stages.engine.build import Build
from redian.stages.planner import build

CROWD_START, CROWD_DAYS = date(2023, 3, 27), 28
SAME_THEME = 0.3
"""To join two stories of one theme is defensible, but one of them then has no line. It costs this share of an error."""


@dataclass(frozen=True)
class Label:
    story: str
    theme: str
    kind: str = "news"


@dataclass(frozen=True)
class Scope:
    name: str
    is_ours: bool
    """If not, the scorers use these labels."""
    labels: dict[str, Label]
    weight: float = 1
    """What its pairs count for in a fit. A scope that is held out has 0, and is only scored."""


@dataclass(frozen=True)
class Pairs:
    features: dict[str, np.ndarray]
    are_one: np.ndarray
    weights: np.ndarray
    is_ours: np.ndarray


class Corpus:
    def __init__(self, folder, rows, scopes):
        home, self.scopes = Home(folder), scopes
        self._sizes = [Counter(scope.labels.values()) for scope in scopes]
        if not home.has_lake():
            folder.mkdir(parents=True)
            columns = ("id", "source", "published_at", "title", "text")
            pq.write_table(pa.Table.from_pylist(rows).select(columns), folder / "news.parquet")
            import_files(home, [folder / "news.parquet"])
        build(home, "events")
        current, self.members = Build(home), defaultdict(list)
        ids = home.lake.read_many(ARTICLES, current.days, ["article_id", "external_id"]).to_pydict()
        events = home.lake.read_many(EVENT_ARTICLES, current.days, ["event_id"])[0].to_pylist()
        for event, given in zip(events, ids["external_id"], strict=True):
            self.members[event].append(given)
        self.trials = Trials(current, set(ids["article_id"]))

    def run(self, judge):
        """Return each article's story, and the labelled pairs of each round."""
        articles_of_story, pairs = defaultdict(list), []
        for found in self.trials.linkings(judge):
            ids = found.ids.to_pylist()
            parts = [articles_of_story[one] for one in ids[: found.first_event]]
            parts += [self.members[one] for one in ids[found.first_event :]]
            pairs += [self._labelled(round_, parts) for round_ in found.rounds]
            for event, story in zip(ids[found.first_event :], found.story_ids[found.first_event :], strict=True):
                articles_of_story[story.as_py()] += self.members[event]
        return {one: story for story, own in articles_of_story.items() for one in own}, pairs

    def _labelled(self, round_, parts):
        wanted, members = {*round_.asking.tolist(), *round_.other.tolist()}, defaultdict(list)
        for part, own in zip(parts, round_.set_of_part.tolist(), strict=True):
            if own in wanted:
                members[own] += part
        labels = {own: self._by_scope(articles) for own, articles in members.items()}
        sides = zip(round_.asking.tolist(), round_.other.tolist(), strict=True)
        are_one, weights, is_ours = map(
            np.array, zip(*(self._judged(labels[a], labels[b]) for a, b in sides), strict=True)
        )
        kept = weights > 0
        features = {name: values[kept] for name, values in round_.features.items()}
        return Pairs(features, are_one[kept], weights[kept], is_ours[kept])

    def _by_scope(self, articles):
        found = (Counter(filter(None, map(scope.labels.get, articles))) for scope in self.scopes)
        return {number: labels for number, labels in enumerate(found) if labels}

    def _judged(self, one, other):
        """Say whether two sets are one story. The weight is about what a wrong answer would cost in B-cubed."""
        for number in sorted(one.keys() & other.keys()):
            same = apart = 0
            size = one[number].total() + other[number].total()
            for a, count_a in one[number].items():
                for b, count_b in other[number].items():
                    if a.story == b.story:
                        # Two pieces of a large story matter less than the two halves of a small one.
                        share = min(size / self._sizes[number][a], 1) ** 0.5
                        same += count_a * count_b * share * (1 if a.kind == "news" else 0.2)
                    else:
                        share = SAME_THEME if a.theme == b.theme else 1
                        apart += (
                            count_a
                            * count_b
                            * share
                            * (1 if "news" in (a.kind, b.kind) else 0.2 * (a.theme != b.theme))
                        )
            return same > apart, abs(same - apart) / size * self.scopes[number].weight, self.scopes[number].is_ours
        return False, 0, False


def b_cubed(labels, story_of):
    """Return precision and recall over the news, as the scorers count them."""
    placed = [(label, story_of.get(one, one)) for one, label in labels.items() if label.kind != "roundup"]
    sizes, stories = Counter(story for _, story in placed), Counter(label.story for label, _ in placed)
    right = Counter((story, label.story) for label, story in placed)
    near = Counter((story, label.theme) for label, story in placed)
    news = [(label, story, right[story, label.story]) for label, story in placed if label.kind == "news"]
    precision = fmean(hits / (hits + sizes[story] - near[story, label.theme]) for label, story, hits in news)
    return precision, fmean(hits / stories[label.story] for label, _, hits in news)


def corpora(shared, folder):
    """Build a home for each file of labelled news, and one of the stream's weeks among 500 more articles a day."""
    scopes = defaultdict(list)
    for period in periods(shared):
        if period.news != "stream" or period.is_ours:
            labels = {one: Label(own["story"], own["theme"], own["kind"]) for one, own in period.story_of.items()}
            name, weight = f"{period.news} {period.first}", 0 if period.is_held_out else 1
            scopes[period.news].append(Scope(name, period.is_ours, labels, weight))
    scopes["stream"].append(Scope("fortnight", False, _fortnight(shared)))
    stream = articles_of(shared, "stream")
    crowded = _crowded(shared, folder / "crowded", stream, scopes["stream"])
    timelines = {one: Label(row["label"], row["label"]) for one, row in stream.items() if row["label"]}
    outside = {one: label for one, label in timelines.items() if one not in scopes["stream"][-1].labels}
    scopes["stream"] += [Scope("timelines outside the fortnight", True, outside), Scope("timelines", False, timelines)]
    found = [Corpus(folder / news, list(articles_of(shared, news).values()), own) for news, own in scopes.items()]
    return [*found, crowded]


def _fortnight(shared):
    with (shared / "data/news/fortnight.csv").open(encoding="utf-8") as file:
        return {row["id"]: Label(row["story"], row["theme"] or row["story"]) for row in csv.DictReader(file)}


def _crowded(shared, folder, stream, scopes):
    """The crowd is of other months than the one that the score `crowded` uses, and is a stranger to every story."""
    crowd = [
        row | {"published_at": f"{CROWD_START + timedelta(_day(row).toordinal() % CROWD_DAYS)}T12:00:00+08:00"}
        for number in range(1, 5)
        for row in articles_of(shared, f"bulk-{number}").values()
        if row["source"] == "news.qq.com" and "2023-06" <= row["published_at"] < "2023-10"
    ]
    widened = []
    for scope in scopes:
        sizes, days = Counter(scope.labels.values()), {_day(stream[one]) for one in scope.labels}
        # Themes and series recur, so an article from months later may truly belong to one.
        labels = {
            one: label
            for one, label in scope.labels.items()
            if label.theme == label.story and label.kind == "news" and sizes[label] > 1
        }
        labels |= {row["id"]: Label(row["id"], "crowd", "crowd") for row in crowd if _day(row) in days}
        widened.append(Scope(f"crowded {scope.name}", scope.is_ours, labels, weight=0.7))
    weeks = [row for row in stream.values() if 0 <= (_day(row) - CROWD_START).days < CROWD_DAYS]
    return Corpus(folder, weeks + crowd, widened)


def _day(row):
    return date.fromisoformat(row["published_at"][:10])
