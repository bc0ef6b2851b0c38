"""House style: one script for every line, and one spelling of each known name."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice, product

import pyarrow as pa
import pyarrow.compute as pc
from ahocorasick_rs import AhoCorasick, MatchKind

from redian.algorithms.lines.scripts import has_traditional, to_simplified, to_traditional
from redian.algorithms.subjects.gazetteer import is_false_friend, lacks_cue, stands_alone
from redian.algorithms.subjects.names import Known
from redian.algorithms.text.folding import fold
from redian.algorithms.text.segmenting import rjieba_cut, tagged
from redian.core.bundled import INCLUDE
from redian.core.choices import Script

BUNDLED = INCLUDE / "house_names.txt"

_OTHER_DOTS = re.compile("(?<=[一-鿿])[‧・](?=[一-鿿])")
_GLOSS = r"[”’]?\s?(?:[（(]|[，,（(]?.{0,2}[译称名叫][为作]?)[“‘]?"
"""What stands between two spellings that a text gives on purpose, as in 英伟达（辉达）."""
_JOINING_TAGS = tuple("cdfmpqruvyz")
"""How the tags of verbs and of function words begin. Such a word stands beside a name without being part of it."""
_CONTEXT, _MOST_FORMS = 8, 64


@dataclass(frozen=True)
class _Name:
    simplified: str
    traditional: str = ""
    """Given only where converting would go wrong."""
    cues: Sequence[str] = ()
    false_friends: Sequence[str] = ()
    is_doubtful: bool = False
    """This spelling may also be an ordinary word, or part of another name."""


class HouseStyle:
    def __init__(self, script: Script = "simplified", own: Iterable[tuple[str, Known]] = ()) -> None:
        """`own` has the user's spellings, folded. A bundled name that is among them takes its other spellings along."""
        self._is_simplified = script == "simplified"
        self.script = to_simplified if self._is_simplified else to_traditional
        """Converts a text's characters and quotation marks, and respells nothing."""
        names = {word: _own_name(word, known.name) for word, known in own}
        self._names = dict(_bundled())
        for word, old in _bundled().items():
            if new := names.get(old.simplified):
                self._names[word] = replace(old, simplified=new.simplified, traditional=new.traditional)
        self._names |= {word: self._guarded(word, name) for word, name in names.items()}
        self._finder = AhoCorasick(list(self._names), matchkind=MatchKind.LeftmostLongest)

    def text(self, text: str) -> str:
        text = _OTHER_DOTS.sub("·", text)
        plain = to_simplified(text)
        styled = plain if self._is_simplified else to_traditional(text)
        if len(styled) != len(plain):  # The names are found in one, and replaced at the same places in the other.
            styled = self.script(plain)
        found = self._finder.find_matches_as_indexes(plain)
        for _, start, end in reversed(found):
            name = self._names[plain[start:end]]
            if name.is_doubtful and not (has_traditional(text) and _stands_clear(plain, start, end, found)):
                continue
            if (spelling := self._spelling(name)) != styled[start:end] and _is_meant(name, plain, start, end):
                styled = styled[:start] + spelling + styled[end:]
        return styled

    def keywords(self, line: str, headline: str | None = None) -> str:
        """Style a list of keywords, in which two spellings of a name become one word.

        Keywords are always simplified, so a doubtful spelling follows the styled headline.
        """
        words = self.text(line).split(", ")
        for place, name in enumerate(map(self._names.get, line.split(", "))):
            if name and name.is_doubtful and self._spelling(name) in (headline or ""):
                words[place] = self._spelling(name)
        styled = ", ".join(words)
        return line if styled == line else ", ".join(dict.fromkeys(words))

    def table(self, rows: pa.Table) -> pa.Table:
        """Style whichever of the columns `headline`, `summary`, `sentences` and `keywords` a table has."""
        for place, field in enumerate(rows.schema):
            if field.name in ("headline", "summary", "sentences"):
                rows = rows.set_column(place, field, _mapped(self.text, rows[field.name].combine_chunks()))
        if (place := rows.schema.get_field_index("keywords")) >= 0:
            headlines = rows["headline"].to_pylist() if "headline" in rows.column_names else [""] * len(rows)
            lines = zip(rows["keywords"].to_pylist(), headlines, strict=True)
            styled = [line and self.keywords(line, headline) for line, headline in lines]
            rows = rows.set_column(place, rows.field(place), pa.array(styled, rows.field(place).type))
        return rows

    def with_former_spellings(self, document: str) -> str:
        """Add to a document each passage that this style may have respelt, in the forms that its source may have had.

        Folding undoes the rest of the style, so a search of the result finds the source's own words.
        """
        groups = defaultdict(set, {"着": {"着", "著"}})
        for word, name in self._names.items():
            groups[name.simplified] |= {word, fold(name.simplified)}
        others = {word: sorted(group) for group in groups.values() if len(group) > 1 for word in group}
        words = re.compile(f"({'|'.join(map(re.escape, sorted(others, key=len, reverse=True)))})")
        document, reach = fold(document), _CONTEXT + max(map(len, others))
        passages = {document[max(0, one.start() - reach) : one.end() + reach] for one in words.finditer(document)}

        def forms(passage: str) -> Iterator[str]:
            choices = (others.get(piece, [piece]) for piece in words.split(passage))
            return map("".join, islice(product(*choices), _MOST_FORMS))

        return "\n".join([document, *(form for passage in passages for form in forms(passage))])

    def _spelling(self, name: _Name) -> str:
        if self._is_simplified:
            return name.simplified
        return name.traditional or to_traditional(name.simplified)

    def _guarded(self, word: str, name: _Name) -> _Name:
        """Keep the bundled cues and false friends of a word that the user lists too."""
        old = self._names.get(word, name)
        return replace(name, cues=old.cues, false_friends=old.false_friends)


