"""A watchlist's lines. They count only the articles that are about its subject, and are worded from those."""

from redian.core import bundled
from redian.reads.reader import Answer


def watched_lines(lines: Answer) -> Answer:
    """Keep those of one period's `rankable_lines` that are about the filter's watchlist, with its own heat and counts.

    An article that names the subject in passing, such as a list of share prices, counts for nothing.
    """
    heat = f"with articles as ({bundled.query('reads/watched_articles')}) from ({bundled.query('heat')})"
    return lines.within(
        f"""
        select
            own.* exclude (day, is_routine) replace (own.source_count::int as source_count),
            worded.* exclude (rank, story_id, heat, article_count, original_count, source_count)
        from ({heat}) as own
        join ({bundled.query("reads/watched_lines")}) as worded using (story_id)
        where own.rank is not null
        """
    )
