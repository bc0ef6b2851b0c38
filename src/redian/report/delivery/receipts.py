"""What each subscription has been sent. Receipts are outside the lake, so no rebuild touches them.

A receipt is written before its message leaves, and withdrawn if the message is refused. So a kill or a timeout
errs towards a lost message, and never towards a second one.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date, timedelta

from pydantic import BaseModel, ValidationError

from redian.errors import RedianError
from redian.home import Home
from redian.lake.storage.numbered import Numbered
from redian.report.delivery.messages import RefusedError

_MEMORY = timedelta(60)
_LONGEST_CATCH_UP = timedelta(7)
_RECEIPTS_KEPT = 20


class Receipt(BaseModel):
    """Each holds all that is remembered, so only the latest is read."""

    day: date
    marks: dict[str, date] = {}
    """What has arrived, such as a period or an article, and the last day on which that mattered."""


class Receipts:
    def __init__(self, home: Home, subscription: str, today: date) -> None:
        self._files, self._today = Numbered(home.storage, f"state/receipts/{subscription}", ".json"), today
        self._number, content = self._files.latest()
        try:
            self._latest = Receipt.model_validate_json(content) if self._number else Receipt(day=today)
        except ValidationError:
            name = self._files.name(self._number)
            raise RedianError(f"the receipt {name} is damaged; delete it, and its message may go again") from None
        self.since = max(min(self._latest.day, today) - timedelta(1), today - _LONGEST_CATCH_UP)
        """The first day whose news is owed: yesterday, or earlier if nothing has got through since."""

    @property
    def marks(self) -> dict[str, date]:
        return self._latest.marks

    @contextmanager
    def sending(self, marks: Iterable[str]) -> Iterator[None]:
        before = self._latest
        self._add(marks, before.day)
        try:
            yield
        except RefusedError:
            self._claim(before)
            raise

    def caught_up(self, still_needed: Iterable[str] = ()) -> None:
        """Note, once a day, that nothing is owed, so that a later backfill of these days is no news."""
        if not self._number or self._latest.day < self._today:
            self._add(still_needed, self._today)

    def _add(self, marks: Iterable[str], day: date) -> None:
        kept = {mark: last for mark, last in self.marks.items() if last > self._today - _MEMORY}
        self._claim(Receipt(day=day, marks=kept | dict.fromkeys(marks, self._today)))

    def _claim(self, receipt: Receipt) -> None:
        """Of two senders that read the same receipt, only one can create the next."""
        if not self._files.claim(self._number + 1, receipt.model_dump_json().encode(), keep=_RECEIPTS_KEPT):
            raise RedianError("another process is sending this subscription")
        self._number, self._latest = self._number + 1, receipt
