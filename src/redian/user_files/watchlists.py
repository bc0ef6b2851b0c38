"""`HOME/watchlists.yaml`: the subjects to follow, each a name, a query and perhaps a title."""

from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field, RootModel, StringConstraints, model_validator

from redian.algorithms.search.query import is_bare_words, parse
from redian.algorithms.subjects.watching import subject_words
from redian.core import yaml_files
from redian.core.printing import printable
from redian.core.yaml_files import DoubleQuoted, Name, Section
from redian.errors import RedianError
from redian.user_files.lists import as_spellings


def _check_query(query: str) -> str:
    try:
        parse(query)
    except RedianError as error:
        raise ValueError(str(error)) from None
    return query.strip()


def _refuse_lost_quotes(query: object) -> object:
    """Stop at `match: "iPhone 15"`, whose quotes YAML takes for itself, so that no phrase would be left."""
    if isinstance(query, DoubleQuoted) and is_bare_words(_check_query(query)):
        raise ValueError(f"YAML drops these quotes; write '\"{query}\"' for the phrase, or '{query}' for all the words")
    return query


def _check_word(word: str) -> str:
    if any(mark in word for mark in '"“”＂'):
        raise ValueError("a subject is a plain word, with no quotation marks in it")
    return " ".join(word.split())


_Word = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=60), AfterValidator(_check_word)
]


def _on_one_line(title: object) -> object:
    return " ".join(printable(title).split()) if isinstance(title, str) else title


_Title = Annotated[str, StringConstraints(min_length=1, max_length=80), BeforeValidator(_on_one_line)]


class Watchlist(Section):
    match: Annotated[str, AfterValidator(_check_query), BeforeValidator(_refuse_lost_quotes)]
    subject: Annotated[tuple[_Word, ...], BeforeValidator(as_spellings), Field(max_length=60)] = ()
    """The words that name the subject, if they are not the query's first part."""
    # A digest is made of the dumped fields, so leaving the title out keeps a new one from making any mention stale.
    title: _Title | None = Field(None, exclude=True)
    """What readers call the list, if not by its name."""

    @property
    def subject_words(self) -> list[str]:
        """The words that name the subject. A query that only excludes has none."""
        return list(self.subject) or subject_words(parse(self.match))

    @model_validator(mode="before")
    @classmethod
    def _show_the_form(cls, values: object) -> object:
        if not isinstance(values, dict):
            raise ValueError("write a list as NAME: {match: QUERY}")
        return values


_Watchlists = RootModel[dict[Name, Watchlist]]


def load_watchlists(path: Path) -> dict[str, Watchlist]:
    """Return the lists in the order of their names. The file is read as text, so `match: 315` is a word."""
    if not path.exists():
        return {}
    lists = yaml_files.load(path, _Watchlists, as_text=True).root
    return {name: lists[name] for name in sorted(lists)}
