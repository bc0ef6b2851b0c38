"""A message, what every kind of channel can do with one, and the ways in which that fails."""

from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from redian.errors import RedianError
from redian.report.briefing.inert import inert_text
from redian.report.briefing.model import Briefing
from redian.report.briefing.rendering import Templates
from redian.report.delivery.credentials import Credentials

TIMEOUT_SECONDS = 20


@dataclass(frozen=True)
class Message:
    """A briefing, or as many of its topics as a channel takes at once."""

    briefing: Briefing
    templates: Templates

    @cached_property
    def title(self) -> str:
        return inert_text(self.briefing.title)

    @cached_property
    def markdown(self) -> str:
        return self.templates.markdown(self.briefing)

    @cached_property
    def html(self) -> str:
        return self.templates.html(self.briefing)


class Sender(Protocol):
    credentials: Credentials
    gap_seconds: float
    """Between two messages, so that the service's rate holds."""

    def fits(self, message: Message) -> bool: ...

    def send(self, message: Message, now: float) -> None: ...


class RefusedError(RedianError):
    """The message did not arrive, so a later run may send it."""


class BusyError(RefusedError):
    """It is worth sending again after a wait."""

    def __init__(self, cause: str, seconds: float = 2) -> None:
        super().__init__(cause)
        self.seconds = seconds


class ContentError(RefusedError):
    """The service's filter objects to a headline or a link, and would again."""


class DoubtError(RedianError):
    """The message may have arrived, so it is never sent again."""
