"""`merge`: stories that an editor has joined.

The links go on seeing them apart. So the merged story is exactly their sum, and later news joins it through either.
"""

from dataclasses import dataclass
from datetime import date

from redian.lake.tables import EVENT_ARTICLES, STORY_LINKS
from redian.stages.editing.named import named
from redian.stages.editing.splits import splits
from redian.stages.engine.lookup import Found, find_articles, row_of
from redian.stages.engine.stage import Build


@dataclass(frozen=True)
class Merged:
    """A story that has gone into an older one."""

    alias_id: str
    first_day: date
    into: Found
    """The earliest article of them all."""


def merges(build: Build) -> list[Merged]:
    names = build.remembered(named)
    sets: list[set[str]] = []
    for line in names.corrections.merge:
        articles = [names.articles[given] for given in line if given in names.articles]
        stories = {story_id for article in articles if (story_id := _linked_story(build, article))}
        joined = stories.union(*(other for other in sets if other & stories))
        sets = [*(other for other in sets if not other & stories), joined]

    firsts, found = find_articles(build, set().union(*sets)), []
    for stories in sets:
        oldest_first = sorted((firsts[one] for one in stories if one in firsts), key=lambda one: _place(build, one))
        found += [Merged(other.article_id, other.day, oldest_first[0]) for other in oldest_first[1:]]
    return sorted(found, key=lambda merged: merged.alias_id)


def joining_days(build: Build) -> dict[date, date]:
    """The days on which a correction may continue a story that has long been closed, each with that story's first."""
    joins = [(merged.first_day, merged.into.day) for merged in build.remembered(merges)]
    joins += [(member.day, split.first_day) for split in build.remembered(splits) for member in split.members]
    return dict(sorted(joins, reverse=True))


def _linked_story(build: Build, article: Found) -> str | None:
    placed = row_of(build, EVENT_ARTICLES, article.day, article.article_id, "event_id")
    linked = placed and row_of(build, STORY_LINKS, article.day, placed["event_id"], "story_id")
    return linked["story_id"] if linked else None


def _place(build: Build, article: Found) -> tuple[date, int]:
    found = row_of(build, EVENT_ARTICLES, article.day, article.article_id)
    return article.day, found["row"] if found else 0
