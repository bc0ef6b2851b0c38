"""An article as the wording of its story sees it, and what a text says as a set of pieces."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property, lru_cache

from redian.algorithms.text.folding import fold

Pieces = frozenset[str]

_DATE = re.compile(r"[当北\d](?:(?<=当)地时间|(?<=北)京时间|(?<=\d)\d*[年月日时])")
"""当地时间, 北京时间, or a number with 年, 月, 日 or 时. Python skips ahead faster if a pattern starts with a class."""
_WORD = re.compile(r"[\da-z](?:(?<=\d)\d*(?:\.\d+)?|[a-z]+)")
"""A number, or two or more letters."""
_PAIR = re.compile(r"(?=([\u3400-\u9fff]{2}))")
_SPEAKER = re.compile(r"^(.{2,24}?)(?:表示|[称稱說说：:])")
_LEAST_SAID, _ACTOR = 6, 3


@dataclass(frozen=True, eq=False)
class Report:
    article_id: str
    title: str
    sentences: Sequence[str]
    """Its clean sentences, with a gap wherever one was left out."""
    written_on: date
    """The day that 今天 means in it, which for a reprint is its original's."""
    source: str
    family: str
    """Outlets that mostly copy each other have one family."""
    may_speak: bool
    """Whether a line may take its words from this outlet."""

    @cached_property
    def heading(self) -> Pieces:
        return pieces_of(self.title)

    @cached_property
    def lead(self) -> str:
        return next(filter(None, self.sentences), "")

    @cached_property
    def opening(self) -> Pieces:
        return self.heading.union(*map(pieces_of, self.sentences[:2]))


@lru_cache(4096)
def pieces_of(text: str) -> Pieces:
    """Return what a text says as a set: its figures, its Latin words, and its pairs of Chinese characters."""
    plain = "".join(_DATE.sub("", fold(text).lower()).split())
    return frozenset(_PAIR.findall(plain) + _WORD.findall(plain))


def share_in(part: Pieces, whole: Pieces) -> float:
    """Return the share of one text's pieces that another has too."""
    return len(part & whole) / len(part) if part else 0


class Headline:
    """A title's pieces, weighed so that a name which all its story's reports have counts less than its own news."""

    def __init__(self, head: Report, others: Sequence[Report]) -> None:
        # Of a title that names a speaker, the news is what was said.
        named = _SPEAKER.match(head.title)
        said = pieces_of(head.title[named.end() :]) if named else frozenset()
        self.pieces = said if len(said) >= _LEAST_SAID else head.heading
        self.actor = pieces_of(named[1] if named else head.title[:_ACTOR])
        """The pieces of its speaker, or else of its first words, which mostly say who acted."""
        counts = Counter(piece for report in others for piece in self.pieces & report.opening)
        self._weights = {piece: math.log1p((len(others) + 1) / (counts[piece] + 1)) for piece in self.pieces}
        self._total = math.fsum(self._weights.values())

    def told_by(self, pieces: Pieces) -> float:
        """Return the share of the headline that a text tells."""
        return math.fsum(map(self._weights.__getitem__, self.pieces & pieces)) / self._total if self._total else 0


def votes_of(reports: Sequence[Report]) -> list[float]:
    """Weigh a story's reports so that what one family repeats, in nearly the same title, counts once."""
    copies: dict[str, list[list[Report]]] = {}
    own: list[list[Report]] = []
    for report in reports:
        of_family = copies.setdefault(report.family, [])
        # A copy follows its original closely, so a flood is not compared with all that came before it.
        same = next((one for one in of_family[-30:] if _is_copy(report, one[0])), [])
        if not same:
            of_family.append(same)
        same.append(report)
        own.append(same)
    return [1 / len(same) for same in own]


def _is_copy(one: Report, other: Report) -> bool:
    return 2 * len(one.heading & other.heading) >= 0.6 * (len(one.heading) + len(other.heading))
