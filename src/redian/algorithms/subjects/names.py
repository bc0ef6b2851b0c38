"""The people and organisations in an article's opening, each under one spelling, and which of them it is about."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from operator import attrgetter

from redian.algorithms.linear import Linear
from redian.algorithms.subjects.gazetteer import Finder, is_false_friend, is_homonym, lacks_cue, lines_of, stands_alone
from redian.algorithms.subjects.models import size_class
from redian.algorithms.subjects.name_shapes import SURE, brand_of, longer_name, shaped_names
from redian.algorithms.subjects.places import CHINA, foreign_country_before, is_place
from redian.algorithms.subjects.tagger import ORGANISATION, PERSON, Span

MOST_MAIN = 3

_LEAST_SCORE = -0.6
"""A name is main from odds of about one in two, since a missing name costs as much as a wrong one."""
_LEAST_SCORE_OF_FIRST = -1.0
_LEAST_LEAD = 35

_SPEAKER = re.compile(r"(?:\d+(?:天\d+|连)板)?([*\w]{2,8}):")
"""A title such as 传音控股:净利润下降 starts with who speaks."""
_LATIN_WORD = re.compile(r"[A-Z](?<![A-Za-z\d.-].)[A-Za-z]{2,}(?: [A-Z][a-z]+)?(?![A-Za-z\d.-])")
_NAME_SHAPE = re.compile(r"\*?[^\W\d_](?:[\w·&-]|\(\w+\)|(?<=[A-Za-z]) (?=[A-Z])){1,23}")
_NAMELESS = re.compile("某|^恒生科技|先生$|女士$|^[小老阿].$|.的..|..一(?:家|所|私立|公司|医院|企业|[中小]学|[学高]校)")
_LEGAL_FORM = re.compile(r"(?<=..)(?:股份有限|有限责任|有限)公司$")
_CREDIT = re.compile(
    r"记者|编辑|作者|来源|摄影|[”》]?(?:\d+月)?(?:\d+日)?(?:报道|消息|获悉|讯|电[ ,(]|客户端|摄|[供]?图)"
)
_BEFORE_CREDIT = ("记者", "记者 ", "记者:", "编导:", "制作:", "来源:", "据", "《")
_OUTLET = re.compile("(?:[新联透博同讯斯]社|[日时晚商邮周]报|新闻|新闻网|电视台|广播公司)$|^新华社|^央视")
_LATIN_EDGE = re.compile(r"(?<=[A-Za-z])(?=[一-鿿])|(?<=[一-鿿])(?=[A-Za-z])")


@dataclass(frozen=True)
class Known:
    """A name on the bundled list, or on the user's."""

    name: str
    type: str
    country: str | None = None
    is_office: bool = False
    """Other countries and provinces have one too, as with 外交部."""


@dataclass(slots=True)
class Name:
    """A person or an organisation in one opening."""

    name: str
    type: str
    origin: str
    """What found it: `list`, `tagger`, or `title` for a guess from the title's shape."""
    country: str | None = None
    lead: int = 0
    """How sure the tagger is of it, if the tagger found it."""
    spans: list[tuple[int, int]] = field(default_factory=list)
    is_main: bool = False

    @property
    def is_sure(self) -> bool:
        return self.origin == "list" or self.lead >= _LEAST_LEAD


def name_finder(own: Iterable[tuple[str, Known]] = ()) -> Finder[Known]:
    """Make a finder of the bundled names and the user's own spellings, which win.

    A bundled name that the user gives as a spelling of another takes all its own spellings along.
    """
    spellings = dict(own)
    if not spellings:
        return _bundled_finder()
    bundled = _bundled_finder().meanings
    renamed = {old: spellings[old.name] for old in bundled.values() if old.name in spellings}
    return Finder({word: renamed.get(known, known) for word, known in bundled.items()} | spellings)


@cache
def _bundled_finder() -> Finder[Known]:
    meanings = {}
    for name_type, country, *words in map(str.split, lines_of("names")):
        published_type = PERSON if name_type == PERSON else ORGANISATION
        known = Known(words[0], published_type, None if country == "-" else country, name_type == "office")
        for word in words:
            meanings[word] = meanings[_LATIN_EDGE.sub(" ", word)] = known
    return Finder(meanings)


