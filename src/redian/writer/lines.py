"""The questions that a period still has for the writer: one for each line, and one for each two that may repeat.

A line's question holds no other story's words. So a refusal, or an article that gives orders, reaches only one line.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
import pyarrow as pa

from redian.algorithms.linear import Linear
from redian.algorithms.lines.counts import Counts
from redian.algorithms.lines.verdicts import repeat_features
from redian.algorithms.topics.keywords import likeness_of
from redian.core.arrays import rows_among
from redian.lake.answers import LINE, REPEAT
from redian.lake.digests import digest
from redian.lake.tables import ARTICLES, LINES
from redian.reads.filters import Filter
from redian.reads.periods import Period
from redian.reads.rankings import hot
from redian.reads.reader import Reader, Row
from redian.reads.watched import about_condition
from redian.stages.analysis import written
from redian.stages.analysis.home_files import load_style
from redian.stages.analysis.hot import words_of
from redian.stages.engine.build import Build
from redian.stages.engine.daily import Inputs, on
from redian.writer import prompts
from redian.writer.question import Question
from redian.writer.replies import LineCheck, checked_repeat
from redian.writer.sampling import sample

_MOST_PAIRS, _LEAST_ODDS = 14, -3.5
"""The writer compares only the likeliest pairs of lines, and only those that the rules give these log odds."""
_LONGEST_LABEL, _LONGEST_LEAD = 12, 90


class OpenQuestions:
    """What is left to ask about one published day or week."""

    def __init__(self, reader: Reader, period: Period, model: str) -> None:
        self._reader, self._period, self._model, self._build = reader, period, model, Build(reader.home)
        self._instructions = prompts.line_instructions(reader.home)

    def unanswered(self, only: Filter, top: int) -> list[Row]:
        """Return those of a view's top lines that have no standing answer by this model, under these instructions."""
        return [
            line
            for line in hot(self._reader, self._period, only).page(top).rows()
            if not self._is_settled(only.key, line["story_id"]) and self._speakers(only, line["story_id"])
        ]

    def of_lines(self, only: Filter, top: int) -> Iterator[Question]:
        for line in self.unanswered(only, top):
            if question := self._of_line(only, line):
                yield question

    def of_repeats(self, top: int) -> Iterator[Question]:
        ranking = self._inputs.read(written.RANKINGS[self._period.length])
        published = [line["story_id"] for line in hot(self._reader, self._period, Filter()).page(top).rows()]
        ranked = rows_among(ranking.filter(ranking["has_speaker"]), "story_id", pa.array(published, pa.string()))
        if len(lines := ranked.to_pylist()) < 2:
            return
        features = repeat_features(lines, likeness_of(words_of(self._inputs, ranked), len(lines)))
        odds = Linear.bundled("repeat").scores(features).round(4)
        pairs = np.column_stack(np.tril_indices(len(lines), -1))
        for place in np.argsort(-odds, kind="stable")[:_MOST_PAIRS]:
            lower, higher = (lines[row] for row in pairs[place])
            compared = self._standing.get(("", lower["story_id"]), {}).get("compared") or ()
            if odds[place] >= _LEAST_ODDS and higher["story_id"] not in compared:
                yield self._of_pair(higher, lower)

    @cached_property
    def _standing(self) -> dict[tuple[str, str], Row]:
        lake, table, first = self._build.lake, written.TABLES[self._period.length], self._period.first
        rows = lake.read(table, first).to_pylist() if lake.stamp(table, first) else []
        return {(row["view"], row["story_id"]): row for row in rows}

    @cached_property
    def _inputs(self) -> Inputs:
        reads = written.reads_of(self._period.length, self._build, self._period.first)
        by_day = {table: days for table, days in reads.items() if not table.is_in_batches}
        return Inputs(self._build, self._period.first, by_day | on(reads[ARTICLES], LINES), ["lines"])

    @cached_property
    def _stories(self) -> written.Stories:
        return written.Stories(self._inputs)

    def _is_settled(self, view: str, story_id: str) -> bool:
        row = self._standing.get((view, story_id))
        return bool(row and row["model"] == self._model and row["instructions"] in (None, digest(self._instructions)))

    def _speakers(self, only: Filter, story_id: str) -> set[str]:
        """Return the articles that may give a line its words. For a subject, those are the ones about it."""
        about = about_condition(replace(only, category=None)) if only.key else "true"
        query = "select article_id from articles where day between $first and $last and story_id = $story"
        query += f" and may_speak and {about}"
        rows = self._reader.rows(
            query, first=self._period.first, last=self._period.last, story=story_id, **only.parameters
        )
        return {row["article_id"] for row in rows}

    def _of_line(self, only: Filter, line: Row) -> Question | None:
        story_id = line["story_id"]
        reports, speakers = self._stories.reports(story_id), self._speakers(only, story_id)
        if not (own := [report for report in reports if report.article_id in speakers]):
            return None  # A build that is under way has moved its articles.
        shown, labels = sample(own, line["headline_id"]), self._labels(story_id)
        material = [f"时段：{self._period.first}至{self._period.last}，共{len(own)}篇报道。"]
        if subject := self._subject(only):
            material.append(f"只写与“{'、'.join(subject)}”有关的内容。")
        elif self._period.unit == "week":
            material += self._lines_of_days(story_id)
        for number, (report, (title, opening)) in enumerate(shown.items(), 1):
            material.append(f"[{number}] {labels[report.article_id]}｜{title}" + (f"\n{opening}" if opening else ""))
        check = LineCheck(
            list(shown), Counts(reports), self._inputs.once(load_style), digest(self._instructions), subject
        )
        ids = [report.article_id for report in (*shown, *reports)]
        return Question(
            asked_for=LINE,
            first_day=self._period.first,
            days=self._period.length,
            view=only.key,
            subject_id=story_id,
            articles=self._hashes(ids),
            instructions=self._instructions,
            material="\n".join(material),
            checked=check,
        )

    def _of_pair(self, higher: Row, lower: Row) -> Question:
        material = "\n".join(
            f"{name}：{line['headline']}\n{''.join(line['sentences'])[:_LONGEST_LEAD]}"
            for name, line in (("甲", higher), ("乙", lower))
        )
        own = [report.article_id for report in self._stories.reports(lower["story_id"])]
        return Question(
            asked_for=REPEAT,
            first_day=self._period.first,
            days=self._period.length,
            view="",
            subject_id=lower["story_id"],
            articles=self._hashes([*own, higher["headline_id"], *higher["sentence_ids"]]),
            instructions=prompts.bundled(REPEAT),
            material=material,
            checked=checked_repeat,
        )

    def _hashes(self, article_ids: Sequence[str]) -> dict[str, str]:
        return {article_id: self._stories.hash_of[article_id] for article_id in article_ids}

    def _labels(self, story_id: str) -> dict[str, str]:
        """Return when each article of a story was published, and by whom."""
        labels = {}
        articles = self._stories.rows(story_id).select(["article_id", "source", "published_at", "time_is_known"])
        for row in articles.to_pylist():
            time = row["published_at"].astimezone(self._reader.home.settings.timezone)
            when = f"{time.month}月{time.day}日" + (f"{time:%H:%M}" if row["time_is_known"] else "")
            outlet = " ".join(self._reader.outlet_name(row["source"]).split())[:_LONGEST_LABEL]
            labels[row["article_id"]] = f"{when} {outlet}"
        return labels

    def _lines_of_days(self, story_id: str) -> list[str]:
        query = (
            "select day, headline from story_days where story_id = $story and day between $first and $last order by day"
        )
        days = self._reader.rows(query, story=story_id, first=self._period.first, last=self._period.last)
        return [f"{row['day'].month}月{row['day'].day}日的简报（不可引用）：{row['headline']}" for row in days]

    def _subject(self, only: Filter) -> list[str]:
        rows = self._reader.rows("select subject from watchlists where watchlist = $watchlist", **only.parameters)
        words = [word for row in rows for word in (row["subject"] or "").split(", ")]
        return [word for word in (*words, only.name, only.place) if word]
