"""Refusing a bad correction when it is made. It is checked against the latest edition, so it waits for no build."""

import json
import unicodedata
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from pydantic import ValidationError

from redian.core.days import week_name
from redian.core.yaml_files import describe
from redian.errors import NotFoundError, RedianError
from redian.lake.crawls import WITHHELD
from redian.reads import stories
from redian.reads.reader import Reader, Row
from redian.user_files.corrections import Corrections, Edit, Fold, OfPeriod, Split

MOST_CHARACTERS = {"headline": 120, "summary": 300, "why": 500}
"""A headline and a summary may be as long as a briefing shows them."""
MOST_LINES, MOST_BYTES = 100, 20_000
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
"""Unicode counts these as letters or symbols, but they show nothing."""


def parse(correction: dict[str, Any]) -> Corrections:
    """Read one key of `corrections.yaml` with its lines, and check all that needs no edition."""
    if len(correction) != 1 or not correction.keys() <= Corrections.model_fields.keys():
        raise RedianError(f"a correction has just one of the keys {', '.join(Corrections.model_fields)}")
    ((key, lines),) = correction.items()
    if not lines or not isinstance(lines, list | dict) or (isinstance(lines, dict) and not all(lines.values())):
        raise RedianError(f"{key}: give its lines, as in corrections.yaml")
    as_text = json.dumps(correction, ensure_ascii=False)
    if len(lines) > MOST_LINES or len(as_text.encode(errors="replace")) > MOST_BYTES:
        raise RedianError(f"a correction has up to {MOST_LINES} lines, and {MOST_BYTES:,} bytes")
    _check_characters(key, as_text)
    try:
        parsed = Corrections.model_validate(correction)
    except ValidationError as error:
        raise RedianError("; ".join(map(describe, error.errors()[:3]))) from None
    for rename in (one for renames in parsed.rename.values() for one in renames):
        check_words("headline", rename.headline)
    for edit in parsed.edit:
        check_words("headline", edit.headline or "")
        check_words("summary", edit.summary or "")
        if edit.by or edit.why:
            raise RedianError("edit: the desk knows who made it, and takes `why` beside the correction")
    return parsed


def check_words(part: str, words: str) -> None:
    if len(words) > MOST_CHARACTERS[part]:
        raise RedianError(f"{part}: it has {len(words)} characters, and may have {MOST_CHARACTERS[part]}")
    _check_characters(part, words if part == "headline" else words.replace("\n", ""))
    if words and part != "why" and not any(map(_is_visible, words)):
        raise RedianError(f"{part}: it has no character that shows")


def _is_visible(character: str) -> bool:
    """Say whether it is a letter, a number, a punctuation mark or a symbol."""
    return unicodedata.category(character)[0] in "LNPS" and character not in _BLANKS


def _check_characters(part: str, words: str) -> None:
    if any(unicodedata.category(one) in ("Cc", "Cs", "Zl", "Zp") or one in "\ufffe\uffff" for one in words):
        raise RedianError(f"{part}: it holds a line break or a control character")


def stories_touched(reader: Reader, correction: Corrections) -> list[str]:
    """Return the stories that a correction touches, or raise an error if it could not do what it says."""
    return list(dict.fromkeys(_stories(reader, correction)))


def line_of(reader: Reader, any_id: str, period: OfPeriod) -> Row:
    """Return a story's published line in a correction's period."""
    story_id, _ = stories.resolve(reader, any_id)
    table, column = ("story_weeks", "week_start") if period.week else ("story_days", "day")
    query = f"from {table} where story_id = $id and {column} = $first"
    if not (line := reader.row(query, id=story_id, first=period.first_day)):
        raise NotFoundError(f"story {story_id} has no line in {_name(period)}")
    return line


