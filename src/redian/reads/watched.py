"""A watchlist's lines. They count only the articles that are about its subject."""

from dataclasses import replace

from redian.core import bundled
from redian.reads.filters import Filter
from redian.reads.reader import Answer

_ABOUT = "article_id in (select article_id from mentions where day between $first and $last and {counts})"


def about_condition(only: Filter) -> str:
    """Return the SQL that says whether an article passes a filter, to which a mention in passing is not enough."""
    about = _ABOUT.format(counts=only.mention_condition()) if only.watchlist else "true"
    return f"{replace(only, watchlist=None).article_condition()} and {about}"


def watched_lines(lines: Answer, only: Filter) -> Answer:
    """Keep those of one period's `rankable_lines` that are about the filter's watchlist, with its own heat and counts.

    An article that names the subject in passing, such as a list of share prices, counts for nothing.
    """
    articles = bundled.query("reads/watched_articles").format(counts=only.mention_condition())
    heat = f"with articles as ({articles}) from ({bundled.query('heat')})"
    return lines.within(
        f"""
        select
            own.* exclude (day, is_routine) replace (own.source_count::int as source_count),
            answer.* exclude (rank, story_id, heat, article_count, original_count, source_count)
        from ({heat}) as own
        join answer using (story_id)
        where own.rank is not null
        """
    )
