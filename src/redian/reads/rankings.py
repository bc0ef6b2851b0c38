"""Rankings. Their lines come from the tables of the period, and never from `stories`, which later news rewrites."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

from redian.core import bundled
from redian.reads.boards import best_entries
from redian.reads.filters import IN_CATEGORY, SCOPES, Filter
from redian.reads.periods import TRUSTED, Period, days_of, failed_crawls
from redian.reads.reader import Answer, Reader, Row
from redian.reads.trends import why_no_story
from redian.reads.verdicts import is_subject, judged
from redian.reads.watched import watched_lines

HOTTEST_FIRST = "heat desc, article_count desc, original_count desc, story_id"
"""The order of every ranking, as in `sql/heat.sql`."""

_RANKED = {"day": ("hot_daily", "day"), "week": ("hot_weekly", "week_start")}
"""For each unit of a period, the table of its overall ranking, and that table's first column."""

_LINES = {
    "day": "select day as period, * exclude (day) from story_days where day between $first and $last",
    "week": (
        "select week_start as period, * exclude (week_start) from story_weeks where week_start between $first and $last"
    ),
    # No lines are published for other spans, so a story starts from its last day there. The latest of an editor's
    # verdicts holds, though folding another line into it ends no pin. With no verdict, it is minor if it always was.
    "span": """
        select $first as period, * exclude (day, verdict) replace (
            coalesce(verdict.is_minor, bool_and(is_minor) over own) as is_minor,
            if(verdict is null, repeats, verdict.repeats) as repeats,
            if(verdict is null, judged_by, 'editor') as judged_by,
            coalesce(
                arg_max(is_pinned, day)
                    filter (judged_by = 'editor' and (is_pinned or is_minor or repeats is not null)) over own,
                false
            ) as is_pinned
        )
        from (
            select
                *,
                arg_max(struct_pack(is_minor, repeats), day)
                    filter (judged_by = 'editor') over (partition by story_id) as verdict
            from {days}
            where day between $first and $last and (heat > 0 or is_pinned)
        )
        window own as (partition by story_id)
        qualify day = max(day) over own
    """,
}


@dataclass(frozen=True)
class Ranking:
    """A period's hot topics, with all that a reader should be told about them."""

    period: Period
    only: Filter
    columns: list[str]
    topics: list[Row]
    article_count: int
    """All the period's articles, whatever the filter."""
    is_partial: bool
    bad_days: list[Row]
    """The period's rows of `days` whose status says to distrust it."""
    failed_sources: list[str]
    if_empty: str
    """What to say in place of the topics, if there are none."""
    title: str = ""
    """What to call the ranking, if its period does not say it all."""
    notes: Sequence[str] = ()
    entries: Mapping[str, Row] = field(default_factory=dict)
    """For each line whose own news was on a board, the `board_name` and `board_rank` of its highest place."""
    is_recorded: bool = False
    """The topics are rows of `line_versions`, and must be told as they were then."""

    def warnings(self) -> list[str]:
        """Return the reasons for caution, a sentence each, the gravest first."""
        found = []
        for day in self.bad_days:
            cause = day["findings"] or f"{day['sources_failed']} of {day['sources_failed'] + day['sources_ok']}"
            found.append(f"Distrust this ranking: {day['day']} has the status '{day['status']}' ({cause}).")
        if self.is_partial:
            found.append("This period is partial, so its ranking may still change.")
        if self.failed_sources:
            found.append(f"News may be missing from sources that failed: {', '.join(self.failed_sources)}.")
        return [*found, *self.notes]


def ranking(reader: Reader, period: Period, only: Filter) -> Ranking:
    """Read a period's hot topics together with its status."""
    return ranking_of(hot(reader, period, only), period, only)


