"""The part of an article from which its subjects are judged: the title, and the start of the text."""

import re

from redian.algorithms.cues import pattern_of
from redian.algorithms.text.folding import fold

TITLE_LENGTH = 80
TEXT_LENGTH = 260

_CREDITS = re.compile(f"(?:{pattern_of('openings', 'comes before the subjects')})*")
"""Datelines and bylines. They name a place and a person, but not those of the news."""

_PAGE_NUMBER = re.compile(r"^\d\d版 - +")


def opening_of(title: str | None, text: str | None) -> str:
    """Return the folded title as one line, and under it the start of the folded text without its dateline."""
    heading = _PAGE_NUMBER.sub("", " ".join(fold((title or "")[:TITLE_LENGTH]).split()))
    start = fold((text or "")[:TEXT_LENGTH]).lstrip().removeprefix(f"【{heading}】")
    credits = _CREDITS.match(start)
    return f"{heading}\n{start[credits.end() if credits else 0 :]}"
