"""The published tables about watchlists."""

from datetime import date, timedelta

import pyarrow as pa

from redian.core.choices import CONCERNS
from redian.lake import tables as lake
from redian.stages.analysis import mentions
from redian.stages.analysis.home_files import load_style, load_watchlists
from redian.stages.engine.daily import Inputs, on
from redian.stages.publish.declaring import (
    ARTICLE_DAY,
    ARTICLE_ID,
    COUNT,
    DAY,
    FLAG,
    NUMBER,
    ONE_EMPTY_FILE,
    TEXT,
    Plan,
    Weekly,
    Whole,
    published_table,
)
from redian.stages.publish.edition import Edition, Weeks
from redian.user_files.watchlists import Watchlist

_USUAL_DAYS = 14
_WATCHLIST = (TEXT, "The list's name in watchlists.yaml.")


class _WeeklyIfWatching(Weekly):
    """A file for each week, unless the home has no watchlists: then one empty file."""

    def plan(self, edition: Edition) -> Plan:
        return super().plan(edition) if _lists(edition) else ONE_EMPTY_FILE


def _lists(edition: Edition) -> dict[str, Watchlist]:
    return edition.build.once(load_watchlists)


def _list_rows(edition: Edition) -> pa.Table:
    return WATCHLISTS.from_rows(
        {
            "watchlist": name,
            "query": own.match,
            "subject": ", ".join(own.subject_words) or None,
            "title": own.title or name,
        }
        for name, own in _lists(edition).items()
    )


WATCHLISTS = published_table(
    "watchlists",
    "One row per watchlist.",
    Whole(_list_rows),
    watchlist=_WATCHLIST,
    query=(TEXT, "What it matches, in the language of redian search."),
    subject=(TEXT, "The words that name its subject, joined by ', '; null if its query only excludes."),
    title=(TEXT, "What readers call it: its title in watchlists.yaml, or else its name."),
)

MENTIONS = published_table(
    "mentions",
    "One row per watchlist and article that it matches, reprints included.",
    _WeeklyIfWatching(
        "day",
        lambda weeks, inputs: inputs.once(load_style).table(inputs.read_days(mentions.MENTIONS)),
        lambda weeks: on(weeks.days, mentions.MENTIONS),
        more=lambda weeks: weeks.edition.house,
    ),
    watchlist=_WATCHLIST,
    article_id=ARTICLE_ID,
    day=ARTICLE_DAY,
    in_title=(FLAG, "The title holds the list's subject, and not merely another word of the query."),
    snippet=(TEXT, "The words around the first match in the text, else in the title."),
    is_about=(FLAG, "The article is about the list's subject, and does not just name it in passing."),
    tone=(TEXT, "negative, neutral or positive, toward the subject; null for a mention in passing."),
    evidence=(TEXT, "The title or sentence that best shows the tone, as written; null for a mention in passing."),
    is_corrected=(FLAG, "A correction has set is_about, and perhaps the tone."),
    headline=(TEXT, "The title without tags, and with dates for words such as 今天; null for a mention in passing."),
    summary=(TEXT, "A clean sentence or two on the subject, dated likewise; null in passing, or if none stands alone."),
    judged_by=(TEXT, "The last hand that set is_about: rules, model or editor."),
    concern=(TEXT, f"What kind of bad news it is: {', '.join(CONCERNS)}; null unless the tone is negative."),
    severity=(COUNT, "How bad it is: 1 slight, 2 notable or 3 grave; null unless the tone is negative."),
    is_ordinary_move=(FLAG, "Its tone comes only from an everyday rise or fall of the subject's shares."),
)


def _with_usual_days(weeks: Weeks) -> list[date]:
    window = weeks.edition.build.window
    return sorted({day for monday in weeks.mondays for day in window(monday + timedelta(6), 7 + _USUAL_DAYS)})


def _daily_counts(weeks: Weeks, inputs: Inputs) -> pa.Table:
    days = _with_usual_days(weeks)
    return inputs.query(
        "publish/watchlist_days",
        watchlists=pa.table({"watchlist": pa.array(_lists(weeks.edition), pa.string())}),
        days=pa.table({"day": days, "all_articles": [inputs.count(lake.ARTICLES, day) for day in days]}),
        mentions=inputs.read_days(mentions.MENTIONS, "watchlist", "in_title", "is_about", "tone"),
        mondays=list(weeks.mondays),
        usual_days=_USUAL_DAYS,
    )


WATCHLIST_DAYS = published_table(
    "watchlist_days",
    "One row per watchlist and day that has articles, also when the list matches none of them.",
    _WeeklyIfWatching(
        "day",
        _daily_counts,
        reads=lambda weeks: on(_with_usual_days(weeks), lake.ARTICLES, mentions.MENTIONS),
        queries=["publish/watchlist_days"],
        more=lambda weeks: list(_lists(weeks.edition)),
    ),
    watchlist=_WATCHLIST,
    day=(DAY, "The day."),
    article_count=(COUNT, "Articles that match, reprints included."),
    title_count=(COUNT, "Those of them with the subject in the title."),
    share=(NUMBER, "Their share of all the day's articles, from 0 to 1."),
    usual_share=(NUMBER, "The same share over the 14 days before; null if none of them has articles."),
    is_surge=(FLAG, "At least 5 articles, twice the usual share, and three standard deviations above it."),
    about_count=(COUNT, "The matching articles that are about the subject."),
    negative_count=(COUNT, "Those of them whose tone is negative."),
    positive_count=(COUNT, "Those of them whose tone is positive."),
    is_about_surge=(FLAG, "As is_surge, but counting only the articles that are about the subject."),
)
