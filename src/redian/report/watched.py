"""A watchlist's stories, ranked by the heat of the articles that match it."""

from datetime import date

from redian.core.bundled import query
from redian.errors import RedianError
from redian.report.reader import Reader, Row

_OWN_COLUMNS = ("rank", "heat", "article_count", "original_count", "source_count")


def check_watchlist(reader: Reader, name: str) -> None:
    known = [row["watchlist"] for row in reader.rows("from watchlists order by watchlist")]
    if name not in known:
        hint = f"there are {', '.join(known)}" if known else "there are none"
        raise RedianError(
            f"no watchlist {name!r} is published; {hint}. Add it to watchlists.yaml and run `redian build`"
        )


def watched_topics(reader: Reader, watchlist: str, first: date, last: date, ranked: list[Row]) -> list[Row]:
    """Each story keeps its headline and trend from `ranked`, the period's overall ranking, if it is there."""
    check_watchlist(reader, watchlist)
    chosen = {"watchlist": watchlist, "first": first, "last": last}
    articles = query("report/watched_articles")
    ranking = f"with articles as ({articles}) from ({query('heat')}) where rank is not null order by rank"
    heat = reader.rows(ranking, **chosen)
    described = {row["story_id"]: row for row in [*reader.rows(query("report/watched_stories"), **chosen), *ranked]}
    return [described[row["story_id"]] | {name: row[name] for name in _OWN_COLUMNS} for row in heat]


def why_nothing(reader: Reader, watchlist: str) -> str:
    (found,) = reader.rows("select max(day) as latest from mentions where watchlist = $name", name=watchlist)
    if found["latest"]:
        return f"The watchlist {watchlist} has no story in this period; its latest match is on {found['latest']}."
    return f"The watchlist {watchlist} matches no article at all; try its query with `redian search`."


def unmatched_lists(reader: Reader) -> list[str]:
    rows = reader.rows("from watchlists anti join mentions using (watchlist) order by watchlist")
    return [why_nothing(reader, row["watchlist"]) for row in rows]
