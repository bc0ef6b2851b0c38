"""Daily and weekly briefings, and monthly reports: which one is due, and what is left of it."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, timedelta
from typing import get_args

from redian.core.days import week_start
from redian.delivery.due import Due, current_stories
from redian.errors import RedianError
from redian.home import Home
from redian.presentation.briefing.composing import Composer
from redian.reads.narrowing import filter_for
from redian.reads.periods import Period
from redian.reads.periods import period_of as published_period
from redian.reads.rankings import ranking
from redian.reads.reader import Reader, reading
from redian.user_files.subscriptions import Subscription, Weekday

_GRACE = timedelta(hours=3)
"""A new subscription still gets a briefing that fell due this long ago, even if that was before midnight."""


def last_due_day(subscription: Subscription, now: datetime) -> date:
    """Return the latest day on which the subscription's time had come, as of a local time."""
    day = now.date() if now.time() >= subscription.at else now.date() - timedelta(1)
    if subscription.send == "weekly":
        day -= timedelta((day.weekday() - get_args(Weekday).index(subscription.weekday)) % 7)
    if subscription.send == "monthly":
        day = (day if day.day >= subscription.day else _month_before(day)).replace(day=subscription.day)
    return day


def _month_before(day: date) -> date:
    return (day.replace(day=1) - timedelta(1)).replace(day=1)


def due_days(subscription: Subscription, now: datetime, since: date) -> list[date]:
    """Return the days from `since` on whose briefings have fallen due, oldest first."""
    last, step = last_due_day(subscription, now), 7 if subscription.send == "weekly" else 1
    if now - datetime.combine(last, subscription.at, now.tzinfo) <= _GRACE:
        since = min(since, last)
    if subscription.send == "monthly":  # Nothing stays owed for as long as a month.
        return [last] if last >= since else []
    return [last - timedelta(back) for back in range(0, (last - since).days + 1, step)][::-1]


def period_of(subscription: Subscription, due_day: date) -> date:
    """Return the first day of the period that a day's briefing is about."""
    if subscription.send == "monthly":
        return _month_before(due_day)
    if subscription.send == "weekly":
        return week_start(due_day if subscription.so_far else due_day - timedelta(7))
    return due_day if subscription.so_far else due_day - timedelta(1)


def period_mark(subscription: Subscription, first: date) -> str:
    return f"{subscription.send} {first}"


def wait_for_writer(home: Home, subscription: Subscription, due_day: date, now: datetime) -> datetime | None:
    """Return the local time until which a due briefing waits for the writer, or None if it is to go now."""
    if not (writer := home.settings.writer) or subscription.send == "monthly":
        return None
    limit = datetime.combine(due_day, subscription.at, now.tzinfo) + timedelta(minutes=writer.wait_minutes)
    if now >= limit:
        return None
    from redian.writer.writing import has_questions  # It imports the whole build, which no other delivery needs.

    with suppress(RedianError), reading(home) as reader:  # A fault here must not keep the briefing back.
        period = _published(reader, subscription, period_of(subscription, due_day))
        if has_questions(reader, period, filter_for(reader, subscription)):
            return limit
    return None


def _published(reader: Reader, subscription: Subscription, first: date) -> Period:
    return (
        published_period(reader, week=first) if subscription.send == "weekly" else published_period(reader, day=first)
    )


def due_briefing(composer: Composer, subscription: Subscription, first: date, marks: Iterable[str]) -> Due | None:
    """Compose a period's briefing without the topics that `marks` say have arrived, even under other ranks or ids."""
    reader = composer.reader
    days = _published(reader, subscription, first)
    briefing = composer.briefing(ranking(reader, days, filter_for(reader, subscription)), subscription.top)
    period = period_mark(subscription, first)
    if sent := [mark.removeprefix(f"{period} ") for mark in marks if mark.startswith(f"{period} ")]:
        arrived = set(current_stories(reader, sent).values())
        left = tuple(topic for topic in briefing.topics if topic.story_id not in arrived)
        if not left:
            return None
        briefing = replace(briefing.continued(), topics=left)
    return Due(briefing, [period], {topic.story_id: [f"{period} {topic.story_id}"] for topic in briefing.topics})
