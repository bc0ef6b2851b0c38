"""Crawled text made safe to print."""

import re

UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
"""Control characters, line separators, and the marks that reverse the direction of what follows."""


def printable(text: str) -> str:
    """Replace each character that could move a terminal's cursor, or reorder its text, by a space."""
    return UNSAFE.sub(" ", text)
