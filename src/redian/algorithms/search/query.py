"""Reading a query. NOT binds tightest, then AND, which a space also means, and then OR."""

import re
import unicodedata
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from redian.algorithms.search.patterns import UNSEEN
from redian.errors import RedianError

MOST_CHARACTERS = 5000
MOST_TERMS = 1000
LONGEST_TERM = 200
MOST_BRACKETS = 30
_SHOWN = 30
"""The characters of a query that an error shows on each side of its fault."""


@dataclass(frozen=True)
class Term:
    """A word or a phrase."""

    text: str
    title_only: bool = False


@dataclass(frozen=True)
class Not:
    part: "Query"


@dataclass(frozen=True)
class And:
    parts: tuple["Query", ...]


@dataclass(frozen=True)
class Or:
    parts: tuple["Query", ...]


Query = Term | Not | And | Or


class QueryError(RedianError):
    """A fault in a query. Its message marks the place with ▶, since an error has only one line."""

    def __init__(self, query: str, place: int, fault: str) -> None:
        shown = f"{query[max(0, place - _SHOWN) : place]}▶{query[place : place + _SHOWN]}"
        super().__init__(f"{fault}, at character {place + 1} of the query: {' '.join(shown.split())}")


def parse(query: str) -> Query:
    if len(query) > MOST_CHARACTERS:
        raise RedianError(f"a query has at most {MOST_CHARACTERS:,} characters, and this one has {len(query):,}")
    query = re.sub(f"[{UNSEEN}]", "", unicodedata.normalize("NFC", query))
    if not query.strip():
        raise RedianError("the query is empty")
    return _Parser(query).whole()


def wanted_terms(query: Query, is_wanted: bool = True) -> Iterator[Term]:
    """Yield the terms that a match may hold, as opposed to those that it must lack."""
    match query:
        case Term() if is_wanted:
            yield query
        case Not(part):
            yield from wanted_terms(part, not is_wanted)
        case And(parts) | Or(parts):
            for part in parts:
                yield from wanted_terms(part, is_wanted)


def is_bare_words(query: str) -> bool:
    """Say whether a query is several words with nothing but spaces between them."""
    types = [token.type for token in _tokens(query)][:-1]
    return len(types) > 1 and set(types) == {"word"}


# A Chinese keyboard types the full-width marks, so they mean the same.
_TOKEN = re.compile(
    r"""
      (?P<open>   [(（] )
    | (?P<close>  [)）] )
    | (?P<phrase> ["“”＂] [^"“”＂]* ["“”＂] )
    | (?P<quote>  ["“”＂] )
    | (?P<field>  (?: [A-Za-zＡ-Ｚａ-ｚ]+ | 标题 | 標題 ) [:：] (?!//) )
    | (?P<word>   [^\s()（）"“”＂]+ )
    """,
    re.VERBOSE,
)
# What other search boxes take for operators. As words they would match nothing, and not say why.
_HAN = "[\u3400-\u9fff]"
_FOREIGN_OPERATOR = re.compile(rf"^[-+!](?:[^\W\d]|$)|^&$|&&|\||&(?={_HAN})|(?<={_HAN})&|^(?:或者?|[与與且非])$")
_OPERATOR_WORD = "(?:AND|OR|NOT|and|or|not)"
_SLIPS = {
    _FOREIGN_OPERATOR: "the operators are AND, OR and NOT",
    re.compile(rf"(?<={_HAN}){_OPERATOR_WORD}(?![A-Z]|[a-z])|(?<![A-Za-z]){_OPERATOR_WORD}(?={_HAN})"): (
        "an operator needs a space on each side"
    ),
    re.compile(rf"(?<={_HAN})(?:AND|OR|NOT)(?=[A-Z][a-z])|(?<=[a-z])(?:AND|OR|NOT)(?={_HAN})"): (
        "an operator needs a space on each side"
    ),
    re.compile(r"[、;]|(?<!\d),|,(?!\d)"): "write OR between words for any of them, or a space for all",
    re.compile(r"^['‘「『]"): 'a phrase takes "double quotes"',
    re.compile(rf"(?<=\w)\*$|(?<={_HAN})\*"): "there are no wildcards",
}
"""Patterns for mistakes in a bare word of a query, each with what to say of it."""


@dataclass(frozen=True)
class _Token:
    type: str
    text: str
    place: int


def _tokens(query: str) -> Iterator[_Token]:
    for found in _TOKEN.finditer(query):
        name, place = str(found.lastgroup), found.start()
        plain = unicodedata.normalize("NFKC", found[0]).upper()
        if name == "quote":
            raise QueryError(query, place, "this quotation mark is never closed")
        if name == "phrase" and not found[0][1:-1].strip():
            raise QueryError(query, place, "this phrase is empty")
        if name == "field" and plain not in ("TITLE:", "标题:", "標題:"):
            raise QueryError(query, place, "the only field is title:, so put other text with a colon in quotes")
        if len(found[0]) > LONGEST_TERM:
            raise QueryError(query, place, f"a word or a phrase has at most {LONGEST_TERM} characters")
        for slip, advice in _SLIPS.items() if name == "word" else ():
            if inside := slip.search(unicodedata.normalize("NFKC", found[0])):
                raise QueryError(query, place + inside.start(), f"{advice}, so put this in quotes if it is text")
        if name == "word" and plain in ("AND", "OR", "NOT"):
            name = plain
        yield _Token(name, found[0][1:-1] if name == "phrase" else found[0], place)
    yield _Token("end", "", len(query))


class _Parser:
    def __init__(self, query: str) -> None:
        self._query, self._left = query, deque(_tokens(query))
        if (count := sum(token.type in ("word", "phrase") for token in self._left)) > MOST_TERMS:
            raise RedianError(f"a query has at most {MOST_TERMS:,} words and phrases, and this one has {count:,}")

    def whole(self) -> Query:
        query = self._alternatives(title_only=False, depth=0)
        if stray := self._take("close"):
            raise QueryError(self._query, stray.place, "this bracket was never opened")
        return query

    def _alternatives(self, title_only: bool, depth: int) -> Query:
        parts = [self._requirements(title_only, depth)]
        while self._take("OR"):
            parts.append(self._requirements(title_only, depth))
        return Or(tuple(dict.fromkeys(parts))) if len(parts) > 1 else parts[0]

    def _requirements(self, title_only: bool, depth: int) -> Query:
        parts = [self._single(title_only, depth)]
        while self._take("AND") or self._left[0].type not in ("OR", "close", "end"):
            parts.append(self._single(title_only, depth))
        return And(tuple(dict.fromkeys(parts))) if len(parts) > 1 else parts[0]

    def _single(self, title_only: bool, depth: int) -> Query:
        """Read a term or a bracket, with any NOT and title: before it."""
        is_negated = False
        while prefix := self._take("NOT", "field"):
            is_negated ^= prefix.type == "NOT"
            title_only |= prefix.type == "field"
        query: Query
        if term := self._take("word", "phrase"):
            query = Term(" ".join(term.text.split()), title_only)
        elif bracket := self._take("open"):
            if depth == MOST_BRACKETS:
                raise QueryError(self._query, bracket.place, f"brackets go at most {MOST_BRACKETS} deep")
            query = self._alternatives(title_only, depth + 1)
            if not self._take("close"):
                raise QueryError(self._query, bracket.place, "this bracket is never closed")
        else:
            raise QueryError(self._query, self._left[0].place, "a word or a phrase is missing")
        return Not(query) if is_negated else query

    def _take(self, *types: str) -> _Token | None:
        return self._left.popleft() if self._left[0].type in types else None
