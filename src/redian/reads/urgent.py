"""Which stories of the last hours have fresh and urgent news, and how far that news must spread to break."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from itertools import dropwhile
from statistics import fmean

from redian.algorithms.lines.urgency import (
    ATTACK,
    DISASTER,
    TURNS_OF_A_WAR,
    are_elsewhere,
    first_rank_kind,
    is_no_happening,
    is_only_said,
    is_remote,
    tell_the_same,
    tells_of_an_act,
    urgency_of,
)
from redian.core import bundled
from redian.core.days import day_of
from redian.reads.reader import Reader

_MEMORY = timedelta(hours=48)
"""How long before the hours a title still makes the same news old."""
_TOO_LATE = timedelta(hours=6)
"""News that has not spread enough in this time can wait for the briefing."""
_SAME_TURN = timedelta(hours=18)
"""For this long, news of one kind in one story or one war is one turn, however it is worded."""
_LEAST_URGENT = 0.1
"""A title of less urgency makes no story break, whatever its cues."""
_SLIGHT = 0.2
"""News of less urgency never breaks, however often it is told, unless its cues give it the first rank."""
_MAJOR = 0.35
"""News of this urgency breaks even if the rules take its line for minor."""
_CLOSE_TO_THE_LEAD, _LONG_TITLE = 0.75, 36
"""A title may head an alert with this share of the highest urgency. One of more characters does so only at need."""
_FIRST_REPORTS = 5
"""In a story of no more titles than this, all are taken to tell of its disaster."""

_FIRST_RANK, _REMOTE, _NO_ACT = 1.0, -1.5, -1.0
"""What each adds to the log odds of a piece of news, beyond what the model of single titles makes of it."""
_EVEN_BAR = 0.45
"""The share of the day's bar that news with even odds must pass."""
_ODDS_PER_HEAT = 3
"""Twice the heat makes up for odds that are 2 to this power times as low."""


@dataclass(frozen=True, eq=False)
class Title:
    """A row of breaking_titles.sql."""

    article_id: str
    story_id: str
    site: str
    family: str
    text: str
    published_at: datetime
    is_abroad: bool

    @property
    def urgency(self) -> float:
        return urgency_of(self.text)

    @cached_property
    def is_urgent(self) -> bool:
        """Whether it could make a story break, as a preview, a comment or a reaction never can."""
        return self.urgency >= _LEAST_URGENT and not is_no_happening(self.text)

    @cached_property
    def kind(self) -> str | None:
        return first_rank_kind(self.text, self.is_abroad) if self.is_urgent else None

    def weighs_like(self, other: "Title") -> bool:
        return 2 * self.urgency >= other.urgency or bool(self.kind and self.kind == other.kind)

    def retells(self, other: "Title") -> bool:
        """Say whether two titles are worded alike, or tell the same news of the first rank."""
        if self.kind and self.kind == other.kind:
            is_one_story = self.story_id == other.story_id
            # A disaster's toll rises for days, but a war may take a new turn each night.
            if is_one_story and self.kind == DISASTER:
                return True
            if not is_one_story and are_elsewhere(self.text, other.text):
                return False
            is_soon = abs(self.published_at - other.published_at) <= _SAME_TURN
            if self.kind == ATTACK:  # Each night's is worded like the last.
                return is_soon
            if is_soon and (is_one_story or self.kind in TURNS_OF_A_WAR):
                return True
        return tell_the_same(self.text, other.text)


