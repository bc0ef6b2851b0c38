"""What the public searched for: the entries of boards, beside the stories that they belong to."""

from collections.abc import Sequence
from datetime import date

from redian.core import bundled
from redian.reads.filters import Filter
from redian.reads.periods import Period
from redian.reads.reader import Answer, Reader, Row

_WORDS = ("story_id", "headline", "headline_id", "summary")


def badges(lines: Answer) -> Answer:
    """Read the highest place of an entry on each line's own news. `sql/reads/best_entries.sql` names the columns."""
    return lines.within(f"with badged as (from answer) from ({bundled.query('reads/best_entries')})")


def best_entries(reader: Reader, period: Period, lines: Sequence[Row]) -> dict[str, Row]:
    """Map the story of each line whose own news was on a board in a period to its `board_name` and `board_rank`."""
    span = {"first": period.first, "last": period.last}
    query = "select distinct coalesce(story_id, earlier_story_id) from board_entries where day between $first and $last"
    on_boards = {story_id for (story_id,) in reader.packed(query, **span)[1:]}
    if not (lines := [line for line in lines if line["story_id"] in on_boards]):
        return {}
    columns = ", ".join(f"unnest(${name}::text[]) as {name}" for name in _WORDS)
    worded = reader.answer(
        f"select *, story_id as line, $first::date as first, $last::date as last from (select {columns})",
        **span,
        **{name: [line[name] for line in lines] for name in _WORDS},
    )
    return {row.pop("line"): row for row in badges(worded).rows()}


def searched(reader: Reader, period: Period, watchlist: str | None = None, until: date | None = None) -> Answer:
    """Read the stories that were on boards, and what was on several boards and has no story. The widest come first.

    A watchlist keeps the entries whose titles it matches. With `until`, the periods up to that day are read too.
    """
    span = {"first": period.first, "last": until or period.last, "length": period.length}
    return reader.answer(bundled.query("reads/searched"), watchlist=watchlist, **span)


def hot(reader: Reader, period: Period, only: Filter, lines: Answer) -> Answer:
    """Read what was `searched` in a period, with each story's `headline` and its `rank` in the press's `lines`.

    A category, a place, a name or a class of outlet is known only of stories, so it leaves out what has none.
    """
    is_narrowed = any((only.category, only.place, only.name, only.outlet_class))
    found = searched(reader, period, only.watchlist).within(
        f"""
        select answer.* exclude (period), coalesce(lines.headline, stories.headline) as headline, lines.rank,
            coalesce(lines.has_model_words, false) as has_model_words
        from answer {"" if is_narrowed else "left"} join lines using (story_id) left join stories using (story_id)
        order by board_count desc, best_rank, title
        """
    )
    return Answer(reader, found.query, found.parameters, {"lines": lines.arrow()})


def first_on_boards(stories: Answer) -> Answer:
    """Read where each of some stories was first seen on a board, and whether that was before its first article."""
    return stories.within(bundled.query("reads/first_on_boards"), zone=stories.reader.home.settings.timezone.key)
