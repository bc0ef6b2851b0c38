"""Boards: each day's entries, from the snapshots, and the story that each belongs to.

A home with no boards has no steps here. No stage of the press reads these tables, so a board changes no heat.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import date, timedelta
from functools import partial
from operator import call
from typing import Any
from zoneinfo import ZoneInfo

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from redian.algorithms.linear import Linear, path_of
from redian.algorithms.lines.kinds import JUNK
from redian.algorithms.topics import entry_links
from redian.core import bundled
from redian.core.arrays import positions
from redian.core.days import end_of, start_of
from redian.ingest.board_names import board_of
from redian.ingest.crawl.boards import Sighting, read_board
from redian.ingest.crawl.sources import rules_of
from redian.lake import queries
from redian.lake.boards import ENTRIES, ENTRY_LINKS, SNAPSHOTS, import_of
from redian.lake.digests import digest
from redian.lake.import_names import import_id_of, latest_complete_batches
from redian.lake.index import read_index
from redian.lake.records import IMPORTS
from redian.lake.store import Lake
from redian.lake.tables import KINDS, PLACEMENTS, READINGS
from redian.stages.editing.withheld import withholding, without_headlines
from redian.stages.engine.build import Build
from redian.stages.engine.daily import Daily, Inputs, Reads, on
from redian.stages.engine.libraries import FOLDING, SEGMENTING
from redian.stages.engine.stage import Stage, Step, one_by_one
from redian.user_files.rules import Rule

WINDOW_DAYS = 3
"""An entry is compared with the articles of this many days, which end with its own."""

INDEXED = ("board", "read_with", "sightings")


def snapshots_by_day(build: Build) -> dict[date, dict[str, str]]:
    """Return the name and version of each batch of snapshots, by its folder. An unfinished import does not count."""
    by_day: dict[date, dict[str, str]] = defaultdict(dict)
    if versions := build.lake.versions(SNAPSHOTS):
        finished = {None, *map(import_id_of, latest_complete_batches(build.batches(IMPORTS)))}
        for batch, version in versions.items():
            if import_of(str(batch)) in finished:
                by_day[date.fromisoformat(str(batch).partition("/")[0])][str(batch)] = version
    return dict(by_day)


def board_days(build: Build) -> list[date]:
    """Return the days that may have entries."""
    return sorted({near for day in build.remembered(snapshots_by_day) for near in _around(day)})


def _around(day: date) -> list[date]:
    """Return a day and its neighbours. A snapshot is in the folder of one of those if the zone has changed since."""
    return [day - timedelta(1), day, day + timedelta(1)]


def _plan_entries(build: Build) -> Iterator[Step]:
    if not (by_day := build.remembered(snapshots_by_day)):
        return
    rules = {name: rule for name, rule in rules_of(build.home).items() if rule.board}
    settings = [build.settings.timezone, rules, bundled.query("entries"), build.remembered(withholding).inputs]
    for day in board_days(build):
        batches = {batch: version for near in _around(day) for batch, version in by_day.get(near, {}).items()}
        yield Step(day, batches, partial(_entries, build, day, rules), settings, days=[day])


def _entries(build: Build, day: date, rules: Mapping[str, Rule]) -> list[pa.Table]:
    by_day, zone, snapshots = build.remembered(snapshots_by_day), build.settings.timezone, []
    for folder in by_day.keys() & _around(day):
        for row in read_index(build.lake, SNAPSHOTS, INDEXED, str(folder)).to_pylist():
            if row["batch"] in by_day[folder]:
                sightings = sightings_by_rule(build.lake, row, rules.get(row["board"]), zone)
                board, board_name = board_of(row["board"], rules)
                snapshots.append(row | {"sightings": sightings, "board": board, "board_name": board_name})
    schema = pa.schema([*map(SNAPSHOTS.schema.field, INDEXED), ("board_name", pa.string())])
    span = {"start": start_of(day, zone), "end": end_of(day, zone)}
    entries = queries.run("entries", snapshots=pa.Table.from_pylist(snapshots, schema), **span)
    return [without_headlines(build, entries)]


def sightings_by_rule(lake: Lake, snapshot: Mapping[str, Any], rule: Rule | None, zone: ZoneInfo) -> list[Sighting]:
    """Return what the snapshot in a `batch` lists, by its board's rule of today.

    If a changed rule finds nothing in it, then the site has changed too, and what the old rule found stands.
    """
    if rule and rule.board and snapshot["read_with"] not in (None, digest(rule.board)):
        (page,) = lake.read(SNAPSHOTS, snapshot["batch"], ["fetched_at", "body"]).to_pylist()
        if page["body"] and (found := read_board(page["body"], rule.board, page["fetched_at"], rule.timezone or zone)):
            return found
    return snapshot["sightings"]


def comparable(inputs: Inputs) -> tuple[pa.Table, pa.Table]:
    """Return the articles that a day's entries are compared with: the day's own, and those of the days before."""
    columns = {PLACEMENTS: ["article_id", "story_id"], READINGS: ["title", "sentences"], KINDS: ["kind"]}
    articles = inputs.lined_up(columns, inputs.reads[PLACEMENTS][::-1])  # The later day wins a tie.
    articles = articles.filter(pc.not_equal(articles["kind"], JUNK))
    is_of_day = pc.equal(articles["day"], inputs.day)
    return articles.filter(is_of_day), articles.filter(pc.invert(is_of_day))


def candidates_of(titles: pa.Array, articles: pa.Table) -> entry_links.Candidates:
    """Pair entries' titles with articles that `comparable` gave."""
    story = positions(articles["story_id"], articles["story_id"])
    openings = pc.binary_join(articles["sentences"], "").to_pylist()
    return entry_links.candidates(titles.to_pylist(), articles["title"].to_pylist(), openings, story)