def candidates(opening: str, tagged: Sequence[Span], finder: Finder[Known]) -> list[Name]:
    """Gather the names that the lists, the tagger and the title's shape suggest, in the order of their first places."""
    names: dict[str, Name] = {}
    taken = bytearray(len(opening))
    shaped = shaped_names(opening, tagged)
    for start, end, known in _listed(opening, tagged, finder):
        word = opening[start:end]
        if _is_short_chinese(known, word) and (longer := longer_name(opening, word)):
            shaped[longer] = PERSON
        elif not (shaped and _is_in_shaped_person(opening, start, word, shaped)):
            if known.name not in names:
                names[known.name] = Name(known.name, known.type, "list", known.country)
            names[known.name].spans.append((start, end))
            taken[start:end] = b"\1" * (end - start)

    # These go before the tagger's, which may be pieces of them.
    for word in sorted(shaped, key=len):
        if name := _shaped_name(opening, word, shaped[word], tagged, taken):
            names.setdefault(word, name)

    # Of a word's several places, the one that the tagger is surest of comes last, and gives its type.
    suggested = {
        opening[start:end]: (name_type, "tagger", lead)
        for start, end, name_type, lead in sorted(tagged, key=attrgetter("lead"))
        if 1 not in taken[start:end] and (not opening[end - 1].isascii() or stands_alone(opening, start, end))
    }
    # Short spellings go first, so that 长峰医院 takes the places of 北京长峰医院, and the two are one name.
    words = sorted(suggested, key=len)
    for word in sorted(_title_guesses(opening), key=len):
        if word not in suggested:
            suggested[word] = (ORGANISATION, "title", 0)
            words.append(word)
    for word in words:
        name_type, origin, lead = suggested[word]
        if word in finder.meanings or not _NAME_SHAPE.fullmatch(word) or _NAMELESS.search(word) or is_place(word):
            continue
        if name_type == PERSON and _is_cut_short(opening, word, suggested):
            continue
        spelling = _plain_spelling(word, name_type)
        if spans := _take(opening, spelling, taken):
            names.setdefault(spelling, Name(spelling, name_type, origin, None, lead)).spans.extend(spans)
    return sorted(names.values(), key=attrgetter("spans"))


def _shaped_name(opening: str, word: str, name_type: str, tagged: Sequence[Span], taken: bytearray) -> Name | None:
    """Take a name's places. A firm takes those of its brand too, unless that starts another name."""
    if _NAMELESS.search(word) or not (spans := _take(opening, word, taken)):
        return None
    leads = {opening[span.start : span.end]: span.lead for span in tagged}
    if name_type == ORGANISATION:
        brand = brand_of(word)
        others = (other for other in leads if other.startswith(brand) and not word.startswith(other))
        if all(other[len(brand)].isascii() for other in others):  # 驰鹿S5 is the firm's own product.
            spans = sorted(spans + _take(opening, brand, taken))
    return Name(word, name_type, "tagger", None, max(SURE, leads.get(word, 0)), spans)


def _take(opening: str, word: str, taken: bytearray) -> list[tuple[int, int]]:
    """Return the places of a word that no other name has taken, and mark them as taken."""
    spans = []
    start = opening.find(word)
    while start >= 0:
        end = start + len(word)
        if 1 not in taken[start:end]:
            spans.append((start, end))
            taken[start:end] = b"\1" * len(word)
        start = opening.find(word, end)
    return spans


def _is_cut_short(opening: str, word: str, suggested: Mapping[str, tuple[str, str, int]]) -> bool:
    """Tell whether a person's name is everywhere just the start of a longer one, as 王宁 is of 王宁远."""
    start = opening.find(word)
    end = start + len(word)
    for longer in (opening[start : end + 1], opening[start : end + 2]):
        if longer != word and longer in suggested and suggested[longer][0] == PERSON:
            return opening.count(longer) == opening.count(word)
    return False


def _is_in_shaped_person(opening: str, start: int, word: str, shaped: Mapping[str, str]) -> bool:
    """Tell whether a listed name is here a piece of a person's, as 别克 is of 努尔兰·别克."""
    people = (name for name, name_type in shaped.items() if name_type == PERSON and word in name and word != name)
    return any(opening.startswith(name, start - name.index(word)) for name in people)


def _listed(opening: str, tagged: Sequence[Span], finder: Finder[Known]) -> Iterator[tuple[int, int, Known]]:
    for start, end, known in finder.find(opening):
        word = opening[start:end]
        if is_homonym(word) and (is_false_friend(opening, start, end) or lacks_cue(word, opening)):
            continue
        if known.is_office:
            if opening.startswith("长", end):  # 国防部长 is a person's title.
                continue
            if owner := foreign_country_before(opening, start):
                yield owner.start, end, Known(owner.name + opening[start:end], known.type, owner.code)
            elif not opening.endswith(("省", "市", "县", "区"), 0, start):
                yield start, end, known
        elif not (_is_short_chinese(known, word) and _begins_longer_name(start, end, tagged)):
            yield start, end, known


