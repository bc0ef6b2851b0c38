"""How urgent a title's news is: whether its cues give it the first rank, and what a fitted model makes of it."""

import math
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from redian.algorithms.cues import cues
from redian.algorithms.linear import Linear
from redian.algorithms.lines.urgency_features import ACT, features_of
from redian.algorithms.subjects.places import CHINA, places_in
from redian.algorithms.text.clauses import CLAUSE_END
from redian.algorithms.text.figures import dead_or_missing
from redian.algorithms.text.folding import fold

_FIRST_RANK, _AT_HOME = "tells of ", ", at home"
DISASTER = "a disaster"
_TOLL_AT_HOME, _TOLL_ABROAD = 3, 50
TURNS_OF_A_WAR = ATTACK, _CEASEFIRE = "a war's turn", "a ceasefire"
_GOES_ON = re.compile(r"(?!协议|文件)[^,;!。 ]{3}")
_MERE_MEETING = "act: meets"
_REMEMBERED = 100_000
"""A replay meets each title at many steps, and the page does for each span of hours."""
_SAME_NEWS = 0.4
_OF_A_MISHAP = {"toll of 1", "magnitude of 5.5", "act: meets disaster", "act: wounds"}
_OF_OFFICE = {"act: leaves office", "first rank: a top emergency response"}
_NEVER_REMOTE = {
    "toll of 50",
    "magnitude of 7",
    "names a place in China",
    "act: is executed",
    "first rank: a war's turn",
}


@lru_cache(_REMEMBERED)
def first_rank_kind(title: str, is_abroad: bool = False) -> str | None:
    """Name the kind of a title's news if that is of the first rank, such as `a ceasefire`, and has just happened."""
    folded = fold(title)
    for kind in _kinds_named(folded, is_abroad):
        if not (kind in (DISASTER, ATTACK) and cues("reading/urgency")["is a day of war"].search(folded)):
            return None if is_no_happening(title) else kind
    return None


def _kinds_named(folded: str, is_abroad: bool) -> Iterator[str]:
    known, least_toll = cues("reading/urgency"), _TOLL_ABROAD if is_abroad else _TOLL_AT_HOME
    is_gradual = bool(known["kills over weeks"].search(folded))
    if dead_or_missing(folded) >= least_toll and not is_gradual:
        yield DISASTER
    for name, cue in known.items():
        found = cue.search(folded) if name.startswith(_FIRST_RANK) else None
        if found and not (is_abroad and name.endswith(_AT_HOME)):
            kind = name.removeprefix(_FIRST_RANK).partition(",")[0]
            # In a remark such as 达成和平协议不矛盾, the clause goes on, since the deal is only its topic.
            is_only_a_topic = kind == _CEASEFIRE and is_only_said(folded) and _GOES_ON.match(folded, found.end())
            if not is_only_a_topic and not (kind == DISASTER and is_gradual):
                yield kind


@lru_cache(_REMEMBERED)
def urgency_of(title: str) -> float:
    """Return the chance that an editor would want to be interrupted for a title's news."""
    return 1 / (1 + math.exp(-Linear.bundled("urgency").score(title_features(title))))


@lru_cache(_REMEMBERED)
def is_no_happening(title: str) -> bool:
    """Say whether a title is worded as a preview, a comment, a reaction or a market's move.

    A reaction or a forecast often follows news of the first rank in its title, so only a look back counts there.
    """
    folded, known = fold(title), cues("reading/urgency")
    if not known["is no happening"].search(folded):
        return False
    if known["looks back"].search(folded) or not any(_kinds_named(folded, is_abroad=False)):
        return True
    openings = (folded[: end.start()] for end in CLAUSE_END.finditer(folded))
    news = next((opening for opening in openings if any(_kinds_named(opening, is_abroad=False))), folded)
    return bool(known["is no happening"].search(news))


@lru_cache(_REMEMBERED)
def tells_of_an_act(title: str) -> bool:
    """Say whether a title tells of a known kind of act. A mere meeting is none, and nor is one more day of a war."""
    shown = set(title_features(title))
    has_act = any(name.startswith(ACT) for name in shown - {_MERE_MEETING})
    return has_act and not shown & {"is no happening", "is a day of war"}


@lru_cache(_REMEMBERED)
def is_only_said(title: str) -> bool:
    """Say whether a title gives someone's words."""
    return any(cues("titles")[cue].search(fold(title)) for cue in ("reports words", "names a speaker"))


@lru_cache(_REMEMBERED)
def is_remote(title: str) -> bool:
    """Say whether news from abroad is such as some country has every day, like a crash or a fallen cabinet."""
    if cues("reading/urgency")["counts the dead again"].search(fold(title)):
        return True
    shown = set(title_features(title))
    if shown & _NEVER_REMOTE:
        return False
    return bool(shown & _OF_A_MISHAP or (shown & _OF_OFFICE and "names a great power" not in shown))


def title_features(title: str) -> list[str]:
    return features_of(fold(title), first_rank_kind(title, is_abroad=True))


def tell_the_same(one: str, other: str) -> bool:
    """Say whether two titles share much of the shorter one's wording, figures aside, since a toll grows."""
    ours, theirs = _pairs(one), _pairs(other)
    return len(ours & theirs) >= _SAME_NEWS * max(min(len(ours), len(theirs)), 1)


def are_elsewhere(one: str, other: str) -> bool:
    """Say whether two titles both name provinces or foreign countries, and none in common."""
    ours, theirs = _regions(one), _regions(other)
    return bool(ours and theirs and ours.isdisjoint(theirs))


@lru_cache(_REMEMBERED)
def _regions(title: str) -> frozenset[str]:
    regions = (place.province if place.country == CHINA else place.country for *_, place in places_in(fold(title)))
    return frozenset(filter(None, regions))


@lru_cache(_REMEMBERED)
def _pairs(title: str) -> frozenset[tuple[str, str]]:
    words = fold(title)
    # Any two disasters share the words of a toll.
    return frozenset(pairwise(filter(str.isalpha, cues("reading/urgency")["is a stock phrase"].sub("", words))))
