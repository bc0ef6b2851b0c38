"""The stories that an editor's splits and merges make.

Clustering never sees a correction. Splits cut its stories into parts, and merges then join parts. So a merged story is
exactly the sum of its parts, later news joins it through any of them, and no other story changes.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from redian.stages.editing.linked import Linked, whole_stories
from redian.stages.editing.named import Named, named
from redian.stages.editing.splits import apply_splits
from redian.stages.engine.build import Build
from redian.stages.engine.lookup import Found

Part = int | str
"""What a split line takes, by the line's index; or what is left of a linked story, by that story's id."""


@dataclass(frozen=True)
class Merged:
    """A story that has gone into an older one."""

    alias_id: str
    first_day: date
    into: Found
    """The earliest article of the merged story."""


@dataclass(frozen=True)
class Regrouping:
    moved: dict[date, dict[str, str]]
    """By day, the story id of each article that has another than the links gave it."""
    merged: list[Merged]
    previous_days: dict[date, date]
    """For each day that continues corrected stories, the earliest day on which one of them was last in the news.

    A correction can continue a story that has long been closed, so this may lie further back than the links reach.
    """
    contradictions: list[str]


def regrouping(build: Build) -> Regrouping:
    """Apply the splits and merges to the linked stories. Ask for it through `build.remembered`, after the links."""
    names = build.remembered(named)
    merged_ids = [given for line, _ in names.corrections.merge for given in line]
    in_merges = [names.articles[given] for given in merged_ids if given in names.articles]
    in_splits = [article for line, _ in names.corrections.split for article in names.of_split(line)]
    articles = whole_stories(build, [*in_merges, *in_splits])
    splits = apply_splits(build, names, articles)

    part_of: dict[Linked, Part] = {
        one: splits.line_of_group.get(one.duplicate_group_id, one.story_id) for one in articles
    }
    firsts = {part_of[article]: article for article in reversed(articles)}
    lines, doubts = _merge_lines(names, part_of, firsts)
    first_of_story = _joined(lines, firsts)
    story_of = {article: first_of_story[part] for article, part in part_of.items()}

    moved: defaultdict[date, dict[str, str]] = defaultdict(dict)
    for article, first in story_of.items():
        if first.article_id != article.story_id:
            moved[article.day][article.article_id] = first.article_id
    merged = [
        Merged(firsts[part].article_id, firsts[part].day, Found(first.article_id, first.day))
        for part, first in first_of_story.items()
        if first != firsts[part]
    ]
    return Regrouping(
        dict(moved),
        sorted(merged, key=lambda one: one.alias_id),
        _previous_days(story_of),
        [*splits.contradictions, *doubts, *_undone_splits(names, part_of, first_of_story)],
    )


def _merge_lines(
    names: Named, part_of: Mapping[Linked, Part], firsts: Mapping[Part, Linked]
) -> tuple[list[set[Part]], list[str]]:
    """Return the parts that each merge line joins, and a message for each id that could mean either of two parts.

    An id names the part that its article is in. But when a story's first article is split off, a merge that names it
    goes on meaning the rest of that story. Otherwise the split would move articles that it does not name.
    The desk's corrections have an order: a merge means the parts as they were when it was made.
    """
    by_id = {article.article_id: article for article in part_of}
    lines, doubts = [], []
    for merge in names.corrections.merge:
        parts: set[Part] = set()
        for given in merge.line:
            found = names.articles.get(given)
            if not found or not (article := by_id.get(found.article_id)):
                continue
            part, rest = part_of[article], firsts.get(article.story_id)
            split = names.corrections.split[part] if isinstance(part, int) else None
            if split and split.turn > merge.turn:
                # The article was split off after the merge, which goes on with the story that it left.
                # If the splits took all of that story, the merge has nothing left of it to join.
                if rest:
                    parts.add(article.story_id)
                continue
            if split and split.turn == merge.turn and not split.line.is_list and rest and article < rest:
                part = article.story_id
                doubts.append(
                    f"merge {given} contradicts the split of that article: the story that it left is merged, "
                    f"and it is not. If that is right, write {rest.article_id} in the merge"
                )
            parts.add(part)
        lines.append(parts)
    return lines, doubts


def _joined(lines: Sequence[set[Part]], firsts: Mapping[Part, Linked]) -> dict[Part, Linked]:
    """Return the earliest article of the story that each part ends in. Lines that share a part make one story."""
    stories: list[set[Part]] = []
    for parts in lines:
        joined = parts.union(*(story for story in stories if story & parts))
        stories = [*(story for story in stories if not story & parts), joined]
    return dict(firsts) | {part: min(firsts[one] for one in story) for story in stories for part in story}


def _undone_splits(
    names: Named, part_of: Mapping[Linked, Part], first_of_story: Mapping[Part, Linked]
) -> Iterator[str]:
    """Yield a message for each split whose articles a merge puts back into the story that they left."""
    undone = {
        part
        for article, part in part_of.items()
        if isinstance(part, int) and first_of_story[part] == first_of_story.get(article.story_id)
    }
    for line in sorted(undone):
        given, story_id = names.corrections.split[line].line.articles[0], first_of_story[line].article_id
        yield f"split {given} contradicts a merge, which puts its articles back into story {story_id}"


def _previous_days(story_of: Mapping[Linked, Linked]) -> dict[date, date]:
    days: defaultdict[Linked, set[date]] = defaultdict(set)
    for article, first in story_of.items():
        days[first].add(article.day)
    steps = [(day, before) for own in days.values() for before, day in pairwise(sorted(own))]
    return dict(sorted(steps, reverse=True))  # Of a day's entries, the last one stays, which is the earliest.
