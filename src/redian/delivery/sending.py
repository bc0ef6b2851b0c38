"""One pass over a home's subscriptions. Airflow and `redian deliver` both run this."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from functools import cached_property

from redian.core.days import day_of
from redian.core.printing import printable
from redian.delivery import failures, scheduled
from redian.delivery.courier import Courier, Outcome, Pace, sender_of
from redian.delivery.credentials import Connections, Credentials, credentials_of
from redian.delivery.drafts import Drafts
from redian.delivery.due import Due
from redian.delivery.message_log import MessageLog
from redian.delivery.receipts import Receipts
from redian.delivery.rehearsal import Rehearsal, check_range
from redian.delivery.renaming import follow_renames, identity_of
from redian.delivery.reviewing import Reviewing
from redian.delivery.watching import news_for
from redian.errors import NotFoundError, RedianError
from redian.home import Home
from redian.presentation.briefing.model import Briefing
from redian.presentation.briefing.rendering import Templates
from redian.presentation.briefing.words import say
from redian.reads.periods import Period
from redian.reads.reader import reading
from redian.user_files.subscriptions import Subscription, Subscriptions, load_subscriptions, reviewers_of

_BRIEFINGS = ("daily", "weekly", "monthly")


@dataclass
class Delivery:
    home: Home
    now: datetime
    connections: Connections | None = None
    preview: Callable[[str], None] | None = None
    """In a dry run, each message is passed to this function in place of being sent."""
    pace: Pace = field(default_factory=Pace)
    page: str | None = None
    """The address of the hot-topics page, for the links to drafts, unless subscriptions.yaml gives one."""

    def run(self, names: Collection[str] = ()) -> list[Outcome]:
        """Send what is due to the named subscriptions, by default all."""
        with nullcontext() if self.preview else self.home.storage.lock("deliver"):
            chosen = self._chosen(names)
            receipts = follow_renames(self.home, self.file, self._today, is_dry=bool(self.preview))
            return [self._serve(name, receipts.get(name)) for name in chosen]

    def rehearse(self, span: Period, names: Collection[str] = ()) -> list[Outcome]:
        """Preview in time order what the named subscriptions, by default all, would have been sent on some days."""
        assert self.preview, "a rehearsal is a dry run"
        with reading(self.home) as reader:
            check_range(reader, span)
        shown: list[tuple[datetime, str]] = []
        outcomes = [self._rehearse(name, span, shown) for name in self._chosen(names)]
        for _, text in sorted(shown, key=lambda one: one[0]):
            self.preview(text)
        return outcomes

    def report(self, failure: str) -> list[Outcome]:
        """Note a failure of the pipeline, and send it to the subscriptions that get those."""
        names = [name for name, subscription in self.file.subscriptions.items() if subscription.send == "failures"]
        if not names and not self.file.mistakes:  # A subscription with a mistake may be one that gets failures.
            return []
        names += self.file.mistakes
        try:
            failures.record_failure(self.home, failure, self._today)
            return self.run(names)
        except (RedianError, OSError):  # The home is read-only or full, so the notice goes without a receipt.
            return [
                self._serve(name, instead=lambda _, one: [failures.notice(failure, one.language)]) for name in names
            ]

    def test(self, names: Collection[str] = ()) -> list[Outcome]:
        """Send a test message to the named subscriptions, by default all."""
        return [self._serve(name, instead=_test) for name in self._chosen(names)]

    def again(self, names: Collection[str] = ()) -> list[Outcome]:
        """Send the latest briefing or report once more to the named subscriptions, by default all that get one."""
        briefed = [name for name, one in self.file.subscriptions.items() if one.send in _BRIEFINGS]
        chosen = [name for name in self._chosen(names) if names or name in briefed or name in self.file.mistakes]
        return [self._serve(name, instead=self._latest_briefing) for name in chosen]

    def approve(self, name: str, version: str, by: str) -> Outcome:
        """Approve one version of a subscription's draft, and send it. If it cannot go now, the next run sends it."""
        with self.home.storage.lock("deliver"):
            receipts = follow_renames(self.home, self.file, self._today, is_dry=False).get(name)
            reviewing = self.reviewing(name, receipts)
            reviewing.approve(version, by)
            return self._serve(name, reviewing.receipts)

    def reviewing(self, name: str, receipts: Receipts | None = None) -> Reviewing:
        """Open the drafts of a subscription that needs approval. Without `receipts`, they are only to be looked at."""
        self._chosen([name])
        if name in self.file.mistakes:
            raise RedianError(printable(self.file.mistakes[name]))
        subscription = self.file.subscriptions[name]
        if not subscription.approval:
            raise NotFoundError(f"the subscription {name} has no drafts, because it lacks approval: true")
        channel, is_dry = self.file.channels[subscription.channel], bool(self.preview) or not receipts
        receipts = receipts or follow_renames(self.home, self.file, self._today, is_dry=True).get(name)
        # If they could not be opened before, this raises the cause.
        receipts = receipts or Receipts(self.home, name, self._today, identity_of(subscription, channel))
        now = self.now.astimezone(self.home.settings.timezone)
        return Reviewing(
            name, Drafts(self.home, subscription, channel), receipts, now, self.file.page or self.page, is_dry
        )

    @cached_property
    def file(self) -> Subscriptions:
        return load_subscriptions(self.home.subscriptions_file)

    @property
    def _today(self) -> date:
        return day_of(self.now, self.home.settings.timezone)

    def _chosen(self, names: Collection[str]) -> list[str]:
        known = [*self.file.subscriptions, *self.file.mistakes]
        if unknown := [name for name in names if name not in known]:
            raise NotFoundError(f"there is no subscription {unknown[0]!r}; there are {', '.join(known) or 'none'}")
        return [name for name in known if not names or name in names or name in map(reviewers_of, names)]

    def _serve(
        self,
        name: str,
        receipts: Receipts | None = None,
        instead: Callable[[str, Subscription], list[Due]] | None = None,
    ) -> Outcome:
        """Send a subscription what it is owed, or else, with no receipt, what `instead` makes.

        Whatever goes wrong becomes a fault of this subscription alone, with no secret in its words.
        """
        if name in self.file.mistakes:
            return Outcome(name, faults=[printable(self.file.mistakes[name])])
        subscription = self.file.subscriptions[name]
        channel, credentials = self.file.channels[subscription.channel], Credentials("")
        outcome = Outcome(name, verb="would send" if self.preview else "sent")
        to_reviewers = Outcome(reviewers_of(name))
        try:
            owed: Iterable[Due]
            if instead:
                owed = instead(name, subscription)
            else:
                # If they could not be opened before, this raises the cause.
                receipts = receipts or Receipts(self.home, name, self._today, identity_of(subscription, channel))
                owed = self._owed(subscription, receipts, outcome)
            for due in owed:
                way = self.file.channels[str(subscription.reviewers)] if due.is_for_reviewers else channel
                if not self.preview:
                    credentials = credentials_of(way, self.connections)
                # A failure or a notice must get through even when it is the home's template that is broken.
                is_bundled = subscription.send == "failures" or due.is_for_reviewers
                templates = Templates(None if is_bundled else self.home.templates, due.templates)
                sender, counted_in = sender_of(way, credentials), to_reviewers if due.is_for_reviewers else outcome
                courier = Courier(sender, templates, self.pace, counted_in, MessageLog(self.home), receipts)
                if self.preview:
                    for text in _previews(due, courier):
                        self.preview(text)
                else:
                    courier.deliver(due)
        except RedianError as error:
            outcome.faults.append(str(error))
        except Exception as error:
            outcome.faults.append(f"{type(error).__name__}: {error}")
        if to_reviewers.messages:
            outcome.notes.append(f"{'would tell' if self.preview else 'told'} the reviewers")
        outcome.faults = [printable(credentials.scrub(fault))[:500] for fault in outcome.faults + to_reviewers.faults]
        return outcome

    def _rehearse(self, name: str, span: Period, shown: list[tuple[datetime, str]]) -> Outcome:
        """Add a subscription's messages to `shown`. Whatever goes wrong becomes a fault of this subscription alone."""
        if name in self.file.mistakes:
            return Outcome(name, faults=[printable(self.file.mistakes[name])])
        subscription, outcome = self.file.subscriptions[name], Outcome(name, verb="would have sent")
        sender = sender_of(self.file.channels[subscription.channel], Credentials(""))
        templates = Templates(None if subscription.send == "failures" else self.home.templates)
        courier = Courier(sender, templates, self.pace, outcome, MessageLog(self.home))
        try:
            with reading(self.home) as reader:
                for now, due in Rehearsal(reader, subscription, span, outcome.notes).messages():
                    shown += [(now, text) for text in _previews(due, courier, f"{now:%Y-%m-%d %H:%M} ")]
        except RedianError as error:
            outcome.faults.append(printable(str(error))[:500])
        return outcome

    def _owed(self, subscription: Subscription, receipts: Receipts, outcome: Outcome) -> Iterator[Due]:
        """Yield what is owed. The caller sends each in turn, so the code after a `yield` runs only if that worked."""
        language, running = subscription.language, []
        if subscription.send == "failures":
            yield from failures.reported_failures(self.home, receipts, self._today, language)
            if self.home.database.is_file():
                with reading(self.home) as reader:
                    yield from failures.published_failures(reader, receipts, self._today, language)
        elif subscription.send in ("alerts", "breaking"):
            with reading(self.home) as reader:
                news = news_for(reader, subscription, receipts, self.now)
            yield from news.owed
            if news.may_have_more:
                return
            running = news.running_marks
        else:
            yield from self._owed_briefings(subscription, receipts, outcome)
            return
        if not self.preview:
            receipts.caught_up(running)

    def _owed_briefings(self, subscription: Subscription, receipts: Receipts, outcome: Outcome) -> Iterator[Due]:
        """Yield the briefing that is due, after any earlier one that has not arrived."""
        now = self.now.astimezone(self.home.settings.timezone)
        reviewing = self.reviewing(outcome.subscription, receipts) if subscription.approval else None
        days = reviewing.owed_days() if reviewing else scheduled.due_days(subscription, now, receipts.briefings_since)
        is_caught_up = True
        if not self.preview:
            receipts.begin(min([*days, self._today]))
        for day in days:
            if scheduled.mark_of(subscription, day) in receipts.marks:
                continue
            if not (reviewing and reviewing.review(day)):
                outcome.waits_until = scheduled.wait_for_writer(self.home, subscription, day, now)
            if outcome.waits_until:
                return
            try:
                due = reviewing.due(day, outcome) if reviewing else self._briefing(subscription, day, receipts.marks)
            except RedianError:
                if day == days[-1]:
                    raise
                due, is_caught_up = None, False  # An earlier day with nothing published must not hold back this one.
            yield from [due] if due else []
        if is_caught_up and self._today in days and not self.preview:
            receipts.caught_up()

    def _latest_briefing(self, name: str, subscription: Subscription) -> list[Due]:
        if subscription.send not in _BRIEFINGS:
            raise RedianError("only a daily or a weekly briefing, or a monthly report, can be sent again")
        day = scheduled.last_due_day(subscription, self.now.astimezone(self.home.settings.timezone))
        due = (
            self.reviewing(name).as_it_was_sent(day) if subscription.approval else self._briefing(subscription, day, ())
        )
        assert due, "with no marks, every topic is left"
        return [replace(due, is_repeat=True)]

    def _briefing(self, subscription: Subscription, due_day: date, marks: Iterable[str]) -> Due | None:
        with reading(self.home) as reader:
            return scheduled.due_on(reader, subscription, due_day, marks)


def _test(name: str, subscription: Subscription) -> list[Due]:
    language = subscription.language
    tests = [Due(Briefing(say(language, "test"), language, overview=say(language, "is a test", name)))]
    if subscription.reviewers:
        notice = Briefing(say(language, "test"), language, overview=say(language, "reviewers test", name))
        tests.append(Due(notice, is_for_reviewers=True))
    return tests


def _previews(due: Due, courier: Courier, when: str = "") -> Iterator[str]:
    for message in courier.planned(due):
        courier.outcome.messages += 1
        heading = f"{when}{courier.outcome.subscription}, message {courier.outcome.messages}"
        yield f"----- {heading} -----\n{message.markdown}"
        for file in message.files:
            yield f"Attached: {file.name} ({len(file.content):,} bytes)"
