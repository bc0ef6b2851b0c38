"""Daily and weekly briefings, and monthly reports: which one is due, and what is left of it."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, timedelta

from redian.core.days import week_start
from redian.delivery import monthly
from redian.delivery.due import Due, View, current_stories
from redian.errors import RedianError
from redian.home import Home
from redian.presentation.briefing.composing import Composer
from redian.reads.narrowing import filter_for
from redian.reads.periods import Period, days_of
from redian.reads.periods import period_of as published_period
from redian.reads.rankings import ranking
from redian.reads.reader import Reader, reading
from redian.user_files.subscriptions import WEEKDAYS, Subscription

_GRACE = timedelta(hours=3)
"""A new subscription still gets a briefing that fell due this long ago, even if that was before midnight."""


def last_due_day(subscription: Subscription, now: datetime) -> date:
    """Return the latest day on which the subscription's time had come, as of a local time."""
    day = now.date() if now.time() >= subscription.at else now.date() - timedelta(1)
    if subscription.send == "weekly":
        day -= timedelta((day.weekday() - WEEKDAYS.index(subscription.weekday)) % 7)
    if subscription.send == "monthly":
        day = (day if day.day >= subscription.day else _month_before(day)).replace(day=subscription.day)
    return _on_a_weekday(subscription, day)


def _on_a_weekday(subscription: Subscription, day: date) -> date:
    """Return the latest day up to this one that is among the subscription's `weekdays`."""
    while WEEKDAYS[day.weekday()] not in subscription.weekdays:
        day -= timedelta(1)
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
    days = [last - timedelta(back) for back in range(0, (last - since).days + 1, step)]
    return [day for day in reversed(days) if WEEKDAYS[day.weekday()] in subscription.weekdays]


def period_of(subscription: Subscription, due_day: date) -> date:
    """Return the first day of the period that a day's briefing is about, or the last of a daily one's days."""
    if subscription.send == "monthly":
        return _month_before(due_day)
    if subscription.send == "weekly":
        return week_start(due_day if subscription.so_far else due_day - timedelta(7))
    return due_day if subscription.so_far else due_day - timedelta(1)


def mark_of(subscription: Subscription, due_day: date) -> str:
    """Return the mark that says that a day's briefing has arrived."""
    return f"{subscription.send} {period_of(subscription, due_day)}"


def wait_for_writer(home: Home, subscription: Subscription, due_day: date, now: datetime) -> datetime | None:
    """Return the local time until which a due briefing waits for the writer, or None if it is to go now."""
    if not (writer := home.settings.writer) or subscription.send == "monthly":
        return None
    limit = datetime.combine(due_day, subscription.at, now.tzinfo) + timedelta(minutes=writer.wait_minutes)
    if now >= limit:
        return None
    from redian.writer.writing import has_questions  # It imports the whole build, which no other delivery needs.

    first = period_of(subscription, due_day)
    with suppress(RedianError), reading(home) as reader:  # A fault here must not keep the briefing back.
        period = published_period(reader, **{"week" if subscription.send == "weekly" else "day": first})
        if any(has_questions(reader, period, filter_for(reader, one)) for one in subscription.by_section().values()):
            return limit
    return None


def due_on(reader: Reader, subscription: Subscription, due_day: date, marks: Iterable[str]) -> Due | None:
    """Compose a day's briefing without the topics that `marks` say have arrived, even under other ranks or ids."""
    mark = mark_of(subscription, due_day)
    if subscription.send == "monthly":
        return monthly.due_report(reader, subscription, period_of(subscription, due_day), mark)
    composer = Composer(reader, reader.home.settings.timezone, subscription.language)
    period, sections = _published(reader, subscription, due_day), subscription.by_section()
    filters = {title: filter_for(reader, section) for title, section in sections.items()}
    whole = ranking(reader, period, filter_for(reader, subscription))
    if subscription.sections:
        ranked = {title: (ranking(reader, period, filters[title]), section.top) for title, section in sections.items()}
        briefing = composer.in_sections(whole, ranked)
    else:
        briefing = composer.briefing(whole, subscription.top)
    if period.unit == "span" and (missing := _missing_days(reader, period)):
        briefing = replace(briefing, notices=(composer.say("lacks days", ", ".join(missing)), *briefing.notices))
    if sent := sent_stories(mark, marks):
        arrived = set(current_stories(reader, sent).values())
        left = tuple(topic for topic in briefing.topics if topic.story_id not in arrived)
        if not left:
            return None
        briefing = replace(briefing.continued(), topics=left)
    story_marks = {topic.story_id: [f"{mark} {topic.story_id}"] for topic in briefing.topics}
    views = {topic.story_id: View(period, filters[topic.section]) for topic in briefing.topics}
    return Due(briefing, [mark], story_marks, views=views)


def sent_stories(period_mark: str, marks: Iterable[str]) -> list[str]:
    """Return the ids under which stories of a period's briefing have arrived."""
    return [mark.removeprefix(f"{period_mark} ") for mark in marks if mark.startswith(f"{period_mark} ")]


def _published(reader: Reader, subscription: Subscription, due_day: date) -> Period:
    """Return the days that a briefing covers, or raise an error if the last of them is not published."""
    last = period_of(subscription, due_day)
    if subscription.send == "weekly":
        return published_period(reader, week=last)
    last_day = published_period(reader, day=last)
    days_left_out = due_day - timedelta(1) - _on_a_weekday(subscription, due_day - timedelta(1))
    return Period("span", last - days_left_out, last, is_news=True) if days_left_out else last_day


def _missing_days(reader: Reader, span: Period) -> list[str]:
    """Name the days of a span that have no articles."""
    present = {row["day"] for row in days_of(reader, span) if row["article_count"]}
    days = (span.first + timedelta(n) for n in range(span.length))
    return [f"{day:%m-%d}" for day in days if day not in present]
