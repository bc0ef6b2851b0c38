"""The published rankings, and every story's line for each of its days and weeks."""

from collections.abc import Callable, Sequence
from datetime import date

import pyarrow as pa

from redian.lake import tables as lake
from redian.lake.store import Table
from redian.stages.analysis.written import answered_days
from redian.stages.engine.daily import Inputs, Reads, on
from redian.stages.publish.declaring import (
    COUNT,
    COUNTS,
    DAY,
    FLAG,
    KEYWORDS,
    NUMBER,
    STORY_ID,
    SUMMARY,
    TEXT,
    Derived,
    Published,
    Weekly,
    published_table,
)
from redian.stages.publish.edition import Weeks

_RANKING = {
    "rank": (COUNT, "From 1, by heat. Past the ranking's end are only lines that an editor has pinned or folded into."),
    "story_id": STORY_ID,
    "headline": (
        TEXT,
        "The title that best says what came of it in the period, unless the writer or a correction replaces it.",
    ),
    "keywords": KEYWORDS,
    "category": (TEXT, "The commonest category among the story's articles in the period."),
    "heat": (NUMBER, "Up to 5 points from each source. A reprint counts half, and what is not news a fifth."),
    **COUNTS,
    "trend": (TEXT, "new; or rising, continuing or fading, by its count and its share against the period before."),
    "is_routine": (FLAG, "Most of its articles are not news, but a series such as market closes, or round-ups."),
    "is_partial": (FLAG, "The period is not complete, so the ranking may still change."),
    "status": (TEXT, "As in days; for a week, the worst of its days. Unless ok or partial, distrust the ranking."),
    "summary": SUMMARY,
    "headline_id": (TEXT, "The article whose title the headline is, or the first that it cites; joins to articles."),
}
_VERDICT = {
    "is_minor": (FLAG, "Not worth a general reader's time, so briefings leave it out. Its rank and heat stay."),
    "repeats": (TEXT, "The story of the line that tells the same news, or null. Briefings leave a repeat out."),
}
_HAND = {
    "worded_by": (TEXT, "The last hand that worded it: rules, model or editor."),
    "has_model_words": (FLAG, "A language model wrote its headline or its summary. Say so wherever you show it."),
}
_JUDGE = {
    "is_pinned": (FLAG, "An editor has pinned it, so it leads the briefing. Its rank stays."),
    "judged_by": (TEXT, "The last hand that said whether it is minor or a repeat: rules, model or editor."),
}
_FURTHER = {name: _RANKING[name] for name in ("summary", "headline_id", "keywords", "category", "trend", "is_routine")}
_EVERY_LINE = {
    "headline": _RANKING["headline"],
    **COUNTS,
    "heat": _RANKING["heat"],
    "rank": (COUNT, "As in the ranking; null if the story is below its end, is hidden, or is junk."),
    **_FURTHER,
    "is_edited": (FLAG, "A correction has written its headline or its summary."),
    **_VERDICT,
    **_HAND,
    **_JUDGE,
}
_EDITED_LINES = pa.schema(
    {"story_id": TEXT, "day": DAY, "edited_headline": TEXT, "edited_summary": TEXT, "edited_headline_id": TEXT}
)
_JUDGED_LINES = pa.schema({"story_id": TEXT, "day": DAY, "is_pinned": FLAG, "is_minor": FLAG, "repeats": TEXT})

_WRITTEN = {"day": lake.WRITTEN_DAILY, "week": lake.WRITTEN_WEEKLY}

Periods = list[dict[str, object]]


def _days(weeks: Weeks) -> Periods:
    days = map(weeks.edition.coverage.days.__getitem__, weeks.days)
    return [{name: day[name] for name in ("day", "status", "is_partial")} for day in days]


def _whole_weeks(weeks: Weeks) -> Periods:
    return [{"day": monday, **weeks.edition.coverage.week(monday)} for monday in weeks.mondays]


def _lines(day_column: str, ranking: Table, written: Table, length: int, periods: Callable[[Weeks], Periods]) -> Weekly:
    """Declare every story's line for each period of a length in days."""

    def make(weeks: Weeks, inputs: Inputs) -> pa.Table:
        lines = inputs.query(
            "publish/ranking",
            ranking=inputs.read_days(ranking),
            written=inputs.read_days(written),
            periods=pa.Table.from_pylist(periods(weeks)),
            articles=weeks.placed(inputs),
            hidden=weeks.edition.hidden,
            renames=weeks.edition.renames,
            edited_lines=pa.Table.from_pylist(weeks.edited_lines(length), _EDITED_LINES),
            judged_lines=pa.Table.from_pylist(weeks.judged_lines(length), _JUDGED_LINES),
            period_days=length,
        )
        return lines.rename_columns({"day": day_column})

    def reads(weeks: Weeks) -> Reads:
        first_days = weeks.days if length == 1 else weeks.mondays
        return (
            on(first_days, ranking) | on(weeks.days, lake.PLACEMENTS, lake.CATEGORIES) | _written_read(weeks, written)
        )

    def more(weeks: Weeks) -> object:
        return [weeks.edition.edits, weeks.edited_lines(length), weeks.judged_lines(length), periods(weeks)]

    return Weekly(day_column, make, reads, ["publish/ranking"], more)


def _ranked(lines: pa.Table) -> pa.Table:
    return lines.filter(lines["rank"].is_valid())


