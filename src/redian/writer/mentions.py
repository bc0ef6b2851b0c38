"""Asking the writer whether an article is about a watchlist's subject, in what tone, and how grave."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import partial

import numpy as np
import pyarrow.compute as pc

from redian.algorithms.search.matching import Matcher
from redian.algorithms.search.query import Or, Term
from redian.algorithms.subjects.leanings import NEGATIVE, TONES
from redian.core.choices import CONCERNS, SEVERITIES
from redian.lake.answers import ANSWERS, MENTION
from redian.lake.store import Lake
from redian.lake.tables import ARTICLES, TEXTS
from redian.reads.periods import Period
from redian.reads.reader import Reader, Row
from redian.stages.analysis.home_files import load_watchlists
from redian.stages.analysis.judgements import query_digest
from redian.writer import prompts
from redian.writer.question import Json, Question, RefusedError

_AROUND, _MOST_PASSAGES, _LONGEST_TITLE = 100, 4, 120

# The earliest copy stands for its reprints. Bad news comes first, and then what is prominent and widely carried.
_UNJUDGED = """
    select article_id, day, duplicate_group_id
    from mentions join articles using (article_id, day)
    where watchlist = $watchlist and day between $first and $last and judged_by = 'rules'
    qualify row_number() over (partition by duplicate_group_id order by day, is_reprint, published_at, article_id) = 1
    order by tone is not distinct from 'negative' desc, is_about desc, in_title desc,
        count(*) over (partition by duplicate_group_id) desc, published_at desc, article_id
"""


def questions(reader: Reader, period: Period, watchlist: str) -> list[Question]:
    """Return the open questions on a list's mentions in a period, those that are likeliest to matter first."""
    own, lake = load_watchlists(reader.home).get(watchlist), reader.home.lake
    if not own or not own.subject_words:  # A query that only excludes has no subject to be about.
        return []
    rows = reader.rows(_UNJUDGED, watchlist=watchlist, first=period.first, last=period.last)
    days = sorted({row["day"] for row in rows})
    articles = {
        article["article_id"]: article
        for day in days
        for article in _articles(lake, day, [row["article_id"] for row in rows if row["day"] == day])
    }
    refused = {question for day in days for question in _refused(lake, day)}
    subject = Matcher(Or(tuple(map(Term, own.subject_words))))
    heading = f"关注对象：{watchlist}（{'、'.join(own.subject_words)}）\n检索式：{own.match}"
    found: dict[str, Question] = {}
    for row in (row | articles[row["article_id"]] for row in rows if row["article_id"] in articles):
        title, text = " ".join((row["title"] or "").split())[:_LONGEST_TITLE], row["text"] or ""
        material = "\n".join([heading, f"日期：{row['day']}", f"标题：{title}", *_passages(text, subject.spans(text))])
        known = {"query": query_digest(own), "duplicate_group_id": row["duplicate_group_id"]}
        hashes = {row["article_id"]: row["document_key"]}
        question = Question(
            MENTION,
            row["day"],
            1,
            watchlist,
            row["article_id"],
            hashes,
            prompts.bundled(MENTION),
            material,
            partial(_checked, known),
        )
        # Articles that differ only far from the subject make one question.
        first = found.get(question.digest, question)
        found[question.digest] = replace(first, articles={**first.articles, **hashes})
    return [question for digest, question in found.items() if digest not in refused]


def _articles(lake: Lake, day: date, ids: Sequence[str]) -> list[Row]:
    """Read some of a day's articles with their content hashes, which are not published."""
    if not lake.stamp(ARTICLES, day):
        return []
    listed = lake.read(ARTICLES, day, ["article_id", "document_key"])
    rows = np.flatnonzero(np.isin(listed["article_id"].to_numpy(), ids))
    hash_of = dict(zip(*listed.take(rows).to_pydict().values(), strict=True))
    texts = lake.pick(TEXTS, day, rows, TEXTS.schema.names, len(listed)).to_pylist() if len(rows) else []
    return [row | {"document_key": hash_of[row["article_id"]]} for row in texts if row["article_id"] in hash_of]


def _refused(lake: Lake, day: date) -> list[str]:
    answers = lake.read_many(ANSWERS, lake.names(ANSWERS, str(day)), ["question", "answer"])
    return list(answers.filter(pc.field("answer").is_null())["question"].to_pylist())


def _passages(text: str, spans: Sequence[tuple[int, int]]) -> Iterator[str]:
    """Say how often a text names the subject, and yield the first passages around it."""
    yield f"正文共{len(text)}字，提到{len(spans)}次。"
    reached, count = 0, 0
    for start, end in spans or [(0, _AROUND)]:  # If only the title names it, the opening tells what the news is.
        if end > reached and count < _MOST_PASSAGES:
            first, reached, count = max(start - _AROUND, min(reached, start)), end + _AROUND, count + 1
            yield f"段落：{' '.join(text[first:reached].split())}"


def _checked(known: Json, reply: Json) -> Json:
    """Keep the verdicts and none of the model's words. The evidence is then always a passage of the article."""
    is_about, tone = reply.get("about"), reply.get("tone")
    if not isinstance(is_about, bool):
        raise RefusedError("about必须是true或false。")
    if is_about and tone not in TONES:
        raise RefusedError("tone必须是negative、neutral或positive。")
    verdicts = known | {"is_about": is_about, "tone": tone if is_about else None}
    grade = {name: reply.get(name) for name in ("concern", "severity")}
    if verdicts["tone"] != NEGATIVE or not any(grade.values()):  # Without a grade of the model's, the rules give one.
        return verdicts
    if grade["concern"] not in CONCERNS or type(grade["severity"]) is not int or grade["severity"] not in SEVERITIES:
        raise RefusedError(f"concern必须是{'、'.join(CONCERNS)}之一，severity必须是1、2或3。")
    return verdicts | grade
