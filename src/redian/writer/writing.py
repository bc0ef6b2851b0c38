"""Asking the writer about published periods, storing what it says, and publishing that."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time
from functools import partial

from redian.errors import NotFoundError, RedianError
from redian.home import Home
from redian.reads.filters import Filter
from redian.reads.narrowing import filter_for
from redian.reads.periods import Period, days_of
from redian.reads.reader import Reader, reading
from redian.stages import planner
from redian.user_files.settings import WriterSettings
from redian.user_files.subscriptions import load_subscriptions
from redian.writer import mentions
from redian.writer.asking import Asker, characters_asked_today
from redian.writer.lines import OpenQuestions
from redian.writer.question import Question

_CHARACTERS_FOR_A_LINE = 3300
"""What a line's questions take at most, on average over a ranking."""
_ROUNDS_A_DAY = {1: 2.8, 7: 1.1}
"""By a period's length: in one day, its ranking may cost this many times what its lines take when asked for once."""

log = logging.getLogger(__name__)


@dataclass
class Summary:
    outcomes: Counter[str] = field(default_factory=Counter)
    tokens: int = 0
    put_off: int = 0
    """The questions that wait for a later run, because their period has had its share for now."""
    failure: str | None = None
    """What stopped the asking, such as a wrong key."""

    def lines(self) -> list[str]:
        told = [f"{count:,} {outcome}" for outcome, count in self.outcomes.most_common()]
        told += [f"{self.put_off:,} put off until a later run"] if self.put_off else []
        return [f"The writer: {', '.join(told)}; {self.tokens:,} tokens." if told else "The writer has nothing to do."]


def write(
    home: Home,
    periods: Sequence[Period],
    views: Sequence[Filter] | None = None,
    *,
    key: str | None = None,
    seconds: float | None = None,
) -> Summary:
    """Ask what is open about some days and weeks. By default the views are the overall one and the subscribed ones."""
    settings_of(home)
    summary, asker = Summary(), Asker(home, key, seconds)
    with home.lake.lock("writer"):
        planner.build(home)  # Answers that a killed run stored must count before anything is asked again.
        for find in _ROUNDS:
            with reading(home) as reader:
                due, put_off = _paced(reader, list(find(reader, periods, views)))
            summary.put_off += put_off
            if due and not asker.failure:
                asker.ask_all(due)
                planner.build(home)
    summary.outcomes, summary.tokens, summary.failure = asker.outcomes, asker.tokens, asker.failure
    return summary


def write_recent(
    home: Home, *, key: str | None = None, seconds: float | None = None, days: Iterable[date] | None = None
) -> Summary:
    """Ask about the latest two days that have news, or else the given days, and about their weeks."""
    with reading(home) as reader:
        periods = periods_around(reader, days)
    return write(home, periods, key=key, seconds=seconds)


def periods_around(reader: Reader, days: Iterable[date] | None = None) -> list[Period]:
    """Return those of the days that have news, by default the latest two, and their weeks."""
    with_news = [row["day"] for row in reader.days if row["article_count"]]
    chosen = with_news[-2:] if days is None else sorted(set(days).intersection(with_news))
    return [*map(Period.day, chosen), *dict.fromkeys(map(Period.week, chosen))]


def open_questions(reader: Reader, periods: Sequence[Period], views: Sequence[Filter] | None = None) -> list[Question]:
    """Return what `write` would ask now. Its answers may change the questions that come after them."""
    return [one for find in _ROUNDS for one in find(reader, periods, views)]


def has_questions(reader: Reader, period: Period, only: Filter) -> bool:
    """Say whether a briefing has lines that the writer is yet to be asked about."""
    settings = settings_of(reader.home)
    top = min(settings.top, _subscribed(reader, period).get(only, settings.top)) if only.labels else settings.top
    return _has_news(reader, period) and bool(OpenQuestions(reader, period, settings.model).unanswered(only, top))


def settings_of(home: Home) -> WriterSettings:
    if not home.settings.writer:
        raise RedianError("no writer is set; give `writer` a base_url and a model in redian.yaml")
    return home.settings.writer


