"""A message, what every kind of channel can do with one, and the ways in which that fails."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Protocol

from redian.delivery.credentials import Credentials
from redian.errors import RedianError
from redian.presentation.briefing.inert import Autolinks, inert_text
from redian.presentation.briefing.model import Briefing, Topic
from redian.presentation.briefing.rendering import Templates

TIMEOUT_SECONDS = 20
_REPEAT_MARKS = {"zh": "（可能重复）", "en": " (possible repeat)"}


@dataclass(frozen=True)
class Attachment:
    name: str
    media_type: str
    content: bytes
    digest: str = ""
    """A digest of what the file says. Its bytes differ each time that it is written."""


@dataclass(frozen=True)
class Message:
    """A briefing, or as many of its topics as a channel takes at once."""

    briefing: Briefing
    templates: Templates
    id: str = ""
    """It stays the same when the message is sent again, so that a program or a mailbox can drop the repeat."""
    is_repeat: bool = False
    """True if the same news may have arrived already."""
    files: Sequence[Attachment] = ()
    """Only mail and the plain webhook can carry these."""

    @cached_property
    def title(self) -> str:
        return inert_text(self._shown.title)

    @cached_property
    def markdown(self) -> str:
        return self._markdown("outside links")

    @cached_property
    def text(self) -> str:
        """The Markdown for a program that shows it as plain text, where a headline is no link and could hold one."""
        return self._markdown("anywhere")

    def _markdown(self, autolinks: Autolinks) -> str:
        text, mark = self.templates.markdown(self._shown, autolinks), self._repeat_mark.strip()
        return text if mark in text else f"{mark}\n\n{text}"  # A home's own template may leave the title out.

    @cached_property
    def html(self) -> str:
        return self.templates.html(self._shown)

    def leaves(self, briefing: Briefing) -> tuple[Topic, ...]:
        """Return the topics of a briefing that this message does not have."""
        own = {topic.story_id for topic in self.briefing.topics}
        return tuple(topic for topic in briefing.topics if topic.story_id not in own)

    @property
    def _repeat_mark(self) -> str:
        return _REPEAT_MARKS[self.briefing.language] if self.is_repeat else ""

    @property
    def _shown(self) -> Briefing:
        return replace(self.briefing, title=self.briefing.title + self._repeat_mark)


class Sender(Protocol):
    credentials: Credentials
    gap_seconds: float
    """The pause between two messages that keeps within the service's rate."""

    def fits(self, message: Message) -> bool: ...

    def send(self, message: Message, now: float) -> str | None:
        """Send a message, or raise one of the errors below. Return a fault if it reached only some of its readers."""


class RefusedError(RedianError):
    """The message did not arrive, so a later run may send it."""


class BusyError(RefusedError):
    """The message did not arrive, and is worth sending again after a wait."""

    def __init__(self, cause: str, seconds: float = 2) -> None:
        super().__init__(cause)
        self.seconds = seconds


class LoginError(RefusedError):
    """The server did not accept the user name and the password."""


class ContentError(RefusedError):
    """The service's filter objects to a headline or a link, and would again."""


class DoubtError(RedianError):
    """The message may have arrived, or may not."""
