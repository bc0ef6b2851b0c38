"""Which articles a query matches, and the words around each match."""

import re
from functools import cached_property, reduce
from itertools import dropwhile

import pyarrow as pa
import pyarrow.compute as pc

from redian.algorithms.search.query import And, Not, Or, Query, Term, parse, wanted_terms
from redian.algorithms.search.spelling import plain_form, spellings

MATCHES = pa.schema({"article_id": pa.string(), "in_title": pa.bool_(), "snippet": pa.string()})

_LETTER, _DIGIT = "A-Za-zÀ-ÖØ-öø-ɏＡ-Ｚａ-ｚ", "0-9０-９"
_SPACES = "[\t-\r \u00a0\u2000-\u200a\u202f\u3000]+"
_BEFORE, _AFTER = 25, 45
"""The characters that a snippet has around its match."""


class Matcher:
    def __init__(self, query: str) -> None:
        self._query = parse(query)
        self._wanted = list(wanted_terms(self._query))

    def matches(self, articles: pa.Table) -> pa.Table:
        """The `MATCHES` among articles that have an `article_id`, a `title` and a `text`, in their order."""
        found = articles.filter(_holds(self._query, articles))
        titles, texts = (pc.fill_null(found[name], "").to_pylist() for name in ("title", "text"))
        in_title = [bool(self._any_wanted.search(title)) for title in titles]
        snippets = list(map(self._snippet, titles, texts))
        return pa.table([found["article_id"], in_title, snippets], schema=MATCHES)

    def spans(self, text: str) -> list[tuple[int, int]]:
        """Where a text holds the wanted terms, so that they can be marked."""
        return [found.span() for found in self._any_wanted.finditer(text)]

    @cached_property
    def _any_wanted(self) -> re.Pattern[str]:
        return re.compile("|".join(map(_exact_pattern, self._wanted)) or "(?!)")

    def _snippet(self, title: str, text: str) -> str:
        """From the text if a term is there, else from the title. A query of only NOTs gets the text's opening."""
        for place in (text, title):
            if found := self._any_wanted.search(place):
                return _excerpt(place, max(0, found.start() - _BEFORE), found.end() + _AFTER)
        return _excerpt(text, 0, _BEFORE + _AFTER)


def _excerpt(text: str, start: int, end: int) -> str:
    return ("…" if start else "") + " ".join(text[start:end].split()) + ("…" if end < len(text) else "")


def _holds(query: Query, articles: pa.Table) -> pa.ChunkedArray:
    match query:
        case Term():
            return _holds_any([query], articles)
        case Not(part):
            return pc.invert(_holds(part, articles))
        case Or(parts):
            # However many names a list has, they take one pass over the text.
            terms = [part for part in parts if isinstance(part, Term)]
            others = [_holds(part, articles) for part in parts if not isinstance(part, Term)]
            return reduce(pc.or_, others, _holds_any(terms, articles))
        case And(parts):
            holds = _holds(parts[0], articles)
            for part in parts[1:]:  # Each reads only the articles that are still in question.
                holds = _narrowed(holds, _holds(part, articles.filter(holds)))
            return holds


def _narrowed(first: pa.ChunkedArray, second: pa.ChunkedArray) -> pa.ChunkedArray:
    """Where both hold. `second` has a value only for each row where `first` does."""
    return pc.replace_with_mask(first, first.combine_chunks(), second.combine_chunks())


def _holds_any(terms: list[Term], articles: pa.Table) -> pa.ChunkedArray:
    in_text = _scan(articles["text"], [term for term in terms if not term.title_only])
    return pc.or_(_scan(articles["title"], terms), in_text)


def _scan(texts: pa.ChunkedArray, terms: list[Term]) -> pa.ChunkedArray:
    if not terms:
        return pa.chunked_array([pa.repeat(False, len(texts))])
    pattern = "|".join(map(_scan_pattern, terms))
    # Arrow finds a pattern four times as fast if its first character has only one spelling. So a lone term is first
    # sought from such a character on.
    tail = "".join(dropwhile(lambda character: len(spellings(character)) > 1, terms[0].text))
    if len(terms) > 1 or tail in ("", terms[0].text):
        return _found(texts, pattern)
    likely = _found(texts, _spelt_out(tail))
    return _narrowed(likely, _found(texts.filter(likely), pattern))


def _found(texts: pa.ChunkedArray, pattern: str) -> pa.ChunkedArray:
    return pc.fill_null(pc.match_substring_regex(texts, pattern), False)


def _scan_pattern(term: Term) -> str:
    """For Arrow, whose expressions cannot look around, so that a neighbour becomes part of the match."""
    first, last = _run_of(term.text[0]), _run_of(term.text[-1])
    return (first and f"(?:^|[^{first}])") + _spelt_out(term.text) + (last and f"(?:[^{last}]|$)")


def _exact_pattern(term: Term) -> str:
    """For Python, which skips through a text far faster if a pattern starts with a character than if it looks back."""
    first, last = _run_of(term.text[0]), _run_of(term.text[-1])
    start = _spelt_out(term.text[0]) + (first and f"(?<![{first}].)")
    return start + _spelt_out(term.text[1:]) + (last and f"(?![{last}])")


def _run_of(character: str) -> str:
    """What may not touch a term that ends in this character: a letter goes on in letters, and a digit in digits."""
    return next((run for run in (_LETTER, _DIGIT) if re.match(f"[{run}]", plain_form(character))), "")


def _spelt_out(text: str) -> str:
    return "".join(_SPACES if one == " " else f"[{''.join(map(_literal, spellings(one)))}]" for one in text)


def _literal(character: str) -> str:
    return f"\\x{ord(character):02x}" if character.isascii() else character
