"""Alerts: the stories of a watchlist that are new to a subscriber, or surge.

What a subscriber knows is remembered by article, because a story's id can change.
"""

from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property

from redian.core.bundled import query
from redian.delivery.due import Due, current_stories
from redian.delivery.receipts import Receipts
from redian.presentation.briefing.composing import Composer
from redian.presentation.briefing.model import Briefing
from redian.reads.filters import Filter
from redian.reads.periods import Period
from redian.reads.rankings import hot
from redian.reads.reader import Row
from redian.reads.verdicts import worth_reading

_LEAST_SURGE = 5
_USUAL_DAYS = 7


@dataclass(frozen=True)
class Alerts:
    composer: Composer
    only: Filter
    """It names the watchlist, and may narrow it further, as to negative news."""
    receipts: Receipts
    today: date

    def due(self, top: int) -> Due | None:
        """Compose the alert that is owed, if any. Stories past `top` stay owed, and go with the next one."""
        reader, say, since = self.composer.reader, self.composer.say, self.receipts.since
        period = Period("span", since, self.today, is_news=True)
        topics = hot(reader, period, self.only).rows()
        owed = worth_reading(
            topic | {"trend": reason} for topic in topics if (reason := self._reason(topic["story_id"]))
        )
        if not owed:
            return None
        shown: list[Row] = [topic | {"rank": topic["number"]} for topic in owed[:top]]
        overview = say("alert overview", say("story", len(owed)))
        if left := len(owed) - len(shown):
            overview += say("more to come", say("story", left))
        briefing = Briefing(
            " · ".join(
                [*self.only.labels_in(self.composer.language), say("negative alert" if self.only.tone else "alert")]
            ),
            self.composer.language,
            overview=overview,
            topics=tuple(self.composer.topic(topic, period, self.only) for topic in shown),
        )
        return Due(
            briefing, story_marks={topic["story_id"]: list(self._mentions[topic["story_id"]]) for topic in shown}
        )

    def running_marks(self) -> list[str]:
        """Return the marks of the stories that are still in the news, which must be kept however long they run."""
        return [article for article, story in self._known_articles.items() if story in self._mentions]

    def _reason(self, story_id: str) -> str | None:
        if story_id not in self._known_stories:
            return "new"
        mentions = self._mentions[story_id]
        counts = Counter(mentions.values())
        untold = Counter(day for article, day in mentions.items() if article not in self.receipts.marks)
        for day in (day for day in untold if day >= self.receipts.since):
            earlier = [counts[day - timedelta(n)] for n in range(1, min(_USUAL_DAYS, (day - min(counts)).days) + 1)]
            usual = sum(earlier) / len(earlier) if earlier else 0
            # The day must also have doubled since the last alert, or a busy day would send one every hour.
            if untold[day] >= max(_LEAST_SURGE, counts[day] / 2) and counts[day] >= 2 * usual:
                return "surging"
        return None

    @cached_property
    def _mentions(self) -> dict[str, dict[str, date]]:
        """Map each story with recent news of the subject to the day of each of its articles about it."""
        days = {"since": self.receipts.since, "today": self.today}
        rows = self.composer.reader.rows(query("delivery/recent_mentions"), **self.only.parameters, **days)
        return {row["story_id"]: dict(zip(row["article_ids"], row["days"], strict=True)) for row in rows}

    @cached_property
    def _known_articles(self) -> dict[str, str]:
        return current_stories(self.composer.reader, self.receipts.marks)

    @cached_property
    def _known_stories(self) -> set[str]:
        return set(self._known_articles.values())
