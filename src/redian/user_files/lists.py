"""Lists as people type them: one word alone, or several with any mark between them."""

import re
from typing import Any


def as_list(value: Any) -> Any:
    """Read one word as a list of one, and nothing as an empty list."""
    return value if isinstance(value, list | dict) else [value] if value else []


_WIDE = r"[^\x00-\u2e7f]"
_SEPARATOR = re.compile(rf"[，、；;|｜]|(?<={_WIDE})\s*[,/／]|[,/／]\s*(?={_WIDE})|(?<={_WIDE})\s+(?={_WIDE})")
"""What people type between names. A comma, a slash or a space between Latin words may be part of one."""


def as_spellings(value: Any) -> Any:
    """Read a list of names, however they were separated."""
    if isinstance(value, str) and any("," in name for name in _SEPARATOR.split(value)):
        raise ValueError("a comma may part two names or be part of one; write [A, B] for two, or ['A, B'] for one")
    items = as_list(value)
    if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
        return items
    return [name for item in items for name in _SEPARATOR.split(item) if name.strip()]
