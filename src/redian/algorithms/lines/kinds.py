"""The kind of an article: news, an instalment of a routine series, a round-up of several stories, or junk.

A linear model gives the odds of each kind against news, from the runs of characters in the title, and from the cues in
`include/cues/kinds_by_*.yaml`. `bench/fit/kinds.py` fits them.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np

from redian.algorithms.cues import cues, having
from redian.algorithms.linear import Linear, path_of
from redian.algorithms.text.folding import fold
from redian.algorithms.text.grams import gram_codes
from redian.core.arrays import Flags, Floats, Ints

NEWS, SERIES, ROUNDUP, JUNK = KINDS = ("news", "series", "roundup", "junk")
FILES = [path_of(f"kinds/{kind}") for kind in KINDS[1:]]
GRAM_LENGTHS = (2, 3)
"""A feature whose name is this short is a run of characters. Every cue's name is longer."""
READ_CHARACTERS = 400

_DOUBT_OF_JUNK = 0.5
"""Junk is never ranked, so to take news for it is the worst mistake, and it must win by this much."""
_NUMBER = re.compile(r"\d[\d.,]*")


class KindModels:
    """The model of each kind, with the weights of its runs laid out so that many titles are looked up at once."""

    def __init__(self, against_news: Mapping[str, Linear]) -> None:
        self.models = [Linear({}), *(against_news[kind] for kind in KINDS[1:])]
        names = sorted({name: None for model in self.models for name in model.weights})
        self.runs: dict[int, tuple[Ints, Floats]] = {}
        """For each length, the sorted codes of its runs, and their weights for each kind."""
        for length in GRAM_LENGTHS:
            runs = [name for name in names if len(name) == length]
            weights = np.array([[model.weights.get(run, 0.0) for run in runs] for model in self.models])
            self.runs[length] = gram_codes(runs, length)[1], weights.T


def kinds_of(titles: Sequence[str], texts: Sequence[str], models: KindModels | None = None) -> list[str]:
    """Return the kind of each article, by the bundled models unless others are given."""
    models, traits = models or _bundled(), traits_of(titles, texts)
    scores = np.column_stack([model.scores(traits) for model in models.models])
    forms = [form_of(title) for title in titles]
    for length, (known, weights) in models.runs.items():
        rows, codes = gram_codes(forms, length)
        places = np.minimum(known.searchsorted(codes), len(known) - 1)
        # A run that a title has twice counts once.
        rows, places = np.divmod(np.unique((rows * len(known) + places)[known[places] == codes]), len(known))
        np.add.at(scores, rows, weights[places])
    scores[:, KINDS.index(JUNK)] -= _DOUBT_OF_JUNK
    return [KINDS[best] for best in np.round(scores, 4).argmax(axis=1)]


def form_of(title: str) -> str:
    """Return a title with every number as 0, so that the instalments of a series look alike."""
    return _NUMBER.sub("0", fold(title).lower())


def traits_of(titles: Sequence[str], texts: Sequence[str]) -> dict[str, Flags]:
    """Say for each cue which articles have it."""
    folded, openings = [fold(title).lower() for title in titles], [text[:READ_CHARACTERS] for text in texts]
    parts = {"kinds_by_title": folded, "kinds_by_text": openings}
    return {cue: having(pattern, part) for name, part in parts.items() for cue, pattern in cues(name).items()}


@cache
def _bundled() -> KindModels:
    return KindModels(dict(zip(KINDS[1:], map(Linear.read, FILES), strict=True)))
