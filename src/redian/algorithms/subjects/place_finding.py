"""Finding the places that an opening names. Each is a candidate for where its news is."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise

from redian.algorithms.cues import pattern_of
from redian.algorithms.subjects.place_senses import BRAND, sense_of
from redian.algorithms.subjects.places import CHINA, Candidate, Place, place_named, the_atlas
from redian.algorithms.text.segmenting import tagged

_LEAD_LENGTH = 50
_DATELINE = re.compile(pattern_of("openings", "dates a dispatch"))
_AFTER_COUNTY = re.compile(
    "警方|公安|交警|消防|法院|检察院|官方|通报|境内|发生|突发|遭遇|一(?:处|名|男|女|村|家|所|小区|工地|企业|公司|[中小]学|学校|医院)"
)
"""A county needs no 县 before these words."""

_region = cache(Place)
"""Making a named tuple is slow, and there are few countries and provinces."""

Named = tuple[int, int, Place]
"""The start, end and meaning of a word."""


def _named_places(opening: str, people: Sequence[tuple[int, int]]) -> tuple[list[Named], bool]:
    """Return the words that stand for a place here, and whether the title has one that is a road's or a dish's."""
    atlas = the_atlas()
    named: list[Named] = []
    brands, shared = [], []
    is_local = False
    has_people = bool(people) or "·" in opening
    for start, end, place in atlas.finder.find(opening):
        if opening[start:end] in atlas.namesakes:
            shared.append((start, end, place))
        elif (
            place is None
            or _DATELINE.match(opening, end)
            or (has_people and _is_in_person(opening, start, end, place, people))
        ):
            continue
        elif (sense := sense_of(opening, start, end)) is None:
            named.append((start, end, place))
        elif sense == BRAND:
            brands.append((start, end, place))
        elif start < opening.index("\n"):
            is_local = True
    if len(named) > 1 and "区" in opening:
        named = _without_local_districts(opening, named)
    for start, end, usual in shared:
        if place := _namesake_among(atlas.namesakes[opening[start:end]], named) or _unless_local(start, usual, named):
            named.append((start, end, place))
    if brands:
        regions = {place[:2] for _, _, place in named} - {(CHINA, None)}
        named += [brand for brand in brands if not regions or brand[2][:2] in regions]
    if not any(place.province for _, _, place in named):
        named += _bare_counties(opening)
    return sorted(named, key=lambda one: one[0]) if shared or brands else named, is_local


def _is_in_person(opening: str, start: int, end: int, place: Place, people: Sequence[tuple[int, int]]) -> bool:
    """Tell whether a place's name is part of a person's, as in 王金华 and 米兰·霍拉克, but not in 法国·巴黎."""
    if place.country != CHINA:
        if opening.startswith("·", end):
            return not any(place_named(opening[end + 1 : end + length]) for length in range(3, 8))
        if opening.endswith("·", 0, start) and opening[start - 2 : start - 1].isalpha():
            return not any(place_named(opening[max(0, start - length) : start - 1]) for length in range(3, 8))
        return False
    return any(first < start and end <= last for first, last in people)


def _without_local_districts(opening: str, named: list[Named]) -> list[Named]:
    """Leave out a district that follows a city which the list does not give it to, as in 台北市松山区."""
    local = {
        opening[start:end]
        for (_, before_end, before), (start, end, place) in pairwise(named)
        if before_end == start and opening[end - 1] == "区" and before.city and before.province != place.province
    }
    return [one for one in named if opening[one[0] : one[1]] not in local] if local else named


def _namesake_among(namesakes: Sequence[Place], named: Sequence[Named]) -> Place | None:
    """Choose the district whose city is named too, or else the only one whose province is."""
    for _, _, place in named:
        if place in namesakes:
            return place
    provinces = {place.province for _, _, place in named}
    near = [place for place in namesakes if place.province in provinces]
    return near[0] if len(near) == 1 else None


def _unless_local(start: int, usual: Place | None, named: Sequence[Named]) -> Place | None:
    """Return a district's usual meaning, unless it directly follows another place."""
    return None if any(end == start for _, end, _ in named) else usual


def _bare_counties(opening: str) -> Iterator[Named]:
    """Yield the counties that start a clause without their 县, as in 远安警方, unless they are ordinary words."""
    for cue in _AFTER_COUNTY.finditer(opening, 0, opening.index("\n") + _LEAD_LENGTH):
        end = cue.start()
        word = opening[max(0, end - 2) : end]
        owners = the_atlas().bare_counties.get(word, ())
        if len(owners) == 1 and not opening[end - 3 : end - 2].isalpha() and not _is_ordinary(word):
            yield end - 2, end, owners[0]


def _county_after(opening: str, end: int, province: str) -> str | None:
    """Return the city of a county that follows its province without a 县, as in 湖北远安."""
    owners = the_atlas().bare_counties.get(opening[end : end + 2], ())
    if not owners or opening.startswith(("县", "市", "区"), end + 2):
        return None
    cities = [place.city for place in owners if place.province == province]
    return cities[0] if cities and not _is_ordinary(opening[end : end + 2]) else None


@cache
def _is_ordinary(word: str) -> bool:
    """Tell whether a county's bare name is a word of the dictionary too, as 公安 and 合作 are."""
    (_, part_of_speech), *others = tagged(word)
    return not others and part_of_speech not in ("ns", "nr", "nz")


def candidates(
    opening: str, name_countries: Iterable[tuple[str, bool]], people: Sequence[tuple[int, int]]
) -> list[Candidate]:
    """Gather the countries and provinces that an opening points to. China always is one, as home news seldom says so.

    `name_countries` holds the country of each well-known name in the opening, and whether that name is main.
    `people` are the spans of people's names.
    """
    atlas = the_atlas()
    title_end = opening.index("\n")
    found: dict[tuple[str, str | None], Candidate] = {}

    def candidate(country: str, province: str | None = None) -> Candidate:
        if not (own := found.get((country, province))):
            own = found[country, province] = Candidate(_region(country, province))
        return own

    named, is_local = _named_places(opening, people)
    for start, end, place in named:
        own = candidate(place.country, place.province)
        own.spans.append((start, end))
        # A foreign city that comes up late is more often a capital that stands for its government, or an aside.
        if place.city and (place.province or start < title_end + _LEAD_LENGTH):
            own.cities.append(place.city)
        elif place.province and not own.cities and (city := _county_after(opening, end, place.province)):
            own.cities.append(city)
    if is_local and named:  # News of one road or restaurant is in the first place that it does name.
        next(iter(found.values())).is_certain = True
    for run in atlas.short_form_pattern.findall(opening, 0, title_end):
        for character in run:
            candidate(atlas.short_forms[character]).hints.append(f"short form {min(len(run), 2)}")
    for country, is_main in name_countries:
        candidate(country).hints.append("main name" if is_main else "name")
    candidate(CHINA)
    return list(found.values())
