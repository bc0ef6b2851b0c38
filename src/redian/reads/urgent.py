"""Which stories of the last hours have news that may be worth an interruption, by their titles up to that time."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from statistics import fmean

from redian.algorithms.lines.urgency import (
    acts_of,
    first_rank_kind,
    is_only_said,
    is_remote,
    tell_the_same,
    urgency_of,
)
from redian.core import bundled
from redian.core.days import day_of
from redian.reads.reader import Reader, Row

_MEMORY = timedelta(hours=48)
"""How long before the hours a title still makes the same news old."""
_LONG_TITLE = 36
_NEW_SHARE = 0.8
"""A story is new if this share of its articles are of the hours."""
_MINOR = 0.15
"""A title that is less urgent than this never makes a story break, even if the cues give it the first rank."""
_MAJOR = 0.35
"""A running story's turn must be this urgent, and an earlier title that is has told its news."""
_VERY_URGENT = 0.6
"""From here on, an act needs only a second source."""
_BAR_OF_MAJOR_NEWS, _BAR_ABROAD, _BAR_WITHOUT_AN_ACT = 0.4, 1.2, 2.2
"""The multiples of the day's bar that such stories must pass. Other news at home must pass the bar itself."""
_TOO_LATE = timedelta(hours=6).total_seconds()
"""News that has not spread enough in this time can wait for the briefing."""


@dataclass
class Urgent:
    telling: dict[str, list[str]] = field(default_factory=dict)
    """The stories that may break, each with the articles that tell its fresh news, the fittest first."""
    first_rank: set[str] = field(default_factory=set)
    """Those of them that need only a second source."""
    bars: dict[str, float] = field(default_factory=dict)
    """The rest, each with the multiple of the bar that its heat must pass."""
    major: set[str] = field(default_factory=set)
    """Those whose news outweighs the rules' verdict that their line is minor."""
    rivals: list[str] = field(default_factory=list)
    """The stories that got news of the first rank in the past day, which share a subscription's rate."""


def urgent(reader: Reader, start: datetime, now: datetime) -> Urgent:
    """Judge the stories that have two sources between two times. No later article is read."""
    since, zone = start - _MEMORY, reader.home.settings.timezone
    span = {"first": day_of(since, zone), "last": day_of(now, zone), "since": since, "start": start, "now": now}
    return _judged(reader.rows(bundled.query("reads/breaking_titles"), **span))


def _judged(articles: list[Row]) -> Urgent:
    """Judge stories by the rows of breaking_titles.sql."""
    weighty = [one | {"urgency": urgency} for one in articles if (urgency := urgency_of(one["title"])) >= _MINOR]
    weighty = [one for one in weighty if not (one["is_abroad"] and is_remote(one["title"]))]
    grave = [one | {"kind": kind} for one in weighty if (kind := first_rank_kind(one["title"], one["is_abroad"]))]
    found, grave_of, weighty_of = Urgent(), _by_story(grave), _by_story(weighty)
    told = [one for one in weighty if one["urgency"] >= _MAJOR and acts_of(one["title"])]
    for story, own in _by_story([article for article in articles if article["is_recent"]]).items():
        is_new = len(own) >= _NEW_SHARE * own[0]["story_size"]
        is_grave = story in grave_of
        telling = _fresh(grave_of[story], grave, is_new) if is_grave else _untold(weighty_of[story], told, is_new)
        urgency = _urgency(telling, own)
        if not telling or (not is_grave and urgency < (_MINOR if is_new else _MAJOR)):
            continue
        found.telling[story] = _ids([one for one in telling if is_grave or one["urgency"] >= urgency])
        if not is_grave and (bar := _bar(telling, urgency)):
            found.bars[story] = bar
        else:
            found.first_rank.add(story)
        if is_grave or urgency >= _MAJOR:
            found.major.add(story)
    lately = {story for story, own in grave_of.items() if own and own[0]["age"] <= timedelta(1).total_seconds()}
    found.rivals = sorted(lately | found.first_rank)
    return found


def _bar(telling: list[Row], urgency: float) -> float:
    """Return the multiple of the day's bar that a story's heat must pass. It is 0 if a second source is enough."""
    if not any(acts_of(article["title"]) for article in telling):
        return _BAR_WITHOUT_AN_ACT
    if urgency >= _VERY_URGENT:
        return 0
    if all(article["is_abroad"] for article in telling):
        return _BAR_ABROAD if urgency >= _MAJOR else _BAR_WITHOUT_AN_ACT
    return _BAR_OF_MAJOR_NEWS if urgency >= _MAJOR else 1


def _urgency(telling: list[Row], own: list[Row]) -> float:
    """Return a story's urgency: the mean of its two most urgent sources, since one title is too often a fluke."""
    best = dict.fromkeys((article["site"] for article in own), 0.0)
    for article in telling:
        best[article["site"]] = max(best[article["site"]], article["urgency"])
    return fmean(sorted(best.values())[-2:])


def _untold(own: list[Row], told: list[Row], is_new: bool) -> list[Row]:
    """Return those of a story's urgent titles of the hours whose news no earlier title has told."""
    telling = [article for article in own if article["is_recent"] and not is_only_said(article["title"])]
    if not is_new:
        # A running story needs a kind of act that it has not had.
        known = {act for one in own if not one["is_recent"] and one in told for act in acts_of(one["title"])}
        telling = [article for article in telling if acts_of(article["title"]) - known]
    if not telling or telling[0]["age"] > _TOO_LATE:
        return []
    earlier = [one for one in told if one["age"] > telling[0]["age"]]
    is_retold = any(tell_the_same(one["title"], article["title"]) for one in earlier for article in telling)
    return [] if is_retold else telling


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
