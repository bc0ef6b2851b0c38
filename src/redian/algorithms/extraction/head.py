"""What a page says about itself to machines: its `<title>`, meta tags and JSON-LD."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from redian.algorithms.extraction.document import Element, tidy

_LONGEST = 500
_WECHAT = re.compile(r"var (?:ct|nickname|biz) ?=")


@dataclass(frozen=True)
class Head:
    title: str
    facts: dict[str, str]
    """The page's metadata by lower-case name, the first of each.

    Names from JSON-LD start with `ld:`, and WeChat's with `wechat:`.
    """
    types: frozenset[str]
    """The schema.org types that the page declares, in lower case."""
    scripts: list[str]

    def values(self, *names: str) -> list[str]:
        return [self.facts[name] for name in names if name in self.facts]


def read_head(root: Element) -> Head:
    title = ""
    facts: dict[str, str] = {}
    types: set[str] = set()
    scripts = []
    for element in root.iter("title", "meta", "script"):
        if element.tag == "title":
            title = title or tidy(element.text or "")[:_LONGEST]
        elif element.tag == "meta":
            name = element.get("property") or element.get("name") or element.get("itemprop")
            if name and (content := tidy(element.get("content", "")[:_LONGEST])):
                facts.setdefault(name.strip().lower(), content)
        elif element.text:
            scripts.append(element.text)
            if "ld+json" in element.get("type", ""):
                with suppress(ValueError, RecursionError):
                    _read_linked_data(json.loads(element.text, strict=False), facts, types)
    if "mp.weixin" in facts.get("og:url", "") or any(_WECHAT.search(script) for script in scripts):
        account = root.xpath("string(//*[@id='js_name' or @id='post-user' or @class='profile_nickname'])")
        facts["wechat:account"] = tidy(account[:_LONGEST])
    return Head(title, facts, frozenset(types), scripts)


def _read_linked_data(value: Any, facts: dict[str, str], types: set[str]) -> None:
    for item in _items(value):
        if isinstance(item, dict):
            types.update(str(name).lower() for name in _items(item.get("@type")))
            for key in ("headline", "datePublished", "author", "image"):
                fact = next(iter(_items(item.get(key))), None)
                fact = fact.get("name" if key == "author" else "url") if isinstance(fact, dict) else fact
                if isinstance(fact, str) and (fact := tidy(fact[:_LONGEST])):
                    facts.setdefault(f"ld:{key.lower()}", fact)
            _read_linked_data([*_items(item.get("@graph")), *_items(item.get("mainEntity"))], facts, types)


def _items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]
