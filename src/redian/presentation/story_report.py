"""A story's report as a Word document or an HTML file, which the client report's code draws."""

from dataclasses import dataclass
from typing import Literal

from redian.core.choices import Language
from redian.presentation.briefing.inert import safe_url
from redian.presentation.client import words
from redian.presentation.client.document import HOT, Cell, Chart, Column, Document, Entry, Section, Table, as_text
from redian.presentation.story_words import course_in_words, say
from redian.reads.outlets import CLASS_NAMES
from redian.reads.reader import Reader, Row
from redian.reads.stories import MOST_OUTLETS, Whole, has_model_words


def story_report(reader: Reader, whole: Whole, language: Language, form: Literal["docx", "html"]) -> bytes:
    document = _Composer(reader, whole, language).document()
    if form == "docx":
        from redian.presentation.client.word import as_word

        return as_word(document)
    from redian.presentation.client.html import as_html

    return as_html(document)


@dataclass(frozen=True)
class _Composer:
    reader: Reader
    whole: Whole
    language: Language

    def document(self) -> Document:
        story, whole = self.whole.story, self.whole
        state = self._say(whole.course["state"])
        values: dict[str, Cell] = {"course": state, "articles": story["article_count"], "outlets": len(whole.outlets)}
        figures = Table(self._columns(figure=30, count=12), [[self._say(key), value] for key, value in values.items()])
        sections = [self._milestones(), self._responses(), self._course(), self._classes(), self._outlets()]
        label = words.say(self.language, "by model") if has_model_words(self.reader, story) else ""
        return Document(
            title=label + as_text(story["headline"]),
            period=self._say("period", story["first_day"], story["last_day"]),
            language=self.language,
            notices=[self._say("hidden")] if story["is_hidden"] else [],
            overview=Section(
                self._say("overview"), story["summary"] or course_in_words(whole.course, self.language), figures
            ),
            sections=[*([self._new(whole.since)] if whole.since else []), *sections],
            method_title=self._say("method title"),
            method=[self._say("method", self.reader.home.settings.timezone.key)],
        )

    def _new(self, since: Row) -> Section:
        title = self._say("new", f"{since['time'].astimezone(self.reader.home.settings.timezone):%Y-%m-%d %H:%M}")
        note = self._say("new note", since["article_count"], since["outlet_count"])
        note += self._say("nothing new") if since["article_count"] and not self.whole.new else ""
        return Section(title, note, self._articles(self.whole.new))

    def _milestones(self) -> Section:
        note = self._say("milestones note" if self.whole.timeline else "no milestones")
        return Section(self._say("milestones"), note, self._articles(self.whole.timeline))

    def _responses(self) -> Section:
        rows: list[list[Cell]] = [
            [row["party"], self._entry(row, row["words"]), self.reader.outlet_name(row["source"]), row["day"]]
            for row in self.whole.responses
            if row["words"]
        ]
        silent = [as_text(row["party"]) for row in self.whole.responses if not row["words"]]
        note = self._say("responses note" if rows else "no responses")
        note += self._say("silent", self._say("between names").join(silent)) if silent else ""
        return Section(
            self._say("responses"), note, Table(self._columns(party=14, article=60, outlet=14, day=14), rows)
        )

    def _course(self) -> Section:
        table = Table(
            self._columns(day=14, articles=10), [[day["day"], day["article_count"]] for day in self.whole.shares]
        )
        note = course_in_words(self.whole.course, self.language) + self._say("columns")
        return Section(self._say("course"), note, table, Chart("days", {1: HOT}))

    def _classes(self) -> Section:
        columns = self._columns(**{"class": 26, "first time": 20, "first outlet": 22, "outlets": 11, "articles": 11})
        rows: list[list[Cell]] = [
            [
                self._class(row),
                self._time(row),
                self.reader.outlet_name(row["source"]),
                row["outlet_count"],
                row["article_count"],
            ]
            for row in self.whole.classes
        ]
        return Section(self._say("classes"), self._say("order note"), Table(columns, rows))

    def _outlets(self) -> Section:
        outlets = self.whole.outlets
        columns = self._columns(**{"outlet": 30, "class": 24, "first time": 20, "articles": 11, "originals": 11})
        rows: list[list[Cell]] = [
            [row["name"], self._class(row), self._time(row), row["article_count"], row["original_count"]]
            for row in outlets[:MOST_OUTLETS]
        ]
        cut = self._say("only first", len(outlets), MOST_OUTLETS) if len(outlets) > MOST_OUTLETS else ""
        return Section(self._say("order"), self._say("order note") + cut, Table(columns, rows))

    def _articles(self, articles: list[Row]) -> Table:
        return Table(
            self._columns(time=20, article=60, outlet=16),
            [[self._time(one), self._entry(one), self.reader.outlet_name(one["source"])] for one in articles],
        )

    def _entry(self, article: Row, passage: str = "") -> Entry:
        return Entry(article["title"], safe_url(article["url"] or ""), "" if passage == article["title"] else passage)

    def _time(self, article: Row) -> str:
        local = article["published_at"].astimezone(self.reader.home.settings.timezone)
        return f"{local:%Y-%m-%d %H:%M}" if article["time_is_known"] else str(article["day"])

    def _class(self, row: Row) -> str:
        return CLASS_NAMES[row["outlet_class"]][self.language != "zh"]

    def _columns(self, **widths: int) -> list[Column]:
        return [Column(self._say(key), width) for key, width in widths.items()]

    def _say(self, key: str, *values: object) -> str:
        return say(self.language, key, *values)
