"""What a line of a ranking can be cited by: an article to link, who was first, and since when its story has run."""

from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from redian.core import bundled
from redian.reads.boards import best_entries
from redian.reads.filters import Filter
from redian.reads.periods import Period
from redian.reads.reader import Reader, Row
from redian.reads.watched import about_condition

_MOSTLY = 0.7


@dataclass(frozen=True)
class Citation:
    linked: Row
    """The article that the headline is from or, if that has no address, another of the period."""
    first: Row
    """The period's earliest article on the line's news. Its `source` is null if it is open who was first."""
    since: date | None
    """The story's first day, if that is before the period."""
    mention: str | None
    """A watchlist's evidence, unless the line itself says as much."""
    entry: Row | None = None
    """The `board_name` and `board_rank` of the highest entry of the period that is on the line's own news."""
    judged: Row | None = None
    """For a watchlist, the story's `negative_count`, and the `tone`, `evidence` and grade of its gravest article."""


def citation(reader: Reader, line: Row, period: Period, only: Filter) -> Citation:
    """Cite a row of a period's ranking. Nothing after the period is read.

    If the row names an article as `quoted`, a watchlist's evidence is that article's.
    """
    chosen = {name: line[name] for name in ("story_id", "headline_id")} | {"first": period.first, "last": period.last}
    (linked,) = reader.rows(
        bundled.query("reads/linked_article").format(passes=about_condition(only)), **chosen, **only.parameters
    )
    (story,) = reader.rows("select first_day from stories where story_id = $story_id", **chosen)
    best_mention = bundled.query("reads/best_mention").format(counts=only.mention_condition())
    match = reader.row(best_mention, quoted=line.get("quoted"), **chosen, **only.parameters) if only.watchlist else None
    return Citation(
        linked,
        first_article(reader, line["story_id"], period, only, line["headline_id"]),
        since=story["first_day"] if story["first_day"] < period.first else None,
        mention=match["evidence"] if match and not _is_shown(match["evidence"] or "", line) else None,
        entry=best_entries(reader, period, [line]).get(line["story_id"]),
        judged=match,
    )


def recorded_citation(line: Row) -> Citation:
    """Cite a row of `line_versions` as it was cited then."""
    first = {"source": line["first_source"], "day": line["first_day"], "published_at": line["first_published_at"]}
    first |= {"time_is_known": first["published_at"] is not None, "article_id": None, "url": None}
    return Citation(
        {"url": line["url"]}, first, line["since"], mention=None, entry=line if line["board_name"] else None
    )


def _is_shown(evidence: str, line: Row) -> bool:
    """Say whether a line has the evidence already. Its words were cleaned and dated, so most of them are enough."""
    pairs = set(pairwise(evidence))
    return len(pairs & set(pairwise(f"{line['headline']} {line['summary'] or ''}"))) >= _MOSTLY * len(pairs)


def first_article(reader: Reader, story_id: str, period: Period, only: Filter, headline_id: str | None = None) -> Row:
    """Return a story's earliest article of a period that passes a filter, and is on the news of any headline given.

    Its `source` is null if unknown times leave that open, or if only round-ups are left.
    """
    query = f"""
        with members as (
            select *, 1 as line, $headline_id::text as headline_id, {about_condition(only)} as passes
            from articles where story_id = $story_id and day between $first and $last
        )
        select * exclude (line) from ({bundled.query("reads/first_articles")})
    """
    values = {"story_id": story_id, "headline_id": headline_id, "first": period.first, "last": period.last}
    (found,) = reader.rows(query, **values, **only.parameters)
    return found
