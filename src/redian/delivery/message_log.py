"""Keeping the text of each message that is sent. The next build publishes it in `sent_messages`."""

import logging
from dataclasses import dataclass
from datetime import UTC, datetime

from redian.core.days import day_of
from redian.delivery.messages import Message
from redian.errors import RedianError
from redian.home import Home
from redian.lake.messages import MESSAGES
from redian.lake.store import Lake

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class MessageLog:
    home: Home

    def add(self, subscription: str, message: Message, is_confirmed: bool) -> None:
        """Note a message that has left. A home that is full must not make it count as unsent, so that only warns."""
        now = datetime.now(UTC)
        row = {"sent_at": now, "subscription": subscription, "message_id": message.id, "is_confirmed": is_confirmed}
        try:
            rows = MESSAGES.from_rows([row | {"text": message.markdown}])
            Lake(self.home.storage).append(MESSAGES, rows, str(day_of(now, self.home.settings.timezone)))
        except (RedianError, OSError) as error:
            log.warning("the message to %s was sent, but is not in the record: %s", subscription, error)
