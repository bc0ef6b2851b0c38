"""One spelling for comparison. Stored text stays as written."""

import re
import unicodedata
from functools import cache

import opencc

# NFKC would change these too, but it skips text that needs nothing, and after this most text does.
_COMMON = [(mark, unicodedata.normalize("NFKC", mark)) for mark in "，：；（）！？％…\u3000\u00a0"]


def fold(text: str) -> str:
    """NFKC, then traditional characters as simplified."""
    for mark, plain in _COMMON:
        text = text.replace(mark, plain)
    text = unicodedata.normalize("NFKC", text.replace("\0", " "))
    return _simplifier().convert(text) if is_traditional(text) else text


def is_traditional(text: str) -> bool:
    return bool(_traditional().search(text))


@cache
def _simplifier() -> opencc.OpenCC:
    return opencc.OpenCC("t2s")


@cache
def _traditional() -> re.Pattern[str]:
    """Any character that may change. Most texts have none, and looking is far quicker than converting."""
    characters = list(map(chr, range(0x3400, 0xA000)))
    simplified = _simplifier().convert("\n".join(characters)).split("\n")
    changed = "".join(old for old, new in zip(characters, simplified, strict=True) if old != new)
    return re.compile(f"[{changed}\U00020000-\U0003ffff]")
