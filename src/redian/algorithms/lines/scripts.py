"""Putting a text into simplified or traditional characters, and leaving alone one that is in them already."""

import re
from functools import cache

import opencc

from redian.algorithms.text.folding import is_traditional

_IN_BOTH = re.compile("[乾吒夥徵拚捱摺榘薹袷醣麴藉瞭昇陞氾釐蒐勣鉅脩祕頫扞逕穀谿剋崑峯]")
"""OpenCC would simplify these, but simplified text has them too, as in 乾照光电, 哪吒 and 昇腾."""
_SURNAME = "於"
"""In simplified text it is only a surname."""
_FEW_FONTS = re.compile("[\u3400-\u4dbf\U00020000-\U0003ffff]")
"""Few fonts have these, so the press keeps the traditional form of such a character, as in the name 郭明錤."""
_CURLED, _CORNERED = str.maketrans("「」『』", "“”‘’"), str.maketrans("“”", "「」")
_HAS_CORNERS = re.compile("[「」『』]")
_INNER_QUOTE = re.compile("(?<![A-Za-z])‘([^‘’]*)’(?![A-Za-z])")
"""The mark that closes it is also an apostrophe."""


def to_simplified(text: str) -> str:
    if _HAS_CORNERS.search(text):
        text = text.translate(_CURLED)
    if not _has_traditional(text):
        return text
    if _has_simplified(text):  # Only a few characters are strays, and converting the rest could damage it.
        return "".join(one if one == _SURNAME or _IN_BOTH.match(one) else _convert("t2s", one) for one in text)
    # Taiwan's tables know 看著 from 著名, and the standard ones lack only a few of Hong Kong's forms.
    return _convert("tw2s", text.replace("衞", "衛").replace("綫", "線"))


def to_traditional(text: str) -> str:
    text = _INNER_QUOTE.sub(r"『\1』", text.translate(_CORNERED))
    if _has_simplified(text) or not _has_traditional(text):
        text = _convert("s2tw", text)
    return text.replace("臺", "台")  # The press of Taiwan and of Hong Kong writes 台灣, where OpenCC gives 臺灣.


def _has_traditional(text: str) -> bool:
    return is_traditional(text) and is_traditional(_IN_BOTH.sub("", text))


def _has_simplified(text: str) -> bool:
    return not _only_simplified().isdisjoint(text)


@cache
def _only_simplified() -> frozenset[str]:
    """Return the characters that the mainland's encoding has and Taiwan's lacks, except one that Hong Kong uses."""
    characters = "".join(map(chr, range(0x4E00, 0xA000)))
    mainland, taiwan = (frozenset(characters.encode(name, "ignore").decode(name)) for name in ("gb2312", "big5"))
    return mainland - taiwan - {"着"}


def _convert(tables: str, text: str) -> str:
    converted = str(_converter(tables).convert(text))
    if _FEW_FONTS.search(converted) and len(converted) == len(text):
        return "".join(old if _FEW_FONTS.match(new) else new for old, new in zip(text, converted, strict=True))
    return converted


@cache
def _converter(tables: str) -> opencc.OpenCC:
    return opencc.OpenCC(tables)
