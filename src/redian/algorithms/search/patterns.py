"""Turning a term into a regular expression that finds every way of writing it."""

import re
from functools import lru_cache

from redian.algorithms.search.spelling import name_dots, plain_form, spellings_of

_LETTER, _DIGIT, _POINT = "A-Za-zÀ-ÖØ-öø-ɏＡ-Ｚａ-ｚ", "0-9０-９", ".．"
_SPACE = "\t-\r \u00a0\u2000-\u200a\u202f\u3000"
UNSEEN = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0f\ufeff"
"""Characters that show nothing. Sites scatter them through words to foil copying."""


def scan_pattern(term: str) -> str:
    """Return a term's pattern for Arrow. It cannot look around, so a neighbour becomes part of the match."""
    before = {
        _LETTER: f"(?:^|[^{_LETTER}])",
        _DIGIT: f"(?:^|[^{_DIGIT}{_POINT}]|(?:^|[^{_DIGIT}])[{_POINT}])",
    }
    after = {
        _LETTER: f"(?:$|[^{_LETTER}])",
        _DIGIT: f"(?:$|[^{_DIGIT}{_POINT}]|[{_POINT}](?:$|[^{_DIGIT}]))",
    }
    return before.get(_run_of(term[0]), "") + "".join(_pieces(term)) + after.get(_run_of(term[-1]), "")


def exact_pattern(term: str) -> str:
    """Return a term's pattern for Python, which matches the term and no more.

    Python skips through a text far faster if a pattern starts with a character, so it looks back only after the first.
    """
    before = {_LETTER: f"(?<![{_LETTER}].)", _DIGIT: f"(?<![{_DIGIT}].)(?<![{_DIGIT}][{_POINT}].)"}
    after = {_LETTER: f"(?![{_LETTER}])", _DIGIT: f"(?![{_POINT}]?[{_DIGIT}])"}
    first, *rest = _pieces(term)
    return first + before.get(_run_of(term[0]), "") + "".join(rest) + after.get(_run_of(term[-1]), "")


def quick_pattern(term: str) -> str | None:
    """Return a looser pattern that Arrow finds four times as fast, or None if the term has no need of one.

    It is the term from the first character that has only one spelling.
    """
    counts = [len(forms) for forms in spellings_of(term.replace(" ", ""))]
    return "".join(_pieces(term)[2 * counts.index(1) :]) if 1 in counts[1:] and counts[0] > 1 else None


@lru_cache(maxsize=4096)
def _pieces(term: str) -> tuple[str, ...]:
    """Return a class for each character but spaces, and between each two what may stand there."""
    places = [place for place, character in enumerate(term) if character != " "]
    pieces, dots = [], name_dots(term.replace(" ", ""))
    for number, forms in enumerate(spellings_of(term.replace(" ", ""))):
        if number:
            last, place = places[number - 1], places[number]
            may_have_space = place - last > 1 or not dots.isdisjoint((number - 1, number))
            pieces.append(_gap(_run_of(term[last]), _run_of(term[place]), may_have_space))
        pieces.append(f"[{''.join(map(_literal, forms))}]")
    return tuple(pieces)


def _gap(run_before: str, run_after: str, has_space: bool) -> str:
    if has_space and run_before and run_before == run_after:
        return f"[{UNSEEN}]*[{_SPACE}][{_SPACE}{UNSEEN}]*"
    if has_space or run_before != run_after:  # Writers differ on 青岚X7 and 青岚 X7, and on iPhone15 and iPhone 15.
        return f"[{_SPACE}{UNSEEN}]*"
    # A hard line break may fall inside any word. Between digits it more often parts two numbers.
    return f"[{UNSEEN}]*" if run_before == _DIGIT else f"[\n{UNSEEN}]*"


def _run_of(character: str) -> str:
    """Return the class of letters or of digits if the character is in one, and else nothing."""
    return next((run for run in (_LETTER, _DIGIT) if re.match(f"[{run}]", plain_form(character))), "")


def _literal(character: str) -> str:
    return f"\\x{ord(character):02x}" if character.isascii() else character