def _link_entries(inputs: Inputs) -> list[pa.Table]:
    titles = inputs.read(ENTRIES, "title")["title"]
    if not len(titles):
        return [ENTRY_LINKS.schema.empty_table()]
    own, earlier = (_linked(titles, articles) for articles in comparable(inputs))
    return [
        ENTRY_LINKS.from_columns(
            title=titles,
            article_id=pc.coalesce(own["article_id"], earlier["article_id"]),
            story_id=own["story_id"],
            earlier_story_id=pc.if_else(own["story_id"].is_valid(), None, earlier["story_id"]),
            group_title=_group_titles(inputs.read(ENTRIES, "title", "best_rank")),
        )
    ]


def _group_titles(entries: pa.Table) -> pa.Array:
    """Return for each entry the highest-ranked title that says the same, which may be its own."""
    titles = entries.sort_by([("best_rank", "ascending"), ("title", "ascending")])["title"].unique()
    return titles.take(entry_links.leaders(titles.to_pylist())[positions(entries["title"], titles)])


def _linked(titles: pa.ChunkedArray, articles: pa.Table) -> pa.Table:
    """Return for each title the ids of the article that reports it, or nulls."""
    distinct, best = titles.unique(), np.full(len(titles), -1)
    if len(articles):
        best = candidates_of(distinct, articles).best(Linear.bundled(entry_links.MODEL), len(distinct))
        best = best[positions(titles, distinct)]
    return articles.select(["article_id", "story_id"]).take(pa.array(best, mask=best < 0))


def _linking_reads(build: Build, day: date) -> Reads:
    return on(day, ENTRIES) | on(build.window(day, WINDOW_DAYS), PLACEMENTS, READINGS, KINDS)


LINKING_PLAN = Daily(_linking_reads, files=lambda home: [path_of(entry_links.MODEL)], days=board_days)
ENTRIES_STAGE = Stage("entries", 2, (ENTRIES,), _plan_entries, one_by_one(call), task="boards", libraries=FOLDING)
LINKING_STAGE = Stage(
    "entry_links", 3, (ENTRY_LINKS,), LINKING_PLAN, one_by_one(_link_entries), task="boards", libraries=SEGMENTING
)
