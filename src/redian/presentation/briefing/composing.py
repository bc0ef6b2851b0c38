"""Putting a briefing together from a ranking. It says nothing that was not known at the period's end."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from zoneinfo import ZoneInfo

from redian.core.choices import GRAVE, SLIGHT, Language
from redian.core.days import week_name
from redian.presentation.briefing.inert import safe_url
from redian.presentation.briefing.model import Briefing, Topic, shortened
from redian.presentation.briefing.words import say
from redian.reads.boards import searched
from redian.reads.citing import Citation, citation, recorded_citation
from redian.reads.concerns import concern_name, severity_name
from redian.reads.filters import Filter
from redian.reads.periods import Period
from redian.reads.rankings import Ranking, rankable_lines
from redian.reads.reader import Reader, Row
from redian.reads.trends import watchlist_trends
from redian.reads.verdicts import worth_reading

LONGEST_HEADLINE, LONGEST_SUMMARY, _LONGEST_SOURCE = 120, 300, 40
_LONGEST_ENTRY, _MOST_ENTRIES = 50, 3


@dataclass(frozen=True)
class Composer:
    reader: Reader
    zone: ZoneInfo
    language: Language

    def briefing(self, ranking: Ranking, top: int) -> Briefing:
        """Compose the briefing of a day's or a week's ranking, from its first `top` lines that are worth reading."""
        period, watchlist = ranking.period, ranking.only.watchlist
        topics = tuple(
            self._cited(row, recorded_citation(row)) if ranking.is_recorded else self.topic(row, period, ranking.only)
            for row in worth_reading(ranking.topics)[:top]
        )
        overview = self._overview(ranking, len(topics))
        if ranking.only.labels == [watchlist] and not ranking.only.tone:
            entries = [row for row in searched(self.reader, period, watchlist).rows() if not row["story_id"]]
            overview += self.unreported(entries[:_MOST_ENTRIES]) if entries else ""
        return Briefing(self._title(ranking), self.language, tuple(self._notices(ranking)), overview, topics)

    def in_sections(self, whole: Ranking, sections: Mapping[str, tuple[Ranking, int]]) -> Briefing:
        """Compose one briefing from each titled ranking's top lines. News stands only in the first that takes it."""
        # A narrower ranking forgets that a line repeats one which is outside it, so the overall verdicts are read.
        lines = rankable_lines(self.reader, whole.period, Filter())
        repeats = lines.within("from answer where repeats is not null").rows()
        repeated = {row["story_id"]: row["repeats"] for row in repeats}
        offered = {title: (worth_reading(ranking.topics), top) for title, (ranking, top) in sections.items()}
        folded = {row["story_id"] for row in repeats if row.get("judged_by") == "editor"}
        topics = [
            replace(self.topic(row | {"number": number}, whole.period, sections[title][0].only), section=title)
            for number, (title, row) in enumerate(_chosen(offered, repeated, folded), 1)
        ]
        counted = sum(row["article_count"] for row in whole.topics) if whole.only.labels else whole.article_count
        overview = self.say("sections overview", self.say("article", counted), self.say("story", len(topics)))
        if empty := [title for title in sections if all(topic.section != title for topic in topics)]:
            overview += self.say("empty sections", self.say("between entries").join(empty))
        overview = overview if topics else self.say("nothing")
        return Briefing(self._title(whole), self.language, tuple(self._notices(whole)), overview, tuple(topics))

    def _title(self, ranking: Ranking) -> str:
        period = ranking.period
        name = [self.say("daily"), str(period.first) if period.length == 1 else f"{period.first} – {period.last:%m-%d}"]
        if period.unit == "week":
            name = [self.say("weekly"), _week(period.first, period.last)]
        only = ranking.only
        bad_news = [self.say("bad news")] if only.tone else []
        return " · ".join([*only.labels_in(self.language), *bad_news, *self.grade_labels(only), *name])

    def grade_labels(self, only: Filter) -> list[str]:
        """Name for a title the concerns and the least severity that a filter asks for."""
        labels = ["/".join(concern_name(concern, self.language) for concern in only.concerns)] if only.concerns else []
        if only.severity and only.severity > SLIGHT:
            name = severity_name(only.severity, self.language)
            labels.append(name if only.severity == GRAVE else self.say("least severity", name))
        return labels

    def topic(self, row: Row, period: Period, only: Filter) -> Topic:
        """Describe a row of a period's ranking, which has its `number` in the message."""
        return self._cited(row, citation(self.reader, row, period, only))

    def unreported(self, entries: Sequence[Row]) -> str:
        """Name in one sentence some rows of `boards.searched` that have no story."""
        named = (
            self.say(
                "entry", shortened(row["title"], _LONGEST_ENTRY), self._place(row["board_names"][0], row["best_rank"])
            )
            for row in entries
        )
        return self.say("unreported", self.say("between entries").join(named))

    def _place(self, board_name: str, rank: int) -> str:
        return self.say("on board", shortened(board_name, _LONGEST_SOURCE), rank)

    def _cited(self, row: Row, cited: Citation) -> Topic:
        board = self._place(cited.entry["board_name"], cited.entry["board_rank"]) if cited.entry else ""
        source, when = (
            shortened(self.reader.outlet_name(cited.first["source"] or ""), _LONGEST_SOURCE),
            self._when(cited.first),
        )
        since = str(cited.since or "")
        origin = [self.say("since", since)] if since else []
        if source:
            origin.append(self.say("first in period" if since else "first", source, when))
        counts = [self.say(noun, row[f"{noun}_count"]) for noun in _telling_counts(row)]
        judged = cited.judged or {"negative_count": 0, "tone": "", "evidence": ""}
        if judged["negative_count"]:
            counts.insert(1, self.say("negative count", judged["negative_count"]))
        concern, severity = judged.get("concern") or "", judged.get("severity") or 0
        grade = [self._grade(concern, severity)] if concern else []
        label = [self.say("by model")] if row["has_model_words"] else []
        return Topic(
            rank=row["rank"],
            number=row["number"],
            story_id=row["story_id"],
            headline=shortened(row["headline"], LONGEST_HEADLINE),
            summary=shortened(row["summary"] or "", LONGEST_SUMMARY),
            trend=row["trend"],
            article_count=row["article_count"],
            original_count=row["original_count"],
            source_count=row["source_count"],
            first_source=source,
            first_published=when,
            url=safe_url(cited.linked["url"] or ""),
            mention=self.say(f"{judged['tone']} evidence", cited.mention) if cited.mention else "",
            facts=" · ".join([*label, self.say(row["trend"]), *grade, *counts, *origin, *filter(None, [board])]),
            since=since,
            board=board,
            negative_count=judged["negative_count"],
            tone=judged["tone"],
            evidence=judged["evidence"] or "",
            worded_by=row["worded_by"],
            has_model_words=row["has_model_words"],
            concern=concern,
            severity=severity,
        )

    def _grade(self, concern: str, severity: int) -> str:
        return self.say("grade", concern_name(concern, self.language), severity_name(severity, self.language), severity)

    def say(self, key: str, *values: object) -> str:
        return say(self.language, key, *values)

    def _when(self, article: Row) -> str:
        if not article["time_is_known"]:
            return str(article["day"])
        return f"{article['published_at'].astimezone(self.zone):%Y-%m-%d %H:%M}"

    def _notices(self, ranking: Ranking) -> Iterator[str]:
        for day in ranking.bad_days:
            if not is_only_absence(day):
                yield self.say("distrust", day["day"], self.say(day["status"]))
        for sources, days in by_days_absent(self.reader, map(absent_on, ranking.bad_days)):
            yield self.say(
                "absent on days" if ranking.period.length > 1 else "absent on day", sources, days, ranking.period.length
            )
        if ranking.is_partial:
            yield self.say("is partial")
        if ranking.failed_sources:
            yield self.say("lacks sources", shortened(", ".join(ranking.failed_sources), LONGEST_HEADLINE))

    def _overview(self, ranking: Ranking, shown: int) -> str:
        watchlist, labels = ranking.only.watchlist, ranking.only.labels
        title = ranking.only.watchlist_title or watchlist
        if ranking.only.tone:
            articles = self.say("article", sum(topic["article_count"] for topic in ranking.topics))
            found = self.say("bad overview", articles, title, self.say("story", len(ranking.topics)))
            return found if shown else self.say("nothing bad", title)
        by_day = watchlist_trends(self.reader, ranking.period, watchlist).rows() if watchlist else []
        passing = sum(row["article_count"] - row["about_count"] for row in by_day) if labels == [watchlist] else 0
        in_passing = self.say("in passing", self.say("article", passing)) if passing else ""
        if not shown:
            return self.say("nothing watched", title) + in_passing if labels == [watchlist] else self.say("nothing")
        counted = sum(topic["article_count"] for topic in ranking.topics) if labels else ranking.article_count
        if not watchlist:
            return self.say("overview", self.say("article", counted), self.say("story", shown))
        share, stories = counted / ranking.article_count, self.say("story", len(ranking.topics))
        overview = self.say("watched overview", self.say("article", counted), title, share, stories)
        surges = ", ".join(f"{row['day']:%m-%d}" for row in by_day if row["is_about_surge"])
        return overview + in_passing + (self.say("list surges", surges) if surges else "")


