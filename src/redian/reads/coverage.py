"""A watchlist's coverage: the articles that are about its subject, their outlets, and who else is in them."""

from redian.core.bundled import query
from redian.reads.periods import Period
from redian.reads.reader import Answer, Reader


def articles(reader: Reader, period: Period, watchlist: str) -> Answer:
    """Read the articles that are about a list's subject, earliest first. The reads below take this one's answer."""
    return reader.answer(query("reads/coverage/articles"), watchlist=watchlist, first=period.first, last=period.last)


def totals(about: Answer) -> Answer:
    """Read one row of counts."""
    return about.within(
        """
        select
            count(*) as article_count,
            count(*) filter (tone = 'negative') as negative_count,
            count(*) filter (tone = 'neutral') as neutral_count,
            count(*) filter (tone = 'positive') as positive_count,
            count(distinct story_id) as story_count,
            count(distinct site) as outlet_count
        from answer
        """
    )


def stories(about: Answer) -> Answer:
    """Read each story's first and last day in the period, and how many of its articles are negative."""
    return about.within(
        "select story_id, min(day) as first_day, max(day) as last_day, "
        "count(*) filter (tone = 'negative') as negative_count from answer group by story_id"
    )


def negative_texts(about: Answer) -> Answer:
    """Read a row for each negative text, with its reprints folded into `copy_count`."""
    return about.within(query("reads/coverage/negative"))


def outlets(about: Answer) -> Answer:
    return about.within(query("reads/coverage/outlets"))


def names(about: Answer) -> Answer:
    return about.within(query("reads/coverage/names"))
