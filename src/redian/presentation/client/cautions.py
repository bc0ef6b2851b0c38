"""What a report's reader must be told about the news behind it: days and sources that are missing or in doubt."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from redian.algorithms.absence import absent_sources
from redian.presentation.briefing import words as briefing_words
from redian.presentation.briefing.composing import absent_on, by_days_absent, is_only_absence
from redian.presentation.briefing.model import shortened
from redian.presentation.client.material import LONGEST_TITLE, Material
from redian.reads.periods import Period, days_of

_MOST_LACKING = 0.1
"""A period can be compared if at most this share of its days lack their news or a source."""


@dataclass(frozen=True)
class Cautions:
    report: Material

    @cached_property
    def is_comparable(self) -> bool:
        """Whether there is a period before, and both periods are whole, or nearly."""
        periods = self.report.periods
        return len(periods) > 1 and all(self._lacking_days(one) <= _MOST_LACKING * one.length for one in periods)

    def notices(self) -> Iterator[str]:
        report = self.report
        language, ranking = report.request.language, report.ranking
        for day in ranking.bad_days:
            if not is_only_absence(day):
                yield briefing_words.say(language, "bad day", day["day"], briefing_words.say(language, day["status"]))
        if ranking.is_partial:
            yield report.say("still open")
        for key, period in zip(("lacks days", "before lacks days"), report.periods, strict=False):
            if missing := self._missing_days(period):
                yield report.say(key, missing, period.length)
        for key, period in zip(("lacks source", "before lacks source"), report.periods, strict=False):
            absences = (sources for day, sources in self._absences.items() if period.first <= day <= period.last)
            for sources, days in by_days_absent(report.reader, absences):
                yield report.say(key, sources, days, period.length)
        if len(report.periods) > 1 and not self.is_comparable:
            yield report.say("no change")
        if ranking.failed_sources:
            failed = shortened(", ".join(ranking.failed_sources), LONGEST_TITLE)
            yield briefing_words.say(language, "lacks sources", failed)

    @cached_property
    def _absences(self) -> dict[date, list[str]]:
        """The sources that each day lacks. A report sees all its days, so it also finds a source that began late."""
        reader, periods = self.report.reader, self.report.periods
        days = [day for period in periods for day in days_of(reader, period)]
        counts: dict[date, Counter[str]] = defaultdict(Counter)
        query = "select day, site, count(*) as count from articles where day between $first and $last group by all"
        for period in periods:
            for row in reader.rows(query, first=period.first, last=period.last):
                counts[row["day"]][row["site"]] = row["count"]
        complete = [day["day"] for day in days if day["article_count"] and not day["is_partial"]]
        found = absent_sources(counts, complete, lambda _: complete)
        named = {day["day"]: sorted({*absent_on(day), *found.get(day["day"], ())}) for day in days}
        return {day: sources for day, sources in named.items() if sources}

    def _lacking_days(self, period: Period) -> int:
        days = days_of(self.report.reader, period)
        return period.length - sum(day["article_count"] > 0 and day["day"] not in self._absences for day in days)

    def _missing_days(self, period: Period) -> int:
        return period.length - sum(day["article_count"] > 0 for day in days_of(self.report.reader, period))
