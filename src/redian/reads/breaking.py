"""The last few hours: which stories are spreading further than is usual for their sources at that time of day."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from redian.core import bundled
from redian.core.choices import ALERTS_A_DAY
from redian.core.days import day_of, instant_of
from redian.core.plurals import counted
from redian.errors import RedianError
from redian.reads.filters import Filter
from redian.reads.periods import Period
from redian.reads.rankings import Ranking, rankable_lines, ranking_of, worded_lines
from redian.reads.reader import Answer, Reader
from redian.reads.verdicts import is_subject, judged
from redian.reads.watched import about_condition

MOST_HOURS = 48
ALERT_HOURS = 12
"""The span by which an alert judges a story. It is long enough for the second source of a slow day to join in."""
_USUAL_HOURS = 7 * 24
_LEAST_BAR = 1.5
"""The heat of two ordinary sources. Without it, the faintest news would break in a new or a thin home."""
_MULTIPLE_OF_A_CATEGORY = 1.2
"""In a category, a story that is not urgent breaks at this multiple of the bar, or sport would never break."""


@dataclass(frozen=True)
class Hours:
    """The `count` hours that end at `now`, which is in the home's zone."""

    count: int
    now: datetime
    days: Period
    """The days that those hours touch."""

    @property
    def start(self) -> datetime:
        return self.now.astimezone(UTC) - timedelta(hours=self.count)

    def __str__(self) -> str:
        return f"the {counted(self.count, 'hour')} to {self.now:%Y-%m-%d %H:%M}"


def hours_of(reader: Reader, count: int, now: datetime | str | None = None) -> Hours:
    """Check a user's number of hours and their end, which is by default the present."""
    if not isinstance(count, int) or not 1 <= count <= MOST_HOURS:
        raise RedianError(f"the hours must be a whole number from 1 to {MOST_HOURS}, not {count!r}")
    zone = reader.home.settings.timezone
    end = datetime.now(UTC) if now is None else instant_of(now, zone)
    days = Period("span", day_of(end - timedelta(hours=count), zone), day_of(end, zone), is_news=True)
    return Hours(count, end.astimezone(zone), days)


def _spreading(reader: Reader, hours: Hours, only: Filter, per_day: int) -> Answer:
    """Read the heat of each story in some hours, and whether it is breaking by the bar that `per_day` sets."""
    from redian.reads.urgent import fresh_news  # Only the hours need the cues, and every read imports this module.

    first = hours.days.first - timedelta(hours=_USUAL_HOURS)
    watched = Filter(only.watchlist, skips_ordinary_moves=only.skips_ordinary_moves)
    query = bundled.query("reads/spreading").format(counted=about_condition(watched))
    span = {"now": hours.now, "hours": hours.count, "back": _USUAL_HOURS, "first": first, "last": hours.days.last}
    found = fresh_news(reader, hours.start, hours.now)
    news_ids = [title.article_id for news in found.values() for title in news.titles]
    # To those who follow a subject or a category nothing of it is minor, and a subject's lines have words of their own.
    return reader.answer(query, **span, **watched.parameters, news_ids=news_ids).within(
        bundled.query("reads/breaking"),
        per_day=per_day,
        least_bar=_LEAST_BAR,
        notable=list(found),
        multiples=[news.share_of_bar for news in found.values()],
        usual_multiple=1.0 if is_subject(only) else _MULTIPLE_OF_A_CATEGORY if only.category else None,
        major=[story for story, news in found.items() if news.is_major],
        telling=[] if is_subject(only) else [article for news in found.values() for article in news.heading_ids],
    )


def hot(reader: Reader, hours: Hours, only: Filter, per_day: int = ALERTS_A_DAY) -> Answer:
    """Read the ranking of some hours. A watchlist counts only what is about it."""
    rankable = rankable_lines(reader, hours.days, only)
    rankable = rankable.within("from answer", start=hours.start, now=hours.now)
    # The news of the last hours is a story's latest line, unless a subject has its own articles in those hours.
    in_hours = "time_is_known and published_at > $start and published_at <= $now"
    lines = (worded_lines(rankable, hours.days, only, in_hours) if is_subject(only) else rankable).arrow()
    spread = _spreading(reader, hours, only, per_day)
    ranked = spread.within(bundled.query("reads/breaking_lines"), first_day=hours.days.first)
    found = judged(Answer(reader, ranked.query, ranked.parameters, {"lines": lines}), only)
    return found.within("select * replace (is_breaking and not is_minor as is_breaking) from answer order by rank")


def ranking(reader: Reader, hours: Hours, only: Filter) -> Ranking:
    """Read the ranking of some hours, with a note of what it leaves out."""
    notes, zone = [], reader.home.settings.timezone
    if untimed := untimed_count(reader, hours):
        notes.append(f"Left out, because their time is not known: {counted(untimed, 'article')} of these days.")
    (found,) = reader.rows(
        "select count(*) filter (published_at > $start) as article_count, max(published_at) as latest "
        "from articles where time_is_known and published_at <= $now",
        start=hours.start,
        now=hours.now,
    )
    latest = (
        f"; the latest before them is of {found['latest'].astimezone(zone):%Y-%m-%d %H:%M}" if found["latest"] else ""
    )
    return ranking_of(
        hot(reader, hours, only),
        hours.days,
        only,
        title=str(hours),
        notes=notes,
        article_count=found["article_count"],
        is_partial=False,
        if_empty="No hot topics in these hours."
        if found["article_count"]
        else f"No article is of these hours{latest}.",
    )


def untimed_count(reader: Reader, hours: Hours) -> int:
    """Count the articles that may be of some hours, but have only a day."""
    query = "from articles where day between $first and $last and not time_is_known"
    return reader.answer(query, first=hours.days.first, last=hours.days.last).count()
