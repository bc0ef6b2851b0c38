"""One pass over a home's subscriptions. Airflow and `redian deliver` both run this."""

from collections.abc import Callable, Collection, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from functools import cached_property

from redian.core.days import day_of
from redian.errors import RedianError
from redian.home import Home
from redian.report.briefing.composing import Composer
from redian.report.briefing.model import Briefing
from redian.report.briefing.rendering import Templates
from redian.report.briefing.words import say
from redian.report.delivery import failures, scheduled
from redian.report.delivery.alerts import Alerts
from redian.report.delivery.courier import Courier, Outcome, Pace, sender_of
from redian.report.delivery.credentials import Connections, Credentials, credentials_of
from redian.report.delivery.due import Due
from redian.report.delivery.receipts import Receipts
from redian.report.delivery.splitting import first_message
from redian.report.delivery.subscriptions import Subscription, Subscriptions, load_subscriptions
from redian.report.exports import printable
from redian.report.reader import reading


@dataclass
class Delivery:
    home: Home
    now: datetime
    connections: Connections | None = None
    preview: Callable[[str], None] | None = None
    """For a dry run, what shows each message in place of sending it."""
    pace: Pace = field(default_factory=Pace)

    def run(self, names: Collection[str] = ()) -> list[Outcome]:
        """Send what is due to the named subscriptions, by default all."""
        with nullcontext() if self.preview else self.home.storage.lock("deliver"):
            return [self._serve(name, is_test=False) for name in self._chosen(names)]

    def report(self, failure: str) -> list[Outcome]:
        """Note a failure of the pipeline, and send it to the subscriptions that get those."""
        names = [name for name, subscription in self.file.subscriptions.items() if subscription.send == "failures"]
        if not names:
            return []
        failures.record_failure(self.home, failure, self._today)
        return self.run(names)

    def test(self, names: Collection[str] = ()) -> list[Outcome]:
        return [self._serve(name, is_test=True) for name in self._chosen(names)]

    @cached_property
    def file(self) -> Subscriptions:
        return load_subscriptions(self.home.subscriptions_file)

    @property
    def _today(self) -> date:
        return day_of(self.now, self.home.settings.timezone)

    def _chosen(self, names: Collection[str]) -> list[str]:
        known = list(self.file.subscriptions)
        if unknown := [name for name in names if name not in known]:
            raise RedianError(f"there is no subscription {unknown[0]!r}; there are {', '.join(known) or 'none'}")
        return [name for name in known if name in names or not names]

    def _serve(self, name: str, is_test: bool) -> Outcome:
        """Whatever goes wrong becomes a fault of this subscription alone, with no secret in its words."""
        subscription = self.file.subscriptions[name]
        channel, credentials = self.file.channels[subscription.channel], Credentials("")
        outcome = Outcome(name, verb="would send" if self.preview else "sent")
        # A failure must get through even when it is the home's template that is broken.
        templates = Templates(None if subscription.send == "failures" else self.home.templates)
        try:
            receipts = None if is_test else Receipts(self.home, name, self._today)
            owed = self._owed(subscription, receipts) if receipts else [_test(name, subscription)]
            for due in owed:
                if not self.preview:
                    credentials = credentials_of(channel, self.connections)
                courier = Courier(sender_of(channel, credentials), templates, self.pace, outcome, receipts)
                if self.preview:
                    _show(due.briefing, courier, self.preview)
                else:
                    courier.deliver(due)
        except RedianError as error:
            outcome.faults.append(str(error))
        except Exception as error:
            outcome.faults.append(f"{type(error).__name__}: {error}")
        outcome.faults = [printable(credentials.scrub(fault))[:500] for fault in outcome.faults]
        return outcome

    def _owed(self, subscription: Subscription, receipts: Receipts) -> Iterator[Due]:
        """The caller sends each before it asks for the next, so what follows a `yield` runs only once that arrived."""
        zone, language, running = self.home.settings.timezone, subscription.language, []
        if subscription.send == "failures":
            yield from failures.reported_failures(self.home, receipts, language)
            if self.home.database.is_file():
                with reading(self.home) as reader:
                    yield from failures.published_failures(reader, receipts, self._today, language)
        elif subscription.send == "alerts":
            with reading(self.home) as reader:
                alerts = Alerts(Composer(reader, zone, language), str(subscription.watchlist), receipts, self._today)
                due, running = alerts.due(subscription.top), alerts.running_marks()
            if due:
                yield due
                if len(due.briefing.topics) == subscription.top:  # More may be owed.
                    return
        else:
            first = scheduled.due_period(subscription, self.now.astimezone(zone))
            if first is None or scheduled.period_mark(subscription, first) in receipts.marks:
                return
            with reading(self.home) as reader:
                due = scheduled.due_briefing(Composer(reader, zone, language), subscription, first, receipts)
            yield from [due] if due else []
        if not self.preview:
            receipts.caught_up(running)


def _test(name: str, subscription: Subscription) -> Due:
    language = subscription.language
    return Due(Briefing(say(language, "test"), language, overview=say(language, "is a test", name)))


def _show(briefing: Briefing, courier: Courier, preview: Callable[[str], None]) -> None:
    while True:
        message = first_message(briefing, courier.templates, courier.sender)
        courier.outcome.messages += 1
        preview(f"----- {courier.outcome.subscription}, message {courier.outcome.messages} -----\n{message.markdown}")
        briefing = replace(briefing.continued(), topics=briefing.topics[len(message.briefing.topics) :])
        if not briefing.topics:
            return
