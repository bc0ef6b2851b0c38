"""Keeping a hide, a rename or a correction of a line with the articles that it was meant for.

Such a correction names a story by one article, and a regrouping may leave that article on its own. So the lake notes
which articles each correction covers, and the correction applies to the story that has most of them.
A batch of the desk holds the articles that the editor saw. They always count, so it does not matter when builds ran.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from redian.core.arrays import rows_among
from redian.home import Home
from redian.lake.tables import CATALOG, COVERED, PLACEMENTS, WHOLE
from redian.stages.editing.named import named
from redian.stages.engine.build import Build
from redian.stages.engine.lookup import find_articles
from redian.user_files.targets import Target

Row = dict[str, Any]


@dataclass(frozen=True)
class Covering:
    stories: dict[Target, str]
    """Today's story of each correction that has one."""
    staying: dict[Target, list[str]]
    """The covered articles that are in that story."""
    changes: list[str]
    """A message for each correction whose articles have parted."""


def covering(build: Build) -> Covering:
    """Find the story of each correction. Ask for it through `build.remembered`, after the placements."""
    names, noted, found = build.remembered(named), _noted(build), Covering({}, {}, [])
    standing_in = {given: article.article_id for given, article in names.articles.items()}
    targets = names.corrections.targets()
    last_covered: dict[Target, list[str]] = {
        target: noted[target.name]["article_ids"] if target.name in noted else [] for target in targets
    }
    covered = {target: list(dict.fromkeys([*target.seen, *last_covered[target]])) for target in targets}
    ids = {standing_in[target.given] for target in targets if target.given in standing_in}.union(*covered.values())
    story_of = _stories_of(build, ids)
    for target, articles in covered.items():
        own = story_of.get(standing_in.get(target.given, ""))
        counts = Counter(story_of[article] for article in articles if article in story_of)
        if not (story_id := max(counts, key=lambda one: (counts[one], one == own), default=own)):
            continue
        found.stories[target] = story_id
        found.staying[target] = [article for article in articles if story_of.get(article) == story_id]
        if len(counts) > 1 and any(story_of.get(one, story_id) != story_id for one in last_covered[target]):
            others = ", ".join(f"{count} in {other}" for other, count in counts.most_common(6) if other != story_id)
            found.changes.append(
                f"{target} covered {counts.total()} articles that are no longer one story. "
                f"It stays with the {counts[story_id]} in {story_id}, and has left {others}"
            )
        elif own != story_id and target.given in names.present and not target.batch:
            found.changes.append(f"{target} applies to {story_id}, which has most of its articles; write that id")
    return found


def note_as_last_built(build: Build) -> None:
    """Note what each new correction covers, in the stories that the editor saw.

    A line of the file waits for `note_as_placed` if a split touches its story, since it may be meant for one part.
    """
    _note_new(build, is_placed=False)


def note_as_placed(build: Build) -> None:
    """Note what the remaining new corrections cover, now that this build has placed the articles."""
    _note_new(build, is_placed=True)


def _note_new(build: Build, is_placed: bool) -> None:
    noted = _noted(build)
    targets = {target.name: target for target in build.once(Home.load_corrections).targets()}
    if targets.keys() == noted.keys() or not build.lake.stamp(CATALOG, WHOLE):
        return
    names, rows = named(build), [row for name, row in noted.items() if name in targets]
    in_splits = {article.article_id for line, _ in names.corrections.split for article in names.of_split(line)}
    for name, target in targets.items():
        if name in noted:
            continue
        own: Collection[str] = target.seen
        if not own and (article := names.articles.get(target.given)):
            story_ids = _stories_of(build, [article.article_id]).values()
            own = _placed_on(build, target.among(build.lake.days(PLACEMENTS)), "story_id", story_ids)
        if own and (is_placed or target.seen or in_splits.isdisjoint(own)):
            until = pc.max(_received(build)["received_at"]).as_py()
            rows.append({"correction": name, "article_ids": list(own), "received_until": until})
    _store(build, rows, noted)


def follow(build: Build) -> None:
    """Let each correction cover the news that has joined its story, and let go of the articles that have left it.

    An article that the lake had before is not added. So undoing a merge or a setting leaves a correction where it was.
    """
    noted, found = _noted(build), build.remembered(covering)
    if not noted:
        return
    received, rows = _received(build), dict(noted)
    until: datetime = pc.max(received["received_at"]).as_py()
    for target, story_id in found.stories.items():
        if row := noted.get(target.name):
            new = received.filter(pc.field("received_at") > row["received_until"])
            placed = _placed_on(build, target.among(sorted(new["day"].unique().to_pylist())), "story_id", [story_id])
            joined = rows_among(new, "article_id", pa.array(placed, pa.string()))["article_id"].to_pylist()
            # While none of its articles is there, as after an undo, it waits for them.
            articles = list(dict.fromkeys([*found.staying[target], *joined])) or row["article_ids"]
            rows[target.name] = row | {"article_ids": articles, "received_until": until}
    _store(build, list(rows.values()), noted)


def _noted(build: Build) -> dict[str, Row]:
    rows = build.lake.read_many(COVERED, build.lake.keys(COVERED)).to_pylist()
    return {row["correction"]: row for row in rows}


def _store(build: Build, rows: Sequence[Row], noted: dict[str, Row]) -> None:
    if rows != list(noted.values()):
        build.lake.write(COVERED, WHOLE, COVERED.from_rows(rows))


def _received(build: Build) -> pa.Table:
    """Return each article's day, and when its current version reached the lake."""
    catalog = build.lake.read(CATALOG, WHOLE, ["article_id", "day", "received_at", "is_current", "reject_reason"])
    return catalog.filter(pc.field("is_current") & pc.field("reject_reason").is_null())


def _stories_of(build: Build, ids: Collection[str]) -> dict[str, str]:
    """Return the story of each of these articles that has one."""
    found = find_articles(build, ids)
    days = sorted({article.day for article in found.values()})
    placed = _placed_on(build, days, "article_id", {article.article_id for article in found.values()})
    return {given: placed[article.article_id] for given, article in found.items() if article.article_id in placed}


def _placed_on(build: Build, days: Sequence[date], column: str, values: Iterable[str]) -> dict[str, str]:
    """Return the story of each article of these days that has one of the values in a column of the placements."""
    wanted, stories = pa.array(list(values), pa.string()), dict[str, str]()
    for day in days:
        if len(wanted) and build.stamp(PLACEMENTS, day):
            own = rows_among(build.lake.read(PLACEMENTS, day, ["article_id", "story_id"]), column, wanted)
            stories.update(zip(own["article_id"].to_pylist(), own["story_id"].to_pylist(), strict=True))
    return stories
