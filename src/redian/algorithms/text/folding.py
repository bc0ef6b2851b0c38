"""Folding text to one spelling, so that it can be compared. Stored text stays as it was written."""

import re
import unicodedata
from functools import cache

import opencc

# NFKC would change these marks too. But it is quick on text that needs no change, as most does once they are replaced.
_COMMON = [(mark, unicodedata.normalize("NFKC", mark)) for mark in "，：；（）！？％…\u3000\u00a0"]


def fold(text: str) -> str:
    """Normalise a text by NFKC, and then turn its traditional characters into simplified ones."""
    for mark, plain in _COMMON:
        text = text.replace(mark, plain)
    text = unicodedata.normalize("NFKC", text.replace("\0", " "))
    return _simplifier().convert(text) if is_traditional(text) else text


def comparable(text: str) -> str:
    """Return a text as names and phrases are looked for in it: folded, in lower case, and without spaces."""
    return fold(text).lower().replace(" ", "")


def is_traditional(text: str) -> bool:
    return bool(_traditional().search(text))


@cache
def _simplifier() -> opencc.OpenCC:
    return opencc.OpenCC("t2s")


@cache
def _traditional() -> re.Pattern[str]:
    """Return a pattern for any character that simplifying may change.

    Most texts have none, and looking for one is far quicker than converting.
    """
    characters = list(map(chr, range(0x3400, 0xA000)))
    simplified = _simplifier().convert("\n".join(characters)).split("\n")
    changed = "".join(old for old, new in zip(characters, simplified, strict=True) if old != new)
    return re.compile(f"[{changed}\U00020000-\U0003ffff]")
