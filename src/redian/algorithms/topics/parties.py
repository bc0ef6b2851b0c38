"""An article's main party: the firm, person or place that its title is about.

Short reports from one template differ in little else, so two whose parties are strangers to each other are apart.
"""

import re

import numpy as np
import pyarrow as pa

from redian.algorithms.cues import pattern_of
from redian.algorithms.text.folding import comparable, fold
from redian.core.arrays import Flags

_PREAMBLE = re.compile(
    r"^(?:(?:消息|报道|媒体|知情人士|消息人士|.媒|专家)(?:称|:|爆料)|[传曝]|\d+(?:天\d+|连)板|一[架名位艘家]|\W)+"
)
_SPEAKER = re.compile(r"([^:,\s\d]{2,12}):")
_LATIN_WORD = re.compile(r"[a-z]{3,}")
_PAIR_OF_LETTERS = re.compile(r"[^\W\d]{2}")
_FILING = re.compile(pattern_of("openings", "passes on a filing"))
_LATEST_FILING = 40
"""A word for a filing counts if it starts no later in the opening than this."""
_LATEST_START = 10
_LONGEST = 4


def main_party(title: str, opening: str) -> str:
    """Return the name before a title's colon, or else its first words that the text repeats; or "" if there are none.

    It is folded and in lower case. A real name comes again in the text, whereas a title's own phrasing does not.
    """
    title, opening = _PREAMBLE.sub("", fold(title).lower()), comparable(opening)
    if speaker := _SPEAKER.match(title):
        return speaker[1]
    for start in range(min(_LATEST_START, len(title))):
        if (word := _LATIN_WORD.match(title, start)) and word[0] in opening:
            return word[0]
        if _PAIR_OF_LETTERS.match(title, start) and title[start : start + 2] in opening:
            end = start + 2
            while (
                end < min(start + _LONGEST, len(title)) and title[end].isalpha() and title[start : end + 1] in opening
            ):
                end += 1
            return title[start:end]
    return ""


def are_filings(openings: pa.ChunkedArray) -> Flags:
    """Say of each opening whether it passes on a firm's own notice, a registry's entry or a broker's note."""
    words = (_FILING.search(opening, 0, _LATEST_FILING + 10) for opening in openings.to_pylist())
    return np.array([word is not None and word.start() <= _LATEST_FILING for word in words], bool)
