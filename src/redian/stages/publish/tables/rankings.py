"""The published rankings."""

import pyarrow as pa

from redian.lake import tables as lake
from redian.stages.engine.daily import Inputs, on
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
    "heat": (NUMBER, "Up to 5 points from each source; a reprint counts half, and a routine story keeps a fifth."),
    **COUNTS,
    "trend": (TEXT, "new; or rising, continuing or fading, by its count and its share against the period before."),
    "is_routine": (FLAG, "A series such as market closes, weather or lottery results."),
    "is_partial": (FLAG, "The period is not complete, so the ranking may still change."),
    "status": (TEXT, "As in days; for a week, the worst of its days. Unless ok or partial, distrust the ranking."),
    "summary": SUMMARY,
}


def _daily(week: Week, inputs: Inputs) -> pa.Table:
    return _ranking(week, inputs, inputs.read_days(lake.HOT_DAILY), _days(week), 1)


def _weekly(week: Week, inputs: Inputs) -> pa.Table:
    ranking = _ranking(week, inputs, inputs.read_days(lake.HOT_WEEKLY), _whole_week(week), 7)
    return ranking.rename_columns({"day": "week_start"})


def _days(week: Week) -> list[dict[str, object]]:
    days = map(week.edition.coverage.days.__getitem__, week.days)
    return [{name: day[name] for name in ("day", "status", "is_partial")} for day in days]


def _whole_week(week: Week) -> list[dict[str, object]]:
    return [{"day": week.monday, **week.edition.coverage.week(week.monday)}]


def _ranking(week: Week, inputs: Inputs, ranking: pa.Table, periods: list[dict[str, object]], length: int) -> pa.Table:
    return inputs.query(
        "publish/ranking",
        ranking=ranking,
        periods=pa.Table.from_pylist(periods),
        articles=week.placed(inputs),
        hidden=week.edition.hidden,
        renames=week.edition.renames,
        edited_lines=week.edited_lines,
        period_days=length,
    )


HOT_DAILY = published_table(
    "hot_daily",
    "One row per day and rank, as stories stood on that day.",
    Weekly(
        "day",
        _daily,
        lambda week: on(week.days, lake.HOT_DAILY, lake.PLACEMENTS, lake.CATEGORIES),
        ["publish/ranking"],
        lambda week: [week.edition.edits, week.edited_lines.to_pylist(), _days(week)],
    ),
    day=(DAY, "The day."),
    **_RANKING,
)


HOT_WEEKLY = published_table(
    "hot_weekly",
    "One row per ISO week and rank, as stories stood at the week's end.",
    Weekly(
        "week_start",
        _weekly,
        lambda week: on(week.monday, lake.HOT_WEEKLY) | on(week.days, lake.PLACEMENTS, lake.CATEGORIES),
        ["publish/ranking"],
        lambda week: [week.edition.edits, week.edited_lines.to_pylist(), _whole_week(week)],
    ),
    week_start=(DAY, "The week's Monday."),
    **_RANKING,
)
