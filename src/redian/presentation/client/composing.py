"""Putting a client's report together from the read layer."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property

from redian.algorithms.absence import absent_sources
from redian.presentation.briefing import words as briefing_words
from redian.presentation.briefing.composing import absent_on, by_days_absent, is_only_absence
from redian.presentation.briefing.inert import safe_url
from redian.presentation.briefing.model import shortened
from redian.presentation.client import words
from redian.presentation.client.document import (
    LINK,
    TONE_COLOURS,
    Cell,
    Change,
    Chart,
    Column,
    Document,
    Entry,
    Section,
    Table,
)
from redian.presentation.client.request import Request
from redian.reads import coverage, rankings, trends
from redian.reads.citing import citation
from redian.reads.filters import Filter
from redian.reads.periods import Period, days_of
from redian.reads.reader import Answer, Reader, Row

_CHARTED_ROWS = 10
_LONGEST_TITLE, _LONGEST_NAME = 200, 40


@dataclass(frozen=True)
class Lengths:
    """The most rows of each kind of table. A table that is cut says so."""

    stories: int
    negative: int
    counts: int
    """Of outlets, of people and of organisations."""
    articles: int


FOR_READING = Lengths(stories=10, negative=40, counts=10, articles=0)
FOR_WORKBOOK = Lengths(stories=50, negative=50_000, counts=1000, articles=50_000)
"""A sheet can hold 65,530 links."""


@dataclass(frozen=True)
class Composer:
    reader: Reader
    request: Request
    lengths: Lengths

    def document(self) -> Document:
        asked, before = self.request, self.request.before
        sections = [self._volume(), self._top_stories(), self._negative()]
        sections += [self._share_of_voice()] if asked.against else []
        sections += [self._outlets(), *map(self._names, ("person", "organisation"))]
        sections += [self._all_articles()] if self.lengths.articles else []
        return Document(
            title=self._say("title", asked.watchlist),
            period=self._say("period", asked.period.first, asked.period.last, before.first, before.last),
            language=asked.language,
            notices=list(self._notices()),
            overview=self._overview(),
            sections=sections,
            method_title=self._say("method"),
            method=list(self._method()),
        )

    def _overview(self) -> Section:
        now, before = (self._totals(self.request.watchlist, period) for period in self._periods)
        for totals, period in zip((now, before), self._periods, strict=True):
            totals["passing_count"] = sum(day["article_count"] - day["about_count"] for day in self._trend(period))
        has_before = bool(self._trend(self.request.before))
        is_comparable = not any(map(self._missing_days, self._periods)) and not self._absences
        rows: list[list[Cell]] = []
        figures = {"articles": "article", "negative": "negative", "positive": "positive", "stories": "story"}
        for figure, noun in (figures | {"outlets": "outlet", "passing": "passing"}).items():
            count, earlier = now[f"{noun}_count"], before[f"{noun}_count"]
            change = Change(count / earlier - 1) if is_comparable and earlier else None
            rows.append([self._say(figure), count, earlier if has_before else None, change])

        lead = self._say("lead", self._counted("article", now["article_count"]), self.request.watchlist)
        tones = self._say("lead tones", now["negative_count"], now["positive_count"])
        if is_comparable:
            lead += self._say("lead before", before["article_count"])
        lead += tones if now["article_count"] else self._say("stop")
        if self._ranking.topics:
            lead += self._say("lead story", shortened(self._headline(self._ranking.topics[0]), _LONGEST_TITLE))
        columns = [self._column(name, 22) for name in ("figure", "this period", "before", "change")]
        return Section(self._say("overview"), lead, Table(columns, rows))

    def _volume(self) -> Section:
        now, before = map(self._every_day, self._periods)
        rows: list[list[Cell]] = []
        for place in range(max(len(now), len(before))):  # Two months may differ in length.
            day, earlier = (days[place] if place < len(days) else {} for days in (now, before))
            own = [
                day.get(name) for name in ("day", "negative_count", "neutral_count", "positive_count", "about_count")
            ]
            rows.append([*own, earlier.get("day"), earlier.get("about_count")])
        columns = [self._column("day", 14), *self._tone_columns(), self._column("articles")]
        columns += [self._column("day before", 14), self._column("before", 14)]
        chart = Chart("days", _tones_from(1), line=6 if self._trend(self.request.before) else None)
        return Section(self._say("volume"), self._say("volume note"), Table(columns, rows), chart)

    def _top_stories(self) -> Section:
        counts = {row["story_id"]: row for row in coverage.stories(self._about).rows()}
        rows: list[list[Cell]] = []
        for line in self._ranking.topics[: self.lengths.stories]:
            url = citation(self.reader, line, self.request.period, self._ranking.only).linked["url"]
            entry, own = _entry(self._headline(line), url, line["summary"]), counts[line["story_id"]]
            numbers = [line["article_count"], line["source_count"], own["negative_count"]]
            rows.append([line["rank"], entry, own["first_day"], *numbers])
        columns = [self._column("rank", 5), self._entry_column("story", "summary"), self._column("since", 14)]
        columns += map(self._column, ("articles", "outlets", "negative"))
        return self._section("top", self._say("top note"), Table(columns, rows), len(self._ranking.topics))

    def _negative(self) -> Section:
        texts = coverage.negative_texts(self._about).rows()
        rows: list[list[Cell]] = [
            [text["day"], _name(self.reader.outlet_name(text["source"])), _quoted(text), text["copy_count"]]
            for text in texts
            if text["turn"] <= self.lengths.negative
        ]
        columns = [self._column("day", 14), self._column("outlet", 18), self._entry_column("headline", "evidence")]
        note = self._say("bad news note" if any(text["evidence"] for text in texts) else "bad news without texts")
        section = self._section("bad news", note, Table([*columns, self._column("copies")], rows), len(texts))
        return section if rows else replace(section, note=self._say("no bad news"))

    def _share_of_voice(self) -> Section:
        lists = [self.request.watchlist, *self.request.against]
        now, before = ([self._totals(name, period) for name in lists] for period in self._periods)
        rows: list[list[Cell]] = [
            [name, own["article_count"], _share(own, now), _share(earlier, before), *_tone_counts(own)]
            for name, own, earlier in zip(lists, now, before, strict=True)
        ]
        columns = [self._column("subject", 24), *map(self._column, ("articles", "share"))]
        columns += [self._column("share before", 14), *self._tone_columns()]
        return Section(self._say("voice"), self._say("voice note"), Table(columns, rows), Chart("bars", _tones_from(4)))

    def _outlets(self) -> Section:
        outlets = coverage.outlets(self._about).rows()
        rows: list[list[Cell]] = [
            [
                _name(self.reader.outlet_name(row["site"])),
                row["article_count"],
                row["original_count"],
                *_tone_counts(row),
            ]
            for row in outlets[: self.lengths.counts]
        ]
        columns = [self._column("outlet", 30), *map(self._column, ("articles", "originals")), *self._tone_columns()]
        chart = Chart("bars", _tones_from(3), most_rows=_CHARTED_ROWS)
        return self._section("media", self._say("media note"), Table(columns, rows), len(outlets), chart)

    def _names(self, name_type: str) -> Section:
        names = [row for row in self._named if row["kind"] == name_type]
        rows: list[list[Cell]] = [
            [_name(row["name"]), row["article_count"], row["story_count"], row["negative_count"]]
            for row in names[: self.lengths.counts]
        ]
        columns = [self._column("name", 30), *map(self._column, ("articles", "stories", "negative"))]
        chart = Chart("bars", {1: LINK}, most_rows=_CHARTED_ROWS) if name_type == "person" else None
        note = self._say("names note", self.request.watchlist)
        return self._section(name_type, note, Table(columns, rows), len(names), chart)

    def _all_articles(self) -> Section:
        rows: list[list[Cell]] = [
            [
                row["day"],
                _name(self.reader.outlet_name(row["source"])),
                _quoted(row),
                self._say(row["tone"]),
                row["article_id"],
            ]
            for row in self._about.page(self.lengths.articles).rows()
        ]
        columns = [self._column("day", 14), self._column("outlet", 18), self._entry_column("headline", "evidence")]
        columns += [self._column("tone"), self._column("id", 20)]
        return self._section("all", self._say("all note"), Table(columns, rows), self._about.count())

    def _notices(self) -> Iterator[str]:
        language, ranking = self.request.language, self._ranking
        for day in ranking.bad_days:
            if not is_only_absence(day):
                yield briefing_words.say(language, "bad day", day["day"], briefing_words.say(language, day["status"]))
        if ranking.is_partial:
            yield self._say("still open")
        for key, period in zip(("lacks days", "before lacks days"), self._periods, strict=True):
            if missing := self._missing_days(period):
                yield self._say(key, missing, period.length)
        for key, period in zip(("lacks source", "before lacks source"), self._periods, strict=True):
            absences = (sources for day, sources in self._absences.items() if period.first <= day <= period.last)
            for sources, days in by_days_absent(self.reader, absences):
                yield self._say(key, sources, days, period.length)
        if ranking.failed_sources:
            failed = shortened(", ".join(ranking.failed_sources), _LONGEST_TITLE)
            yield briefing_words.say(language, "lacks sources", failed)

    def _method(self) -> Iterator[str]:
        period = self.request.period
        query = "select count(distinct site) as sites from articles where day between $first and $last"
        (news,) = self.reader.rows(query, first=period.first, last=period.last)
        articles, sources = self._ranking.article_count, news["sites"]
        yield self._say("method basis", self._counted("article", articles), self._counted("source", sources))
        yield from map(self._say, ("method about", "method tone"))
        queries = {row["watchlist"]: row["query"] for row in trends.watchlists(self.reader).rows()}
        for name in (self.request.watchlist, *self.request.against):
            yield self._say("method query", name, queries[name])

    @cached_property
    def _about(self) -> Answer:
        return coverage.articles(self.reader, self.request.period, self.request.watchlist)

    @cached_property
    def _ranking(self) -> rankings.Ranking:
        return rankings.ranking(self.reader, self.request.period, Filter(watchlist=self.request.watchlist))

    @cached_property
    def _absences(self) -> dict[date, list[str]]:
        """The sources that each day lacks. A report sees all its days, so it also finds a source that began late."""
        days = [day for period in self._periods for day in days_of(self.reader, period)]
        counts: dict[date, Counter[str]] = defaultdict(Counter)
        query = "select day, site, count(*) as count from articles where day between $first and $last group by all"
        for period in self._periods:
            for row in self.reader.rows(query, first=period.first, last=period.last):
                counts[row["day"]][row["site"]] = row["count"]
        complete = [day["day"] for day in days if day["article_count"] and not day["is_partial"]]
        found = absent_sources(counts, complete, lambda _: complete)
        named = {day["day"]: sorted({*absent_on(day), *found.get(day["day"], ())}) for day in days}
        return {day: sources for day, sources in named.items() if sources}

    @cached_property
    def _named(self) -> list[Row]:
        return coverage.names(self._about).rows()

    @property
    def _periods(self) -> tuple[Period, Period]:
        return self.request.period, self.request.before

    def _totals(self, watchlist: str, period: Period) -> Row:
        return coverage.totals(coverage.articles(self.reader, period, watchlist)).rows()[0]

    def _trend(self, period: Period) -> list[Row]:
        return trends.watchlist_trends(self.reader, period, self.request.watchlist).rows()

    def _every_day(self, period: Period) -> list[Row]:
        """Return the list's counts for each day of a period. A day without any news has none, which is not a zero."""
        by_day = {
            row["day"]: row | {"neutral_count": row["about_count"] - row["negative_count"] - row["positive_count"]}
            for row in self._trend(period)
        }
        days = (period.first + timedelta(place) for place in range(period.length))
        return [by_day.get(day, {"day": day}) for day in days]

    def _missing_days(self, period: Period) -> int:
        return period.length - sum(day["article_count"] > 0 for day in days_of(self.reader, period))

    def _section(self, key: str, note: str, table: Table, total: int, chart: Chart | None = None) -> Section:
        """Make a section whose table has some of `total` rows, and say so if it has fewer."""
        if not table.rows:
            return Section(self._say(key), self._say("none"), table)
        if len(table.rows) < total:
            note += self._say("shortened", len(table.rows), total)
        return Section(self._say(key), note, table, chart)

    def _column(self, key: str, width: int = 11) -> Column:
        return Column(self._say(key), width)

    def _headline(self, line: Row) -> str:
        """Label a model's line at its start, where no shortening takes the label away."""
        return f"{self._say('by model') if line['has_model_words'] else ''}{line['headline']}"

    def _entry_column(self, key: str, passage_key: str) -> Column:
        return Column(self._say(key), 62, self._say(passage_key))

    def _tone_columns(self) -> list[Column]:
        return list(map(self._column, TONE_COLOURS))

    def _say(self, key: str, *values: object) -> str:
        return words.say(self.request.language, key, *values)

    def _counted(self, noun: str, count: int) -> str:
        return words.counted(self.request.language, noun, count)


def _tones_from(column: int) -> dict[int, str]:
    return dict(enumerate(TONE_COLOURS.values(), column))


def _tone_counts(row: Row) -> list[int]:
    return [row[f"{tone}_count"] for tone in TONE_COLOURS]


def _share(own: Row, everyone: Sequence[Row]) -> float | None:
    total = sum(row["article_count"] for row in everyone)
    return own["article_count"] / total if total else None


def _name(text: str) -> str:
    return shortened(text, _LONGEST_NAME)


def _entry(title: str, url: str | None, passage: str | None) -> Entry:
    return Entry(shortened(title, _LONGEST_TITLE), safe_url(url or ""), passage or "")


def _quoted(article: Row) -> Entry:
    """Make an article's entry. Evidence that is the title is not said twice."""
    is_title = (article["evidence"] or "") in " ".join(article["title"].split())
    return _entry(article["title"], article["url"], None if is_title else article["evidence"])
