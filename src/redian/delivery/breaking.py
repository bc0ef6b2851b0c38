"""Breaking alerts: a story is told once, as it breaks, and again only for a later turn of the first rank."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property

from redian.algorithms.lines.urgency import DISASTER, first_rank_kind
from redian.delivery.due import Due, current_stories
from redian.delivery.receipts import Receipts
from redian.presentation.briefing.composing import Composer
from redian.presentation.briefing.model import Briefing
from redian.reads import breaking
from redian.reads.filters import Filter
from redian.reads.reader import Row
from redian.reads.urgent import News, fresh_news

_MARKS_A_STORY, _MARKS_ITS_NEWS = 10, 3
_PAUSE = timedelta(hours=3)
"""What comes sooner than this after the last article that an alert knew of is taken for a part of its news."""


def _news_of(topic: Row) -> str:
    return str(topic["repeats"] or topic["story_id"])


@dataclass(frozen=True)
class BreakingAlerts:
    composer: Composer
    only: Filter
    receipts: Receipts
    now: datetime
    per_day: int

    def due(self, top: int) -> Due | None:
        """Compose the alert that is owed, if any. Stories past `top` go with the next one, if they still spread."""
        say = self.composer.say
        if not (owed := self._owed()):
            return None
        shown: list[Row] = [
            topic | {"rank": rank, "number": rank, "trend": "new" if topic["trend"] == "new" else "surging"}
            for rank, topic in enumerate(owed[:top], 1)
        ]
        briefing = Briefing(
            " · ".join(
                [*self.only.labels_in(self.composer.language), say("breaking"), f"{self._hours.now:%m-%d %H:%M}"]
            ),
            self.composer.language,
            overview=say("breaking overview", self._hours.count, say("story", len(shown))),
            topics=tuple(self.composer.topic(topic, self._hours.days, self.only) for topic in shown),
        )
        return Due(briefing, story_marks={topic["story_id"]: topic["marks"] for topic in shown})

    def running_marks(self) -> list[str]:
        """Return the marks of the stories that are still in the news, which must be kept however long they run."""
        running = {topic["story_id"] for topic in self._topics}
        return [article for article, story in self._known_articles.items() if story in running]

    def _owed(self) -> list[Row]:
        """Return the breaking stories, each with its `marks`.

        One is left out if its news has been told, or is about to be by a hotter one.
        """
        if not (candidates := [topic for topic in self._topics if topic["is_breaking"]]):
            return []
        known = set(self._known_articles.values()) - self._turned()
        told = {_news_of(topic) for topic in self._topics if topic["story_id"] in known}
        told_articles, owed = set(self._known_articles), []
        for topic in candidates:
            story = topic["story_id"]
            # A build may leave one happening in two stories.
            echoes = self._news[story].echoes if story in self._news else []
            is_echo = any(one.article_id in told_articles for one in echoes if one.story_id != story)
            if _news_of(topic) not in told and not is_echo:
                told.add(_news_of(topic))
                marks = self._marks(story)
                told_articles.update(marks)
                owed.append(topic | {"marks": marks})
        return owed

    def _turned(self) -> set[str]:
        """Return the stories that have been told, and have had fresh news of the first rank since."""
        query = """
            select story_id, max(published_at) as until, list(title) as titles from articles
            where list_contains($marks::text[], article_id) group by story_id
        """
        turned = set()
        for told in self.composer.reader.rows(query, marks=list(self._known_articles)):
            if not (news := self._news.get(told["story_id"])) or not news.lead.kind:
                continue
            is_rising_toll = news.lead.kind == DISASTER and DISASTER in map(first_rank_kind, told["titles"])
            if not is_rising_toll and news.titles[0].published_at > told["until"] + _PAUSE:
                turned.add(told["story_id"])
        return turned

    def _marks(self, story_id: str) -> list[str]:
        """Return a few of a story's articles, by which it is known again after a merge, a split or a takedown."""
        query = """
            select article_id from articles where story_id = $id and published_at <= $now
            order by published_at desc, article_id
        """
        latest = self.composer.reader.answer(query, id=story_id, now=self.now).page(_MARKS_A_STORY).rows()
        # In a busy story, the latest articles are all reactions, and none of them tells the news itself.
        telling = self._news[story_id].heading_ids[:_MARKS_ITS_NEWS] if story_id in self._news else []
        return sorted({story_id, *telling, *(row["article_id"] for row in latest)})

    @cached_property
    def _hours(self) -> breaking.Hours:
        return breaking.hours_of(self.composer.reader, breaking.ALERT_HOURS, self.now)

    @cached_property
    def _topics(self) -> list[Row]:
        return breaking.hot(self.composer.reader, self._hours, self.only, self.per_day).rows()

    @cached_property
    def _news(self) -> dict[str, News]:
        return fresh_news(self.composer.reader, self._hours.start, self._hours.now)

    @cached_property
    def _known_articles(self) -> dict[str, str]:
        return current_stories(self.composer.reader, self.receipts.marks)
