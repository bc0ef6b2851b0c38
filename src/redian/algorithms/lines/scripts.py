"""Putting a text into simplified or traditional characters, and leaving alone one that is in them already."""

import re
from functools import cache

import opencc

from redian.algorithms.text.folding import is_traditional
from redian.algorithms.text.segmenting import rjieba_cut, tagged

_IN_BOTH = re.compile("[乾吒夥徵拚捱摺榘薹袷醣麴藉瞭昇陞氾釐蒐勣鉅脩祕頫扞逕穀谿剋崑峯]")
"""OpenCC would simplify these, but simplified text has them too, as in 乾照光电, 哪吒 and 昇腾."""
_SURNAMES = re.compile("[于余涂游范郁]")
"""As surnames these keep their form in traditional text, and as words they may not."""
_LIKE_A_NAME = re.compile(
    "余[温杭姚晖辉波威音韵震额粮生年光力款热悸孽]|游[园玩船艇轮乐历人子学]|范[文本式例]|郁[金闷郁]|涂[鸦料层]"
)
"""The segmenter takes some of these words for people."""
_BEFORE_A_NAME = re.compile("(?:^|[：、“「]|导演|演员|编剧|制片人|作家|歌手|记者|教授|主任|董事长|创始人)$")
_NUMBER = re.compile("[0-9十百千万亿]余")
_AFTER_A_SURNAME = re.compile("先生|女士|某(?![日年月地处个些种一])|姓(?!名)")
_CONTEXT, _FULL_NAME = 8, 3
_FEW_FONTS = re.compile("[\u3400-\u4dbf\U00020000-\U0003ffff]")
"""Few fonts have these, so the press keeps the traditional form of such a character, as in the name 郭明錤."""
_CURLED, _CORNERED = str.maketrans("「」『』", "“”‘’"), str.maketrans("“”", "「」")
_HAS_CORNERS = re.compile("[「」『』]")
_INNER_QUOTE = re.compile("(?<![A-Za-z])‘([^‘’]*)’(?![A-Za-z])")
"""The mark that closes it is also an apostrophe."""


def to_simplified(text: str) -> str:
    if _HAS_CORNERS.search(text):
        text = text.translate(_CURLED)
    if not has_traditional(text):
        return _with_dry_words(text)
    if _has_simplified(text):  # Only a few characters are strays, and converting the rest could damage it.
        plain = "".join(one if one == "於" or _IN_BOTH.match(one) else _convert("t2s", one) for one in text)
        # In simplified text 於 is only a surname.
        return _with_dry_words(re.sub("於", lambda one: "於" if _is_surname(plain, one.start()) else "于", plain))
    # Taiwan's tables know 看著 from 著名, and the standard ones lack only a few of Hong Kong's forms.
    return _convert("tw2s", text.replace("衞", "衛").replace("綫", "線"))


def to_traditional(text: str) -> str:
    text = _INNER_QUOTE.sub(r"『\1』", text.translate(_CORNERED))
    if _has_simplified(text) or not has_traditional(text):
        text = _with_surnames(_convert("s2tw", text), text)
    return text.replace("臺", "台")  # The press of Taiwan and of Hong Kong writes 台灣, where OpenCC gives 臺灣.


def has_traditional(text: str) -> bool:
    return is_traditional(text) and is_traditional(_IN_BOTH.sub("", text))


def _with_dry_words(text: str) -> str:
    """Simplify 乾 where that makes a word of the dictionary, as in 乾燥, and keep it in names such as 乾照光电."""
    if "乾" not in text:
        return text
    pieces, place = [], 0
    for word in rjieba_cut()(text.replace("乾", "干"), False):
        written = text[place : place + len(word)]
        is_dry = written != word and len(word) > 1 and _convert("t2s", written) == word
        pieces.append(word if is_dry and not tagged(word)[0][1].startswith(("nr", "ns")) else written)
        place += len(word)
    return "".join(pieces)


def _with_surnames(converted: str, text: str) -> str:
    """Put back the surnames of a text that converting took for words."""
    for one in _SURNAMES.finditer(text if len(converted) == len(text) else ""):
        if converted[one.start()] != one[0] and _is_surname(text, one.start()):
            converted = converted[: one.start()] + one[0] + converted[one.end() :]
    return converted


def _is_surname(text: str, place: int) -> bool:
    """Say whether the character at a place starts a person's name."""
    before, rest = text[max(0, place - _CONTEXT) : place], text[place : place + _CONTEXT]
    if _LIKE_A_NAME.match(rest) or len(rest) < 2 or _NUMBER.match(before[-1:] + rest):
        return False
    # The dictionary knows the words of 於 by their simplified form.
    rest, start = rest.replace("於", "于"), 0
    for word, tag in tagged(before + rest):
        if start + len(word) > len(before):
            if start < len(before) and word in rjieba_cut()(before + rest, False):
                return False
            if start == len(before) and len(word) > 1 and tag.startswith("nr"):
                return True
            break
        start += len(word)
    word, tag = tagged(rest)[0]  # The words before a name can hide it from the segmenter.
    if len(word) == _FULL_NAME and tag == "nr":
        return True
    # The tags miss a name whose characters are all words, such as 于正, so its place has to show it.
    surname, *following = rjieba_cut()(rest, False)
    if len(surname) > 1:
        return False
    if _AFTER_A_SURNAME.match(rest, 1):
        return True
    tag = tagged(following[0])[0][1]
    is_given_name = tag in ("nr", "nz") or (len(following[0]) == 1 and tag[0] not in "efjmqrtx")
    return is_given_name and rest[0] not in "游涂" and bool(_BEFORE_A_NAME.search(before))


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
