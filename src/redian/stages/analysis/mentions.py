"""Mentions: each day's articles that match each watchlist, and whether they are about its subject, in what tone,
and how grave any bad news is.

A home with no watchlists has no steps here.
"""

import logging
from collections.abc import Iterator
from datetime import date
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from redian.algorithms.lines.dating import with_dates
from redian.algorithms.lines.subject_summaries import summary_about
from redian.algorithms.lines.titles import plain_title
from redian.algorithms.search.matching import Matcher
from redian.algorithms.search.query import Or, Query, Term, parse
from redian.algorithms.subjects.leanings import NEGATIVE, POSITIVE, TONES
from redian.algorithms.subjects.mentions import Mention, without_credits
from redian.algorithms.subjects.models import bundled_files
from redian.algorithms.subjects.tones import ORDINARY_FALL, Grade, grade_of, is_ordinary_rise, tone_of
from redian.algorithms.subjects.watching import asks_for_more, is_any_word
from redian.core.arrays import Ints, chunked
from redian.errors import RedianError
from redian.lake.digests import digest
from redian.lake.store import Table
from redian.lake.tables import ARTICLES, DUPLICATES, TEXTS
from redian.stages.analysis import search_index
from redian.stages.analysis.home_files import load_watchlists
from redian.stages.analysis.judgements import Judgement, judgements_by_day, standing
from redian.stages.editing.named import named
from redian.stages.engine.build import Build
from redian.stages.engine.daily import Daily, Inputs, Reads, on
from redian.stages.engine.libraries import SEGMENTING
from redian.stages.engine.stage import Stage, one_by_one
from redian.user_files.corrections import Graded, MentionVerdict
from redian.user_files.watchlists import Watchlist

_TEXT, _FLAG = pa.string(), pa.bool_()
MENTIONS = Table(
    "mentions",
    pa.schema(
        {
            "watchlist": _TEXT,
            "article_id": _TEXT,
            "in_title": _FLAG,
            "snippet": _TEXT,
            "is_about": _FLAG,
            "tone": _TEXT,
            "evidence": _TEXT,
            "is_corrected": _FLAG,
            "judged_by": _TEXT,
            "headline": _TEXT,
            "summary": _TEXT,
            "concern": _TEXT,
            "severity": pa.int32(),
            "is_ordinary_move": _FLAG,
        }
    ),
)

_CHUNK = 2000

Verdicts = dict[str, MentionVerdict]
"""What an editor says of one list's mentions, by article id: `passing`, `about`, a tone or a grade."""

log = logging.getLogger(__name__)


class _Shortlist(NamedTuple):
    """Some of a day's articles, and the rows among them that each list might match."""

    articles: pa.Table
    written_on: list[date]
    rows: dict[str, list[int]]


class _Articles:
    """Some of a day's articles, as Arrow for the queries and as lists for the judgements."""

    def __init__(self, table: pa.Table, written_on: list[date]) -> None:
        self.table = table.combine_chunks()  # Otherwise each list's `take` would join the chunks again.
        self.ids, self.titles, self.texts = (column.fill_null("").to_pylist() for column in self.table.columns)
        self.written_on = written_on  # The day that 今天 means in each, which for a reprint is its original's.


class _Watcher:
    """A compiled watchlist, which finds its mentions and judges them."""

    def __init__(self, watchlist: Watchlist) -> None:
        self.query = parse(watchlist.match)
        self._matcher = self._subject = Matcher(self.query)
        self._words = watchlist.subject_words
        self._needs_cue = not asks_for_more(self.query)
        if watchlist.subject or asks_for_more(self.query):
            self._subject = Matcher(Or(tuple(map(Term, self._words))))
        self._subject_settles_match = self._subject is self._matcher and is_any_word(self.query)

    def mentions(
        self, articles: _Articles, rows: list[int], verdicts: Verdicts, answers: dict[str, Judgement]
    ) -> Iterator[dict[str, object]]:
        """Yield a mention for each of the shortlisted rows that matches."""
        if not self._subject_settles_match:
            matched = set(self._matcher.matches(articles.table.take(rows))["article_id"].to_pylist())
            rows = [row for row in rows if articles.ids[row] in matched]
        for row in rows:
            article_id, title, text = articles.ids[row], articles.titles[row], articles.texts[row]
            spans = self._subject.spans(title), self._subject.spans(text)
            in_title, in_text = map(without_credits, (title, text), spans)
            if in_title or in_text or not (any(spans) or self._subject_settles_match):
                mention = Mention.of(title, text, in_title, in_text, self._needs_cue)
                found = {"article_id": article_id, "snippet": self._matcher.snippet(title, text)}
                yield found | self._judged(
                    mention, verdicts.get(article_id), answers.get(article_id), articles.written_on[row]
                )

    def _judged(
        self, mention: Mention, verdict: MentionVerdict | None, answer: Judgement | None, written_on: date
    ) -> dict[str, object]:
        given_grade = answer.grade if answer else None
        if isinstance(verdict, Graded):
            given_grade, verdict = (verdict.concern, verdict.severity), "negative"
        if verdict:
            judged_by, is_about = "editor", verdict != "passing"
        elif answer:
            judged_by, is_about = "model", answer.is_about
        else:
            # A query that only excludes has no subject, so whatever it matches is what it asks for.
            judged_by, is_about = "rules", not self._words or mention.is_about()
        row: dict[str, object] = {
            "in_title": bool(mention.in_title),
            "is_about": is_about,
            "is_corrected": bool(verdict),
            "judged_by": judged_by,
            "is_ordinary_move": False,
        }
        if is_about:
            tone = verdict if verdict in TONES else (answer and answer.tone) or tone_of(mention)
            summary = summary_about(mention.title, mention.text, mention.in_text)
            row |= {
                "tone": tone,
                "evidence": mention.evidence(tone),
                "headline": with_dates(plain_title(mention.title), written_on),
                "summary": summary and with_dates(summary, written_on),
                "is_ordinary_move": tone == POSITIVE and is_ordinary_rise(mention),
            }
            if tone == NEGATIVE:
                grade = Grade(*given_grade) if given_grade else grade_of(mention)
                row |= grade._asdict() | {"is_ordinary_move": grade == ORDINARY_FALL}
        return row


