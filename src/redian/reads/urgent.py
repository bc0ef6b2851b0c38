"""Which stories of the last hours have news that may be worth an interruption, by their titles up to that time."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from redian.algorithms.lines.urgency import first_rank_kind, is_notable, tell_the_same
from redian.core import bundled
from redian.core.days import day_of
from redian.reads.reader import Reader, Row

_MEMORY = timedelta(hours=48)
"""How long before the hours a title still makes the same news old."""
_LONG_TITLE = 36
_NOTABLE_SHARE = 0.5
"""An ordinary story is minor unless more than this share of its titles are notable."""
_NEW_SHARE = 0.8
"""An ordinary story is new if this share of its articles are of the hours."""


@dataclass
class Urgent:
    first_rank: dict[str, list[str]] = field(default_factory=dict)
    """The stories with fresh news of the first rank, each with the articles that tell it, the fittest first."""
    notable: dict[str, list[str]] = field(default_factory=dict)
    """Likewise, the new stories of ordinary news that is not minor."""
    rivals: list[str] = field(default_factory=list)
    """The stories that got news of the first rank in the past day, which share a subscription's rate."""


def urgent(reader: Reader, start: datetime, now: datetime, takes_light_news: bool = False) -> Urgent:
    """Judge the stories that have two sources between two times. No later article is read."""
    since, zone = start - _MEMORY, reader.home.settings.timezone
    span = {"first": day_of(since, zone), "last": day_of(now, zone), "since": since, "start": start, "now": now}
    articles = reader.rows(bundled.query("reads/breaking_titles"), **span)
    grave = [one | {"kind": kind} for one in articles if (kind := first_rank_kind(one["title"], one["is_abroad"]))]
    found, grave_of = Urgent(), _by_story(grave)
    found.rivals = [story for story, own in grave_of.items() if own[0]["age"] <= timedelta(1).total_seconds()]
    for story, own in _by_story([article for article in articles if article["is_recent"]]).items():
        is_new = len(own) >= _NEW_SHARE * own[0]["story_size"]
        if story in grave_of:
            if telling := _fresh(grave_of[story], grave, is_new):
                found.first_rank[story] = _ids(telling)
        elif is_new:
            telling = [article for article in own if is_notable(article["title"], takes_light_news)]
            if len(telling) > _NOTABLE_SHARE * len(own):
                found.notable[story] = _ids(telling)
    return found


def _fresh(own: list[Row], grave: list[Row], is_new: bool) -> list[Row]:
    """Return those of a story's titles of the first rank that tell what was not known before the hours."""
    old_kinds = {article["kind"] for article in own if not article["is_recent"]}
    telling = [article for article in own if article["kind"] not in old_kinds]
    # In a running story, one source's word is too often a passing remark.
    if len({article["site"] for article in telling}) < (1 if is_new else 2):
        return []
    # The same news may be in two stories, and then it belongs to the one that had it first.
    earlier = [one for one in grave[: grave.index(telling[0])] if one["kind"] == telling[0]["kind"]]
    is_retold = any(tell_the_same(one["title"], article["title"]) for one in earlier for article in telling)
    return [] if is_retold else telling


def _by_story(articles: list[Row]) -> dict[str, list[Row]]:
    stories = defaultdict(list)
    for article in articles:
        stories[article["story_id"]].append(article)
    return stories


def _ids(articles: list[Row]) -> list[str]:
    """List articles from the fittest to head an alert: the latest, of those whose title is short enough."""
    fittest = sorted(articles, key=lambda one: (len(one["title"]) > _LONG_TITLE, one["age"]))
    return [one["article_id"] for one in fittest]
