"""What the page holds beside its rankings: the last hours and the boards."""

from typing import Any

from redian.core.days import end_of
from redian.reads import boards, breaking
from redian.reads.filters import Filter
from redian.reads.periods import Period
from redian.reads.reader import Reader

HOURS = (1, 3, 12, 24)
_MOST_UNREPORTED = 20


def last_hours(reader: Reader, span: Period, only: Filter, top: int) -> list[dict[str, Any]]:
    """Rank the hours before the page's latest article, and add their stories to the temporary table `held`."""
    query = "select max(published_at) as now from articles where time_is_known and published_at < least($end, now())"
    (latest,) = reader.rows(
        f"{query} and day >= $first", first=span.first, end=end_of(span.last, reader.home.settings.timezone)
    )
    found = []
    for count in HOURS if latest["now"] and not only.watchlist else ():
        hours = breaking.hours_of(reader, count, latest["now"])
        breaking.hot(reader, hours, only).page(top).keep("part")
        reader.connection.execute("insert into held select story_id, 0 from part anti join held using (story_id)")
        lines = reader.packed("select * exclude (headline_id, first_published_at) from part order by rank")
        facts = {"count": count, "now": hours.now.isoformat(), "untimed": breaking.untimed_count(reader, hours)}
        found.append(facts | {"lines": lines})
    return found


def _badges(reader: Reader) -> list[tuple[Any, ...]]:
    """Pack the places on boards of the lines in the temporary table `shown`, each with the headline that earns it."""
    lines = reader.answer(
        """
        select *, struct_pack(unit, period, story_id, headline) as line, period as first, period + length - 1 as last
        from (
            select 'day' as unit, 1 as length, day as period, story_id, headline, headline_id, summary from story_days
            union all
            select 'week', 7, week_start, story_id, headline, headline_id, summary from story_weeks
        )
        semi join shown using (unit, period, story_id)
        """
    )
    return (
        boards.badges(lines).within("select unnest(line), [board_name], [board_rank] from answer order by all").packed()
    )


def searched(reader: Reader, span: Period, recent: Period) -> list[tuple[Any, ...]]:
    """Pack the recent entries with no story, and the badges of the lines in the temporary table `shown`."""
    query = """
        select $unit as unit, period, story_id, title, board_names, board_ranks
        from answer
        where story_id is null and period + $length::int > $recent and $is_wanted
        qualify row_number() over (partition by period order by board_count desc, best_rank, title) <= $most
        order by period, board_count desc, best_rank, title
    """
    days, weeks = (
        boards.searched(reader, period_of(span.first), until=period_of(span.last).last)
        .within(
            query,
            unit=period_of(span.first).unit,
            recent=recent.first,
            is_wanted=recent.length > 0,
            most=_MOST_UNREPORTED,
        )
        .packed()
        for period_of in (Period.day, Period.week)
    )
    return [*days, *weeks[1:], *_badges(reader)[1:]]


def watched_entries(reader: Reader, span: Period, watchlist: str | None, most: int) -> list[tuple[Any, ...]]:
    """Pack the latest entries that each watchlist matches, or that the named one does."""
    query = """
        select watchlist, day, title, list(board_name order by best_rank, board) as board_names,
            list(best_rank order by best_rank, board) as board_ranks
        from board_mentions join board_entries using (board, day, title)
        where day between $first and $last and watchlist = coalesce($watchlist, watchlist)
            and coalesce(story_id, earlier_story_id, '') not in (select story_id from stories where is_hidden)
        group by watchlist, day, title
        qualify row_number() over (partition by watchlist order by day desc, min(best_rank), title) <= $most
        order by watchlist, day desc, min(best_rank), title
    """
    return reader.packed(query, first=span.first, last=span.last, watchlist=watchlist, most=most)
