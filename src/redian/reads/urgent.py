"""Which stories of the last hours have news that may be worth an interruption, by their titles up to that time."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from statistics import fmean

import numpy as np

from redian.algorithms.lines.urgency import (
    acts_of,
    first_rank_kind,
    is_only_said,
    is_public_affair,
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
_URGENCIES = (_MINOR, 0.25, 0.4, 0.65)
_BARS_OF_PUBLIC_AFFAIRS = (1.0, 0.7, 0.3, 0.2)
_BARS_AT_HOME = (1.0, 1.0, 0.8, 0.45)
_BARS_ABROAD = (1.6, 1.25, 0.75, 0.4)
"""At each of the urgencies, a story needs this multiple of the day's bar. Past the last, it needs no heat."""
_REMOTE_BAR, _NO_ACT_BAR = 0.9, 2.2
"""The least multiples for remote news, and for titles that tell of no known kind of act."""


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
        if bar := _bar(telling, urgency, is_grave):
            found.bars[story] = bar
        else:
            found.first_rank.add(story)
        if is_grave or urgency >= _MAJOR:
            found.major.add(story)
    lately = {story for story, own in grave_of.items() if own and own[0]["age"] <= timedelta(1).total_seconds()}
    found.rivals = sorted(lately | found.first_rank)
    return found


def _bar(telling: list[Row], urgency: float, is_grave: bool) -> float:
    """Return the multiple of the day's bar that a story's heat must pass. It is 0 if a second source is enough."""
    titles = [article["title"] for article in telling]
    is_abroad = all(article["is_abroad"] for article in telling)
    bars = (
        _BARS_ABROAD if is_abroad else _BARS_OF_PUBLIC_AFFAIRS if any(map(is_public_affair, titles)) else _BARS_AT_HOME
    )
    bar = 0.0 if is_grave else float(np.interp(urgency, _URGENCIES, bars, right=0))
    if is_abroad and all(map(is_remote, titles)):
        bar = max(bar, _REMOTE_BAR)
    if not (is_grave or any(acts_of(title) and not (is_abroad and is_only_said(title)) for title in titles)):
        bar = max(bar, _NO_ACT_BAR)
    return bar


def _urgency(telling: list[Row], own: list[Row]) -> float:
    """Return a story's urgency: the mean of its two most urgent sources, since one title is too often a fluke."""
    best = dict.fromkeys((article["site"] for article in own), 0.0)
    for article in telling:
        best[article["site"]] = max(best[article["site"]], article["urgency"])
    return fmean(sorted(best.values())[-2:])


def _untold(own: list[Row], told: list[Row], is_new: bool) -> list[Row]:
    """Return those of a story's urgent titles of the hours whose news no earlier title has told."""
    telling = [article for article in own if article["is_recent"]]
    if not is_new:
        # A running story needs a kind of act that it has not had.
        known = {act for one in own if not one["is_recent"] and one in told for act in acts_of(one["title"])}
        telling = [article for article in telling if acts_of(article["title"]) - known]
        if all(is_only_said(article["title"]) for article in telling):
            return []
    earlier = [one for one in told if telling and one["age"] > telling[0]["age"]]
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
