"""Putting a briefing together from the published tables."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from zoneinfo import ZoneInfo

from redian.core.bundled import query
from redian.core.days import week_name
from redian.report.briefing.inert import safe_url
from redian.report.briefing.model import Briefing, Topic, shortened
from redian.report.briefing.words import Language, say
from redian.report.rankings import Ranking
from redian.report.reader import Reader, Row

_LONGEST_HEADLINE, _LONGEST_SUMMARY, _LONGEST_SOURCE = 120, 300, 40


@dataclass(frozen=True)
class Composer:
    reader: Reader
    zone: ZoneInfo
    language: Language

    def briefing(self, ranking: Ranking, top: int) -> Briefing:
        first, last, watchlist = ranking.first, ranking.last, ranking.watchlist
        name = [self.say("daily"), str(first)] if first == last else [self.say("weekly"), _week(first, last)]
        topics = tuple(self.topic(row, first, last, watchlist) for row in ranking.topics[:top])
        return Briefing(
            " · ".join([watchlist, *name] if watchlist else name),
            self.language,
            tuple(self._notices(ranking)),
            self._overview(ranking, len(topics)),
            topics,
        )

    def topic(self, row: Row, first: date, last: date, watchlist: str | None) -> Topic:
        """Describe a row of the ranking of the days from `first` to `last`."""
        story_id = row["story_id"]
        (linked,) = self.reader.rows(
            query("report/briefed"),
            story_id=story_id,
            headline=row["headline"],
            first=first,
            last=last,
            watchlist=watchlist,
        )
        (earliest,) = self.reader.rows(query("report/first_in_period"), story_id=story_id, first=first, last=last)
        source, when = shortened(earliest["source"] or "", _LONGEST_SOURCE), self._when(earliest)
        (story,) = self.reader.rows("select first_day from stories where story_id = $id", id=story_id)
        since = str(story["first_day"]) if story["first_day"] < first else ""
        origin = [self.say("since", since)] if since else []
        if source:
            origin.append(self.say("first in period" if since else "first", source, when))
        counts = [self.say(noun, row[f"{noun}_count"]) for noun in ("article", "original", "source")]
        is_in_passing = watchlist and not linked["in_title"] and linked["snippet"]
        return Topic(
            rank=row["rank"],
            story_id=story_id,
            headline=shortened(row["headline"], _LONGEST_HEADLINE),
            summary=shortened(row["summary"] or "", _LONGEST_SUMMARY),
            trend=row["trend"],
            article_count=row["article_count"],
            original_count=row["original_count"],
            source_count=row["source_count"],
            first_source=source,
            first_published=when,
            url=safe_url(linked["url"] or ""),
            mention=self.say("mention", shortened(linked["snippet"], _LONGEST_HEADLINE)) if is_in_passing else "",
            facts=" · ".join([self.say(row["trend"]), *counts, *origin]),
            since=since,
        )

    def say(self, key: str, *values: object) -> str:
        return say(self.language, key, *values)

    def _when(self, article: Row) -> str:
        if not article["time_is_known"]:
            return str(article["day"])
        return f"{article['published_at'].astimezone(self.zone):%Y-%m-%d %H:%M}"

    def _notices(self, ranking: Ranking) -> Iterator[str]:
        for day in ranking.bad_days:
            yield self.say("distrust", day["day"], self.say(day["status"]))
        if ranking.is_partial:
            yield self.say("is partial")
        if ranking.failed_sources:
            yield self.say("lacks sources", shortened(", ".join(ranking.failed_sources), _LONGEST_HEADLINE))

    def _overview(self, ranking: Ranking, shown: int) -> str:
        if not shown:
            return self.say("nothing watched", ranking.watchlist) if ranking.watchlist else self.say("nothing")
        if not ranking.watchlist:
            return self.say("overview", self.say("article", ranking.article_count), self.say("story", shown))
        matching = sum(topic["article_count"] for topic in ranking.topics)
        share, stories = matching / ranking.article_count, self.say("story", len(ranking.topics))
        overview = self.say("watched overview", self.say("article", matching), ranking.watchlist, share, stories)
        surges = self.reader.rows(
            "from watchlist_days where watchlist = $name and day between $first and $last and is_surge order by day",
            name=ranking.watchlist,
            first=ranking.first,
            last=ranking.last,
        )
        days = ", ".join(f"{row['day']:%m-%d}" for row in surges)
        return overview + (self.say("list surges", days) if surges else "")


def _week(monday: date, sunday: date) -> str:
    return f"{week_name(monday)} ({monday:%m-%d} – {sunday:%m-%d})"
