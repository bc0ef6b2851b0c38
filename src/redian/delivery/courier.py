"""Getting one subscription's messages through its channel: at the service's pace, with retries, and with receipts."""

import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Protocol

from redian.core.ids import short_hash
from redian.core.plurals import counted
from redian.delivery.credentials import Credentials
from redian.delivery.due import Due
from redian.delivery.mail import Mail
from redian.delivery.message_log import MessageLog
from redian.delivery.messages import BusyError, ContentError, DoubtError, LoginError, Message, Sender
from redian.delivery.receipts import Receipts, Unconfirmed
from redian.delivery.splitting import cut_to_fit
from redian.delivery.webhooks import DingTalk, Feishu, PlainWebhook, Slack, WeCom, WeComText
from redian.presentation.briefing.model import Briefing
from redian.presentation.briefing.rendering import Templates
from redian.user_files.subscriptions import Channel

_WEBHOOKS: dict[str, Callable[[Credentials], Sender]] = {
    "wecom": WeCom,
    "dingtalk": DingTalk,
    "feishu": Feishu,
    "slack": Slack,
    "webhook": PlainWebhook,
}
_ATTEMPTS = 3
_LONGEST_WAIT = 60
"""A service that asks for more seconds is left to the next run."""


class Clock(Protocol):
    def time(self) -> float: ...

    def sleep(self, seconds: float, /) -> None: ...


@dataclass
class Pace:
    """When each address may next be sent to. Subscriptions that share a bot share its rate."""

    clock: Clock = time
    failed_logins: dict[Credentials, LoginError] = field(default_factory=dict)
    """These are not tried again in this run, because a server may lock an account after a few failures."""
    _free_at: dict[Credentials, float] = field(default_factory=dict)

    def wait(self, credentials: Credentials) -> None:
        if credentials in self.failed_logins:
            raise self.failed_logins[credentials]
        self.clock.sleep(max(0, self._free_at.get(credentials, 0) - self.clock.time()))

    def hold(self, credentials: Credentials, seconds: float) -> None:
        self._free_at[credentials] = self.clock.time() + seconds


@dataclass
class Outcome:
    subscription: str
    messages: int = 0
    faults: list[str] = field(default_factory=list)
    verb: str = "sent"
    waits_until: datetime | None = None
    """Set if a briefing that is due is held back for the writer."""
    notes: list[str] = field(default_factory=list)
    """What else is worth telling and is no fault, such as that a draft waits."""

    def __str__(self) -> str:
        done = [f"{self.verb} {counted(self.messages, 'message')}"] if self.messages else []
        done += [f"waits for the writer, until {self.waits_until:%H:%M} at the latest"] if self.waits_until else []
        return f"{self.subscription}: {'; '.join([*done, *self.notes, *self.faults]) or 'nothing is due'}"


def sender_of(channel: Channel, credentials: Credentials) -> Sender:
    if channel.type == "email":
        return Mail(credentials, str(channel.sender), channel.to)
    if channel.plain_text:
        return WeComText(credentials)
    return _WEBHOOKS[channel.type](credentials)