def ranking_of(lines: Answer, period: Period, only: Filter, **differences: Any) -> Ranking:
    """Read ranked lines together with the status of their days. `differences` replace fields of the result."""
    reader, (columns, *rows) = lines.reader, lines.packed()
    topics, days = [dict(zip(columns, row, strict=True)) for row in rows], days_of(reader, period)
    found = Ranking(
        period,
        only,
        list(columns),
        topics,
        article_count=sum(day["article_count"] for day in days),
        is_partial=any(row.get("is_partial") for row in topics or days),
        bad_days=[day for day in days if day["status"] not in TRUSTED],
        failed_sources=sorted({reader.outlet_name(row["source"]) for row in failed_crawls(reader, period).rows()}),
        if_empty="" if topics else why_no_story(reader, only),
        entries=best_entries(reader, period, topics),
    )
    return replace(found, **differences)


def hot(reader: Reader, period: Period, only: Filter) -> Answer:
    """Read a period's ranking, in the columns of `hot_daily` or `hot_weekly`.

    A filter ranks all the period's stories that pass it, from 1. A watchlist counts only what is about it.
    """
    table, first_column = _RANKED.get(period.unit, _RANKED["day"])
    if not only.labels and period.unit in _RANKED:
        return reader.answer(f"from {table} where {first_column} = $first order by rank", first=period.first)

    lines = rankable_lines(reader, period, only)
    columns = ", ".join(row["column_name"] for row in reader.rows(f"describe {table}"))
    ranked = worded_lines(lines, period, only).within(
        f"""
        select {columns} from (
            select
                * replace ((row_number() over (order by {HOTTEST_FIRST}))::int as rank),
                period as {first_column},
                $is_partial as is_partial,
                $status as status
            from answer
        )
        order by rank
        """,
        **_status(reader, period),
    )
    return judged(ranked, only)


def worded_lines(lines: Answer, period: Period, only: Filter, condition: str = "true") -> Answer:
    """Give one period's `rankable_lines` the counts of the filter's watchlist, and the wording of its subject.

    Only articles that meet `condition` give a line its words.
    """
    counted = watched_lines(lines, only) if only.watchlist else lines
    if not is_subject(only) and period.unit in _RANKED:
        return counted
    from redian.reads.own_lines import own_articles, reworded  # An overall ranking does without Arrow.

    # The writer's lines are of whole periods, so they may tell what a condition leaves out.
    return reworded(counted, own_articles(lines, only, condition), period, only.key if condition == "true" else "")


def rankable_lines(reader: Reader, period: Period, only: Filter, until: date | None = None) -> Answer:
    """Read the lines that a ranking may hold: those that pass the filter, and are neither hidden nor junk.

    The column `period` has the period's first day, and `rank` is the overall one. With `until`, the periods that
    follow up to that day are read too. A watchlist is left to the caller, because it changes a story's heat.
    """
    # Junk has no heat.
    conditions = ["(heat > 0 or is_pinned)", "story_id not in (select story_id from stories where is_hidden)"]
    if only.category and only.category not in SCOPES:
        conditions.append(IN_CATEGORY)
    passing = ""
    if condition := only.story_condition():
        passing = f"""
            semi join (
                select day - ((day - $first) % $length)::int as period, story_id
                from articles
                where day between $first and $last
                group by period, story_id
                having {condition}
            ) using (period, story_id)
        """
    days = "story_days" if period.shows_day_edits else f"({bundled.query('reads/unedited_days')})"
    query = f"from ({_LINES[period.unit].format(days=days)}) {passing} where {' and '.join(conditions)}"
    return reader.answer(query, first=period.first, last=until or period.last, length=period.length, **only.parameters)


def _status(reader: Reader, period: Period) -> Row:
    """Return a period's `is_partial` and `status`, as its overall ranking has them, or else as its days do."""
    if period.unit in _RANKED:
        table, first_column = _RANKED[period.unit]
        query = f"select is_partial, status from {table} where {first_column} = $first limit 1"
        if published := reader.row(query, first=period.first):
            return published
    days = days_of(reader, period)
    is_partial = any(day["is_partial"] for day in days)
    bad = (day["status"] for day in days if day["status"] not in TRUSTED)
    return {"is_partial": is_partial, "status": next(bad, "partial" if is_partial else "ok")}
