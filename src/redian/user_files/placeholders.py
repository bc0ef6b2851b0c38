"""The `{placeholders}` in a list's address and request body. Other braces, as in JSON, stay as they are."""

import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

DAY_NAMES = frozenset({"day", "day_start", "day_end"})
NAMES = DAY_NAMES | {"page", "cursor", "channel"}

SELECTOR = re.compile(r"\{(.+?)\}")
"""A selector in braces, within the address that an item's `link` gives."""

_PLACEHOLDER = re.compile(r"\{(\w+)(?::([^{}]*))?\}")


def names_in(*templates: object) -> set[str]:
    return {name for name, _ in _PLACEHOLDER.findall(repr(templates))}


def fill_url(template: str, values: Mapping[str, Any]) -> str:
    return _PLACEHOLDER.sub(lambda found: quote(_text(found, values), safe="/,"), template)


def fill_body(template: Any, values: Mapping[str, Any]) -> Any:
    """Fill each string of a JSON value. A string that is only `{page}` or `{cursor}` takes that value's type."""
    if isinstance(template, dict):
        return {key: fill_body(item, values) for key, item in template.items()}
    if isinstance(template, list):
        return [fill_body(item, values) for item in template]
    if template in ("{page}", "{cursor}"):
        return values[template[1:-1]]
    if isinstance(template, str):
        return _PLACEHOLDER.sub(lambda found: _text(found, values), template)
    return template


def _text(found: re.Match[str], values: Mapping[str, Any]) -> str:
    value = values[found[1]]
    return "" if value is None else format(value, found[2] or "")