def _is_short_chinese(known: Known, word: str) -> bool:
    return len(word) == 2 and known.type == PERSON and known.country == CHINA


def _begins_longer_name(start: int, end: int, tagged: Sequence[Span]) -> bool:
    """Tell whether a Chinese name of two characters is only the start of one of three, as 李强 is of 李强华."""
    return any(span[:3] == (start, end + 1, PERSON) for span in tagged)


def _title_guesses(opening: str) -> list[str]:
    title = opening.partition("\n")[0]
    speaker = _SPEAKER.match(title)
    return ([speaker[1]] if speaker else []) + _LATIN_WORD.findall(title)


def _plain_spelling(word: str, name_type: str) -> str:
    """Drop a foreigner's given names and a company's legal form, as a headline does."""
    if name_type == PERSON:
        short = word.rpartition("·")[2]
    else:
        short = _LEGAL_FORM.sub("", word) if word.endswith("公司") else word
    return short if len(short) > 1 else word


def features(opening: str, names: Sequence[Name]) -> Iterator[list[str]]:
    """Describe each name by where it stands, how often, and between which characters."""
    title_end = opening.index("\n")
    in_title = min(sum(name.spans[0][0] < title_end and name.origin != "title" for name in names), 4)
    crowd = size_class(len(names))
    for rank, name in enumerate(names):
        start, end = name.spans[0]
        part = "title" if start < title_end else "text"
        in_text = None
        for span in name.spans:
            if span[0] > title_end:
                in_text = span
                break
        text_place = size_class((in_text[0] - title_end) // 8) if in_text else "none"
        yield [
            *_standing(part, min(rank, 4), in_title, crowd, text_place),
            *_finding(part, name.type, name.origin, min(len(name.spans), 5), len(name.name), min(name.lead // 25, 6)),
            f"{name.type} ends {name.name[-1]}",
            f"ends {name.name[-2:]}",
            f"{part} after {opening[start - 1 : start]}",
            f"{part} before {opening[end : end + 1]}",
            f"before {opening[end : end + 2]}",
            f"in text before {opening[in_text[1] : in_text[1] + 2] if in_text else ''}",
            f"credit {_is_credit(opening, start, end)}",
        ]


# These features have few values. Remembering them is quicker than spelling them out for each name.
@cache
def _standing(part: str, rank: int, in_title: int, crowd: int, text_place: int | str) -> tuple[str, ...]:
    described = f"rank {rank}", f"beside {in_title}", f"crowd {crowd}", f"first in text {text_place}"
    return tuple(f"{part} {feature}" for feature in described)


@cache
def _finding(part: str, name_type: str, origin: str, count: int, length: int, lead: int) -> tuple[str, ...]:
    return (
        f"{part} {name_type} {origin}",
        f"{part} count {count}",
        f"{origin} count {count}",
        f"{origin} {name_type} length {min(length, 9)}",
        f"{origin} lead {lead}",
    )


def choose_main(names: Sequence[Name], scores: Sequence[float]) -> None:
    """Mark the best few names as main."""
    order = sorted(range(len(names)), key=scores.__getitem__, reverse=True)
    for rank, number in enumerate(order[:MOST_MAIN]):
        names[number].is_main = scores[number] > (_LEAST_SCORE if rank else _LEAST_SCORE_OF_FIRST)


def names_in(opening: str, tagged: Sequence[Span], finder: Finder[Known], model: Linear) -> list[Name]:
    """Return an opening's names. A doubtful name, a reporter or a cited outlet is kept only if it is main."""
    if not (names := candidates(opening, tagged, finder)):
        return []
    choose_main(names, [model.score(found) for found in features(opening, names)])
    return [name for name in names if name.is_main or not (_is_doubtful(name) or _is_credit(opening, *name.spans[0]))]


def _is_doubtful(name: Name) -> bool:
    return not name.is_sure or (name.origin != "list" and bool(_OUTLET.search(name.name)))


def _is_credit(opening: str, start: int, end: int) -> bool:
    """Tell whether a name is that of a reporter, or of the outlet that is cited."""
    return bool(_CREDIT.match(opening, end)) or opening.endswith(_BEFORE_CREDIT, 0, start)
