"""What each subscription has been sent. Receipts are outside the lake, so no rebuild touches them.

A message is noted twice: as unconfirmed before it leaves, and as arrived once the service has taken it. So after a kill
or a timeout it is still owed, and the next run knows that it may be a repeat.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime, timedelta

from pydantic import BaseModel, ValidationError

from redian.delivery.due import Approval
from redian.delivery.messages import DoubtError, RefusedError
from redian.errors import RedianError
from redian.home import Home
from redian.lake.storage.numbered import Numbered

FOLDER = "state/receipts"
_MEMORY = timedelta(60)
_LONGEST_CATCH_UP = timedelta(7)
_RECEIPTS_KEPT = 20


class Unconfirmed(BaseModel, frozen=True):
    """A message that may have arrived."""

    message_id: str
    """The id that its repeat must carry. It is empty if a part of the message has already arrived under that id."""
    day: date
    was_unanswered: bool = False
    """True if the service left its fate open, and false if the process that sent it was killed."""


class Identity(BaseModel, frozen=True):
    """Digests by which a subscription is known under any name."""

    news: str
    """Of which news it sends, and where to."""
    whole: str
    """Of all its settings."""


class Review(BaseModel, frozen=True):
    """How far a period's draft has come. It has none of the draft's words, so a takedown need not touch it."""

    prepared_at: datetime
    prepared: str
    """The draft's version at that time."""
    approval: Approval | None = None


class Receipt(BaseModel):
    """All that is remembered of one subscription, so that only the latest receipt need be read."""

    day: date
    """The last day on which nothing was owed."""
    marks: dict[str, date] = {}
    """What has arrived, such as a period or an article, and the last day on which that mattered."""
    unconfirmed: dict[str, Unconfirmed] = {}
    """The marks of the messages that may have arrived."""
    identity: Identity | None = None
    reviews: dict[str, Review] = {}
    """The drafts, by the marks of their periods."""


class Receipts:
    def __init__(self, home: Home, subscription: str, today: date, identity: Identity | None = None) -> None:
        self._files, self._today = Numbered(home.storage, f"{FOLDER}/{subscription}", ".json"), today
        self._identity = identity
        self._number, content = self._files.latest()
        try:
            self._latest = Receipt.model_validate_json(content) if self._number else Receipt(day=today)
        except ValidationError:
            name = self._files.name(self._number)
            raise RedianError(f"the receipt {name} is damaged; delete it, and its message may go again") from None

    @property
    def stored(self) -> Receipt | None:
        """The latest receipt, if there is one."""
        return self._latest if self._number else None

    @property
    def since(self) -> date:
        """The first day whose news is owed: yesterday, or earlier if nothing has got through since."""
        return max(min(self._latest.day, self._today) - timedelta(1), self._today - _LONGEST_CATCH_UP)

    @property
    def briefings_since(self) -> date:
        """The first day on which a briefing may have fallen due and not yet have arrived."""
        return max(self._latest.day, self._today - _LONGEST_CATCH_UP)

    def go_on_from(self, receipt: Receipt, is_dry: bool) -> None:
        """Take a receipt for this subscription's latest, whichever name it was filed under."""
        if not is_dry and receipt.model_copy(update={"identity": self._identity}) != self.stored:
            self._claim(receipt)
        self._latest = receipt

    def delete(self) -> None:
        self._files.storage.delete(*map(self._files.name, self._files.numbers()))

    @property
    def marks(self) -> dict[str, date]:
        return self._latest.marks

    @property
    def reviews(self) -> dict[str, Review]:
        return self._latest.reviews

    def note_review(self, mark: str, review: Review) -> None:
        kept = {other: one for other, one in self.reviews.items() if one.prepared_at.date() > self._today - _MEMORY}
        self._claim(self._latest.model_copy(update={"reviews": kept | {mark: review}}))

    def unconfirmed(self, marks: Iterable[str]) -> Unconfirmed | None:
        """Return the message that had any of these marks and may have arrived, if there is one."""
        return next(filter(None, map(self._latest.unconfirmed.get, marks)), None)

    @contextmanager
    def sending(self, marks: Sequence[str], message_id: str) -> Iterator[None]:
        """Note the message that the block sends, and then what became of it."""
        before, earlier = self._latest, self.unconfirmed(marks)
        self._doubt(marks, message_id, was_unanswered=bool(earlier and earlier.was_unanswered))
        try:
            yield
        except RefusedError:
            self._claim(before)
            raise
        except DoubtError:
            self._doubt(marks, message_id, was_unanswered=True)
            raise
        self.settle(marks, message_id)

    def settle(self, marks: Iterable[str], message_id: str = "") -> None:
        """Note that these marks are owed no longer."""
        self._add(marks, self._latest.day, message_id)

    def begin(self, day: date) -> None:
        """Note the day of a new subscription's first briefing, so that it stays owed if it cannot be sent today."""
        if not self._number:
            self._add((), day)

    def caught_up(self, still_needed: Iterable[str] = ()) -> None:
        """Note, once a day, that nothing is owed, so that a later backfill of these days is no news."""
        if not self._number or self._latest.day < self._today:
            self._add(still_needed, self._today)

    def _doubt(self, marks: Iterable[str], message_id: str, was_unanswered: bool) -> None:
        message = Unconfirmed(message_id=message_id, day=self._today, was_unanswered=was_unanswered)
        unconfirmed = self._latest.unconfirmed | dict.fromkeys(marks, message)
        self._claim(self._latest.model_copy(update={"unconfirmed": unconfirmed}))

    def _add(self, marks: Iterable[str], day: date, used_id: str = "") -> None:
        arrived = {mark: last for mark, last in self.marks.items() if last > self._today - _MEMORY}
        arrived |= (added := dict.fromkeys(marks, self._today))
        unconfirmed = {
            mark: message.model_copy(update={"message_id": ""}) if message.message_id == used_id else message
            for mark, message in self._latest.unconfirmed.items()
            if mark not in added and message.day > self._today - _MEMORY
        }
        self._claim(Receipt(day=day, marks=arrived, unconfirmed=unconfirmed, reviews=self.reviews))

    def _claim(self, receipt: Receipt) -> None:
        """Write the next receipt. Of two senders that read the same one, only one can."""
        receipt = receipt.model_copy(update={"identity": self._identity})
        if not self._files.claim(self._number + 1, receipt.model_dump_json().encode(), keep=_RECEIPTS_KEPT):
            raise RedianError("another process is sending this subscription")
        self._number, self._latest = self._number + 1, receipt


class ReceiptsInMemory(Receipts):
    """Those of a subscription that begins on a day. None is read from a home, or written to one."""

    def __init__(self, today: date) -> None:
        self._today, self._number, self._latest = today, 0, Receipt(day=today)

    def go_to(self, today: date) -> None:
        """Go on to a later day, with what was owed still owed."""
        self._today = today

    def caught_up_on(self, today: date) -> None:
        """Go on to a later day, as if nothing had been owed on the days between."""
        self._today, self._latest = today, self._latest.model_copy(update={"day": today})

    def _claim(self, receipt: Receipt) -> None:
        self._number, self._latest = self._number + 1, receipt


class NothingToldYet(ReceiptsInMemory):
    """Those of a subscription that is owed all the days that receipts can remember."""

    @property
    def since(self) -> date:
        return self._today - _MEMORY