def _stories(reader: Reader, correction: Corrections) -> Iterator[str]:
    for given in (*correction.rename, *correction.hide):
        yield stories.resolve(reader, given)[0]
    for line in (*correction.edit, *correction.pin, *correction.drop, *correction.fold):
        yield from _of_line(reader, line)
    for merged in correction.merge:
        story_ids = [stories.resolve(reader, given)[0] for given in merged]
        if len(set(story_ids)) < 2:
            raise RedianError(f"merge: these are one story already, {story_ids[0]}")
        yield from story_ids
    for split in correction.split:
        yield from _of_split(reader, split)
    for watchlist, verdicts in correction.mentions.items():
        yield from (_of_mention(reader, watchlist, given) for given in verdicts)
    for given in correction.take_down:
        # A reject, such as a withheld copy, is in no story, but still has words to remove.
        if not reader.row("select 1 from rejects where article_id = $id and same_page_as is null", id=given):
            yield stories.standing_article(reader, given)[0]["story_id"]
    for given in correction.spare:
        _check_withheld(reader, given)


def _of_line(reader: Reader, line: OfPeriod) -> list[str]:
    own = [
        line_of(reader, given, line) for given in ([line.story, line.into] if isinstance(line, Fold) else [line.story])
    ]
    story_ids = [one["story_id"] for one in own]
    for story_id in story_ids:
        if reader.row("select 1 from stories where story_id = $id and is_hidden", id=story_id):
            raise RedianError(f"{line.key}: story {story_id} is hidden, so it is in no ranking")
    if len(set(story_ids)) < len(story_ids):
        raise RedianError("fold: a line cannot be folded into itself")
    if isinstance(line, Fold) and own[1]["is_minor"] and own[1]["judged_by"] == "editor":
        raise RedianError(f"fold: story {story_ids[1]} is dropped, so it would not tell the news")
    if isinstance(line, Edit) and line.article:
        _check_article(reader, line, line.article, story_ids[0])
    return story_ids


def _check_article(reader: Reader, edit: Edit, given: str, story_id: str) -> None:
    article, _ = stories.standing_article(reader, given)
    if article["story_id"] != story_id or not timedelta(0) <= article["day"] - edit.first_day < timedelta(edit.length):
        raise RedianError(f"edit: {given} is not an article of story {story_id} in {_name(edit)}")
    if reader.row("select 1 from articles where article_id = $id and not may_speak", id=article["article_id"]):
        raise RedianError(f"edit: the outlet of {given} may not speak for a story, so no line links to it")


def _of_split(reader: Reader, split: Split) -> list[str]:
    articles = [stories.standing_article(reader, given)[0] for given in split.articles]
    story_ids = [article["story_id"] for article in articles]
    query = """
        select 1 from articles where story_id = $story_id and duplicate_group_id not in (
            select duplicate_group_id from articles where list_contains($ids, article_id)
        ) limit 1
    """
    ids = [article["article_id"] for article in articles]
    if len(set(story_ids)) == 1 and not reader.row(query, story_id=story_ids[0], ids=ids):
        raise RedianError(f"split: with their copies, these articles are the whole of story {story_ids[0]}")
    return story_ids


def _of_mention(reader: Reader, watchlist: str, given: str) -> str:
    if not reader.row("select 1 from watchlists where watchlist = $name", name=watchlist):
        raise NotFoundError(f"mentions: there is no watchlist {watchlist[:40]!r}")
    article, _ = stories.standing_article(reader, given)
    query = "select 1 from mentions where watchlist = $name and article_id = $id"
    if not reader.row(query, name=watchlist, id=article["article_id"]):
        raise RedianError(f"mentions: the query of {watchlist} does not match {given}")
    return article["story_id"]


def _check_withheld(reader: Reader, given: str) -> None:
    if not reader.row("select 1 from rejects where article_id = $id and reason = $why", id=given, why=WITHHELD):
        raise NotFoundError(f"spare: {given} is not a withheld copy of a taken-down article")


def _name(period: OfPeriod) -> str:
    return week_name(period.first_day) if period.week else str(period.first_day)
