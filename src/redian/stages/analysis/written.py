"""Written lines: the writer's stored answers that still stand, matched to today's stories. No model is called here.

A period that has no answers has no step.
"""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from functools import partial
from operator import itemgetter
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from redian.algorithms.lines.outdating import is_outdated
from redian.algorithms.lines.overruling import overruled
from redian.algorithms.lines.reports import Report
from redian.algorithms.lines.wording import reports_of
from redian.algorithms.text.folding import comparable
from redian.core.arrays import rows_among
from redian.core.days import week_start
from redian.lake.answers import ANSWERS, LINE, REPEAT
from redian.lake.store import Table
from redian.lake.tables import ARTICLES, FURNITURE, HOT_DAILY, HOT_WEEKLY, WRITTEN_DAILY, WRITTEN_WEEKLY
from redian.stages.analysis import lines
from redian.stages.analysis.home_files import load_style
from redian.stages.analysis.short_posts import tells_all
from redian.stages.engine.build import Build
from redian.stages.engine.daily import Daily, Inputs, Reads, on
from redian.stages.engine.libraries import FOLDING
from redian.stages.engine.stage import Stage, one_by_one

Row = dict[str, Any]

RANKINGS = {1: HOT_DAILY, 7: HOT_WEEKLY}
TABLES = {1: WRITTEN_DAILY, 7: WRITTEN_WEEKLY}
"""By the period's length in days."""
_STILL_TOGETHER = 0.8
"""An answer falls if a split leaves its story less than this share of the articles that it knew."""


class Stories:
    """A period's stories, with the reports of those that are asked for."""

    def __init__(self, inputs: Inputs) -> None:
        days = inputs.reads[ARTICLES]
        self._furniture, self.articles = inputs.read_days(FURNITURE), lines.read_articles(inputs, days)
        more = inputs.read_days(ARTICLES, "document_key", "published_at", "time_is_known")
        for name in ("document_key", "published_at", "time_is_known"):
            self.articles = self.articles.append_column(name, more[name])
        ids, stories, hashes = self.articles.select(["article_id", "story_id", "document_key"]).to_pydict().values()
        self.story_of, self.hash_of = dict(zip(ids, stories, strict=True)), dict(zip(ids, hashes, strict=True))
        self._reports: dict[str, list[Report]] = {}

    def rows(self, story_id: str) -> pa.Table:
        return rows_among(self.articles, "story_id", pa.array([story_id]))

    def reports(self, story_id: str) -> list[Report]:
        if story_id not in self._reports:
            self._reports[story_id] = reports_of(self.rows(story_id), self._furniture)
        return self._reports[story_id]


def _make(length: int, inputs: Inputs) -> list[pa.Table]:
    stories, ranking = Stories(inputs), inputs.read(RANKINGS[length])
    written: defaultdict[tuple[str, str], Row] = defaultdict(dict)
    minor: dict[str, bool] = {}
    same: dict[frozenset[str], bool] = {}
    for answer in _answers(inputs, length):
        said = json.loads(answer["answer"] or "{}")
        if answer["asked_for"] == REPEAT:
            if len(pair := _standing_pair(answer, stories)) == 2:
                same |= {pair: said["is_same"]} if said else {}
                for one in pair:
                    row = written["", one]
                    row["compared"] = sorted({*row.get("compared", ()), *pair} - {one})
        elif story_id := _standing_story(answer, said, stories):
            if said and not inputs.settings.publish.texts and _gives_away(said, stories.reports(story_id)):
                said |= {"headline": None, "sentences": []}
            written[answer["view"], story_id] |= {"model": answer["model"], "instructions": None} | said
            minor |= {story_id: said["is_minor"]} if said and not answer["view"] else {}

    ranked = ranking.filter(ranking["rank"].is_valid()).to_pylist()
    for line, verdict in zip(ranked, overruled(ranked, minor, same, len(stories.articles)), strict=True):
        if verdict != (line["is_minor"], line["repeats"]):
            written["", line["story_id"]]["verdict"] = verdict._asdict()
    rows = [
        row | {"view": view, "story_id": story_id, "is_minor": None} | row.get("verdict", {})
        for (view, story_id), row in sorted(written.items(), key=itemgetter(0))
    ]
    return [inputs.once(load_style).table(TABLES[length].from_rows(rows))]


