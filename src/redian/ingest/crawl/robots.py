"""What a host's robots.txt says to this crawler, read as RFC 9309 reads it."""

import re
from dataclasses import dataclass

from protego import Protego

_TOKEN = re.compile(r"(?:.*compatible; *)?([A-Za-z_-]+)")
_NO_RULE = re.compile(r"^(?![ \t]*(?:user[- ]?agent|allow|dis+al|sitemap)).*", re.IGNORECASE | re.MULTILINE)


@dataclass(frozen=True)
class Robots:
    rules: Protego
    delay: float
    """The seconds that the file asks for between requests."""
    group: str
    """The crawler's product token if the file has a group for it, else `*`."""
    exists: bool

    @classmethod
    def parse(cls, body: bytes | None, user_agent: str) -> "Robots":
        """Read a robots.txt for the product token of a User-Agent: `redian`, and no other word in it.

        Protego departs from RFC 9309 in three ways, which are put right here. It takes a group for `red` to be ours,
        it misses one for `Redian/0.1`, and it lets a line such as Crawl-delay part two User-agent lines.
        """
        token = found[1] if (found := _TOKEN.match(user_agent)) else "*"
        own_group = re.compile(rf"^\s*user-?agent\s*:\s*{re.escape(token)}(?![\w-]).*", re.IGNORECASE | re.MULTILINE)
        lines = "\n".join((body or b"").decode("utf-8-sig", "replace").splitlines())
        text, own_groups = own_group.subn(f"User-agent: {token}", lines)
        group = token if own_groups else "*"
        delay = Protego.parse(text).crawl_delay(group) or 0
        return cls(Protego.parse(_NO_RULE.sub("", text)), delay, group, body is not None)

    def allows(self, url: str) -> bool:
        return self.rules.can_fetch(url, self.group)

    @property
    def sitemaps(self) -> list[str]:
        return list(self.rules.sitemaps)
