"""A subject's own lines: worded from the articles that are about it, and from its weightiest day.

A state visit that stops at a firm is, for that firm, news of the stop. A published line that speaks of the subject
already is kept, and so is whatever an editor wrote.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import date
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING

import pyarrow as pa
import pyarrow.compute as pc

from redian.algorithms.lines.dating import with_dates
from redian.core import bundled
from redian.reads.filters import Filter
from redian.reads.periods import Period
from redian.reads.reader import Answer, Reader, Row
from redian.reads.watched import about_condition

if TYPE_CHECKING:
    from redian.algorithms.lines.house_style import HouseStyle

_TEXT, _TEXTS = pa.string(), pa.list_(pa.string())
OWN_LINES = pa.schema(
    {
        "view": _TEXT,
        "story_id": _TEXT,
        "headline": _TEXT,
        "headline_id": _TEXT,
        "summary": _TEXT,
        "sentences": _TEXTS,
        "sentence_ids": _TEXTS,
        "headline_day": pa.date32(),
        "headline_count": pa.int64(),
        "worded_by": _TEXT,
        "has_model_words": pa.bool_(),
    }
)
_LINE = itemgetter("view", "story_id")


def own_articles(lines: Answer, only: Filter, condition: str = "true") -> Answer:
    """Read the articles of some `rankable_lines` that are about a filter's subject, and meet any further condition."""
    # A category belongs to a story as a whole.
    condition = f"{about_condition(replace(only, category=None))} and {condition}"
    condition += " and (day - ((day - $first) % $length)::int, story_id) in (select (period, story_id) from answer)"
    return lines.within(bundled.query("reads/own_articles").format(condition=condition))


def reworded(lines: Answer, articles: Answer, period: Period, key: str) -> Answer:
    """Word the lines of one period from their `own_articles`. A line that has none is left out."""
    worded = replace(lines, tables={**lines.tables, "own_lines": period_lines(articles, period, key)})
    return worded.within(
        """
        select answer.* replace (
            if(is_edited, answer.headline, own.headline) as headline,
            if(is_edited, answer.summary, own.summary) as summary,
            if(is_edited, answer.worded_by, own.worded_by) as worded_by,
            if(is_edited, answer.has_model_words, own.has_model_words) as has_model_words,
            own.headline_id as headline_id
        )
        from answer join own_lines as own using (story_id)
        """
    )


def period_lines(articles: Answer, period: Period, key: str) -> pa.Table:
    """Return a row of `OWN_LINES` for each view and story of some articles. The views are periods like this one.

    The writer's lines for the filter with this `key` come before any others but an editor's.
    """
    kept = (
        [line for line in _published(articles, is_week=True) if not line["speakers"]] if period.unit == "week" else []
    )
    known = set(map(_LINE, kept))
    days = [line for line in _published(articles, is_unedited=not period.shows_day_edits) if _LINE(line) not in known]
    days = weightiest(_worded(articles.reader, days, is_dated=period.length > 1))
    lines = [*map(_naming_subject, kept), *days]
    if key:
        lines = with_written(articles.reader, lines, period.unit, lambda line: (key, date.fromisoformat(line["view"])))
    return pa.Table.from_pylist(lines, OWN_LINES)


def with_written(reader: Reader, lines: list[Row], unit: str, view_of: Callable[[Row], tuple[str, date]]) -> list[Row]:
    """Lay the `written_lines` over some own lines. `view_of` gives a line's `Filter.key` and its period's first day."""
    query = (
        "select * exclude (period) from written_lines where period = $unit and list_contains($ids::text[], story_id)"
    )
    rows = reader.rows(query, unit=unit, ids=[line["story_id"] for line in lines])
    written = {(row.pop("view"), row.pop("day"), row["story_id"]): row for row in rows}

    def overlaid(line: Row) -> Row:
        if line["is_edited"] or not (own := written.get((*view_of(line), line["story_id"]))):
            return line
        sentences = [own["summary"]] if own["summary"] else []
        uncited = {"sentences": sentences, "sentence_ids": [None] * len(sentences)}
        return line | own | uncited | {"worded_by": "model", "has_model_words": True}

    return list(map(overlaid, lines)) if written else lines


def day_lines(articles: Answer, is_dated: bool, is_unedited: bool = False) -> list[Row]:
    """Word each view's stories on each of their days, from articles in the columns of `sql/reads/own_articles.sql`.

    If `is_dated`, words such as 今天 become dates. A view of several days takes them `is_unedited`: without the
    corrections of single days.
    """
    return _worded(articles.reader, _published(articles, is_unedited=is_unedited), is_dated)


