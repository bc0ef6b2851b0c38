"""The published rankings, and every story's line for each of its days and weeks."""

import pyarrow as pa

from redian.lake import tables as lake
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
    Weekly,
    published_table,
)
from redian.stages.publish.edition import Week

_RANKING = {
    "rank": (COUNT, "From 1, by heat."),
    "story_id": STORY_ID,
    "headline": (
        TEXT,
        "The title that best says what came of it in the period, unless a correction replaces it.",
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
    "headline_id": (TEXT, "The article whose title the headline was chosen from; joins to articles."),
}
_FURTHER = {name: _RANKING[name] for name in ("summary", "headline_id", "keywords", "category", "trend", "is_routine")}
_EVERY_LINE = {
    "headline": _RANKING["headline"],
    **COUNTS,
    "heat": _RANKING["heat"],
    "rank": (COUNT, "As in the ranking; null if the story is below its end, is hidden, or is junk."),
    **_FURTHER,
    "is_edited": (FLAG, "A correction has written its headline or its summary."),
}


def _daily(only_ranked: bool) -> Weekly:
    def make(week: Week, inputs: Inputs) -> pa.Table:
        return _lines(week, inputs, inputs.read_days(lake.HOT_DAILY), _days(week), 1, only_ranked)

    def reads(week: Week) -> Reads:
        return on(week.days, lake.HOT_DAILY, lake.PLACEMENTS, lake.CATEGORIES)

    return Weekly(
        "day", make, reads, ["publish/ranking"], lambda week: [week.edition.edits, _edited(week), _days(week)]
    )


def _weekly(only_ranked: bool) -> Weekly:
    def make(week: Week, inputs: Inputs) -> pa.Table:
        lines = _lines(week, inputs, inputs.read_days(lake.HOT_WEEKLY), _whole_week(week), 7, only_ranked)
        return lines.rename_columns({"day": "week_start"})

    def reads(week: Week) -> Reads:
        return on(week.monday, lake.HOT_WEEKLY) | on(week.days, lake.PLACEMENTS, lake.CATEGORIES)

    return Weekly(
        "week_start",
        make,
        reads,
        ["publish/ranking"],
        lambda week: [week.edition.edits, _edited(week), _whole_week(week)],
    )


def _edited(week: Week) -> object:
    return week.edited_lines.to_pylist()


def _days(week: Week) -> list[dict[str, object]]:
    days = map(week.edition.coverage.days.__getitem__, week.days)
    return [{name: day[name] for name in ("day", "status", "is_partial")} for day in days]


def _whole_week(week: Week) -> list[dict[str, object]]:
    return [{"day": week.monday, **week.edition.coverage.week(week.monday)}]


def _lines(
    week: Week, inputs: Inputs, ranking: pa.Table, periods: list[dict[str, object]], length: int, only_ranked: bool
) -> pa.Table:
    lines = inputs.query(
        "publish/ranking",
        ranking=ranking.filter(ranking["rank"].is_valid()) if only_ranked else ranking,
        periods=pa.Table.from_pylist(periods),
        articles=week.placed(inputs),
        hidden=week.edition.hidden,
        renames=week.edition.renames,
        edited_lines=week.edited_lines,
        period_days=length,
    )
    return lines.filter(lines["rank"].is_valid()) if only_ranked else lines


def _sentences(week: Week, inputs: Inputs) -> pa.Table:
    days, whole = (inputs.read_days(table, "story_id", "sentences", "sentence_ids") for table in _sentences_read(week))
    return inputs.query("publish/summary_sentences", days=days, week=whole, edited_lines=week.edited_lines)


def _sentences_read(week: Week) -> Reads:
    return on(week.days, lake.HOT_DAILY) | on(week.monday, lake.HOT_WEEKLY)


HOT_DAILY = published_table(
    "hot_daily",
    "One row per day and rank, as stories stood on that day.",
    _daily(only_ranked=True),
    day=(DAY, "The day."),
    **_RANKING,
)

HOT_WEEKLY = published_table(
    "hot_weekly",
    "One row per ISO week and rank, as stories stood at the week's end.",
    _weekly(only_ranked=True),
    week_start=(DAY, "The week's Monday."),
    **_RANKING,
)

STORY_DAYS = published_table(
    "story_days",
    "One row per story and day on which it has articles, ranked or not, as it stood on that day.",
    _daily(only_ranked=False),
    story_id=STORY_ID,
    day=(DAY, "The day."),
    **_EVERY_LINE,
)

STORY_WEEKS = published_table(
    "story_weeks",
    "One row per story and ISO week in which it has articles, ranked or not, as it stood at the week's end.",
    _weekly(only_ranked=False),
    story_id=STORY_ID,
    week_start=(DAY, "The week's Monday."),
    **_EVERY_LINE,
)

SUMMARY_SENTENCES = published_table(
    "summary_sentences",
    "One row per sentence of each summary in story_days and story_weeks, unless an editor wrote it.",
    Weekly("day", _sentences, _sentences_read, ["publish/summary_sentences"], _edited),
    period=(TEXT, "day or week."),
    day=(DAY, "The day, or the week's Monday."),
    story_id=STORY_ID,
    position=(COUNT, "The sentence's place in the summary, from 1."),
    sentence=(TEXT, "As it stands in the summary."),
    article_id=(TEXT, "The article that it is from; joins to articles."),
)
