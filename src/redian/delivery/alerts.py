"""Alerts: the stories of a watchlist that are new to a subscriber, have developed, have become graver, or surge.

What a subscriber knows is remembered by article, because a story's id can change.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property

from redian.algorithms.alerting.judging import Finding, Judge
from redian.algorithms.alerting.reports import LOOK_BACK, Report
from redian.core.bundled import query
from redian.delivery.due import Due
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
_SEVERITY_MARK = "severity "
"""The beginning of a mark that goes on with the severity that was told, and the article that told it."""
_UPDATES = ("update", "graver")


@dataclass(frozen=True)
class Alerts:
    composer: Composer
    only: Filter
    """It names the watchlist, and may narrow it further, as to negative news."""
    receipts: Receipts
    today: date

    def due(self, top: int) -> Due | None:
        """Compose the alert that is owed, if any. Stories past `top` stay owed, and go with the next one."""
        period = Period("span", self.receipts.since, self.today, is_news=True)
        if not (owed := self._owed(period)):
            return None
        composer = self.composer
        shown: list[Row] = [line | {"rank": number, "number": number} for number, line in enumerate(owed[:top], 1)]
        name = composer.say("negative alert" if self.only.tone else "alert")
        briefing = Briefing(
            " · ".join([*self.only.labels_in(composer.language), name, *composer.grade_labels(self.only)]),
            composer.language,
            overview=self._overview(owed, len(shown)),
            topics=tuple(composer.topic(line, period, self.only) for line in shown),
        )
        return Due(briefing, story_marks={line["story_id"]: self._marks(line["story_id"]) for line in shown})

    def running_marks(self) -> list[str]:
        """Return the marks of the stories that are still in the news, which must be kept however long they run."""
        running = {one.id for story in self._stories.values() if story[-1].day >= self.receipts.since for one in story}
        return [mark for mark in self.receipts.marks if mark.rpartition(" ")[2] in running]

    def leaves_news(self, due: Due) -> bool:
        """Say whether a story of this alert has a further development, which goes with the next one."""
        return any(finding.still_owed for story_id, finding in self._findings.items() if story_id in due.story_marks)

    def owed_marks(self) -> list[str]:
        """Return the marks of all the news that is owed, without composing an alert."""
        owed = [article_id for finding in self._findings.values() for article_id in finding.still_owed]
        return [*owed, *(mark for story_id in self._findings for mark in self._marks(story_id))]

    def _owed(self, period: Period) -> list[Row]:
        """Return the lines to tell: pinned ones, then the gravest, then the hottest."""
        reasons = {story_id: "surging" for story_id in self._stories if self._surges(story_id)}
        reasons |= {story_id: finding.reason for story_id, finding in self._findings.items()}
        if not reasons:
            return []
        lines = hot(self.composer.reader, period, self.only).rows()
        # A line that repeats another still has its own developments, and is not lost if that other is never told.
        lines = [
            line | {"trend": reason, "repeats": line["repeats"] if self._gives_way(line, reasons) else None}
            for line in lines
            if (reason := reasons.get(line["story_id"]))
        ]
        owed = [self._worded(line) for line in worth_reading(lines)]
        return sorted(owed, key=lambda line: (not line.get("is_pinned"), -line.get("gravity", 0)))

    def _gives_way(self, line: Row, reasons: dict[str, str]) -> bool:
        if reasons[line["story_id"]] in _UPDATES:
            return False
        return line["repeats"] in reasons or self._is_known(line["repeats"])

    def _worded(self, line: Row) -> Row:
        """Word bad news and an update from the article that tells it. A new story keeps an editor's words."""
        finding = self._findings.get(line["story_id"])
        if not finding or not (finding.lead.severity or finding.reason in _UPDATES):
            return line
        lead = finding.lead.row
        line = line | {"quoted": lead["article_id"], "gravity": lead["severity"] or 0}
        if not lead["may_speak"] or (finding.reason == "new" and line["worded_by"] == "editor"):
            return line
        words = {"headline": lead["headline"] or lead["title"], "summary": lead["summary"]}
        return line | words | {"headline_id": lead["article_id"], "worded_by": "rules", "has_model_words": False}

    def _overview(self, owed: list[Row], shown: int) -> str:
        say, updated = self.composer.say, sum(line["trend"] in _UPDATES for line in owed)
        new, updates = say("story", len(owed) - updated), say("story", updated)
        parts = [say("new overview" if self.only.is_graded else "alert overview", new)] if updated < len(owed) else []
        parts += [say("update overview", updates)] if updated else []
        overview = "".join(parts).strip()
        return overview + (say("more to come", say("story", len(owed) - shown)) if len(owed) > shown else "")

    def _marks(self, story_id: str) -> list[str]:
        marks = [one.id for one in self._stories[story_id] if one.row["counts"]]
        if finding := self._findings.get(story_id):
            marks = [mark for mark in marks if mark not in finding.still_owed]
            marks.append(f"{_SEVERITY_MARK}{finding.lead.severity} {finding.lead.id}")
        return marks

    def _is_known(self, story_id: str) -> bool:
        return any(one.id in self.receipts.marks for one in self._stories.get(story_id, ()))

    def _surges(self, story_id: str) -> bool:
        # Whoever asks for bad news by its grade wants each piece once, however widely it is then retold.
        if self.only.is_graded or not self._is_known(story_id):
            return False
        articles = [one for one in self._stories[story_id] if one.row["counts"]]
        counts = Counter(one.day for one in articles)
        untold = Counter(one.day for one in articles if one.id not in self.receipts.marks)
        for day in (day for day in untold if day >= self.receipts.since):
            earlier = [counts[day - timedelta(n)] for n in range(1, min(_USUAL_DAYS, (day - min(counts)).days) + 1)]
            usual = sum(earlier) / len(earlier) if earlier else 0
            # The day must also have doubled since the last alert, or a busy day would send one every hour.
            if untold[day] >= max(_LEAST_SURGE, counts[day] / 2) and counts[day] >= 2 * usual:
                return True
        return False

    @cached_property
    def _findings(self) -> dict[str, Finding]:
        marks = self.receipts.marks
        noted = sorted(mark.split()[1:] for mark in marks if mark.startswith(_SEVERITY_MARK))
        severities = {article_id: int(severity) for severity, article_id in noted}
        return Judge(self._stories, marks, severities, self.receipts.since, self.only.severity or 0).findings()

    @cached_property
    def _stories(self) -> dict[str, list[Report]]:
        """Map each story with recent news of the subject to its articles about it."""
        # A category belongs to a story as a whole, so the ranking judges it.
        passes = replace(self.only, watchlist=None, category=None).article_condition()
        recent = query("delivery/recent_mentions").format(counts=self.only.mention_condition(), passes=passes)
        days = {"since": self.receipts.since - LOOK_BACK, "first": self.receipts.since, "last": self.today}
        stories = defaultdict(list)
        for row in self.composer.reader.rows(recent, **self.only.parameters, **days):
            stories[row["story_id"]].append(Report(row))
        return dict(stories)
