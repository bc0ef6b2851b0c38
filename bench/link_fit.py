"""Refit the bundled link, `include/models/link.json`, or score it with each labelled week held out.

    python -m bench.link_fit ../shared [--held-out]

It learns from two months of a thin stream, and from three weeks of it among 600 more articles a day. That crowd is of
other months than the one that `crowded` is scored in.
"""

import argparse
import csv
import tempfile
from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path
from statistics import fmean

import pyarrow as pa
import pyarrow.parquet as pq

from redian.algorithms.topics.link_fitting import search
from redian.algorithms.topics.link_model import BUNDLED, LinkModel
from redian.algorithms.topics.scores import score
from redian.cli.diagnose.training import Trials
from redian.core.days import week_start
from redian.home import Home
from redian.ingest.import_files import import_files
from redian.lake.tables import ARTICLES, PLACEMENTS
from redian.stages.engine.stage import Build
from redian.stages.planner import build

START = LinkModel(
    intercept=-2.5,
    weights={"average": 2, "words": 1, "rivals": -1, "quiet": -0.5}
    | dict.fromkeys(["names_and_more", "places", "same_day", "story_size", "event_size"], 0.5),
)
GENERATIONS = 8
RIVALS = (-0.8, -1, -1.2, -1.4, -1.6)
CROWD_START, CROWD_DAYS = date(2023, 4, 3), 21
WEEKS = (date(2023, 4, 10), date(2023, 4, 17))


@dataclass(frozen=True)
class Label:
    """Stories of one theme may be joined or not."""

    story: str
    theme: str
    is_routine: bool = False


@dataclass(frozen=True)
class Article:
    day: date
    site: str
    is_reprint: bool
    timeline: str | None
    """Its story in the stream's own labels, which cover a third of it."""
    label: Label | None
    """Every article of the fortnight has one, and so does the crowd in those days."""


def news(shared, name):
    return pq.read_table(shared / f"data/news/{name}.parquet").to_pylist()


def day_of(row):
    return date.fromisoformat(row["published_at"][:10])


def fortnight_labels(shared):
    with (shared / "data/news/fortnight.csv").open(encoding="utf-8") as file:
        rows = csv.DictReader(file)
        return {row["id"]: Label(row["story"], row["theme"] or row["story"], row["routine"] == "1") for row in rows}


def crowd_of(shared, is_wanted):
    rows = [row for n in range(1, 5) for row in news(shared, f"bulk-{n}") if row["source"] == "news.qq.com"]
    return [
        row | {"published_at": f"{CROWD_START + timedelta(day_of(row).toordinal() % CROWD_DAYS)}T12:00:00+08:00"}
        for row in rows
        if is_wanted(row["published_at"])
    ]


class Corpus:
    def __init__(self, folder, rows, labels):
        folder.mkdir()
        pq.write_table(pa.Table.from_pylist(rows).drop_columns("label"), folder / "news.parquet")
        import_files(home := Home(folder / "home"), [folder / "news.parquet"])
        build(home, "stories")
        current, timelines = Build(home), {row["id"]: row["label"] for row in rows}
        given_ids = home.lake.read_many(ARTICLES, current.days, ["external_id"])[0].to_pylist()
        self.articles = {
            row["article_id"]: Article(row["day"], row["source"], row["is_reprint"], timelines[one], labels.get(one))
            for one, row in zip(given_ids, home.lake.read_days(PLACEMENTS, current.days).to_pylist(), strict=True)
        }
        self.trials = Trials(current, self.articles)

    def placed(self, model):
        """Each article with its story."""
        return [(self.articles[one], story) for one, story in self.trials.stories(model).items()]


def in_weeks(day, mondays):
    return any(0 <= (day - monday).days < 7 for monday in mondays)