def _of_mentions(reader: Reader, periods: Sequence[Period], views: Sequence[Filter] | None) -> Iterator[Question]:
    every = [row["watchlist"] for row in reader.rows("select watchlist from watchlists order by all")]
    watchlists = every if views is None else [only.watchlist for only in views if only.watchlist]
    # A day is often among the periods together with its week.
    found = (one for period in periods for name in watchlists for one in mentions.questions(reader, period, name))
    return iter({question.digest: question for question in found}.values())


def _of_lines(
    reader: Reader, periods: Sequence[Period], views: Sequence[Filter] | None, units: Sequence[str], of_subjects: bool
) -> Iterator[Question]:
    settings = settings_of(reader.home)
    for period in (period for period in periods if period.unit in units and _has_news(reader, period)):
        every = {Filter(): settings.top} | _subscribed(reader, period)
        chosen = every if views is None else dict.fromkeys(views, settings.top)
        tops = {only: min(top, settings.top) for only, top in chosen.items() if bool(only.key) == of_subjects}
        asking = OpenQuestions(reader, period, settings.model)
        # A category's briefing shares its lines with the overall one.
        found = (one for only, top in tops.items() for one in asking.of_lines(only, top))
        yield from {(question.view, question.subject_id): question for question in found}.values()
        if Filter() in tops:
            yield from asking.of_repeats(settings.top)


_ROUNDS: Sequence[Callable[[Reader, Sequence[Period], Sequence[Filter] | None], Iterator[Question]]] = (
    partial(_of_lines, units=["day"], of_subjects=False),
    partial(_of_lines, units=["week"], of_subjects=False),
    _of_mentions,
    partial(_of_lines, units=["day", "week"], of_subjects=True),
)
"""Each round is published before the next: a week's question has its days' lines, and mentions decide what a
watchlist's ranking holds. The overall lines come first, so that a broad watchlist cannot use up their tokens."""


def _has_news(reader: Reader, period: Period) -> bool:
    return any(day["article_count"] for day in days_of(reader, period))


def _subscribed(reader: Reader, period: Period) -> dict[Filter, int]:
    """Return each filter that has a subscription to such periods, with the most lines that one asks for."""
    tops: dict[Filter, int] = {}
    for name, subscription in load_subscriptions(reader.home.subscriptions_file).subscriptions.items():
        if subscription.send == ("weekly" if period.unit == "week" else "daily"):
            top = 0
            for section in subscription.by_section().values():
                top += section.top  # A section fills up from further down if earlier ones have taken its stories.
                try:
                    only = filter_for(reader, section)
                except NotFoundError as error:
                    log.warning("the writer passes over the subscription %s: %s", name, error)
                    continue
                tops |= {only: max(top, tops.get(only, 0))} if only.labels else {}
    return tops


def _paced(reader: Reader, questions: Sequence[Question]) -> tuple[list[Question], int]:
    """Return the questions for which their periods have room today, and count the others.

    The room grows as a period's news comes in, so that a restless morning leaves enough for the evening.
    """
    room: dict[tuple[date, int], float] = {}
    due = []
    for question in questions:
        if not question.view:
            period = (question.first_day, question.days)
            if period not in room:
                room[period] = _allowance(reader, *period) - characters_asked_today(reader.home, *period)
            room[period] -= question.size
            if room[period] < 0:
                continue
        due.append(question)
    return due, len(questions) - len(due)


def _allowance(reader: Reader, first_day: date, days: int) -> float:
    settings, query = (
        reader.home.settings,
        "select max(epoch(published_at)) as latest from articles where day between $first and $first + $days::int - 1",
    )
    (row,) = reader.rows(query, first=first_day, days=days)
    start = datetime.combine(first_day, time(), settings.timezone).timestamp()
    elapsed = (row["latest"] - start) / (days * 86400)
    return settings_of(reader.home).top * _CHARACTERS_FOR_A_LINE * (1 + (_ROUNDS_A_DAY[days] - 1) * elapsed)
