"""Daily and weekly briefings: which one is due, and what is left of it."""

from dataclasses import replace
from datetime import date, datetime, timedelta
from typing import get_args

from redian.core.days import week_start
from redian.report import rankings
from redian.report.briefing.composing import Composer
from redian.report.delivery.due import Due, current_stories
from redian.report.delivery.receipts import Receipts
from redian.report.delivery.subscriptions import Subscription, Weekday

_GRACE = timedelta(hours=3)
"""So that a briefing that is set for just before midnight is not missed."""


def due_period(subscription: Subscription, now: datetime) -> date | None:
    """The first day of the period that is due at a local time. A briefing stays due until the end of its day."""
    is_weekly = subscription.send == "weekly"
    day = now.date() if now.time() >= subscription.at else now.date() - timedelta(1)
    if is_weekly:
        day -= timedelta((day.weekday() - get_args(Weekday).index(subscription.weekday)) % 7)
    if day != now.date() and now - datetime.combine(day, subscription.at, now.tzinfo) > _GRACE:
        return None
    if is_weekly:
        return week_start(day if subscription.so_far else day - timedelta(7))
    return day if subscription.so_far else day - timedelta(1)


def period_mark(subscription: Subscription, first: date) -> str:
    return f"{subscription.send} {first}"


def due_briefing(composer: Composer, subscription: Subscription, first: date, receipts: Receipts) -> Due | None:
    """After a message that failed, it goes on with the topics that are left, even if ranks or ids have changed."""
    rank = rankings.weekly if subscription.send == "weekly" else rankings.daily
    briefing = composer.briefing(rank(composer.reader, first, None, subscription.watchlist), subscription.top)
    period = period_mark(subscription, first)
    if sent := [mark.removeprefix(f"{period} ") for mark in receipts.marks if mark.startswith(f"{period} ")]:
        arrived = set(current_stories(composer.reader, sent).values())
        left = tuple(topic for topic in briefing.topics if topic.story_id not in arrived)
        if not left:
            return None
        briefing = replace(briefing.continued(), topics=left)
    return Due(briefing, [period], {topic.story_id: [f"{period} {topic.story_id}"] for topic in briefing.topics})