@dataclass
class Courier:
    sender: Sender
    templates: Templates
    pace: Pace
    outcome: Outcome
    log: MessageLog
    receipts: Receipts | None = None

    def deliver(self, due: Due) -> None:
        """Send a briefing in as many messages as it takes. If one fails, the next run goes on from there."""
        left, at_once, sent_before = due.briefing, len(due.briefing.topics), self.outcome.messages
        filtered: list[str] = []
        while True:
            message = self.next_message(due, replace(left, topics=left.topics[:at_once]))
            topics = message.briefing.topics
            rest = message.leaves(left)
            marks = [mark for topic in topics for mark in due.story_marks[topic.story_id]]
            marks += () if rest else due.marks
            try:
                self._send(due, replace(message, id=self._id_of(marks)), marks)
                left = left.continued()
            except ContentError as error:
                if len(topics) > 1:  # The filter does not say which topic it objects to, so half of them are tried.
                    at_once = len(topics) // 2
                    continue
                self.outcome.faults.append(f"the service's filter refused {_described(message)} ({error})")
                filtered, at_once = filtered + marks, len(rest)
            if not rest:
                break
            left = replace(left, topics=rest)
        # A filter that refuses each of several topics objects to something else, such as the sender, so they stay owed.
        if self.receipts and filtered and (self.outcome.messages > sent_before or len(due.briefing.topics) <= 1):
            self.receipts.settle(filtered)

    def planned(self, due: Due) -> Iterator[Message]:
        """Yield the messages that `deliver` sends if the service takes each of them."""
        left = due.briefing
        while True:
            yield (message := self.next_message(due, left))
            left = replace(left.continued(), topics=message.leaves(left))
            if not left.topics:
                return

    def next_message(self, due: Due, left: Briefing) -> Message:
        """Make a message of the first topics that are left. Those that may have arrived already go by themselves."""
        doubtful = tuple(topic for topic in left.topics if self._unconfirmed(due.story_marks[topic.story_id]))
        # If a briefing's last message is in doubt, all that is left repeats it, even if its stories have new ids.
        is_all_repeated = due.is_repeat or bool(self._unconfirmed(due.marks))
        topics = left.topics if is_all_repeated or not doubtful else doubtful
        is_repeat = is_all_repeated or bool(doubtful)
        whole = Message(replace(left, topics=topics), self.templates, is_repeat=is_repeat, files=due.files)
        return cut_to_fit(whole, self.sender)

    def _id_of(self, marks: Sequence[str]) -> str:
        """Return an id that is the same each time that this news is sent to this subscription."""
        if (earlier := self._unconfirmed(marks)) and earlier.message_id:
            return earlier.message_id
        return short_hash(self.outcome.subscription, *sorted(marks or [uuid.uuid4().hex]))

    def _send(self, due: Due, message: Message, marks: Sequence[str]) -> None:
        earlier = self._unconfirmed(marks)
        try:
            self._send_patiently(due, message, marks)
        except DoubtError as error:
            if not self.receipts:
                raise
            if not earlier or not earlier.was_unanswered:
                raise DoubtError(f"{error}; {_described(message)} will go once more with the next run") from None
            # A service that takes every message and never answers would otherwise get this one at each run.
            self.receipts.settle(marks, message.id)
            advice = "if a briefing did not arrive, run `redian deliver --again`"
            self.outcome.faults.append(f"{error}; {_described(message)} has now gone twice; {advice}")

    def _send_patiently(self, due: Due, message: Message, marks: Sequence[str]) -> None:
        credentials = self.sender.credentials
        for attempt in range(1, _ATTEMPTS + 1):
            self.pace.wait(credentials)
            gap = self.sender.gap_seconds
            try:
                with self.receipts.sending(marks, message.id) if self.receipts else nullcontext():
                    self._hand_over(due, message)
                self.outcome.messages += 1
                return
            except LoginError as error:
                self.pace.failed_logins[credentials] = error
                raise
            except BusyError as error:
                if attempt == _ATTEMPTS or error.seconds > _LONGEST_WAIT:
                    raise
                gap = max(gap, error.seconds)
            finally:
                self.pace.hold(credentials, gap)

    def _hand_over(self, due: Due, message: Message) -> None:
        """Send a message, and keep its text unless it surely did not arrive."""
        try:
            if fault := self.sender.send(message, self.pace.clock.time()):
                self.outcome.faults.append(fault)
        except DoubtError:
            self.log.add(self.outcome.subscription, due, message, is_confirmed=False)
            raise
        self.log.add(self.outcome.subscription, due, message, is_confirmed=True)

    def _unconfirmed(self, marks: Sequence[str]) -> Unconfirmed | None:
        return self.receipts.unconfirmed(marks) if self.receipts else None


def _described(message: Message) -> str:
    ranks = [str(topic.number) for topic in message.briefing.topics]
    return f"the message with topic {', '.join(ranks)}" if ranks else "the message"
