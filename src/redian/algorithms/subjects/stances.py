"""What a title says outright of a mention's subject: its part in a dispute, its bad news, or its shares' move."""

import re

from redian.algorithms.cues import cues, pattern_of
from redian.algorithms.subjects.leanings import NEGATIVE, leanings_in
from redian.algorithms.subjects.mentions import Mention
from redian.algorithms.text.figures import percent_in

NOT_AT_FAULT = ("is wronged", "wins", "accuses", "is relieved", "enforces", "helps", "is cleared")
"""The stances in which a title's bad words are another's, or are denied."""

_NEVER_OF_THE_MARKET = "loss staff closure debt penalty probe ban crime suit verdict danger harm fault misconduct"
"""The themes of leaning words that tell of a firm, and never only of its shares."""
_OF_A_FALL = ("decline", "shares")
_OWN_MOVE = re.compile(r"§[^涨跌§]{0,12}?(?P<way>[涨跌]|[高低]开)[幅超逾近约了至达扩大 ]{0,4}(?P<size>[\d.]+ ?%)")
_OF_BUSINESS = re.compile(pattern_of("mentions", "speaks of business"))
_OF_OTHER_FIGURES = re.compile("同比|环比|量|[涨跌降售房票]价|价格|市值")


def stance_of(mention: Mention) -> str | None:
    """Return the subject's part in a dispute, a rivalry or a disaster, if the title or its first sentence shows one."""
    sentence = mention.masked_title if mention.in_title else ",".join(mention.text_clauses.naming[:1])
    if stance := next((stance for stance, pattern in cues("stances").items() if pattern.search(sentence)), None):
        return stance
    title = mention.title_clauses
    words = [word for clause in title.before + title.own for word in leanings_in(clause)]
    is_cleared = any(word.tone == NEGATIVE for word in words) and not any(word.lean == NEGATIVE for word in words)
    return "is cleared" if mention.in_title and is_cleared else None


def has_bad_news(mention: Mention) -> bool:
    """Tell whether the title has bad news of the subject itself, as against a fall of its shares."""
    if (stance := stance_of(mention)) == "warns" or stance in NOT_AT_FAULT:
        return stance == "warns"
    return any(
        word.theme in _NEVER_OF_THE_MARKET.split() or (word.theme in _OF_A_FALL and _OF_BUSINESS.search(clause))
        for clause in mention.title_clauses.own
        for word in leanings_in(clause)
        if word.lean == NEGATIVE
    )


def own_move(mention: Mention) -> float | None:
    """Return the percentage by which the title says that the subject's shares rose, or below 0 fell."""
    return next((move for move in map(_move_in, mention.title_clauses.naming) if move is not None), None)


def news_clauses(mention: Mention) -> list[str]:
    """Return the title's clauses on the subject. Beside real bad news, a move of its shares is left out."""
    clauses = mention.title_clauses.own + mention.title_clauses.before
    without_move = [clause for clause in clauses if _move_in(clause) is None]
    return without_move if without_move and has_bad_news(mention) else clauses


def _move_in(clause: str) -> float | None:
    move = _OWN_MOVE.search(clause)
    if not move or _OF_BUSINESS.search(move[0]) or _OF_OTHER_FIGURES.search(move[0]):
        return None
    return (percent_in(move["size"]) or 0) * (1 if move["way"][0] in "涨高" else -1)
