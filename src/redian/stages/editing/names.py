"""`HOME/names.yaml`: the user's own people and organisations, each with its other spellings."""

import re
from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import BeforeValidator, StringConstraints, model_validator

from redian.algorithms.subjects.gazetteer import Finder
from redian.algorithms.subjects.names import ORGANISATION, PERSON, Known, name_finder
from redian.algorithms.text.folding import fold
from redian.core import yaml_files
from redian.core.yaml_files import Section
from redian.home import Home


def as_list(value: Any) -> Any:
    """Read one word as a list of one, and nothing as an empty list."""
    return value if isinstance(value, list | dict) else [value] if value else []


_WIDE = r"[^\x00-\u2e7f]"
_SEPARATOR = re.compile(rf"[，、；;|｜]|(?<={_WIDE})\s*[,/／]|[,/／]\s*(?={_WIDE})|(?<={_WIDE})\s+(?={_WIDE})")
"""What people type between names. A comma, a slash or a space between Latin words may be part of one."""


def as_spellings(value: Any) -> Any:
    """Read a list of names, however they were separated."""
    if isinstance(value, str) and any("," in name for name in _SEPARATOR.split(value)):
        raise ValueError("a comma may part two names or be part of one; write [A, B] for two, or ['A, B'] for one")
    items = as_list(value)
    if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
        return items
    return [name for item in items for name in _SEPARATOR.split(item) if name.strip()]


_Spelling = Annotated[str, StringConstraints(strip_whitespace=True, min_length=2, max_length=60)]
_Entries = dict[_Spelling, Annotated[tuple[_Spelling, ...], BeforeValidator(as_spellings)]]

Spellings = tuple[tuple[str, Known], ...]


class OwnNames(Section):
    people: _Entries = {}
    organisations: _Entries = {}

    def spellings(self) -> Iterator[tuple[str, Known]]:
        """Yield each spelling, folded as the texts are, with the name that it stands for."""
        for kind, entries in ((PERSON, self.people), (ORGANISATION, self.organisations)):
            for name, others in entries.items():
                for spelling in (name, *others):
                    yield fold(spelling), Known(name, kind)

    @model_validator(mode="after")
    def _one_name_for_each_spelling(self) -> "OwnNames":
        seen: dict[str, Known] = {}
        for spelling, known in self.spellings():
            if seen.setdefault(spelling, known) != known:
                raise ValueError(f"{spelling} is given for both {seen[spelling].name} and {known.name}")
        return self


def load_names(home: Home) -> Finder[Known]:
    """Return a finder of the bundled names and the user's own."""
    return name_finder(own_spellings(home))


def own_spellings(home: Home) -> Spellings:
    """Return each spelling in the user's file of names, with the name that it stands for."""
    if not home.names_file.exists():
        return ()
    return tuple(yaml_files.load(home.names_file, OwnNames, as_text=True).spellings())
