"""The labelled days and weeks of real news that the models of lines are fitted to, and scored on.

Both sets of labels are model-labelled, and have one format: a JSON object for each story. The scorer's are in
`../shared/data/news/`. Ours, in `bench/labels/lines/`, are of other days of the same files. A model that is fitted to
ours alone can thus be scored on days that it has not seen.
"""

import json
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pyarrow.parquet as pq

OURS = Path(__file__).with_name("labels") / "lines"
UNSEEN = ("general", "world", "flashes")
"""The fits leave out the scorer's days of these files, on which the tests have floors."""


@dataclass(frozen=True)
class Period:
    news: str
    """The name of the file that its articles are in."""
    first: str
    last: str
    is_ours: bool
    articles: dict[str, dict]
    story_of: dict[str, dict]
    """The label of each article's story. An article that no label lists is a story of news on its own."""

    @property
    def is_held_out(self):
        return not self.is_ours and self.news in UNSEEN

    @property
    def stories(self):
        return list({story["story"]: story for story in self.story_of.values()}.values())


@cache
def articles_of(shared, news):
    return {row["id"]: row for row in pq.read_table(shared / f"data/news/{news}.parquet").to_pylist()}


def periods(shared):
    found = []
    for path in [*sorted(shared.glob("data/news/*.jsonl")), *sorted(OURS.glob("*.jsonl"))]:
        news, by_span = path.stem.partition("-")[0], defaultdict(list)
        for story in map(json.loads, path.read_bytes().splitlines()):
            by_span[story["first"], story["last"]].append(story)
        for (first, last), stories in sorted(by_span.items()):
            everything = articles_of(shared, news)
            articles = {one: row for one, row in everything.items() if first <= row["published_at"][:10] <= last}
            story_of = {one: {"story": one, "articles": [one]} for one in articles}
            story_of |= {one: story for story in stories for one in story["articles"]}
            for story in story_of.values():
                story.setdefault("kind", "news")
                story.setdefault("theme", story["story"])
            found.append(Period(news, first, last, path.parent == OURS, articles, story_of))
    return found
