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
        """The highest number and its content, or 0 and nothing."""
        while numbers := self.numbers():
            if (content := self.storage.get(self.name(numbers[-1]))) is not None:
                return numbers[-1], content
        return 0, b""

    def claim(self, number: int, content: bytes, keep: int | None = 1) -> bool:
        """Try to make this number the highest. Once there are more than `keep` files, the older half is deleted.

        A stalled caller could create a number that has come and gone, so creating it is not enough.
        """
        if not self.storage.create(self.name(number), content, self.durable):
            return False
        numbers = self.numbers()
        if numbers[-1:] != [number]:
            return False
        if keep and len(numbers) > keep:
            self.storage.delete(*map(self.name, numbers[: -max(keep // 2, 1)]))
        return True
