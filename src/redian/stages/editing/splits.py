"""`split`: stories that an editor has made of some articles."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np
import pyarrow as pa

from redian.core.arrays import Ints, positions
from redian.lake.tables import DUPLICATES
from redian.stages.editing.named import named
from redian.stages.engine.lookup import row_of
from redian.stages.engine.stage import Build


@dataclass(frozen=True, order=True)
class Member:
    """An original, which takes its reprints along."""

    day: date
    original_id: str
    may_be_event: bool
    """It was named by its own id, which is also its event's if it is the earliest there."""


@dataclass(frozen=True)
class Split:
    story_id: str
    members: tuple[Member, ...]
    """In order of their days."""

    @property
    def first_day(self) -> date:
        return self.members[0].day

    @property
    def last_day(self) -> date:
        return self.members[-1].day


def splits(build: Build) -> list[Split]:
    """A text that two lines name, through its reprints, stays with the first."""
    names, found = build.remembered(named), []
    taken: set[str] = set()
    for line in names.corrections.split:
        members = [member for given in set(line) if (member := _member(build, given))]
        if members := sorted(member for member in members if member.original_id not in taken):
            taken.update(member.original_id for member in members)
            first_day = [member for member in members if member.day == members[0].day]
            earliest = min(first_day, key=lambda member: _row(build, member))
            found.append(Split(earliest.original_id, tuple(members)))
    return found


def members_on(build: Build, day: date) -> list[tuple[str, Member]]:
    """Each with the id of its story."""
    return [(split.story_id, one) for split in build.remembered(splits) for one in split.members if one.day == day]


def split_ids(members: Sequence[tuple[str, Member]], articles: pa.Table, event: Ints, first_rows: Ints) -> pa.Array:
    """The story that each article is split into, or null.

    An event's id stands for the whole event, unless another of its articles is named too.
    """
    stories = np.full(len(articles), None, object)
    originals = pa.array([member.original_id for _, member in members], pa.string())
    rows = positions(originals, articles["article_id"])
    named_in = Counter(event[rows])
    for row, (story_id, member) in zip(rows, members, strict=True):
        is_event = member.may_be_event and first_rows[event[row]] == row and named_in[event[row]] == 1
        in_group = positions(articles["duplicate_group_id"], pa.array([member.original_id])) == 0
        stories[event == event[row] if is_event else in_group] = story_id
    return pa.array(stories, pa.string())


def _member(build: Build, given: str) -> Member | None:
    article = build.remembered(named).articles.get(given)
    group = article and row_of(build, DUPLICATES, article.day, article.article_id, "duplicate_group_id", "original_day")
    if not article or not group:
        return None
    return Member(group["original_day"], group["duplicate_group_id"], group["duplicate_group_id"] == article.article_id)


def _row(build: Build, member: Member) -> int:
    found = row_of(build, DUPLICATES, member.day, member.original_id)
    return int(found["row"]) if found else 0