def _chosen(
    offered: Mapping[str, tuple[list[Row], int]], repeated: Mapping[str, str], folded: set[str]
) -> list[tuple[str, Row]]:
    """Take each section's top lines, with its title. `repeated` leads from a story to the one that it repeats.

    A `folded` story gives way to the one that the editor chose, even in a later section, but only if that is told.
    """
    while True:
        chosen: list[tuple[str, Row]] = []
        for title, (rows, top) in offered.items():
            told = {repeated.get(row["story_id"], row["story_id"]) for _, row in chosen}
            untold = (row for row in rows if repeated.get(row["story_id"], row["story_id"]) not in told)
            chosen += [(title, row) for row in untold if row["story_id"] not in folded][:top]
        stories = {row["story_id"] for _, row in chosen}
        if not (lost := {story for story in folded if repeated[story] not in stories}):
            return chosen
        folded = folded - lost


def _telling_counts(row: Row) -> list[str]:
    """Name the counts to give: the articles, and the originals and the sources if there are fewer of them."""
    return ["article", *(noun for noun in ("original", "source") if row[f"{noun}_count"] != row["article_count"])]


def absent_on(day: Row) -> list[str]:
    return sources.split(", ") if (sources := day.get("absent_sources")) else []


def is_only_absence(day: Row) -> bool:
    """Say whether naming its absent sources tells all that is wrong with a day. The record keeps no such names."""
    return day["status"] == "sources absent" and bool(absent_on(day))


def by_days_absent(reader: Reader, absences: Iterable[Iterable[str]]) -> list[tuple[str, int]]:
    """Turn each day's absent sources into lists of those that are absent equally often, the most often first."""
    sources = defaultdict(list)
    for source, days in Counter(source for day in absences for source in day).most_common():
        sources[days].append(reader.outlet_name(source))
    return [(shortened(", ".join(names), LONGEST_HEADLINE), days) for days, names in sources.items()]


def _week(monday: date, sunday: date) -> str:
    return f"{week_name(monday)} ({monday:%m-%d} – {sunday:%m-%d})"
