"""Where an article's news is. Every place that its opening names is a candidate, and a fitted model chooses."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from redian.algorithms.cues import pattern_of
from redian.algorithms.subjects.gazetteer import Finder, lines_of
from redian.algorithms.subjects.models import size_class

CHINA = "CN"
SCOPES = WORLD, DOMESTIC = "world", "domestic"
MOST_OF_A_LEVEL = 3

_LEAST_SCORE = -0.3
_LEAD_LENGTH = 50
_DATELINE = re.compile(pattern_of("openings", "dates a dispatch"))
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


@dataclass(frozen=True)
class _Atlas:
    finder: Finder[Place | None]
    country_names: dict[str, str]
    short_forms: dict[str, str]
    short_form_pattern: re.Pattern[str]


@cache
def _atlas() -> _Atlas:
    meanings: dict[str, Place | None] = {}
    country_names: dict[str, str] = {}
    short_forms: dict[str, str] = {}
    for province, city, *words in map(str.split, lines_of("divisions")):
        place = Place(CHINA, province, None if city == "-" else city)
        meanings |= {spelling: place for word in words for spelling in word.split("/")}
    for line in lines_of("countries"):
        (code,), short, words, cities = map(str.split, line.split("|"))
        country_names[code] = words[0]
        short_forms |= dict.fromkeys(short, code)
        meanings |= dict.fromkeys(words, Place(code)) | {city: Place(code, None, city) for city in cities}
    meanings |= dict.fromkeys(" ".join(lines_of("not_places")).split())
    one = f"[{''.join(short_forms)}]"
    pattern = f"{one}(?:{one}+|(?=[{_SHORT_FORM_BEFORE}])|(?<=[{_SHORT_FORM_AFTER}].))"
    return _Atlas(Finder(meanings), country_names, short_forms, re.compile(pattern))


def is_place(word: str) -> bool:
    """Tell whether a word is a place, or a run of countries' short forms such as 俄乌."""
    atlas = _atlas()
    return atlas.finder.meanings.get(word) is not None or all(character in atlas.short_forms for character in word)


def place_named(word: str) -> Place | None:
    """Return the place that a name or a country's ISO code stands for. A county stands for its city."""
    atlas = _atlas()
    return Place(word.upper()) if word.upper() in atlas.country_names else atlas.finder.meanings.get(word)


def places_in(text: str) -> Iterator[tuple[int, int, Place]]:
    """Yield the start, end and meaning of each place in a text, be it a short form such as the 美 of 美方."""
    atlas, rest = _atlas(), list(text)
    for start, end, place in atlas.finder.find(text):
        rest[start:end] = " " * (end - start)
        if place:
            yield start, end, place
    for found in atlas.short_form_pattern.finditer("".join(rest)):
        for at in range(*found.span()):
            yield at, at + 1, Place(atlas.short_forms[text[at]])


def name_of(place: Place) -> str:
    return place.city or place.province or _atlas().country_names[place.country]


def foreign_country_before(text: str, end: int) -> Owner | None:
    """Return the foreign country whose name or short form ends at this place of a text."""
    atlas = _atlas()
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


def candidates(opening: str, name_countries: Iterable[tuple[str, bool]]) -> list[Candidate]:
    """Gather the countries and provinces that an opening points to. China always is one, as home news seldom says so.

    `name_countries` holds the country of each well-known name in the opening, and whether that name is main.
    """
    atlas = _atlas()
    title_end = opening.index("\n")
    found: dict[tuple[str, str | None], Candidate] = {}

    def candidate(country: str, province: str | None = None) -> Candidate:
        if (country, province) not in found:
            found[country, province] = Candidate(Place(country, province))
        return found[country, province]

    for start, end, place in atlas.finder.find(opening):
        if place is None or _DATELINE.match(opening, end):
            continue
        own = candidate(place.country, place.province)
        own.spans.append((start, end))
        # A foreign city that comes up late is more often a capital that stands for its government, or an aside.
        if place.city and (place.province or start < title_end + _LEAD_LENGTH):
            own.cities.append(place.city)
    for run in atlas.short_form_pattern.findall(opening, 0, title_end):
        for character in run:
            candidate(atlas.short_forms[character]).hints.append(f"short form {min(len(run), 2)}")
    for country, is_main in name_countries:
        candidate(country).hints.append("main name" if is_main else "name")
    candidate(CHINA)
    return list(found.values())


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
    home = round(max(-1.5, min(sounds_home, 1.5)) * 3)
    seen = {"province": 0, "China": 0, "abroad": 0}
    for one, is_titled in zip(found, titled, strict=True):
        level = "province" if one.place.province else "China" if one.place.country == CHINA else "abroad"
        part = f"{level} {'title' if is_titled else 'text' if one.spans else 'unnamed'}"
        described = [
            part,
            f"{part} rank {min(seen[level], 3)}",
            f"{part} count {min(len(one.spans), 5)}",
            f"{part} provinces {min(len(provinces), 4)} {any(provinces)}",
            f"{part} abroad {min(len(abroad), 4)} {any(abroad)}",
            f"{level} {category}",
            f"{level} home {home}",
            f"{level} home side {home > 0}",
            f"{level} cities {min(len(one.cities), 3)}",
            f"is {one.place.province or one.place.country}",
            *(f"{level} {hint}" for hint in dict.fromkeys(one.hints)),
        ]
        seen[level] += 1
        if one.spans:
            start, end = one.spans[0]
            free = sum(not any(a <= first and last < b for a, b in organisations) for first, last in one.spans[:4])
            described += [
                f"{level} outside names {free}",
                f"{level} place {size_class(max(0, start - title_end) // 10)}",
                f"word {opening[start:end]}",
                f"after {opening[start - 1 : start]}",
                f"before {opening[end : end + 1]}",
                f"before {opening[end : end + 2]}",
            ]
        yield described


def choose(found: Sequence[Candidate], scores: Sequence[float]) -> list[Place]:
    """Keep the likely candidates, best first, each with its most named city. A province stands for China too."""
    order = sorted(range(len(found)), key=lambda number: -scores[number])
    likely = [found[number] for number in order if scores[number] > _LEAST_SCORE]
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
