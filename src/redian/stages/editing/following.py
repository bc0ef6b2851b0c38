"""`follow`: which later events of a story go with the articles that were split from it."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby

import pyarrow as pa

from redian.core.arrays import positions
from redian.lake.tables import EVENT_ARTICLES, EVENTS
from redian.stages.editing.linked import Linked
from redian.stages.engine.build import Build

Words = dict[str | int, float]
"""The weights of what one article or several are about: keywords by their text, and events' terms by their keys."""

_KEYWORD_WEIGHT = 0.5
"""An article's keywords count this much. They are too few to go by alone, but tell an event's parts apart."""
_MARGIN = 1.1
"""An event must be this many times as like the split as like the rest. One that is about as like both stays."""


@dataclass(frozen=True)
class Follower:
    """A split line that later news may join."""

    line: int
    last_day: date
    """The day of the latest article that it names. Up to then it holds only what it names."""
    left: frozenset[str]
    """The stories that its articles were linked into."""


def followed_groups(
    build: Build, articles: Sequence[Linked], taken: Mapping[str, int], followers: Sequence[Follower]
) -> dict[str, int]:
    """Return `taken`, the split line of each duplicate group, with the groups of the events that follow added.

    An event is compared with what each side held when its day began, so no later day changes the choice.
    """
    line_of_group = dict(taken)
    left = {story_id for follower in followers for story_id in follower.left}
    of_line: defaultdict[int, Words] = defaultdict(dict)
    of_rest: defaultdict[str, Words] = defaultdict(dict)
    for day, of_day in groupby((one for one in articles if one.story_id in left), lambda one: one.day):
        originals = [one for one in of_day if one.article_id == one.duplicate_group_id]
        words = _words(build, day, originals)
        events: defaultdict[str, list[Linked]] = defaultdict(list)
        for article in originals:
            if article.duplicate_group_id not in line_of_group:
                events[article.event_id].append(article)

        for event in events.values():
            story_id = event[0].story_id
            rivals = {one.line: of_line[one.line] for one in followers if story_id in one.left and day > one.last_day}
            line = _likest_line(_summed(words[one] for one in event), rivals, of_rest[story_id])
            if line is not None:
                line_of_group |= {one.duplicate_group_id: line for one in event}

        for article in originals:
            line = line_of_group.get(article.duplicate_group_id)
            _add(of_rest[article.story_id] if line is None else of_line[line], words[article])
    return line_of_group


def _likest_line(event: Words, lines: Mapping[int, Words], rest: Words) -> int | None:
    """Return the line that an event follows, or None if it stays.

    While nothing is left of the story, there is nothing to compare with, and the event begins the rest.
    """
    if not lines or not rest:
        return None
    likest = max(lines, key=lambda line: _cosine(event, lines[line]))
    return likest if _cosine(event, lines[likest]) > _MARGIN * _cosine(event, rest) else None


def _words(build: Build, day: date, articles: Sequence[Linked]) -> dict[Linked, Words]:
    """Return what each article is about: the terms of its event, and its own keywords."""
    keywords, weights = build.lake.read(EVENT_ARTICLES, day, ["keywords", "weights"]).columns
    event_ids, keys, key_weights = build.lake.read(EVENTS, day, ["event_id", "keys", "weights"]).columns
    event_rows = positions(pa.array([article.event_id for article in articles], pa.string()), event_ids)
    found = {}
    for article, event in zip(articles, event_rows.tolist(), strict=True):
        own = zip(keywords[article.row].as_py(), weights[article.row].as_py(), strict=True)
        found[article] = {word: _KEYWORD_WEIGHT * weight for word, weight in own}
        found[article].update(zip(keys[event].as_py(), key_weights[event].as_py(), strict=True))
    return found


def _add(total: Words, words: Words) -> None:
    for word, weight in words.items():
        total[word] = total.get(word, 0) + weight


def _summed(parts: Iterable[Words]) -> Words:
    total: Words = {}
    for words in parts:
        _add(total, words)
    return total


def _cosine(left: Words, right: Words) -> float:
    shared = sum(weight * right.get(word, 0) for word, weight in left.items())
    return shared / (math.hypot(*left.values()) * math.hypot(*right.values())) if shared else 0
