"""What every section of a client's report is made from: its reads, its words and its lengths."""

from dataclasses import dataclass
from functools import cached_property

from redian.presentation.briefing.model import shortened
from redian.presentation.client import words
from redian.presentation.client.document import Chart, Column, Section, Table, as_text
from redian.presentation.client.request import Request
from redian.reads import coverage, rankings
from redian.reads.filters import Filter
from redian.reads.periods import Period, days_of
from redian.reads.reader import Answer, Reader, Row

LONGEST_TITLE, LONGEST_NAME = 200, 40


@dataclass(frozen=True)
class Lengths:
    """The most rows of each kind of table. A table that is cut says so."""

    gravest: int
    stories: int
    rival_stories: int
    """Of each rival."""
    negative: int
    counts: int
    """Of outlets, of people and of organisations."""
    articles: int


FOR_READING = Lengths(gravest=5, stories=10, rival_stories=3, negative=40, counts=10, articles=0)
FOR_WORKBOOK = Lengths(gravest=50, stories=50, rival_stories=10, negative=50_000, counts=1000, articles=50_000)
"""A sheet can hold 65,530 links."""


@dataclass(frozen=True)
class Material:
    reader: Reader
    request: Request
    lengths: Lengths

    @cached_property
    def about(self) -> Answer:
        """The period's articles about the client."""
        return coverage.articles(self.reader, self.request.period, self.request.watchlist)

    @cached_property
    def ranking(self) -> rankings.Ranking:
        return rankings.ranking(self.reader, self.request.period, Filter(watchlist=self.request.watchlist))

    @cached_property
    def periods(self) -> list[Period]:
        """The period, and the one before if it has any news to compare with."""
        has_before = any(day["article_count"] for day in days_of(self.reader, self.request.before))
        return [self.request.period, self.request.before] if has_before else [self.request.period]

    def totals(self, watchlist: str, period: Period) -> Row:
        return coverage.totals(coverage.articles(self.reader, period, watchlist)).rows()[0]

    def title(self, watchlist: str | None = None) -> str:
        """Return what readers call a list, by default the client's."""
        return as_text(self.reader.watchlist_titles[watchlist or self.request.watchlist])

    def outlet(self, source: str) -> str:
        return shortened(self.reader.outlet_name(source), LONGEST_NAME)

    def section(self, key: str, note: str, table: Table, total: int, chart: Chart | None = None) -> Section:
        """Make a section whose table has some of `total` rows, and say so if it has fewer."""
        if len(table.rows) < total:
            note += self.say("shortened", len(table.rows), total)
        return Section(self.say(key), note, table, chart)

    def column(self, key: str, width: int = 11) -> Column:
        return Column(self.say(key), width)

    def say(self, key: str, *values: object) -> str:
        return words.say(self.request.language, key, *values)

    def counted(self, noun: str, count: int) -> str:
        return words.counted(self.request.language, noun, count)
