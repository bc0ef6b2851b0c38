"""Whether a title fits a text. The name of a column, of a site or of a box of links shares few words with it."""

import re

_PIECE = re.compile(r"(?=([\u3400-\u9fff]{2}))|([^\W\u3400-\u9fff]{3,})")
_READ_CHARACTERS = 2000
_STRANGE, _FITTING = 0.25, 0.5


def fits(title: str, text: str) -> bool:
    """Say whether a text has at least half of a title's words."""
    return _share(title, text) >= _FITTING


def is_strange(title: str, text: str) -> bool:
    """Say whether a text has hardly any of a title's words. A title may be neither strange nor fitting."""
    return _share(title, text) <= _STRANGE


def _share(title: str, text: str) -> float:
    """Return the share of a title's pairs of Chinese characters, and of its other words, that the text has too."""
    pieces, opening = {pair or word for pair, word in _PIECE.findall(title.lower())}, text[:_READ_CHARACTERS].lower()
    return sum(piece in opening for piece in pieces) / max(len(pieces), 1)
