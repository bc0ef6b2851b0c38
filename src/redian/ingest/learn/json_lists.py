"""Finding the list of articles in JSON, which may be a whole reply or a value in a page's script."""

import re
from collections.abc import Callable, Iterator
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from redian.algorithms.extraction.dates import parse_time
from redian.algorithms.extraction.document import is_html
from redian.algorithms.extraction.selectors import embedded_json
from redian.ingest.learn.addresses import is_headline

_MARKER = re.compile(r"""id="__NEXT_DATA__"|(?<![\w.$])[\w.$]{2,40} ?=(?= ?[\[{]\s{0,99}["{])""")
_LINK = re.compile(r"(?:https?:)?/\S+")
_PICTURE = re.compile(r"\.(?:jpe?g|png|gif|webp|mp4)\b|im(?:g|age)|pic|thumb|avatar|cover|logo", re.IGNORECASE)
_DEEPEST = 8


def json_listing(text: str, now: datetime, zone: ZoneInfo) -> dict[str, Any] | None:
    """Return the fields of a list for the longest JSON array whose items have a link and a headline."""
    best, most = None, 1
    for marker in list(dict.fromkeys(_MARKER.findall(text)))[:30] if is_html(text) and "<" in text[:200] else [""]:
        for path, items in _arrays(embedded_json(text, marker), "$", _DEEPEST):
            link = _key(items, lambda key, value: _LINK.fullmatch(value) and not _PICTURE.search(f"{key} {value}"))
            title = _key(items, lambda key, value: is_headline(value) and _is_words(value, now, zone), "title|name")
            time = _key(items, lambda key, value: len(value) < 33 and parse_time(value, now, zone), "pub|time|date")
            if link and title and len(items) > most:
                fields = {"format": "json", "embedded": marker, "items": path}
                fields |= {"link": link, "title": title, "time": time or ""}
                best, most = {name: value for name, value in fields.items() if value}, len(items)
    return best


def _arrays(value: Any, path: str, depth: int) -> Iterator[tuple[str, list[dict[str, Any]]]]:
    if isinstance(value, list) and depth:
        yield f"{path}.*", [item for item in value if isinstance(item, dict)]
        for item in value[:3]:
            yield from _arrays(item, f"{path}.*", depth - 1)
    elif isinstance(value, dict) and depth:
        for key in filter(str.isidentifier, value):
            yield from _arrays(value[key], f"{path}.{key}", depth - 1)


def _key(items: list[dict[str, Any]], fits: Callable[[str, str], object], usual: str = "url|link") -> str | None:
    """Return the selector of a key whose values mostly fit, and of several the one with a usual name."""
    sample = items[:20]
    keys = [key for key in (sample[0] if sample else ()) if key.isidentifier()]
    for key in sorted(keys, key=lambda key: not re.search(usual, key, re.IGNORECASE)):
        values = [str(item[key]) for item in sample if isinstance(item.get(key), str | int)]
        if sum(bool(fits(key, value)) for value in values) > len(sample) / 2:
            return f"$.{key}"
    return None


def _is_words(value: str, now: datetime, zone: ZoneInfo) -> bool:
    return not _LINK.fullmatch(value) and not (value.isascii() and (" " not in value or parse_time(value, now, zone)))
