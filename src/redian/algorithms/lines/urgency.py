"""How urgent a title's news is: of the first rank, ordinary, or never worth an interruption."""

from functools import lru_cache
from itertools import pairwise

from redian.algorithms.cues import cues
from redian.algorithms.text.folding import fold

_FIRST_RANK, _AT_HOME, _DISASTER = "tells of ", ", at home", "a disaster"
_OF_ORDINARY_NEWS = ("is no happening", "is routine", "outweighs routine", "is light")
_REMEMBERED = 100_000
"""A replay meets each title at many steps, and the page does for each span of hours."""
_SAME_NEWS = 0.4


@lru_cache(_REMEMBERED)
def first_rank_kind(title: str, is_abroad: bool = False) -> str | None:
    """Name the kind of a title's news if that is of the first rank, such as `a ceasefire`, and has just happened."""
    folded, known = fold(title), cues("urgency")
    for name, cue in known.items():
        if name.startswith(_FIRST_RANK) and cue.search(folded) and not (is_abroad and name.endswith(_AT_HOME)):
            kind = name.removeprefix(_FIRST_RANK).partition(",")[0]
            if not (kind == _DISASTER and known["is a day of war"].search(folded)):
                return None if known["is no happening"].search(folded) else kind
    return None


@lru_cache(_REMEMBERED)
def is_notable(title: str, takes_light_news: bool = False) -> bool:
    """Say whether a title tells of a happening that is neither routine nor, unless that is wanted, light."""
    shown = {name for name in _OF_ORDINARY_NEWS if cues("urgency")[name].search(fold(title))}
    is_routine = "is routine" in shown and "outweighs routine" not in shown
    return not (is_routine or "is no happening" in shown or ("is light" in shown and not takes_light_news))


def tell_the_same(one: str, other: str) -> bool:
    """Say whether two titles share much of the shorter one's wording, figures aside, since a toll grows."""
    ours, theirs = _pairs(one), _pairs(other)
    return len(ours & theirs) >= _SAME_NEWS * max(min(len(ours), len(theirs)), 1)


@lru_cache(_REMEMBERED)
def _pairs(title: str) -> frozenset[tuple[str, str]]:
    words = fold(title)
    # Any two disasters share the words of a toll.
    return frozenset(pairwise(filter(str.isalpha, cues("urgency")["is a stock phrase"].sub("", words))))