@dataclass(frozen=True)
class News:
    """One happening in a story, with the titles of the hours that tell it, the earliest first."""

    lead: Title
    """The most urgent of them."""
    titles: Sequence[Title]
    echoes: Sequence[Title]
    """The titles of any story, also from before the hours, that tell the same about as urgently."""

    def was_known_at(self, time: datetime) -> bool:
        return len({one.site for one in self.echoes if one.published_at <= time}) > 1

    @cached_property
    def urgency(self) -> float:
        """The mean of its two most urgent sources, since one title is too often a fluke."""
        best = {one.site: one.urgency for one in sorted(self.titles, key=lambda one: one.urgency)}
        return fmean(sorted(best.values())[-2:])

    @property
    def is_major(self) -> bool:
        """Whether it outweighs the rules' verdict that its line is minor."""
        return bool(self.lead.kind) or self.urgency >= _MAJOR

    @cached_property
    def share_of_bar(self) -> float:
        """The multiple of the day's bar that its heat must pass. It is 0 if a second source is enough."""
        if self.lead.kind == DISASTER and not any(one.is_abroad for one in self.titles):
            return 0
        # Outlets of one family copy each other, so three of them say less than three others do.
        sites_per_family = len({one.site for one in self.titles}) / len({one.family for one in self.titles})
        return _EVEN_BAR * math.exp(-self._log_odds() / _ODDS_PER_HEAT) * math.sqrt(sites_per_family)

    def _log_odds(self) -> float:
        lead = self.lead
        odds = math.log(self.urgency / (1.01 - self.urgency))
        if lead.is_abroad and is_remote(lead.text):
            return odds + _REMOTE
        if lead.kind:
            return odds + _FIRST_RANK
        return odds if tells_of_an_act(lead.text) and not is_only_said(lead.text) else odds + _NO_ACT

    @property
    def heading_ids(self) -> list[str]:
        """The articles that may head its alert, from the fittest: the latest, of those with a short title."""
        least = _CLOSE_TO_THE_LEAD * self.lead.urgency
        fit = [one for one in self.titles if one.is_urgent and one.kind == self.lead.kind and one.urgency >= least]
        latest = sorted(fit, key=lambda one: one.published_at, reverse=True)
        return [one.article_id for one in sorted(latest, key=lambda one: len(one.text) > _LONG_TITLE)]


def fresh_news(reader: Reader, start: datetime, now: datetime) -> dict[str, News]:
    """Return the news that is likeliest to break, for each story that has any between two times."""
    since, zone = start - _MEMORY, reader.home.settings.timezone
    span = {"first": day_of(since, zone), "last": day_of(now, zone), "since": since, "now": now}
    return news_in([Title(**row) for row in reader.rows(bundled.query("reads/breaking_titles"), **span)], start, now)


def news_in(titles: Sequence[Title], start: datetime, now: datetime) -> dict[str, News]:
    """Do as `fresh_news` does, given the titles up to `now`, the earliest first."""
    stories: dict[str, list[Title]] = defaultdict(list)
    for title in titles:
        if title.published_at > start:
            stories[title.story_id].append(title)
    urgent = [title for title in titles if title.is_urgent]
    old_until, found = max(start, now - _TOO_LATE), {}
    for story, own in stories.items():
        weighty = (news for news in _happenings(own, urgent) if news.lead.kind or news.urgency >= _SLIGHT)
        if fresh := [news for news in weighty if not news.was_known_at(old_until)]:
            found[story] = min(fresh, key=lambda news: news.share_of_bar / _rough_heat(news))
    return found


def _happenings(titles: Sequence[Title], all_urgent: Sequence[Title]) -> Iterator[News]:
    """Gather a story's titles around its urgent ones, and yield what two sources tell."""
    urgent = [one for one in titles if one.is_urgent]
    gathered: set[Title] = set()
    for lead in sorted(urgent, key=lambda one: (not one.kind, -one.urgency)):
        if lead in gathered:
            continue
        # The first reports of a disaster are few, and each is worded in its own way.
        is_whole_story = lead.kind == DISASTER and len(titles) <= _FIRST_REPORTS
        same = [one for one in titles if one is lead or is_whole_story or lead.retells(one)]
        # What came before it happened is no part of its spread.
        same = list(dropwhile(lambda one: is_no_happening(one.text), same))
        gathered.update(same)
        if len({one.site for one in same}) > 1:
            echoes = [one for one in (*same, *all_urgent) if one.weighs_like(lead) and lead.retells(one)]
            yield News(lead, same, echoes)


def _rough_heat(news: News) -> float:
    """Return a heat that does not weigh the sources, which is enough to choose among one story's happenings."""
    return sum(map(math.sqrt, Counter(one.site for one in news.titles).values()))
