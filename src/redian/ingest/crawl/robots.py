"""What a host's robots.txt says to this crawler, read as RFC 9309 reads it."""

import re
from dataclasses import dataclass

from protego import Protego

_TOKEN = re.compile(r"(?:.*compatible; *)?([A-Za-z_-]+)")


@dataclass(frozen=True)
class Robots:
    rules: Protego
    group: str
    """The crawler's product token if the file has a group for it, else `*`."""
    exists: bool

    @classmethod
    def parse(cls, body: bytes | None, user_agent: str) -> "Robots":
        """Only the product token counts: `redian`, and not a word such as `crawler` in the rest of the User-Agent."""
        token = found[1] if (found := _TOKEN.match(user_agent)) else "*"
        own_group = re.compile(rf"^\s*user-?agent\s*:\s*{re.escape(token)}(?![\w-]).*", re.IGNORECASE | re.MULTILINE)
        lines = "\n".join((body or b"").decode("utf-8-sig", "replace").splitlines())
        text, own_groups = own_group.subn(f"User-agent: {token}", lines)
        return cls(Protego.parse(text), token if own_groups else "*", body is not None)

    def allows(self, url: str) -> bool:
        return self.rules.can_fetch(url, self.group)

    @property
    def delay(self) -> float:
        """The seconds that it asks for between requests."""
        return self.rules.crawl_delay(self.group) or 0

    @property
    def sitemaps(self) -> list[str]:
        return list(self.rules.sitemaps)
