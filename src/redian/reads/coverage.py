"""A watchlist's coverage: the articles that are about its subject, their outlets, and who else is in them."""

from typing import Literal

from redian.core.bundled import query
from redian.reads.periods import Period
from redian.reads.rankings import Ranking
from redian.reads.reader import Answer, Reader, Row
from redian.reads.verdicts import worth_reading

_DENIES = "否[认認]|[辟闢][谣謠]|[谣謠]言|不[属屬]?[实實]([^现施行用际]|$)|假消息|假新闻|子虚乌有|捏造|失实"
_RUMOUR = "传[言闻]|网传|据传|傳[言聞]"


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


def counts(about: Answer, column: Literal["day", "story_id", "site", "outlet_class"]) -> Answer:
    """Read the counts of articles, of outlets and of each tone for each value of a column, the largest first."""
    return about.within(query("reads/coverage/counts").format(column=column))


def gravest(about: Answer, ranking: Ranking) -> list[Row]:
    """Return a row for each story with bad news, by severity and then by reach.

    What the list's `ranking` has as a repeat of another story counts with that one. A row's `denial` is the
    `title` and `day` of an article of its story that tells of one, or None.
    """
    repeats = [line for line in ranking.topics if line["repeats"]]
    folded = about.within(
        "select * replace (coalesce(list_extract($others::text[], list_position($repeats::text[], story_id)), "
        "story_id) as story_id) from answer",
        repeats=[line["story_id"] for line in repeats],
        others=[line["repeats"] for line in repeats],
    )
    rows = folded.within(query("reads/coverage/gravest")).rows()
    ids = [row["article_id"] for row in rows]
    found = about.within(query("reads/coverage/denials"), ids=ids, denies=_DENIES, rumour=_RUMOUR).rows()
    denials = {row["article_id"]: row for row in found}
    return [row | {"denial": denials.get(row["article_id"])} for row in rows]


def top_stories(reader: Reader, ranking: Ranking) -> list[Row]:
    """Return the lines of a list's ranking that are worth reading, each with its `first_day` and `negative_count`.

    A story that is mostly an ordinary move of the share price is left out, unless it also has bad news or is pinned.
    One that has other news too is not headed by the move.
    """
    about = articles(reader, ranking.period, str(ranking.only.watchlist))
    stories, lines = {row["story_id"]: row for row in counts(about, "story_id").rows()}, []
    for line in worth_reading(ranking.topics):
        own = stories[line["story_id"]]
        if 2 * own["move_count"] <= own["article_count"] or own["negative_count"] or line["is_pinned"]:
            wording = _other_news(about, line) if own["move_count"] else {}
            lines.append(line | wording | {name: own[name] for name in ("first_day", "negative_count")})
    return lines


def _other_news(about: Answer, line: Row) -> Row:
    """Return other words for a line whose headline is the title of an ordinary move, and else none."""
    chosen = about.within(query("reads/coverage/other_news"), story_id=line["story_id"], headline=line["headline"])
    return next(iter(chosen.rows()), {})


def negative_texts(about: Answer) -> Answer:
    """Read a row for each negative text, concern by concern, with its reprints folded into `copy_count`."""
    return about.within(query("reads/coverage/negative"))


def names(about: Answer) -> Answer:
    return about.within(query("reads/coverage/names"))
