"""One question for the writer, and how its answer is checked."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

from redian.lake.digests import digest

Json = dict[str, Any]


class RefusedError(Exception):
    """An answer has failed its check. The message is in Chinese, because the writer is told it."""


@dataclass(frozen=True)
class Question:
    asked_for: str
    """One of `LINE`, `REPEAT` and `MENTION`."""
    first_day: date
    days: int
    view: str
    subject_id: str
    """The story, or for a mention the article."""
    articles: Mapping[str, str]
    """The content hash of each article that the question is made from, by id. The first is the one that it is about."""
    instructions: str
    material: str
    """The crawled words, which go in a message of their own."""
    checked: Callable[[Json], Json]
    """Returns a reply as it is to be stored, or raises `RefusedError`."""

    @property
    def digest(self) -> str:
        return digest(self.instructions, self.material)

    @property
    def size(self) -> int:
        """In characters."""
        return len(self.instructions) + len(self.material)
