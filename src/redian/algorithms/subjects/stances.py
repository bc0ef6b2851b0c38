"""What a title says outright of a mention's subject: its part in a dispute, its bad news, or its shares' move."""

import re

from redian.algorithms.cues import cues, pattern_of
from redian.algorithms.subjects.clauses import Clauses
from redian.algorithms.subjects.leanings import NEGATIVE, leanings_in
from redian.algorithms.text.figures import percent_in

NOT_AT_FAULT = ("is wronged", "wins", "accuses", "is relieved", "enforces", "helps", "is cleared")
"""The stances in which a title's bad words are another's, or are denied."""

_NEVER_OF_THE_MARKET = "loss staff closure debt penalty probe ban crime suit verdict danger harm fault misconduct"
"""The themes of leaning words that tell of a firm, and never only of its shares."""
_OF_A_FALL = ("decline", "shares")
_OWN_MOVE = re.compile(r"§[^涨跌§]{0,12}?(?P<way>[涨跌]|[高低]开)[幅超逾近约了至达扩大 ]{0,4}(?P<size>[\d.]+ ?%)")
_OF_BUSINESS = re.compile(pattern_of("mentions", "speaks of business"))
_OF_OTHER_FIGURES = re.compile("同比|环比|量|[涨跌降售房票]价|价格|市值")


def stance_in(sentence: str, title: Clauses) -> str | None:
    """Return the subject's part in a dispute, a rivalry or a disaster, if a masked sentence or the title shows one."""
    if stance := next((stance for stance, pattern in cues("stances").items() if pattern.search(sentence)), None):
        return stance
    words = [word for clause in title.before + title.own for word in leanings_in(clause)]
    is_cleared = any(word.tone == NEGATIVE for word in words) and not any(word.lean == NEGATIVE for word in words)
    return "is cleared" if title.naming and is_cleared else None


def tells_bad_news(title: Clauses, stance: str | None) -> bool:
    """Tell whether a title has bad news of the subject itself, as against a fall of its shares."""
    if stance == "warns" or stance in NOT_AT_FAULT:
        return stance == "warns"
    return any(
        word.theme in _NEVER_OF_THE_MARKET.split() or (word.theme in _OF_A_FALL and _OF_BUSINESS.search(clause))
        for clause in title.own
        for word in leanings_in(clause)
        if word.lean == NEGATIVE
    )


def move_in(clause: str) -> float | None:
    """Return the percentage by which a clause says that the subject's shares rose, or below 0 fell."""
    move = _OWN_MOVE.search(clause)
    if not move or _OF_BUSINESS.search(move[0]) or _OF_OTHER_FIGURES.search(move[0]):
        return None
    return (percent_in(move["size"]) or 0) * (1 if move["way"][0] in "涨高" else -1)
