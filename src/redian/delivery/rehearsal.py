"""A dry run over a range of days: what one subscription would have been sent, had it been served every hour.

Its receipts are kept in memory. At each step the reader's tables are hidden behind views that end at that time.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta

from redian.core.bundled import query
from redian.delivery import failures, scheduled
from redian.delivery.alerts import Alerts
from redian.delivery.due import Due
from redian.delivery.receipts import NothingToldYet, ReceiptsInMemory
from redian.delivery.watching import news_for
from redian.errors import NotFoundError, RedianError
from redian.presentation.briefing.composing import Composer
from redian.reads.narrowing import filter_for
from redian.reads.periods import Period, days_of
from redian.reads.reader import Reader
from redian.user_files.subscriptions import Subscription

MOST_DAYS = 92
_HOUR, _MOMENT = timedelta(hours=1), timedelta(microseconds=1)
_TOLD_BEFORE = timedelta(2)


def check_range(reader: Reader, span: Period) -> None:
    if not 1970 < span.first.year <= span.last.year < 3000:
        raise NotFoundError(f"nothing is published for {span}")
    if span.length > MOST_DAYS:
        raise RedianError(f"a dry run covers at most {MOST_DAYS} days, not {span.length}")
    # A briefing falls due after its days, and a month's report up to 28 days after.
    if not days_of(reader, Period("span", span.first - timedelta(31), span.last)):
        days = [row["day"] for row in reader.days]
        known = f"the published days are from {days[0]} to {days[-1]}" if days else "no day is"
        raise NotFoundError(f"nothing is published for {span}; {known}")


@dataclass
class Rehearsal:
    reader: Reader
    subscription: Subscription
    span: Period
    notes: list[str] = field(default_factory=list)

    def messages(self) -> Iterator[tuple[datetime, Due]]:
        """Yield what would have been sent, each with its local time."""
        if self.subscription.send in ("alerts", "breaking"):
            return self._alerts()
        return self._failures() if self.subscription.send == "failures" else self._briefings()

    def _alerts(self) -> Iterator[tuple[datetime, Due]]:
        start, end = self._at(self.span.first, time.min), self._at(self.span.last, time.max)
        # What came before the range is taken as told, so that it does not open with old news.
        receipts = ReceiptsInMemory(self.span.first - _TOLD_BEFORE)
        if self.subscription.send == "alerts":
            receipts.settle(self._marks_until(start - _MOMENT))
        self._step(start - _MOMENT, receipts)
        for now in self._hours_with_news(start, end):
            receipts.caught_up_on(now.date())
            yield from ((now, due) for due in self._step(now, receipts))

    def _marks_until(self, now: datetime) -> list[str]:
        """Return the marks of the stories that would have been told by a time, judged in one pass."""
        self._see_until(now)
        composer = Composer(self.reader, self.reader.home.settings.timezone, self.subscription.language)
        only = filter_for(self.reader, self.subscription)
        return Alerts(composer, only, NothingToldYet(now.date()), now.date()).owed_marks()

    def _step(self, now: datetime, receipts: ReceiptsInMemory) -> list[Due]:
        """Return all that is owed at a time, and note it as sent. What does not fit one alert goes in a further one."""
        self._see_until(now)
        receipts.go_to(now.date())
        sent: list[Due] = []
        while True:
            news = news_for(self.reader, self.subscription, receipts, now)
            marks = {mark for due in news.owed for mark in due.all_marks}
            has_more = news.may_have_more and not marks <= receipts.marks.keys()
            receipts.settle([*news.running_marks, *marks])
            sent += news.owed
            if not has_more:
                return sent

    def _hours_with_news(self, start: datetime, end: datetime) -> list[datetime]:
        """Return the last moment of each hour that brought something which the subscription may tell."""
        only = filter_for(self.reader, self.subscription)
        self._see_until(end)
        counts = only.mention_condition() if only.watchlist else "false"
        kind = {"is_breaking": self.subscription.send == "breaking", "has_boards": not only.tone}
        rows = self.reader.rows(
            query("delivery/hours_with_news").format(counts=counts), start=start, **kind, **only.parameters
        )
        ends = (start.astimezone(UTC) + (row["hour"] + 1) * _HOUR - _MOMENT for row in rows)
        return [min(instant.astimezone(start.tzinfo), end) for instant in ends]

    def _briefings(self) -> Iterator[tuple[datetime, Due]]:
        subscription, unpublished = self.subscription, []
        for day in self._days():
            now = self._at(day, subscription.at)
            if scheduled.last_due_day(subscription, now) != day:
                continue
            self._see_until(now, has_lines=subscription.so_far)
            for section in subscription.by_section().values():
                filter_for(self.reader, section)  # A mistake here is a fault, and must not pass for an empty period.
            try:
                due = scheduled.due_on(self.reader, subscription, day, ())
            except NotFoundError:
                unpublished.append(f"{day:%m-%d}")
                continue
            yield from [(now, due)] if due else []
        if unpublished:
            self.notes.append(f"nothing is published for what is due on {', '.join(unpublished)}")
        if subscription.approval:
            self.notes.append("each would first have waited for approval")

    def _failures(self) -> Iterator[tuple[datetime, Due]]:
        receipts, language = ReceiptsInMemory(self.span.first), self.subscription.language
        for day in self._days():
            receipts.caught_up_on(day + timedelta(1))  # Only this day's failures are then owed.
            reported = failures.reported_failures(self.reader.home, receipts, day, language)
            for due in (*reported, *failures.published_failures(self.reader, receipts, day, language)):
                receipts.settle(due.all_marks)
                yield self._at(day, time.max), due

    def _see_until(self, now: datetime, has_lines: bool = False) -> None:
        """Hide from the reader what came after a time. With `has_lines`, the rankings are also made without it."""
        values = {"now": f"'{now.isoformat()}'::timestamptz", "today": f"'{now.date()}'::date"}
        self.reader.connection.execute(query("delivery/articles_until").format(**values))
        if has_lines:
            for table, ranked, column, days in (
                ("story_days", "hot_daily", "day", 1),
                ("story_weeks", "hot_weekly", "week_start", 7),
            ):
                names = {"table": table, "ranked": ranked, "column": column, "days": days, "heat": query("heat")}
                self.reader.connection.execute(query("delivery/lines_until").format(**values, **names))

    def _days(self) -> list[date]:
        return [self.span.first + timedelta(n) for n in range(self.span.length)]

    def _at(self, day: date, clock: time) -> datetime:
        return datetime.combine(day, clock, self.reader.home.settings.timezone)
