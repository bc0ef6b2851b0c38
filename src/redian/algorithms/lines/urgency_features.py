"""What the model of urgency knows of a title: its kinds of actor and act, its figures, and its characters."""

import re
from itertools import pairwise

from redian.algorithms.cues import cues
from redian.algorithms.text.figures import dead_or_missing, yuan_in

ACT = "act: "
"""How the name of a cue for a kind of act starts."""
_OF_THE_MODEL = ("names ", ACT, "is ")
_OF_TITLES = ("tells of no development", "tells of a deed", "reports words", "names a speaker", "looks ahead")
_MAGNITUDE = re.compile(r"(?<![\d.])(\d(?:\.\d+)?)级(?:左右|以上)?(?:地震|强震)")
_TOLLS, _MAGNITUDES, _SUMS = (1, 3, 5, 10, 20, 50), (5.5, 6, 6.5, 7), (10, 100, 1000)
"""A figure has a feature for each of these that it reaches. Sums are in hundreds of millions of yuan."""
_MARKS = re.compile(r"[\W_]+")


def features_of(title: str, kind: str | None) -> list[str]:
    """Return the features of a folded title. `kind` is that of its news, if the cues give it the first rank."""
    own = [
        name for name, cue in cues("reading/urgency").items() if name.startswith(_OF_THE_MODEL) and cue.search(title)
    ]
    shown = [*own, *(name for name in _OF_TITLES if cues("titles")[name].search(title)), *_figures(title)]
    if kind:
        shown += ["of the first rank", f"first rank: {kind}"]
    actors = [name for name in own if name.startswith("names ")]
    acts = [name for name in shown if name.startswith((ACT, "toll", "magnitude"))]
    sums = [name for name in shown if name.startswith("sum")]
    if not acts:
        shown.append("no act")
    elif "is no happening" in own:
        shown.append("an act, but no happening")
    form = _MARKS.sub(" ", re.sub(r"[\d.]+", "0", title.lower()))
    runs = dict.fromkeys([*form, *map("".join, pairwise(f"{form}$"))])
    return [*shown, *(f"{actor} + {act}" for actor in actors + sums for act in acts), *runs]


def _figures(title: str) -> list[str]:
    magnitude = max(map(float, _MAGNITUDE.findall(title)), default=0)
    found = {
        "toll": (dead_or_missing(title), _TOLLS),
        "magnitude": (magnitude, _MAGNITUDES),
        "sum": (yuan_in(title) / 1e8, _SUMS),
    }
    return [f"{name} of {step}" for name, (figure, steps) in found.items() for step in steps if figure >= step]
