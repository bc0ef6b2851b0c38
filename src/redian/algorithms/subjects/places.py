"""The atlas, and where an article's news is: a fitted model chooses among the places that its opening names."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from redian.algorithms.subjects.gazetteer import Finder, lines_of
from redian.algorithms.subjects.models import size_class

CHINA = "CN"
SCOPES = WORLD, DOMESTIC = "world", "domestic"
MOST_OF_A_LEVEL = 3

_LEAST_SCORE = -0.3
_SHORT_FORM_BEFORE = "媒方军总首外防议官政企股舰两关"
_SHORT_FORM_AFTER = "对访驻赴涉在援制反窜"
"""One character stands for a country beside these, as in 俄军 and 访美, or beside another country's, as in 中美."""


class Place(NamedTuple):
    country: str
    province: str | None = None
    city: str | None = None


class Owner(NamedTuple):
    """The country that is named just before an office, as in 法国外交部."""

    start: int
    name: str
    code: str


@dataclass(slots=True)
class Candidate:
    """A country or a province, with the evidence for it."""

    place: Place
    spans: list[tuple[int, int]] = field(default_factory=list)
    cities: list[str] = field(default_factory=list)
    hints: list[str] = field(default_factory=list)
    is_certain: bool = False
    """It is kept whatever the model says."""


@dataclass(frozen=True)
class Atlas:
    finder: Finder[Place | None]
    namesakes: dict[str, list[Place]]
    """Every place that has a district of this name."""
    bare_counties: dict[str, list[Place]]
    """The counties and districts by their names without 县, 市 or 区, many of which are ordinary words too."""
    country_names: dict[str, str]
    short_forms: dict[str, str]
    short_form_pattern: re.Pattern[str]


@cache
def the_atlas() -> Atlas:
    meanings: dict[str, Place | None] = {}
    country_names: dict[str, str] = {}
    short_forms: dict[str, str] = {}
    owners: dict[str, list[Place]] = {}
    bare_counties: dict[str, list[Place]] = {}
    for province, city, *words in map(str.split, lines_of("divisions")):
        place = Place(CHINA, province, None if city == "-" else city)
        for listed in "/".join(words).split("/"):
            word = listed.removesuffix("*")
            owners.setdefault(word, []).append(place)
            if word != listed:
                meanings[word] = place
            if len(word) > 2 and word[-1] in "县市区":
                bare_counties.setdefault(word[:-1], []).append(place)
    namesakes = {word: own for word, own in owners.items() if own[0] != own[-1]}
    bare_counties = {word: own for word, own in bare_counties.items() if word not in owners}
    meanings = {word: None if word in namesakes else own[0] for word, own in owners.items()} | meanings
    for line in lines_of("countries"):
        (code,), short, words, cities = map(str.split, line.split("|"))
        country_names[code] = words[0]
        short_forms |= dict.fromkeys(short, code)
        meanings |= dict.fromkeys(words, Place(code)) | {city: Place(code, None, city) for city in cities}
    meanings |= dict.fromkeys(" ".join(lines_of("not_places")).split())
    one = f"[{''.join(short_forms)}]"
    pattern = f"{one}(?:{one}+|(?=[{_SHORT_FORM_BEFORE}])|(?<=[{_SHORT_FORM_AFTER}].))"
    return Atlas(Finder(meanings), namesakes, bare_counties, country_names, short_forms, re.compile(pattern))


def is_place(word: str) -> bool:
    """Tell whether a word is a place, or a run of countries' short forms such as 俄乌."""
    atlas = the_atlas()
    return atlas.finder.meanings.get(word) is not None or atlas.short_forms.keys() >= set(word)


def place_named(word: str) -> Place | None:
    """Return the place that a name or a country's ISO code stands for. A county stands for its city."""
    atlas = the_atlas()
    return Place(word.upper()) if word.upper() in atlas.country_names else atlas.finder.meanings.get(word)


def places_in(text: str) -> Iterator[tuple[int, int, Place]]:
    """Yield the start, end and meaning of each place in a text, be it a short form such as the 美 of 美方."""
    atlas, rest = the_atlas(), list(text)
    for start, end, place in atlas.finder.find(text):
        rest[start:end] = " " * (end - start)
        if place:
            yield start, end, place
    for found in atlas.short_form_pattern.finditer("".join(rest)):
        for at in range(*found.span()):
            yield at, at + 1, Place(atlas.short_forms[text[at]])


def name_of(place: Place) -> str:
    return place.city or place.province or the_atlas().country_names[place.country]