def themed_f1(placed, mondays, one_off_only=False):
    """B-cubed as `briefing` and `crowded` count it, within these weeks."""
    labelled = [(one.label, story) for one, story in placed if one.label and in_weeks(one.day, mondays)]
    sizes, stories = Counter(story for _, story in labelled), Counter(label.story for label, _ in labelled)
    right = Counter((story, label.story) for label, story in labelled)
    near = Counter((story, label.theme) for label, story in labelled)
    precisions, recalls = [], []
    for label, story in labelled:
        if not one_off_only or (label.theme == label.story and not label.is_routine and stories[label.story] > 1):
            hits = right[story, label.story]
            precisions.append(hits / (hits + sizes[story] - near[story, label.theme]))
            recalls.append(hits / stories[label.story])
    return 2 / (1 / fmean(precisions) + 1 / fmean(recalls))


def good_lines(placed, mondays, period_of, length):
    """The share of the rankings' top lines that are neither mixed nor repeated."""
    periods = defaultdict(lambda: defaultdict(list))
    for one, story in placed:
        if one.label and not one.label.is_routine and in_weeks(one.day, mondays):
            periods[period_of(one.day)][story].append(one)
    good = []
    for stories in periods.values():
        seen = set()
        for members in sorted(stories.values(), key=heat, reverse=True)[:length]:
            main = Counter(one.label for one in members).most_common(1)[0][0]
            strays = sum(one.label.theme != main.theme for one in members)
            good.append(strays <= len(members) / 10 and main.story not in seen)
            seen.add(main.story)
    return fmean(good)


def heat(members):
    reports = Counter()
    for one in members:
        reports[one.site] += 0.5 if one.is_reprint else 1
    return sum(5 * count / (count + 4) for count in reports.values())


def figures(thin, model, mondays):
    placed = thin.placed(model)
    unseen = set(WEEKS) - set(mondays)
    timelines = [(one.timeline, story) for one, story in placed if one.timeline and not in_weeks(one.day, unseen)]
    return {
        "briefing": themed_f1(placed, mondays),
        "stream": score(*zip(*timelines, strict=True), least_size=1).f1,
        "good_daily": good_lines(placed, mondays, lambda day: day, 10),
        "good_weekly": good_lines(placed, mondays, week_start, 20),
    }


def fitted(thin, dense, mondays):
    """The thin stream gives every weight but that of the rivals, which the dense one gives."""

    def merit(model):
        found = figures(thin, model, mondays)
        return found["briefing"] + found["stream"] + found["good_daily"] / 4 + found["good_weekly"] / 10

    model = search(START, merit, GENERATIONS, fixed=["rivals"])
    choices = [model.model_copy(update={"weights": model.weights | {"rivals": weight}}) for weight in RIVALS]
    return max(choices, key=lambda choice: themed_f1(dense.placed(choice), mondays, one_off_only=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--held-out", action="store_true", help="score only, and write nothing")
    arguments = parser.parse_args()
    stream, labels = news(arguments.shared, "stream"), fortnight_labels(arguments.shared)
    weeks = [row for row in stream if 0 <= (day_of(row) - CROWD_START).days < CROWD_DAYS]

    def crowded(folder, is_wanted):
        crowd = crowd_of(arguments.shared, is_wanted)
        return Corpus(folder, weeks + crowd, labels | {row["id"]: Label(row["id"], "crowd") for row in crowd})

    with tempfile.TemporaryDirectory() as scratch:
        thin = Corpus(Path(scratch, "thin"), stream, labels)
        dense = crowded(Path(scratch, "dense"), lambda time: "2023-06" <= time < "2023-10" or time < "2023-02-20")
        if not arguments.held_out:
            model = fitted(thin, dense, WEEKS)
            BUNDLED.write_text(model.model_dump_json(indent=2) + "\n")
            print(figures(thin, model, WEEKS))
            return
        scored = crowded(Path(scratch, "scored"), lambda time: time >= "2023-10")
        for seen, unseen in (WEEKS, WEEKS[::-1]):
            model = fitted(thin, dense, [seen])
            found = figures(thin, model, [unseen]) | {"crowded": themed_f1(scored.placed(model), [unseen], True)}
            del found["stream"]  # Its other seven weeks were fitted to.
            print(f"week of {unseen}, held out:", *(f"{name} {value:.3f}" for name, value in found.items()), flush=True)


if __name__ == "__main__":
    main()