def _answers(inputs: Inputs, length: int) -> list[Row]:
    """Return the period's answers on lines and repeats, the oldest first, so that a later one wins."""
    batches = [inputs.read_batch(ANSWERS, batch) for batch in inputs.batches_of(ANSWERS, inputs.day)]
    is_own = (pc.field("days") == length) & pc.field("asked_for").isin([LINE, REPEAT])
    return sorted(pa.concat_tables(batches).filter(is_own).to_pylist(), key=itemgetter("answered_at", "question"))


def _unchanged(answer: Row, stories: Stories) -> Iterator[str]:
    """Yield the articles of a question that the period still has, as they were."""
    for article_id, content_hash in zip(answer["article_ids"], answer["content_hashes"], strict=True):
        if stories.hash_of.get(article_id) == content_hash:
            yield article_id


def _standing_story(answer: Row, said: Row, stories: Stories) -> str | None:
    """Return the story that an answer words, unless its articles have changed, parted or been overtaken."""
    story_id = stories.story_of.get(said.get("headline_id") or answer["article_ids"][0])
    known = {one for one in _unchanged(answer, stories) if stories.story_of[one] == story_id}
    if not story_id or len(known) < _STILL_TOGETHER * len(answer["article_ids"]):
        return None
    reports = stories.reports(story_id)
    citable = known.intersection(report.article_id for report in reports if report.may_speak)
    if not citable.issuperset(said.get("cited", ())):
        return None
    words: Sequence[str] = [said["headline"], *said["sentences"]] if said else []
    # A little news of a subject may be lost in a large story, and still outdate that subject's own line.
    subject = [comparable(word) for word in said.get("subject", ())]
    about = [one for one in reports if any(word in comparable(one.title + one.lead) for word in subject)]
    return None if is_outdated(words, known, reports) or (about and is_outdated(words, known, about)) else story_id


def _gives_away(said: Row, reports: Sequence[Report]) -> bool:
    """Say whether a headline tells nearly all of a short post that it cites."""
    cited = (report for report in reports if report.article_id in said["cited"])
    return any(tells_all(said["headline"], "".join(report.sentences) or report.title) for report in cited)


def _standing_pair(answer: Row, stories: Stories) -> frozenset[str]:
    """Return the stories that an answer compared. It falls when the one that it might fold away has new news."""
    known = list(_unchanged(answer, stories))
    if known != answer["article_ids"] or is_outdated([], set(known), stories.reports(stories.story_of[known[0]])):
        return frozenset()
    return frozenset(map(stories.story_of.__getitem__, known))


def answered_days(build: Build) -> set[date]:
    """Return the first days of the periods that have answers. Ask for it through `build.remembered`."""
    return {date.fromisoformat(batch.partition("/")[0]) for batch in build.lake.names(ANSWERS)}


def reads_of(length: int, build: Build, first: date) -> Reads:
    days = build.window(first + timedelta(length - 1), length)
    return on(days, *lines.TABLES) | on(first, RANKINGS[length], ANSWERS)


def _periods(length: int, build: Build) -> list[date]:
    first_days = build.days if length == 1 else map(week_start, build.days)
    return sorted(build.remembered(answered_days).intersection(first_days))


def _stage(length: int, table: Table) -> Stage:
    plan = Daily(
        partial(reads_of, length),
        settings=["lines", "publish"],
        files=lines.files,
        days=partial(_periods, length),
        length=length,
    )
    return Stage(table.name, 2, (table,), plan, one_by_one(partial(_make, length)), task="hot", libraries=FOLDING)


DAILY_STAGE, WEEKLY_STAGE = (_stage(length, table) for length, table in TABLES.items())
