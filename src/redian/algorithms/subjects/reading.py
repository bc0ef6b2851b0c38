"""Reading a batch of articles: the category, names and places of each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from redian.algorithms.linear import Linear
from redian.algorithms.subjects import category, models, place_finding, places, tagger
from redian.algorithms.subjects.gazetteer import Finder
from redian.algorithms.subjects.names import Known, Name, names_in
from redian.algorithms.subjects.tagger import ORGANISATION, PERSON
from redian.core.arrays import Floats


@dataclass(frozen=True, slots=True)
class Subjects:
    category: str
    names: list[Name]
    places: list[places.Place]


def read(openings: Sequence[str], finder: Finder[Known]) -> Iterator[Subjects]:
    """Judge each opening by itself. A few hundred at once are the quickest."""
    if not openings:
        return
    categories, sounds_home = category.classify(openings, *_classifier())
    tagged = tagger.tag(openings, models.arrays("tagger")["weights"])
    main_model, place_model = Linear.bundled("subjects/main_names"), Linear.bundled("subjects/places")
    # One pass for each step is quicker than one for each article, since a step's tables then stay in the CPU's cache.
    names = [names_in(opening, spans, finder, main_model) for opening, spans in zip(openings, tagged, strict=True)]
    for own_category, own_names, (found, described) in zip(
        categories, names, map(described_places, openings, names, categories, sounds_home), strict=True
    ):
        scores = [place_model.score(features) for features in described]
        yield Subjects(own_category, own_names, places.choose(found, scores))


def described_places(
    opening: str, names: Sequence[Name], own_category: str, sounds_home: float
) -> tuple[list[places.Candidate], Iterator[list[str]]]:
    """Return the places that an opening may be about, and the features of each."""
    people = [span for name in names if name.type == PERSON and name.is_sure for span in name.spans]
    countries = [(name.country, name.is_main) for name in names if name.country]
    found = place_finding.candidates(opening, countries, people)
    organisations = [span for name in names if name.type == ORGANISATION for span in name.spans]
    return found, places.features(opening, found, organisations, own_category, sounds_home)


@cache
def _classifier() -> tuple[Floats, Floats]:
    """Return the classifier's weights, which are stored as bytes to keep the file small, and its intercepts."""
    stored = models.arrays("categories")
    return stored["weights"].astype(np.float32) * stored["scale"], stored["intercepts"]
