"""Watchlists and names over time. The articles of hidden stories are not counted, since no ranking lists them."""

from redian.core import bundled
from redian.errors import RedianError
from redian.reads.filters import Filter
from redian.reads.periods import Period
from redian.reads.reader import Answer, Reader


def watchlists(reader: Reader) -> Answer:
    """Read each watchlist's name, query and title."""
    # An edition from before there were titles lacks the column, which the union adds.
    rows = reader.answer("from watchlists union all by name (select null::text as title limit 0)")
    return rows.within("select * replace (coalesce(title, watchlist) as title) from answer order by watchlist")


def trend(reader: Reader, span: Period, only: Filter) -> Answer:
    """Read the counts of one watchlist or of one name, with a row for each day that has any articles at all."""
    if bool(only.watchlist) == bool(only.name):
        raise RedianError("a trend is of either a watchlist or a name; give one of the two")
    if only.watchlist:
        return watchlist_trends(reader, span, only.watchlist)
    return reader.answer(bundled.query("reads/name_trend"), name=only.name, first=span.first, last=span.last)


def watchlist_trends(reader: Reader, span: Period, watchlist: str | None = None) -> Answer:
    """Read the daily counts of one watchlist, or of all."""
    query = bundled.query("reads/watchlist_trend")
    return reader.answer(query, watchlist=watchlist, first=span.first, last=span.last)


def why_no_story(reader: Reader, only: Filter) -> str:
    """Say why a ranking is empty, so that a quiet day can be told from a watchlist that never matches."""
    if not only.labels:
        return "No hot topics."
    if only.labels != [only.watchlist]:
        hint = " A search also finds where a name is mentioned in passing." if only.name else ""
        return f"No story of this period passes the filter {' · '.join(only.labels)}.{hint}"
    query = "select count(*) as matches, max(day) filter (is_about) as latest from mentions where watchlist = $name"
    (found,) = reader.rows(query, name=only.watchlist)
    if found["latest"]:
        return f"The watchlist {only.watchlist} has no story in this period; its latest news is on {found['latest']}."
    if found["matches"]:
        return f"The watchlist {only.watchlist} is only ever mentioned in passing; `redian search` shows where."
    return f"The watchlist {only.watchlist} matches no article at all; try its query with `redian search`."


def unmatched_lists(reader: Reader) -> list[str]:
    """Return a sentence for each watchlist that matches no article."""
    rows = reader.rows("from watchlists anti join mentions using (watchlist) order by watchlist")
    return [why_no_story(reader, Filter(watchlist=row["watchlist"])) for row in rows]
