"""Cutting a sentence into clauses, and telling those on a watchlist's subject from those on another firm."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache

from redian.algorithms.cues import pattern_of
from redian.algorithms.subjects.gazetteer import Finder, is_false_friend, is_homonym, lacks_cue, lines_of
from redian.algorithms.text.clauses import CLAUSE_END
from redian.algorithms.text.figures import without_thousands_marks
from redian.algorithms.text.folding import fold
from redian.algorithms.text.segmenting import rjieba_cut

Spans = Sequence[tuple[int, int]]

SUBJECT, OTHER_FIRM = "§", "¤"
"""These stand for the names, so that a model learns nothing of any one company."""

_CLAUSE_END = re.compile(f"{CLAUSE_END.pattern}|(?<=[一-鿿%”]) +(?=[{SUBJECT}{OTHER_FIRM}])")
_FIRM = re.compile(f"[一-鿿]{{2}}(?=(?:{pattern_of('mentions', 'ends the name of a firm')}))")
_SAME_MARK_AGAIN = re.compile(f"([§¤])(?:\\1|{pattern_of('mentions', 'ends the name of a firm')})+")
_JOINING = set("的了与和及等该其本一家多某向对为在是被将称")
_OPENS_WITH_OTHER_FIRM = re.compile(f"[^被遭向与对赔]{{0,4}}{OTHER_FIRM}")


@dataclass
class Clauses:
    """The clauses of some sentences, by whom they are about."""

    before: list[str] = field(default_factory=list)
    """Those that come before any firm is named, as a cause or the state of the market does."""
    naming: list[str] = field(default_factory=list)
    following: list[str] = field(default_factory=list)
    """Those that go on about the subject without naming it again."""
    of_others: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, *sentences: str) -> "Clauses":
        """Sort the clauses of sentences that are `masked`. A clause stays with the firm that was last named."""
        found = cls()
        for sentence in sentences:
            current = found.before
            for clause in filter(None, _CLAUSE_END.split(sentence)):
                if SUBJECT in clause:
                    found.naming.append(clause)
                    current = found.following
                    continue
                if _OPENS_WITH_OTHER_FIRM.match(clause):
                    current = found.of_others
                current.append(clause)
        return found

    @property
    def own(self) -> list[str]:
        return self.naming + self.following


def masked(text: str, spans: Spans, first: int, last: int) -> str:
    """Return a part of a text, folded, with marks in place of the subject and of the other firms."""
    edges = [first, *(edge for span in spans if first <= span[0] and span[1] <= last for edge in span), last]
    part = fold(SUBJECT.join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)))
    for start, end, word in reversed(list(_companies().find(part))):
        if not is_false_friend(part, start, end) and not lacks_cue(word, text):
            part = part[:start] + OTHER_FIRM + part[end:]
    return _SAME_MARK_AGAIN.sub(r"\1", _FIRM.sub(_unless_a_word, without_thousands_marks(part)))


@lru_cache(1024)
def may_be_a_firm(word: str) -> bool:
    """Tell a known firm, or a name that the dictionary lacks, from a topic, a place or a well-known person."""
    return (
        word in _companies().meanings or is_homonym(word) or any(len(token) == 1 for token in rjieba_cut()(word, False))
    )


def _unless_a_word(found: re.Match[str]) -> str:
    """Take 岚峰 in 岚峰科技 for a firm, but not 电动 in 电动汽车, nor the end of a longer word."""
    before = found.string[max(0, found.start() - 2) : found.start()]
    *_, second_last, last = ["", *rjieba_cut()(before + found[0], False)]
    is_name = len(second_last) == len(last) == 1 and SUBJECT not in before[-1:] and not set(found[0]) & _JOINING
    return OTHER_FIRM if is_name else found[0]


@cache
def _companies() -> Finder[str]:
    rows = map(str.split, lines_of("names"))
    return Finder({word: word for kind, _, *words in rows if kind == "company" for word in words})