def weightiest(days: Sequence[Row]) -> list[Row]:
    """Keep one of the `day_lines` of each view and story: of those nearest to the subject, the weightiest."""
    rivals = [_nearest(list(own)) for _, own in groupby(days, _LINE)]
    chosen = [own[0] for own in rivals if len(own) == 1]
    if contested := [own for own in rivals if len(own) > 1]:
        import numpy as np

        from redian.algorithms.lines.weightiest import weightiest_lines

        lines = [line for own in contested for line in own]
        story = np.repeat(np.arange(len(contested)), list(map(len, contested)))
        chosen += [lines[row] for row in weightiest_lines(story, pa.Table.from_pylist(lines, OWN_LINES))]
    return chosen


def _nearest(days: list[Row]) -> list[Row]:
    standing = itemgetter("is_edited", "nearness")
    best = max(map(standing, days))
    return [line for line in days if standing(line) == best]


def _published(articles: Answer, is_week: bool = False, is_unedited: bool = False) -> list[Row]:
    return articles.within(bundled.query("reads/own_lines"), is_week=is_week, is_unedited=is_unedited).rows()


def _worded(reader: Reader, days: list[Row], is_dated: bool) -> list[Row]:
    by_day = itemgetter("headline_day")
    if unfit := sorted(filter(itemgetter("speakers"), days), key=by_day):
        from redian.stages.analysis.home_files import load_style

        style = load_style(reader.home)
        for day, own in groupby(unfit, by_day):
            _word_anew(reader, style, day, list(own))
    return [_naming_subject(_dated(line) if is_dated else line) for line in days]


def _word_anew(reader: Reader, style: "HouseStyle", day: date, lines: list[Row]) -> None:
    """Give lines of one day the wording of their `speakers`."""
    from redian.algorithms.lines.titles import plain_title
    from redian.algorithms.lines.wording import word_stories

    readings, furniture = _read_from_lake(
        reader, day, (one["article_id"] for line in lines for one in line["speakers"])
    )
    articles = [
        one
        | readings.get(one["article_id"], {"title": plain_title(one["title"]), "sentences": []})
        | {"story_id": str(number)}
        for number, line in enumerate(lines)
        for one in line["speakers"]
    ]
    table = pa.Table.from_pylist(articles)
    table = table.drop_columns("sentences").append_column("sentences", table["sentences"].cast(_TEXTS))
    worded = style.table(word_stories(table, furniture, day, is_dated=False))
    for line, wording in zip(lines, worded.to_pylist(), strict=True):
        (head,) = (one for one in line["speakers"] if one["article_id"] == wording["headline_id"])
        line |= {"headline_id": head["article_id"], "own_summary": head["own_summary"]}
        if not line["is_edited"]:
            line |= wording | {"summary": "".join(wording["sentences"]) or None}
            line |= {"worded_by": "rules", "has_model_words": False}


def _read_from_lake(reader: Reader, day: date, ids: Iterable[str]) -> tuple[dict[str, Row], pa.Table]:
    """Return some articles' titles and sentences, and the day's furniture. The database holds neither.

    With `publish.texts: false`, or with no lake, there are none, and a line is worded from the published titles.
    """
    from redian.lake.tables import FURNITURE, READINGS

    home = reader.home
    if not (
        home.has_lake()
        and home.settings.publish.texts
        and all(home.lake.stamp(one, day) for one in (READINGS, FURNITURE))
    ):
        return {}, FURNITURE.schema.empty_table()
    readings = home.lake.read(READINGS, day, ["article_id", "title", "sentences"])
    wanted = readings.filter(pc.field("article_id").isin(list(ids))).to_pylist()
    return {row["article_id"]: row for row in wanted}, home.lake.read(FURNITURE, day)


def _dated(line: Row) -> Row:
    from redian.algorithms.lines.wording import dated_sentences

    if line["is_edited"]:
        return line
    sentences = dated_sentences(line["sentences"], line["headline_day"])
    return line | {
        "headline": with_dates(line["headline"], line["headline_day"]),
        "summary": "".join(sentences) or None,
        "sentences": sentences,
        "sentence_ids": line["sentence_ids"][: len(sentences)],
    }


def _naming_subject(line: Row) -> Row:
    """Replace a summary that does not open with a watchlist's subject by what the headline's article says of it."""
    lead, own = "".join(line["sentences"][:1]).lower(), line["own_summary"]
    if line["is_edited"] or not own or (lead and any(word in lead for word in line["words"])):
        return line
    return line | {"summary": own, "sentences": [own], "sentence_ids": [line["headline_id"]]}
