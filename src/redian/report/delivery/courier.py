"""Getting one subscription's messages through its channel: at the service's pace, with retries, and with receipts."""

import time
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, replace
from typing import Protocol

from redian.core.plurals import counted
from redian.report.briefing.rendering import Templates
from redian.report.delivery.credentials import Credentials
from redian.report.delivery.due import Due
from redian.report.delivery.mail import Mail
from redian.report.delivery.messages import BusyError, ContentError, DoubtError, Message, Sender
from redian.report.delivery.receipts import Receipts
from redian.report.delivery.splitting import first_message
from redian.report.delivery.subscriptions import Channel
from redian.report.delivery.webhooks import DingTalk, Feishu, PlainWebhook, Slack, WeCom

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
    _free_at: dict[Credentials, float] = field(default_factory=dict)

    def wait(self, credentials: Credentials) -> None:
        self.clock.sleep(max(0, self._free_at.get(credentials, 0) - self.clock.time()))

    def hold(self, credentials: Credentials, seconds: float) -> None:
        self._free_at[credentials] = self.clock.time() + seconds


@dataclass
class Outcome:
    subscription: str
    messages: int = 0
    faults: list[str] = field(default_factory=list)
    verb: str = "sent"

    def __str__(self) -> str:
        done = [f"{self.verb} {counted(self.messages, 'message')}"] if self.messages else []
        return f"{self.subscription}: {'; '.join([*done, *self.faults]) or 'nothing is due'}"


def sender_of(channel: Channel, credentials: Credentials) -> Sender:
    if channel.type == "email":
        return Mail(credentials, str(channel.sender), channel.to)
    return _WEBHOOKS[channel.type](credentials)


@dataclass
class Courier:
    sender: Sender
    templates: Templates
    pace: Pace
    outcome: Outcome
    receipts: Receipts | None = None

    def deliver(self, due: Due) -> None:
        """Stops at the first message that is refused. The next run goes on from there."""
        left, at_once = due.briefing, len(due.briefing.topics)
        while True:
            message = first_message(replace(left, topics=left.topics[:at_once]), self.templates, self.sender)
            topics, rest = message.briefing.topics, left.topics[len(message.briefing.topics) :]
            marks = [mark for topic in topics for mark in due.story_marks[topic.story_id]]
            marks += () if rest else due.marks
            try:
                self._send(message, marks)
                left = left.continued()
            except ContentError as error:
                if len(topics) > 1:  # The filter does not say which topic it objects to.
                    at_once = 1
                    continue
                self.outcome.faults.append(f"the service's filter refused {_described(message)} ({error})")
                with self._receipt(marks):
                    at_once = len(rest)
            if not rest:
                return
            left = replace(left, topics=rest)

    def _send(self, message: Message, marks: Sequence[str]) -> None:
        credentials = self.sender.credentials
        for attempt in range(1, _ATTEMPTS + 1):
            self.pace.wait(credentials)
            gap = self.sender.gap_seconds
            try:
                with self._receipt(marks):
                    self.sender.send(message, self.pace.clock.time())
                self.outcome.messages += 1
                return
            except DoubtError as error:
                self.outcome.faults.append(f"{error}; {_described(message)} will not be sent again")
                return
            except BusyError as error:
                if attempt == _ATTEMPTS or error.seconds > _LONGEST_WAIT:
                    raise
                gap = max(gap, error.seconds)
            finally:
                self.pace.hold(credentials, gap)

    def _receipt(self, marks: Sequence[str]) -> AbstractContextManager[None]:
        return self.receipts.sending(marks) if self.receipts else nullcontext()


def _described(message: Message) -> str:
    ranks = [str(topic.rank) for topic in message.briefing.topics]
    return f"the message with topic {', '.join(ranks)}" if ranks else "the message"
