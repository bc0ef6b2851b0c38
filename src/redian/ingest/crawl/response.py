"""What asking for a page comes to, by a plain request or in Chrome."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial


@dataclass(frozen=True)
class Response:
    url: str
    status: int
    headers: Mapping[str, str]
    """The response's headers, with their names in lower case."""
    body: bytes
    fetched_at: datetime = field(default_factory=partial(datetime.now, UTC))

    @property
    def content_type(self) -> str | None:
        return self.headers.get("content-type")


@dataclass
class FetchError(Exception):
    """A failure to get a page. The reason is short and holds no URL, because rejects are counted by it."""

    reason: str
    may_pass: bool = True
    """A later crawl should try again."""
    repeat: bool = False
    """Whether the request is worth making again at once."""
    was_tried: bool = True
    """Whether the page was requested. A fault before that uses up none of the link's attempts."""
    status: int | None = None

    def __str__(self) -> str:
        return self.reason


def check_size(size: int, max_mb: float) -> None:
    if size > max_mb * 2**20:
        raise FetchError(f"larger than {max_mb:g} MB", may_pass=False)
