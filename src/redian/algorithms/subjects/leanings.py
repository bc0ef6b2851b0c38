"""The words that lean one way in news of a company, and the wording of a clause, as features for a model."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from redian.algorithms.cues import pattern_of
from redian.algorithms.subjects.clauses import OTHER_FIRM, SUBJECT
from redian.algorithms.subjects.gazetteer import Finder, lines_of
from redian.algorithms.subjects.models import size_class

TONES = NEGATIVE, NEUTRAL, POSITIVE = "negative", "neutral", "positive"

_NEGATED = re.compile(f"(?:{pattern_of('mentions', 'negates')})被?[^§¤:被遭]{{0,8}}$")
_RULED_OUT = re.compile(f"(?:{pattern_of('mentions', 'rules out')})[^§¤:]{{0,8}}$")
_BETTER_WHEN_LESS, _NEAR = ("loss", "debt", "complaint", "danger", "fault", "harm"), 4
"""A fall in one of these, as in 投诉量下降, is good news."""
_PASSIVE = re.compile("[被遭获]")
_TURNED = {NEGATIVE: "↓", NEUTRAL: "→", POSITIVE: "↑"}
_NUMBER = re.compile(r"\d[\d.]*")


class Leaning(NamedTuple):
    """A leaning word in a clause."""

    start: int
    end: int
    tone: str
    theme: str
    is_negated: bool

    @property
    def lean(self) -> str:
        """Its tone as it stands: 未能盈利 is bad news, and 不涉及召回 is none."""
        if not self.is_negated:
            return self.tone
        return NEGATIVE if self.tone == POSITIVE else NEUTRAL

    def __str__(self) -> str:
        return f"not {self.tone}" if self.is_negated else f"{self.tone} {self.theme}"


def leanings_in(clause: str) -> list[Leaning]:
    found: list[Leaning] = []
    reach = 0
    for start, end, (tone, theme) in _lexicon().everywhere(clause):
        if found and theme == "decline" and found[-1].theme in _BETTER_WHEN_LESS and start - reach <= _NEAR:
            found[-1] = found[-1]._replace(end=end, tone=POSITIVE, theme="eased")
            reach = end
            continue
        # A negation is spent on one word, and on those that follow it at once, as in 没有违法违规.
        follows = bool(found) and found[-1].is_negated and clause[reach:start] in ("", "、", "或", "和", "及")
        is_ruled_out = tone == POSITIVE and _RULED_OUT.search(clause, reach, start)
        is_negated = follows or is_ruled_out or _NEGATED.search(clause, reach, start)
        found.append(Leaning(start, end, tone, theme, bool(is_negated)))
        reach = end
    return found


def leaning_features(part: str, clauses: Iterable[str]) -> list[str]:
    """Describe some clauses by the themes of their leaning words, and by how many lean each way."""
    found = [leaning for clause in clauses for leaning in leanings_in(clause)]
    leans = [leaning.lean for leaning in found]
    balance = leans.count(NEGATIVE) - leans.count(POSITIVE)
    steps = [f"{part} {tone} {step}" for tone in TONES for step in range(size_class(min(leans.count(tone), 8)))]
    return [*steps, f"{part} balance {max(-2, min(balance, 2))}", *(f"{part} {leaning}" for leaning in found)]


def role_features(clause: str) -> Iterator[str]:
    """Describe who does what to whom in a clause that names the subject, as `§ negative suit ¤` for a plaintiff."""
    for leaning in leanings_in(clause):
        before, after = clause[: leaning.start], clause[leaning.end :]
        doer = max((SUBJECT, OTHER_FIRM), key=before.rfind) if {SUBJECT, OTHER_FIRM} & set(before) else ""
        sufferer = next((mark for mark in after if mark in (SUBJECT, OTHER_FIRM)), "")
        if doer and _PASSIVE.search(before, before.rfind(doer)):
            doer += "被"
        yield f"role {doer} {leaning} {sufferer}"
        yield f"role {doer} {leaning.lean} {sufferer}"


def wording(clauses: Iterable[str], longest: int = 2) -> list[str]:
    """Return the runs of characters in some clauses. A word that is turned round gives way to an arrow."""
    pieces: list[str] = []
    for clause in clauses:
        for leaning in reversed(leanings_in(clause)):
            if leaning.is_negated or leaning.theme == "eased":
                clause = clause[: leaning.start] + _TURNED[leaning.lean] + clause[leaning.end :]
        text = _NUMBER.sub("0", clause).replace(" ", "")
        pieces += (text[at : at + size] for size in range(1, longest + 1) for at in range(len(text) - size + 1))
    return pieces


@cache
def _lexicon() -> Finder[tuple[str, str]]:
    return Finder({word: (tone, theme) for tone, theme, *words in map(str.split, lines_of("tones")) for word in words})