@lru_cache(maxsize=1)
def _watchers(lists: tuple[tuple[str, Watchlist], ...]) -> dict[str, _Watcher]:
    """Compile the lists, once for all the days."""
    return {name: _Watcher(watchlist) for name, watchlist in lists}


def _shortlists(inputs: Inputs, queries: dict[str, Query]) -> tuple[Iterator[_Shortlist], int]:
    """Return the articles that the index names for any of the lists, in chunks, and their number."""
    found = dict(zip(queries, search_index.candidates(inputs, list(queries.values())), strict=True))
    wanted = np.unique(np.concatenate(list(found.values())))
    chunks, written_on = chunked(wanted, _CHUNK), inputs.read(DUPLICATES, "original_day")["original_day"]

    def shortlist(chunk: Ints, articles: pa.Table) -> _Shortlist:
        own = {name: rows[slice(*rows.searchsorted([chunk[0], chunk[-1] + 1]))] for name, rows in found.items()}
        places = {name: chunk.searchsorted(rows).tolist() for name, rows in own.items() if len(rows)}
        return _Shortlist(articles, written_on.take(chunk).to_pylist(), places)

    return map(shortlist, chunks, inputs.scan(TEXTS, chunks, "article_id", "title", "text")), len(wanted)


def _answers(inputs: Inputs) -> dict[str, dict[str, Judgement]]:
    if not inputs.more["judgements"]:
        return {}
    articles = inputs.lined_up({ARTICLES: ["article_id", "document_key"], DUPLICATES: ["duplicate_group_id"]})
    return standing(inputs.more["judgements"], zip(*articles.drop_columns("day").to_pydict().values(), strict=True))


def _mentions(
    inputs: Inputs, answers: dict[str, dict[str, Judgement]], shortlist: _Shortlist
) -> dict[str, list[dict[str, object]]]:
    watchers = _watchers(tuple(inputs.once(load_watchlists).items()))
    articles, verdicts = _Articles(shortlist.articles, shortlist.written_on), inputs.more["verdicts"]
    return {
        name: list(watchers[name].mentions(articles, rows, verdicts.get(name, {}), answers.get(name, {})))
        for name, rows in shortlist.rows.items()
    }


def _make(inputs: Inputs) -> list[pa.Table]:
    watchers = _watchers(tuple(inputs.once(load_watchlists).items()))
    verdicts: dict[str, Verdicts] = inputs.more["verdicts"]
    found: dict[str, list[dict[str, object]]] = {name: [] for name in watchers}
    shortlists, count = _shortlists(inputs, {name: watcher.query for name, watcher in watchers.items()})
    for part in inputs.spread(partial(_mentions, inputs, _answers(inputs)), shortlists, count):
        for name, mentions in part.items():
            found[name] += mentions
    for name, own in verdicts.items():
        for article_id in sorted(own.keys() - {row["article_id"] for row in found[name]}):
            log.warning("corrections.yaml: mentions has %s under %s, whose query does not match it", article_id, name)
    return [MENTIONS.from_rows(row | {"watchlist": name} for name, rows in found.items() for row in rows)]


def _verdicts_by_day(build: Build) -> dict[date, dict[str, Verdicts]]:
    """Sort the corrections of mentions by their articles' days, so that each makes only one day stale."""
    names, by_day = build.remembered(named), dict[date, dict[str, Verdicts]]()
    for watchlist, verdicts in names.corrections.mentions.items():
        if watchlist not in build.once(load_watchlists):
            if watchlist in names.corrections.of_file.mentions:
                raise RedianError(f"corrections.yaml: mentions names {watchlist}, which is not in watchlists.yaml")
            log.warning("the desk's corrections of %s are passed over, as it is not in watchlists.yaml", watchlist)
            continue
        for given, verdict in verdicts.items():
            if article := names.present.get(given):
                by_day.setdefault(article.day, {}).setdefault(watchlist, {})[article.article_id] = verdict
    return by_day


def _lists_digest(build: Build) -> str:
    return digest(build.once(load_watchlists))


def _days(build: Build) -> list[date]:
    build.remembered(_verdicts_by_day)  # A correction for an unknown list is refused also when there are no lists.
    return build.days if build.once(load_watchlists) else []


def _reads(build: Build, day: date) -> Reads:
    hashes = [ARTICLES] if day in build.remembered(judgements_by_day) else []
    return on(day, TEXTS, DUPLICATES, search_index.SEARCH_INDEX, *hashes)


PLAN = Daily(
    reads=_reads,
    files=lambda home: bundled_files(),
    more=lambda build, day: {
        "lists": build.remembered(_lists_digest),
        "verdicts": build.remembered(_verdicts_by_day).get(day, {}),
        "judgements": build.remembered(judgements_by_day).get(day, []),
    },
    days=_days,
)
STAGE = Stage(
    "mentions", 11, (MENTIONS,), PLAN, one_by_one(_make), task="subjects", libraries=SEGMENTING, is_portable=True
)
