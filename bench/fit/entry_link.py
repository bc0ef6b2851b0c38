"""Refit `include/models/entry_link.json` to two days' entries, and score it on another day.

Our labels, of 27 and 28 January, are model-labelled. They name an entry by a hash of its title, and an entry that
they do not list has no story. One that is null was too doubtful to label. The scorer's day, 29 January, is never
fitted to.
"""

import json
import tempfile
from datetime import date
from pathlib import Path

from bench.fit.linear import fit_odds, rows_of
from redian.algorithms.linear import INTERCEPT, Linear, path_of
from redian.algorithms.topics import entry_links
from redian.core.ids import short_hash
from redian.home import Home
from redian.ingest.import_boards import import_boards
from redian.ingest.import_files import import_files
from redian.lake.boards import ENTRIES
from redian.lake.tables import ARTICLES, PLACEMENTS
from redian.stages.analysis import boards
from redian.stages.engine.build import Build
from redian.stages.planner import build

OURS = sorted((Path(__file__).parents[1] / "labels").glob("boards-*.json"))
PENALTY = 0.3
CAUTION = 0.6
"""What is subtracted from the log-odds, because readers see a wrong link and not a missed one.

It is the least that keeps a precision of 0.9 when each of our days is scored by a fit to the other.
"""


class Day:
    """A day's entries, their candidates, and the stories that the labels give each entry."""

    def __init__(self, home, day, articles_of):
        """Load a day. `articles_of` gives the ids of a title's articles, or None if the title is not labelled."""
        inputs = boards.LINKING_PLAN.inputs(Build(home), date.fromisoformat(day))
        titles, articles = inputs.read(ENTRIES, "title")["title"].unique(), boards.comparable(inputs)[0]
        self.candidates, self.story_ids = boards.candidates_of(titles, articles), articles["story_id"].to_pylist()
        given_ids = home.lake.read(ARTICLES, inputs.day, ["external_id"])["external_id"].to_pylist()
        story_of = dict(zip(given_ids, home.lake.read(PLACEMENTS, inputs.day)["story_id"].to_pylist(), strict=True))
        given = map(articles_of, titles.to_pylist())
        self.right = [None if ids is None else {story_of[one] for one in ids if one in story_of} for ids in given]

    def examples(self):
        """Yield the features of each candidate of a labelled entry, and whether it is right."""
        found = self.candidates
        for row, entry, article in zip(rows_of(found.features), found.entry, found.article, strict=True):
            if self.right[entry] is not None:
                yield row, self.story_ids[article] in self.right[entry]

    def counts(self, model):
        """Count the links that are right, that were made, and that the labels want."""
        best = self.candidates.best(model, len(self.right))
        links = [(row, own) for row, own in zip(best, self.right, strict=True) if row >= 0 and own is not None]
        return sum(self.story_ids[row] in own for row, own in links), len(links), sum(map(bool, self.right))


def fit(days):
    rows, is_right = zip(*(example for day in days for example in day.examples()), strict=True)
    weights = fit_odds(rows, is_right, PENALTY).weights
    return Linear({**weights, INTERCEPT: round(weights[INTERCEPT] - CAUTION, 2)})


def figures(*counts):
    right, made, wanted = map(sum, zip(*counts, strict=True))
    return f"precision {right / made:.3f}, recall {right / wanted:.3f}, F1 {2 * right / (made + wanted):.3f}"


def our_day(home, path):
    labels = json.loads(path.read_bytes())
    return Day(home, labels["day"], lambda title: labels["entries"].get(short_hash(title), []))


def add_options(parser):
    parser.add_argument("--home", dest="kept", type=Path, help="keep the home here, for the next fit")


def main(shared, kept=None):
    news = shared / "data" / "news"
    with tempfile.TemporaryDirectory() as folder:
        home = Home(kept or folder)
        if not home.has_lake():
            import_files(home, [news / "general.parquet"])
            import_boards(home, [news / "boards.csv"])
        build(home)
        ours = [our_day(home, path) for path in OURS]
        crossed = [day.counts(fit(other for other in ours if other is not day)) for day in ours]
        print("our days, each by a fit to the other:", figures(*crossed))
        model, theirs = fit(ours), json.loads((news / "boards.json").read_bytes())
        print("the scorer's day, held out:", figures(Day(home, theirs["day"], theirs["entries"].get).counts(model)))
    model.save(path_of(entry_links.MODEL))
