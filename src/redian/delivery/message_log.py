"""Keeping the text of each message that is sent. The next build publishes it in `sent_messages`."""

import logging
from dataclasses import dataclass
from datetime import UTC, datetime

from pydantic import TypeAdapter

from redian.core.days import day_of
from redian.core.ids import short_hash
from redian.delivery.due import Due, View
from redian.delivery.messages import Message
from redian.errors import RedianError
from redian.home import Home
from redian.lake.messages import MESSAGES
from redian.lake.store import Lake

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class SentLine:
    """Enough of a line to tell later whether it has changed. It has no words for a takedown to erase."""

    story_id: str
    number: int
    view: View
    headline: str
    summary: str


SENT_LINES = TypeAdapter(list[SentLine])


@dataclass(frozen=True)
class MessageLog:
    home: Home

    def add(self, subscription: str, due: Due, message: Message, is_confirmed: bool) -> None:
        """Note a message that has left. A home that is full must not make it count as unsent, so that only warns."""
        now = datetime.now(UTC)
        row = {"sent_at": now, "subscription": subscription, "message_id": message.id, "is_confirmed": is_confirmed}
        if due.approval and due.approval.by:
            row |= {"approved_by": due.approval.by, "approved_at": due.approval.at}
        lines = [
            SentLine(topic.story_id, topic.number, view, short_hash(topic.headline), short_hash(topic.summary))
            for topic in message.briefing.topics
            if (view := due.views.get(topic.story_id))
        ]
        try:
            rows = MESSAGES.from_rows([row | {"text": message.markdown, "lines": SENT_LINES.dump_json(lines).decode()}])
            Lake(self.home.storage).append(MESSAGES, rows, str(day_of(now, self.home.settings.timezone)))
        except (RedianError, OSError) as error:
            log.warning("the message to %s was sent, but is not in the record: %s", subscription, error)