def foreign_country_before(text: str, end: int) -> Owner | None:
    """Return the foreign country whose name or short form ends at this place of a text."""
    atlas = the_atlas()
    for start in range(max(0, end - 7), end):
        word = text[start:end]
        place = atlas.finder.meanings.get(word)
        code = place.country if place else atlas.short_forms.get(word)
        # Some short forms more often end an ordinary word, as in 3日 and 参加, so they need the full name nearby.
        if code and (
            word not in "日加以意法" or (atlas.country_names[code] in text and not text[:start][-1:].isdigit())
        ):
            return None if code == CHINA else Owner(start, atlas.country_names[code], code)
    return None


def features(
    opening: str,
    found: Sequence[Candidate],
    organisations: Sequence[tuple[int, int]],
    category: str,
    sounds_home: float,
) -> Iterator[list[str]]:
    """Describe each candidate. `organisations` are the spans of their names, in which a place may mean little."""
    title_end = opening.index("\n")
    titled = [bool(one.spans) and one.spans[0][0] < title_end for one in found]
    provinces = [titled[number] for number, one in enumerate(found) if one.place.province]
    abroad = [titled[number] for number, one in enumerate(found) if one.place.country != CHINA]
    rivals = min(len(provinces), 4), any(provinces), min(len(abroad), 4), any(abroad)
    home = round(max(-1.5, min(sounds_home, 1.5)) * 3)
    seen = {"province": 0, "China": 0, "abroad": 0}
    for one, is_titled in zip(found, titled, strict=True):
        level = "province" if one.place.province else "China" if one.place.country == CHINA else "abroad"
        part = "title" if is_titled else "text" if one.spans else "unnamed"
        described = [
            *_standing(level, part, seen[level], len(one.spans), len(one.cities)),
            *_rivalry(level, part, rivals),
            *_setting(level, category, home),
            f"is {one.place.province or one.place.country}",
        ]
        if one.hints:
            described += [f"{level} {hint}" for hint in dict.fromkeys(one.hints)]
        seen[level] += 1
        if one.spans:
            start, end = one.spans[0]
            free = min(len(one.spans), 4)
            if organisations:
                free -= len({span for span in one.spans[:4] for a, b in organisations if a <= span[0] and span[1] < b})
            described += [
                f"{level} outside names {free}",
                f"{level} place {size_class(max(0, start - title_end) // 10)}",
                f"word {opening[start:end]}",
                f"after {opening[start - 1 : start]}",
                f"before {opening[end : end + 1]}",
                f"before {opening[end : end + 2]}",
            ]
        yield described


# These features have few values. Remembering them is quicker than spelling them out for each candidate.
@cache
def _standing(level: str, part: str, rank: int, count: int, cities: int) -> tuple[str, ...]:
    both = f"{level} {part}"
    return both, f"{both} rank {min(rank, 3)}", f"{both} count {min(count, 5)}", f"{level} cities {min(cities, 3)}"


@cache
def _rivalry(level: str, part: str, rivals: tuple[int, bool, int, bool]) -> tuple[str, ...]:
    """Say how many provinces and foreign countries there are, and whether one of each is in the title."""
    return f"{level} {part} provinces {rivals[0]} {rivals[1]}", f"{level} {part} abroad {rivals[2]} {rivals[3]}"


@cache
def _setting(level: str, category: str, home: int) -> tuple[str, ...]:
    return f"{level} {category}", f"{level} home {home}", f"{level} home side {home > 0}"


def choose(found: Sequence[Candidate], scores: Sequence[float]) -> list[Place]:
    """Keep the likely candidates, best first, each with its most named city. A province stands for China too."""
    if len(found) == 1:  # Only China is a candidate, as in much of the news.
        return [found[0].place] if scores[0] > _LEAST_SCORE else []
    order = sorted(range(len(found)), key=scores.__getitem__, reverse=True)
    likely = [found[number] for number in order if scores[number] > _LEAST_SCORE or found[number].is_certain]
    provinces = [one for one in likely if one.place.province][:MOST_OF_A_LEVEL]
    countries = [one for one in likely if not one.place.province and not (provinces and one.place.country == CHINA)]
    return [
        one.place._replace(city=max(one.cities, key=one.cities.count)) if one.cities else one.place
        for one in provinces + countries[:MOST_OF_A_LEVEL]
    ]


def scope_of(places: Sequence[Place]) -> str | None:
    """Call news `world` if any of its places is outside China, and `domestic` if all are inside."""
    if not places:
        return None
    return DOMESTIC if all(place.country == CHINA for place in places) else WORLD
