"""`redian train stories`: fitting the link to a user's labels."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from itertools import count

import pyarrow as pa

from redian.algorithms.topics.link_fitting import TRIALS, search
from redian.algorithms.topics.link_model import LinkModel, read_model
from redian.algorithms.topics.linking import Judge
from redian.algorithms.topics.scores import score
from redian.cli.diagnose.measure import labels_by_article
from redian.core.arrays import looked_up
from redian.core.progress import Progress, silent
from redian.errors import RedianError
from redian.home import Home
from redian.lake.tables import EVENT_ARTICLES, STORY_LINKS
from redian.stages.analysis import linking
from redian.stages.engine.build import Build

LEAST_ARTICLES = 30
GENERATIONS = 8


@dataclass(frozen=True)
class Trained:
    matched: int
    f1_before: float
    f1_after: float


class Trials:
    """Trial runs of the link, with any model, over the days that some articles span. Nothing is written."""

    def __init__(self, build: Build, article_ids: Collection[str]) -> None:
        self._build = build
        placed = build.lake.read_days(EVENT_ARTICLES, build.days, ["article_id", "event_id"])
        self.articles = placed.filter(pa.array([one in article_ids for one in placed["article_id"].to_pylist()]))
        days = self.articles["day"].to_pylist()
        self._inputs = [linking.PLAN.inputs(build, day) for day in build.days if days[0] <= day <= days[-1]]

    def linkings(self, judge: Judge) -> Iterator[linking.Linking]:
        """Link each day in turn, after the days before it as this same judge has linked them."""
        linked: dict[date, pa.Array] = {}

        def stories_of(day: date) -> pa.ChunkedArray:
            if day in linked:
                return pa.chunked_array([linked[day]])
            return self._build.columns(STORY_LINKS, day, ["story_id"])[0]

        for inputs in self._inputs:
            found = linking.link_day(inputs, stories_of, judge)
            linked[inputs.day] = found.story_ids[found.first_event :]
            yield found

    def stories(self, judge: Judge) -> dict[str, str]:
        """Return the story of each article."""
        days = [(day.ids[day.first_event :], day.story_ids[day.first_event :]) for day in self.linkings(judge)]
        event_ids, story_ids = map(pa.chunked_array, zip(*days, strict=True))
        story_of_article = looked_up(self.articles["event_id"], event_ids, story_ids)
        return dict(zip(self.articles["article_id"].to_pylist(), story_of_article.to_pylist(), strict=True))


def train(home: Home, labels: Mapping[str, str], progress: Progress = silent) -> Trained:
    """Write the model that agrees best with the labels, which may be the bundled one."""
    if home.settings.stories.threshold != "learned":
        raise RedianError(f"{home.settings_file} sets stories.threshold, so no model would be used; remove that line")
    with home.lake.lock("build"):
        build, start, done = Build(home), read_model(), count()
        known = labels_by_article(build, labels)
        if len(known) < LEAST_ARTICLES or not 1 < len(set(known.values())) < len(known):
            raise RedianError(
                f"training needs {LEAST_ARTICLES} labelled articles, of which some share a story and some do not; "
                f"the labels match {len(known)}, of {len(set(known.values()))} stories"
            )
        trials = Trials(build, known)

        def f1(model: LinkModel) -> float:
            progress("train", next(done), GENERATIONS * TRIALS + 1)
            story_of = trials.stories(model)
            return score(list(known.values()), [story_of[one] for one in known], least_size=1).f1

        # One home's news is of one density, so it cannot teach how the link should follow that.
        fitted = search(start, f1, GENERATIONS, fixed=["rivals"])
        before, after = f1(start), f1(fitted)
    home.save(home.link_model, (fitted if after > before else start).model_dump_json(indent=2).encode())
    return Trained(len(known), before, max(before, after))
