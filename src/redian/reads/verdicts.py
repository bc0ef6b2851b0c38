"""Verdicts: which lines of a ranking are worth reading. A briefing is those that are neither minor nor a repeat."""

from collections.abc import Iterable

from redian.core import bundled
from redian.reads.filters import Filter
from redian.reads.reader import Answer, Row


def in_view(lines: Answer, only: Filter, is_category: bool = False) -> Answer:
    """Give lines the verdicts that hold under a filter. They have the columns `view` and `position`."""
    narrowing = {"is_subject": is_subject(only), "is_narrowed": is_category or bool(only.labels)}
    return lines.within(bundled.query("reads/verdicts"), **narrowing)


def judged(ranked: Answer, only: Filter) -> Answer:
    """Give one ranking's lines the verdicts that hold under its filter."""
    lines = in_view(ranked.within("select *, 1 as view, rank as position from answer"), only)
    return lines.within("select * exclude (view, position) from answer order by rank")


def is_subject(only: Filter) -> bool:
    return any((only.watchlist, only.name, only.place))


def briefing(ranked: Answer) -> Answer:
    """Keep the lines that are worth reading, and give each its `number` among them.

    Pinned lines lead. Any other stands where the highest line of its news does, which may be one folded into it.
    """
    return ranked.within(
        """
        select * exclude (place), (row_number() over (order by not is_pinned, place))::int as number
        from (
            select *, if(is_pinned, rank, min(rank) over (partition by coalesce(repeats, story_id))) as place
            from answer
        )
        where not is_minor and repeats is null
        order by number
        """
    )


def worth_reading(lines: Iterable[Row]) -> list[Row]:
    """Do as `briefing` does, for lines that have been read in the order of their ranks."""
    lines, places = list(lines), dict[str, int]()
    for place, line in enumerate(lines):
        places.setdefault(line.get("repeats") or line["story_id"], place)
    kept = [line for line in lines if not line.get("is_minor") and not line.get("repeats")]
    kept.sort(key=lambda line: -1 if line.get("is_pinned") else places[line["story_id"]])
    return [line | {"number": number} for number, line in enumerate(kept, 1)]
