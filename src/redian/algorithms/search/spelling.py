"""Characters that count as one: traditional and simplified, full and half width, upper and lower case.

A search widens the query to every spelling, which costs far less than folding every text to one.
"""

import re
import unicodedata
from collections import defaultdict
from functools import cache

import opencc

_BASIC = (range(0x20, 0xD800), range(0xF900, 0xFFF0))
_ALIKE = dict.fromkeys("•・･‧∙⋅\u0387ᐧ⸱⸳⦁●˙", "·") | dict.fromkeys("‐‑‒–−", "-") | {"’": "'"}
"""Marks that writers put for one another, as in the dot of 艾琳·沃尔特."""
DOTS = "·."
"""The plain forms of the marks that part a foreign name. Taiwan's press writes a full stop, as in 托馬．貝爾納."""
_HAN = re.compile("[\u3400-\u9fff]")
_ALSO_SIMPLIFIED = "乾吒夥後徵拚捱摺於榘菸薹袷醣麴麽"
"""Traditional characters that simplified text uses too, in another sense: 乾燥 is 干燥, but 乾隆 is 乾隆."""
_RARE_HAN = range(0x20000, 0x2A6E0)


@cache
def plain_forms() -> dict[str, str]:
    """Return the simplified, half-width, lower-case form of each character that has another one."""
    characters = [chr(code) for codes in (*_BASIC, _RARE_HAN) for code in codes]
    # A line each, so that no phrase of OpenCC's makes a character's form depend on its neighbours.
    simplified = _converter("t2s").convert("\n".join(characters)).split("\n")
    steps = {}
    for character, simple in zip(characters, simplified, strict=True):
        plain = unicodedata.normalize("NFKC", simple).lower()
        if len(plain) != 1:  # Such as Ⅱ, which would become two letters.
            plain = simple.lower()
        if len(plain) == 1 and plain != character:
            steps[character] = plain
    # A few take two steps, such as a radical that stands for a traditional character.
    steps |= _ALIKE
    return {character: steps.get(plain, plain) for character, plain in steps.items()}


def plain_form(character: str) -> str:
    return plain_forms().get(character, character)


def name_dots(word: str) -> set[int]:
    """Return the places of the dots that may part a name: those inside a Chinese word, but for a number's point."""
    plain = "".join(map(plain_form, word))
    dots = re.finditer(rf"(?<=\D)[{DOTS}](?=.)|(?<=.)[{DOTS}](?=\D)", plain) if _HAN.search(plain) else ()
    return {dot.start() for dot in dots}


def with_plain_dots(name: str) -> str:
    dots = name_dots(name)
    return "".join("·" if place in dots else character for place, character in enumerate(name))


def spellings_of(word: str) -> list[str]:
    """Return, for each character of a word, all the characters that count as it there."""
    plain = "".join(map(plain_form, word))
    spellings = [one + _other_forms().get(one, "") for one in plain]
    for place in name_dots(word):
        spellings[place] = "".join(dot + _other_forms()[dot] for dot in DOTS)
    if set(_ALSO_SIMPLIFIED).isdisjoint("".join(spellings)):
        return spellings
    # Such a character stands for its simplified form only in a word that traditional text spells with it.
    traditional = _converter("s2t").convert(plain)
    for place, (written, usual) in enumerate(zip(word, traditional, strict=False)):
        if written in _ALSO_SIMPLIFIED and written != usual:
            spellings[place] = written
        else:
            spellings[place] = "".join(one for one in spellings[place] if one == usual or one not in _ALSO_SIMPLIFIED)
    return spellings


@cache
def _converter(direction: str) -> opencc.OpenCC:
    return opencc.OpenCC(direction)


@cache
def _other_forms() -> dict[str, str]:
    others: dict[str, str] = defaultdict(str)
    for character, plain in plain_forms().items():
        others[plain] += character
    return others
