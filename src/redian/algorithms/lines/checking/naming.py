"""The names in a claim that its articles do not have."""

import re
from collections.abc import Iterator

from redian.algorithms.subjects import models, places, tagger
from redian.algorithms.subjects.gazetteer import is_false_friend, lacks_cue
from redian.algorithms.subjects.names import name_finder
from redian.algorithms.subjects.tagger import PERSON
from redian.algorithms.text.segmenting import rjieba_cut

_WORK, _LATIN = re.compile("《([^《》]+)》"), re.compile(r"(?<!°)[A-Za-z]+(?:-?\d+(?:\.\d+)?)?")
_IDLE = re.compile(r"[^\w\n]")
_EVERYDAY = {
    "ai": "人工智能",
    "ceo": "首席执行官",
    "cfo": "首席财务官",
    "ipo": "上市",
    "gdp": "生产总值",
    "cpi": "消费",
    "app": "应用",
}
_KIND = re.compile("(?<=..)(?:股份|有限|责任|公司|集团|政府|警方|法院|官方|当局|[省市县区镇村州])+$")
_BEFORE_KIND = re.compile("公司|集团|科技|资本|证券|银行|汽车|大学|医院|股份|[市县镇村]")
_PROPER = ("nr", "nrt", "nrfg", "ns", "nt")
"""The segmenter's tags for people, places and organisations."""
_COUNTED = re.compile("[两三四五六七八九十多各].")
"""The segmenter takes 两国 for a place."""
_DAY = re.compile(r"(?<=\d)日")
_COUNTRIES = "中美俄英法德日韩朝印伊乌"
_OF_A_COUNTRY = re.compile("[方军媒企股警]|政府|总[统理]|首相|[外防财]长|央行|官员")
_SURE = 20
"""The tagger's lead from which a name is taken for one, even if it is made of ordinary words."""
_GAP = 6
"""A short form leaves out at most this many characters at a time, as 青港 does of 青岚港务."""


def unfounded_names(claim: str, articles: str) -> list[str]:
    """Both texts are folded."""
    bare, finder = _bare(articles), name_finder()
    missing = [work for work in _WORK.findall(claim) if not _is_shortened(_bare(work), bare, _GAP * (len(work) > 6))]
    listed = set(finder.meanings_in(articles))
    settled = bytearray(len(claim))
    for start, end, known in finder.find(claim):
        word = claim[start:end]
        is_army = word.endswith("军") and places.is_place(word[:-1])  # 美军 is borne out by its country, below.
        if not is_army and not is_false_friend(claim, start, end) and not lacks_cue(word, claim):
            settled[start:end] = b"\1" * len(word)
            missing += [] if known in listed or _is_shortened(_bare(word), bare, 2) else [word]
    theirs = {place for _, _, place in places.places_in(articles)}
    theirs |= {places.Place(known.country) for known in listed if known.country}
    for start, end, place in places.places_in(claim):
        if not any(settled[start:end]):
            settled[start:end] = b"\1" * (end - start)
            is_written = claim[start : max(end, start + 2)] in articles or not _may_be_place(claim, start, end)
            missing += [] if is_written or _is_among(place, theirs) else [claim[start:end]]
    for found in _LATIN.finditer(claim):
        word = _bare(found[0])
        is_spelt = re.search(rf"(?<![a-z]){'[ .-]?'.join(word)}(?![a-z])", articles.lower())
        if not (is_spelt or all(settled[found.start() : found.end()]) or _EVERYDAY.get(word, "\0") in articles):
            missing.append(found[0])
    for dated in _DAY.finditer(claim):  # A tagger takes the end of 9日 for Japan.
        settled[dated.start()] = 1
    for start, end, is_person in _guessed(claim):
        rest = "".join(" " if settled[at] or claim[at].isascii() else claim[at] for at in range(start, end))
        if is_person and end - start == 3 and rest[:2] == "  " and rest[2] not in " 说称":  # 李强华 is not 李强.
            rest = claim[start:end]
        if not all(_is_borne_out(part, bare, is_person) for part in rest.replace("·", " ").split()):
            missing.append(claim[start:end])
    return missing


def _may_be_place(claim: str, start: int, end: int) -> bool:
    """Say whether a match is a place. One character, such as 以, is a country only as in 以军 or beside another."""
    if end - start > 1:
        return True
    beside = (claim[max(start - 1, 0) : start], claim[end : end + 1])
    is_paired = any(one and one in _COUNTRIES for one in beside)
    return not beside[0].isdigit() and (is_paired or bool(_OF_A_COUNTRY.match(claim, end)))


def _bare(text: str) -> str:
    return _IDLE.sub("", text.lower())


def _is_among(place: places.Place, theirs: set[places.Place]) -> bool:
    """A city bears out its province and its country. Home news seldom names its country at all."""
    is_home = place == places.Place(places.CHINA)
    return is_home or any(all(own in (None, its) for own, its in zip(place, other, strict=True)) for other in theirs)


def _guessed(claim: str) -> Iterator[tuple[int, int, bool]]:
    """Yield the start and end of what looks like a name, and whether it is a person's."""
    import rjieba  # It loads its dictionary as it is imported.

    for span in tagger.tag([claim], models.arrays("tagger")["weights"])[0]:
        if span.lead >= _SURE or span.type == PERSON or _has_new_word(claim[span.start : span.end]):
            yield span.start, span.end, span.type == PERSON
    start = 0
    for word, tag in rjieba.tag(claim):
        end = start + len(word)
        # The dictionary tags many ordinary words of two characters as names, so those need a second sign.
        is_proper, has_kind = tag in _PROPER, bool(_BEFORE_KIND.match(claim, end))
        if len(word) > 1 and (
            (is_proper and (len(word) > 2 or start == 0 or has_kind))
            or (_has_new_word(word) and (has_kind or tag in ("ns", "nz")))
        ):
            yield start, end, False
        start = end


def _has_new_word(text: str) -> bool:
    return any(len(word) == 1 for word in rjieba_cut()(text, False))


def _is_borne_out(name: str, bare: str, is_person: bool) -> bool:
    name = _KIND.sub("", _bare(name).rstrip("称说"))
    if len(name) < 2 or name[0] == "之" or name in bare or (not is_person and _COUNTED.fullmatch(name)):
        return True
    if is_person and len(name) < 6:
        # A tagger may take in a character of the next word, but 张伟明 is not 张伟.
        return len(name) > 3 and (name[:-1] in bare or name[1:] in bare)
    words = rjieba_cut()(name)
    return _is_shortened(name, bare, _GAP) or (len(words) > 1 and all(word in bare for word in words))


def _is_shortened(name: str, bare: str, gap: int) -> bool:
    """Say whether a text has a name's characters in order, with at most `gap` others between each two."""
    ends = {at + 1 for at, character in enumerate(bare) if character == name[:1]}
    for character in name[1:]:
        ends = {at + 1 for end in ends for at in range(end, end + gap + 1) if bare.startswith(character, at)}
    return bool(ends)
