"""Telling a revision of an article from another article that came under the same id or URL."""

import re
import unicodedata
from dataclasses import dataclass
from datetime import datetime, timedelta

SAME_DAY = timedelta(hours=12)
"""Versions that are further apart than this may be two issues of a daily column, so they must be more alike."""

_COMPARED = 2000
"""How many characters of a text are compared."""
_TELLING_TITLE = 8
"""A title with fewer characters, such as 快讯, may stand over any text."""
_NOT_WORD = re.compile(r"[\W_]+")
_NUMBER = re.compile(r"\d+(?:\.\d+)?")


@dataclass(frozen=True)
class Wording:
    """What is compared of one version of an article."""

    title: str
    text: str
    numbers: frozenset[str]
    published_at: datetime
    has_url: bool

    @classmethod
    def of(cls, title: str, text: str, published_at: datetime, has_url: bool) -> "Wording":
        title, text = (unicodedata.normalize("NFKC", part[:_COMPARED]).lower() for part in (title, text))
        numbers = frozenset(_NUMBER.findall(f"{title} {text}"))
        return cls(_NOT_WORD.sub("", title), _NOT_WORD.sub("", text), numbers, published_at, has_url)


def is_revision(one: Wording, other: Wording) -> bool:
    """Say whether two texts with one id are versions of one article.

    In doubt they are not. Two articles that should have been one are still folded as reprints, whereas an article
    that is taken for a revision leaves the rankings.
    """
    apart, has_same_title = abs(one.published_at - other.published_at), one.title == other.title
    shared_text = _shared(one.text, other.text, length=3)
    if apart > SAME_DAY:
        if one.has_url and has_same_title:
            return shared_text >= 0.5
        # A daily report keeps its wording and changes its figures.
        return shared_text >= 0.8 and (one.numbers <= other.numbers or other.numbers <= one.numbers)
    if has_same_title and (not apart or len(one.title) >= _TELLING_TITLE):
        return True
    has_like_title = not has_same_title and _shared(one.title, other.title, length=2) >= 0.5
    return shared_text >= (0.35 if has_like_title else 0.7)


def _shared(one: str, other: str, length: int) -> float:
    """Return the share of the shorter text's pieces that the longer holds, from a sample of about a hundred."""
    shorter, longer = sorted((one, other), key=lambda text: (len(text), text))
    starts = range(0, max(len(shorter) - length + 1, 1), len(shorter) // 100 + 1)
    return sum(shorter[start : start + length] in longer for start in starts) / len(starts) if shorter else 0
