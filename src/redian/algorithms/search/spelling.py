"""Characters that count as one: traditional and simplified, full and half width, upper and lower case.

A search widens the query to every spelling, which costs far less than folding every text to one.
"""

import unicodedata
from collections import defaultdict
from functools import cache

import opencc

_BASIC = (range(0x20, 0xD800), range(0xF900, 0xFFF0))
_RARE_HAN = range(0x20000, 0x2A6E0)


@cache
def plain_forms() -> dict[str, str]:
    """The simplified, half-width, lower-case form of each character that has another one."""
    characters = [chr(code) for codes in (*_BASIC, _RARE_HAN) for code in codes]
    # A line each, so that no phrase of OpenCC's makes a character's form depend on its neighbours.
    simplified = opencc.OpenCC("t2s").convert("\n".join(characters)).split("\n")
    steps = {}
    for character, simple in zip(characters, simplified, strict=True):
        plain = unicodedata.normalize("NFKC", simple).lower()
        if len(plain) != 1:  # Such as Ⅱ, which would become two letters.
            plain = simple.lower()
        if len(plain) == 1 and plain != character:
            steps[character] = plain
    # A few take two steps, such as a radical that stands for a traditional character.
    return {character: steps.get(plain, plain) for character, plain in steps.items()}


def plain_form(character: str) -> str:
    return plain_forms().get(character, character)


def spellings(character: str) -> str:
    """Every character that counts as this one, itself included."""
    plain = plain_form(character)
    return plain + _other_forms().get(plain, "")


@cache
def _other_forms() -> dict[str, str]:
    others: dict[str, str] = defaultdict(str)
    for character, plain in plain_forms().items():
        others[plain] += character
    return others
