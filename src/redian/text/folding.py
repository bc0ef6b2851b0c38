"""One spelling for comparison. Stored text stays as written."""

import unicodedata
from functools import cache

import opencc

# NFKC would change these too, but it skips text that needs nothing, and after this most text does.
_COMMON = [(mark, unicodedata.normalize("NFKC", mark)) for mark in "，：；（）！？％…\u3000\u00a0"]


def fold(text: str) -> str:
    """NFKC, then traditional characters as simplified."""
    for mark, plain in _COMMON:
        text = text.replace(mark, plain)
    return _simplifier().convert(unicodedata.normalize("NFKC", text.replace("\0", " ")))


@cache
def _simplifier() -> opencc.OpenCC:
    return opencc.OpenCC("t2s")
