"""Judging a mention's tone toward its subject, and of bad news what it concerns and how grave it is."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from redian.algorithms.cues import pattern_of
from redian.algorithms.linear import Linear
from redian.algorithms.subjects.clauses import SUBJECT
from redian.algorithms.subjects.leanings import (
    NEGATIVE,
    POSITIVE,
    TONES,
    leaning_features,
    role_features,
    wording,
)
from redian.algorithms.subjects.mentions import Mention
from redian.algorithms.subjects.sizes import size_features
from redian.algorithms.subjects.stances import NOT_AT_FAULT
from redian.algorithms.text.figures import death_toll, yuan_in
from redian.core.choices import CONCERNS, GRAVE, NOTABLE, SLIGHT

LEAST_ODDS = {NEGATIVE: -0.2, POSITIVE: 0.4}
"""A tone's log odds against neutral must pass this. Missed bad news costs a client more than missed praise does."""
LEAST_SEVERE = {NOTABLE: 0.3, GRAVE: 0.0}
"""Severity 2 wakes someone, so it needs a little more than even odds."""
SHARE_PRICE = "share_price"
_ORDINARY_PERCENT = 9.5
"""A share that moves less than this in a day is no news of its firm. The mainland's daily limit is a tenth."""
_GRAVE_SUM = 3e8
"""A fine or damages of this many yuan is grave for any firm."""
_READ_CLAUSES = 8
_OF_SHARES = re.compile(pattern_of("mentions", "speaks of shares"))
_IS_FINED = re.compile("罚|判赔|被判.{0,4}赔")


class Grade(NamedTuple):
    concern: str
    severity: int


ORDINARY_FALL = Grade(SHARE_PRICE, SLIGHT)


def tone_of(mention: Mention) -> str:
    # A title on the market names many firms, and only the subject's own move tells of the subject.
    if (move := mention.own_move) is not None:
        return NEGATIVE if move < 0 or mention.has_bad_news else POSITIVE
    features = tone_features(mention)
    odds = {tone: Linear.bundled(f"subjects/tone_{tone}").score(features) - least for tone, least in LEAST_ODDS.items()}
    return max(TONES, key=lambda tone: odds.get(tone, 0))


def grade_of(mention: Mention) -> Grade:
    """Grade a mention that is negative, whoever has judged it so."""
    features = grade_features(mention)
    odds: dict[str, float] = {
        concern: Linear.bundled(f"subjects/concern_{concern}").score(features) for concern in CONCERNS[:-1]
    }
    concern = max(_possible_concerns(mention), key=lambda concern: odds.get(concern, 0))
    return Grade(concern, _severity_of(mention, concern, features))


def _possible_concerns(mention: Mention) -> Sequence[str]:
    """A title that gives only the subject's fall concerns its shares. One that also gives bad news concerns that."""
    if mention.has_bad_news:
        return [concern for concern in CONCERNS if concern != SHARE_PRICE]
    return CONCERNS if mention.own_move is None else [SHARE_PRICE]


def _severity_of(mention: Mention, concern: str, of_grade: list[str]) -> int:
    if concern == SHARE_PRICE and (move := mention.own_move):
        return SLIGHT if abs(move) < _ORDINARY_PERCENT else NOTABLE
    own = ",".join(mention.title_clauses.own)
    if (concern == "safety" and death_toll(own)) or (_IS_FINED.search(own) and yuan_in(own) >= _GRAVE_SUM):
        return GRAVE
    features = of_grade + severity_features(mention, concern)
    reached = [
        step
        for step, least in LEAST_SEVERE.items()
        if Linear.bundled(f"subjects/severity_{step}").score(features) > least
    ]
    return min(max(reached, default=SLIGHT), NOTABLE if concern == SHARE_PRICE else GRAVE)


def is_ordinary_rise(mention: Mention) -> bool:
    return 0 < (mention.own_move or 0) < _ORDINARY_PERCENT


def tone_features(mention: Mention) -> list[str]:
    """Describe the clauses on the subject, in the title and in the first sentences that name it.

    Another firm's clauses give only their leaning, and none of their wording.
    """
    title, text = mention.title_clauses, mention.text_clauses
    told, opening = text.own[:_READ_CLAUSES], mention.opening_clauses
    stance = mention.stance
    if stance in NOT_AT_FAULT:  # Its bad words would only mislead.
        return [f"stance {stance}", *leaning_features("excused after", title.before)]
    features = [
        "always",
        f"stance {stance}",
        *leaning_features("clause", title.naming),
        *leaning_features("title", title.own),
        *leaning_features("before" if title.naming else "unnamed", title.before),
        *leaning_features("others", title.of_others),
        *leaning_features("sentences", told),
        *leaning_features("opening", opening.before + opening.own),
        *(role for clause in title.naming for role in role_features(clause)),
        *(f"text {role}" for clause in text.naming[:2] for role in role_features(clause)),
        *wording(title.before + title.own + told),
        *(f"^{piece}" for piece in wording(title.own, 3)),
        *(f"<{piece}" for piece in wording(title.before)),
    ]
    return list(dict.fromkeys(features))


def grade_features(mention: Mention) -> list[str]:
    headline, opening = mention.news_clauses, mention.opening_clauses
    told = mention.text_clauses.own[:_READ_CLAUSES]
    features = [
        "always",
        f"bad news {mention.has_bad_news}",
        f"of shares {any(map(_OF_SHARES.search, headline))}",
        *leaning_features("clause", headline[:1]),
        *leaning_features("title", headline),
        *leaning_features("sentences", told),
        *leaning_features("opening", opening.before + opening.own),
        *wording(headline + told),
        *(f"^{piece}" for piece in wording(headline)),
    ]
    return list(dict.fromkeys(features))


def severity_features(mention: Mention, concern: str) -> list[str]:
    """Return what the models of severity know besides the `grade_features`."""
    sizes = size_features(",".join(mention.news_clauses))
    return [
        f"concern {concern}",
        f"{concern} opens {mention.masked_title.startswith(SUBJECT)}",
        *sizes,
        *(f"{concern} {size}" for size in sizes),
        *(f"text {size}" for size in size_features(",".join(mention.text_clauses.own[:_READ_CLAUSES]))),
    ]
