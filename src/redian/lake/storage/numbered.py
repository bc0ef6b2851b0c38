"""A series of numbered files, of which the highest counts.

Only one process can create the next number. That gives compare-and-swap on stores that have only create-if-absent.
Locks, each host's rate and the commit of a publish are built on it.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from redian.lake.storage.base import Storage


@dataclass(frozen=True)
class Numbered:
    storage: Storage
    folder: str
    suffix: str = ""
    durable: bool = True

    def name(self, number: int) -> str:
        return f"{self.folder}/{number:010}{self.suffix}"

    def numbers(self) -> list[int]:
        return self.numbers_in(self.storage.list(self.folder))

    def numbers_in(self, names: Iterable[str]) -> list[int]:
        pattern = re.compile(rf"{re.escape(self.folder)}/(\d{{10}}){re.escape(self.suffix)}")
        return sorted(int(match[1]) for match in map(pattern.fullmatch, names) if match)

    def latest(self) -> tuple[int, bytes]:
        """Return the highest number and its content, or 0 and nothing."""
        while number := self._highest(self.numbers()):
            if (content := self.storage.get(self.name(number))) is not None:
                return number, content
        return 0, b""

    def is_highest(self, number: int) -> bool:
        return self._highest([*self.numbers(), number]) == number

    def claim(self, number: int, content: bytes, keep: int | None = 1) -> bool:
        """Try to make this number the highest. Once there are more than `keep` files, the older half is deleted.

        A stalled caller could create a number that has come and gone, so creating it is not enough. The highest file
        that is listed is never deleted, so even a store that lists late shows that caller a higher number.
        """
        if not self.storage.create(self.name(number), content, self.durable):
            return False
        numbers = self.numbers()
        if numbers and numbers[-1] > number:
            return False
        if number not in numbers:
            self.storage.note_late_listing()
        if keep and len(numbers) > keep:
            self.storage.delete(*map(self.name, numbers[: -max(keep // 2, 1)]))
        return True

    def _highest(self, listed: list[int]) -> int:
        """Look past the end of a listing, which in some stores lacks the newest files."""
        number = max(listed, default=0)
        while self.storage.version(self.name(number + 1)):
            number += 1
        return number