def _own_name(word: str, name: str) -> _Name:
    """A shorter or a longer form of a name, such as 青港 for 青岚港务, is no other spelling of it, and stays."""
    shorter, longer = sorted((word, fold(name)), key=len)
    rest = iter(longer)
    if shorter != longer and all(character in rest for character in shorter):
        return _Name(word)
    return _Name(to_simplified(name), to_traditional(name))


def _is_meant(name: _Name, text: str, start: int, end: int) -> bool:
    """Say whether a listed word stands for its name here, and may be respelt."""
    word = text[start:end]
    has_friend = any(text.startswith(one, start - one.find(word)) for one in name.false_friends if word in one)
    has_cue = not name.cues or any(cue in text for cue in name.cues)
    if has_friend or not has_cue or is_false_friend(text, start, end) or lacks_cue(word, text):
        return False
    pair = "|".join(map(re.escape, (word, name.simplified)))
    if word != name.simplified and re.search(f"({pair}){_GLOSS}(?!\\1)(?:{pair})", text):
        return False
    return stands_alone(text, start, end) and not _overlaps_a_word(text, start, end)


def _stands_clear(text: str, start: int, end: int, names: Sequence[tuple[int, int, int]]) -> bool:
    """Say whether nothing beside a span may belong to it, as 金 does in 金辉达 and Vans in Vans范斯."""
    before = max([0, start - _CONTEXT, *(last for _, _, last in names if last <= start)])
    after = min([end + _CONTEXT, *(first for _, first, _ in names if first >= end)])
    cut = rjieba_cut()
    beside = [*cut(text[before:start], False)[-1:], *cut(text[end:after], False)[:1]]
    if re.search("[a-z]$", text[before:start]):
        return False
    return all(tagged(word)[0][1].startswith(_JOINING_TAGS) for word in beside if re.fullmatch("[一-鿿]", word))


def _overlaps_a_word(text: str, start: int, end: int) -> bool:
    """Say whether a word of the dictionary runs into a span from before it, or holds all of it and more."""
    place = max(0, start - _CONTEXT)
    for token in rjieba_cut()(text[place : end + _CONTEXT], False):
        if place + len(token) > start:
            return place < start or place + len(token) > end
        place += len(token)
    return False


def _mapped(style: Callable[[str], str], texts: pa.Array) -> pa.Array:
    if pa.types.is_list(texts.type):
        offsets = pc.subtract(texts.offsets, texts.offsets[0])
        return pa.ListArray.from_arrays(offsets, _mapped(style, texts.flatten()), texts.type)
    return pa.array([text and style(text) for text in texts.to_pylist()], texts.type)


@cache
def _bundled() -> dict[str, _Name]:
    names: dict[str, _Name] = {}
    for line in BUNDLED.read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            (first, *others), cues, false_friends, *_ = map(str.split, f"{line}||".split("|"))
            simplified, _, traditional = first.partition("=")
            name = names[simplified] = _Name(simplified, traditional, cues, false_friends)
            names |= {word.rstrip("?"): replace(name, is_doubtful=word.endswith("?")) for word in others}
    return names