def _unedited(lines: pa.Table) -> pa.Table:
    return pa.Table.from_struct_array(lines["unedited"].combine_chunks().drop_null())


def _written_read(weeks: Weeks, *tables: Table) -> dict[Table, Sequence[date]]:
    """Declare the periods that the writer has answered for. The others have no file."""
    build = weeks.edition.build
    first_days = sorted({*weeks.days, *weeks.mondays} & build.remembered(answered_days))
    return {table: [day for day in first_days if build.stamp(table, day)] for table in tables}


def _sentences(weeks: Weeks, inputs: Inputs) -> pa.Table:
    columns = ("story_id", "sentences", "sentence_ids")
    return inputs.query(
        "publish/summary_sentences",
        days=inputs.read_days(lake.HOT_DAILY, *columns),
        weeks=inputs.read_days(lake.HOT_WEEKLY, *columns),
        written_days=inputs.read_days(lake.WRITTEN_DAILY),
        written_weeks=inputs.read_days(lake.WRITTEN_WEEKLY),
        edited=SUMMARY_SENTENCES.from_rows(inputs.more),
    )


def _sentences_read(weeks: Weeks) -> Reads:
    return (
        on(weeks.days, lake.HOT_DAILY) | on(weeks.mondays, lake.HOT_WEEKLY) | _written_read(weeks, *_WRITTEN.values())
    )


def _written_lines(weeks: Weeks, inputs: Inputs) -> pa.Table:
    rows = (
        row | {"period": period, "summary": "".join(row["sentences"]) or None}
        for period, table in _WRITTEN.items()
        for row in inputs.read_days(table).to_pylist()
        if row["view"] and row["headline"]
    )
    return WRITTEN_LINES.from_rows(rows)


def _edited_summaries(weeks: Weeks) -> object:
    return [
        {"period": period, "day": line["day"], "story_id": line["story_id"]}
        for period, length in (("day", 1), ("week", 7))
        for line in weeks.edited_lines(length)
        if "edited_summary" in line
    ]


_DAILY = _lines("day", lake.HOT_DAILY, lake.WRITTEN_DAILY, 1, _days)
_WEEKLY = _lines("week_start", lake.HOT_WEEKLY, lake.WRITTEN_WEEKLY, 7, _whole_weeks)

HOT_DAILY = published_table(
    "hot_daily",
    "One row per day and rank, as stories stood on that day.",
    Derived(_DAILY, _ranked),
    day=(DAY, "The day."),
    **_RANKING,
    **_VERDICT,
    **_HAND,
    **_JUDGE,
)

HOT_WEEKLY = published_table(
    "hot_weekly",
    "One row per ISO week and rank, as stories stood at the week's end.",
    Derived(_WEEKLY, _ranked),
    week_start=(DAY, "The week's Monday."),
    **_RANKING,
    **_VERDICT,
    **_HAND,
    **_JUDGE,
)

STORY_DAYS = published_table(
    "story_days",
    "One row per story and day on which it has articles, ranked or not, as it stood on that day.",
    _DAILY,
    story_id=STORY_ID,
    day=(DAY, "The day."),
    **_EVERY_LINE,
)

STORY_WEEKS = published_table(
    "story_weeks",
    "One row per story and ISO week in which it has articles, ranked or not, as it stood at the week's end.",
    _WEEKLY,
    story_id=STORY_ID,
    week_start=(DAY, "The week's Monday."),
    **_EVERY_LINE,
)

UNEDITED_LINES = published_table(
    "unedited_lines",
    "One row per line of story_days that a correction of its day has changed, as it would be without that. "
    "Views of several days take their lines from here.",
    Derived(_DAILY, _unedited),
    story_id=STORY_ID,
    day=(DAY, "The day."),
    **{name: _EVERY_LINE[name] for name in ("headline", "summary", "headline_id", "is_edited")},
    **_VERDICT,
    **_HAND,
    judged_by=_JUDGE["judged_by"],
    cited_ids=(TEXT, "The articles that the summary is from, separated by spaces."),
)

SUMMARY_SENTENCES: Published = published_table(
    "summary_sentences",
    "One row per sentence of each summary in story_days and story_weeks, unless an editor wrote it. "
    "A model's sentence has a row for each article that it cites.",
    Weekly("day", _sentences, _sentences_read, ["publish/summary_sentences"], _edited_summaries),
    period=(TEXT, "day or week."),
    day=(DAY, "The day, or the week's Monday."),
    story_id=STORY_ID,
    position=(COUNT, "The sentence's place in the summary, from 1."),
    sentence=(TEXT, "As it stands in the summary."),
    article_id=(TEXT, "The article that it is from, or that it cites; joins to articles."),
)

WRITTEN_LINES: Published = published_table(
    "written_lines",
    "One row per line that the writer has worded for a watchlist, a name or a place.",
    Weekly("day", _written_lines, lambda weeks: _written_read(weeks, *_WRITTEN.values())),
    period=(TEXT, "day or week."),
    day=(DAY, "The day, or the week's Monday."),
    view=(TEXT, "The filter, as in 'watchlist: tesla'."),
    story_id=STORY_ID,
    headline=(TEXT, "As a language model wrote it. Say so wherever you show it."),
    headline_id=(TEXT, "The first article that the headline cites; joins to articles."),
    summary=(TEXT, "As the model wrote it, or null."),
)
