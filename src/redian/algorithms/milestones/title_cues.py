"""What a title's wording says of its report: whether it tells of a development, and of which step in a story.

Every function takes a title that has been folded, so its marks are half-width and its characters simplified.
The words are in `steps.yaml` and `developments.yaml` of `include/cues/reading/`.
"""

import math
import re
from functools import cache, lru_cache
from itertools import pairwise

from redian.algorithms.cues import cues
from redian.algorithms.linear import Linear
from redian.algorithms.text.clauses import CLAUSE_END
from redian.algorithms.text.figures import death_toll

_SUBJECTS = {"has an accident", "has deaths", "is breached", "is accused", "widens"}
"""These mostly name what a whole story is about, and so do not tell its developments apart."""
_CLAUSE_END = re.compile(f"{CLAUSE_END.pattern}|(?<=[一-鿿]) (?=\\d+[一-鿿])")
"""A figure that has no space after it opens a clause too, as in 仓库起火 4人死亡."""
_LEAST_NEWS = 10
_FEATURES = {
    "titles": ("tells of no development", "tells of a deed", "reports words", "names a speaker", "looks ahead"),
    "headlines": ("exclaims", "quotes", "is hearsay", "tells of harm", "has a sum", "tells two things"),
    "reading/developments": (
        *("is under way or done", "is an official act", "has not happened", "is a wish", "quotes an office holder"),
        *("predicts", "denies", "is routine", "credits an outlet", "quotes a witness", "reacts"),
    ),
}


def _cue(name: str) -> re.Pattern[str]:
    return cues("reading/developments")[name]


def news_value(title: str) -> float:
    """Return the chance that a title tells of a development. It is 0 for a preview, a profile or a comment."""
    if _cue("is no news").search(_news_of(title)) or _cue("is a first estimate").search(title):
        return 0
    if cues("titles")["names a digest"].search(title) or is_preview(title):
        return 0
    return 1 / (1 + math.exp(-Linear.bundled("milestones/title").score(features_of(title))))


def is_labelled_comment(title: str) -> bool:
    """Say whether a title, with its column's label still on, is marked as comment or as an explainer."""
    return any(cues("titles")[cue].search(_news_of(title)) for cue in ("comments", "explains"))


@lru_cache(1024)
def _news_of(title: str) -> str:
    """Return a title up to the clause that tells of a deed or a toll, since a relative's words often follow that."""
    title = _cue("is an answered rumour").sub("", title)
    openings = (title[: end.start()] for end in _CLAUSE_END.finditer(title) if end[0] != "?")
    return next((one for one in openings if len(one) >= _LEAST_NEWS and (_is_deed(one) or death_toll(one))), title)


def _is_deed(clause: str) -> bool:
    return bool(steps_of(clause) or cues("titles")["tells of a deed"].search(clause))


def is_remark(title: str) -> bool:
    """Say whether a title gives an office holder's words, and those tell of nothing that has been done."""
    is_done = _is_deed(_cue("has not happened").sub(" ", title)) or _cue("is under way or done").search(title)
    return bool(_cue("quotes an office holder").search(title) and not is_done)


def is_preview(title: str) -> bool:
    """Say whether a title only looks ahead. What is announced, or follows a step that was taken, is more than that."""
    found = _cue("previews").search(title)
    return bool(found and not (_cue("decides").search(before := title[: found.start()]) or steps_of(before)))


def steps_named(title: str) -> frozenset[str]:
    """Return the kinds of step that a title names, whether or not they have been taken."""
    return frozenset(step for step, pattern in cues("reading/steps").items() if pattern.search(title))


@lru_cache(1024)
def steps_of(title: str) -> frozenset[str]:
    """Return the steps that a title tells of as just taken, such as an arrest or a verdict."""
    taken = _cue("has not happened").sub(" ", title)
    return frozenset(step for step, pattern in _steps_taken().items() if pattern.search(taken))


@cache
def _steps_taken() -> dict[str, re.Pattern[str]]:
    not_a_time = f"(?!{_cue('makes a step a time').pattern})"
    steps = {step: cue for step, cue in cues("reading/steps").items() if step not in _SUBJECTS}
    return {step: re.compile(f"(?:{cue.pattern}){not_a_time}") for step, cue in steps.items()}


def features_of(title: str) -> list[str]:
    """Return a title's cues, characters and pairs of characters, for the model."""
    steps = [f"step: {step}" for step in sorted(steps_of(title))]
    steps += ["takes a step"] if steps else ["is only words"] if _cue("gives a view").search(title) else []
    clauses, (speaker, colon, _) = _CLAUSE_END.split(title), title.partition(":")
    shape = [f"clauses: {min(len(clauses), 4)}", f"length: {min(len(title) // 6, 7)}", f"${clauses[0][-2:]}"]
    shape += ["opens with a deed"] if _is_deed(clauses[0]) else []
    shape += [f"{speaker[-2:]}:"] if colon else []
    shown = [cue for file, own in _FEATURES.items() for cue in own if cues(file)[cue].search(title)]
    form = re.sub(r"\d+", "0", title)
    runs = dict.fromkeys([*form, *(a + b for a, b in pairwise(f"{form}$"))])
    return [*steps, *shape, *shown, *runs]
