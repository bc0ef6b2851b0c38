"""`HOME/names.yaml`: the user's own people and organisations, each with its other spellings."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from pydantic import BeforeValidator, StringConstraints, model_validator

from redian.algorithms.subjects.names import Known
from redian.algorithms.subjects.tagger import ORGANISATION, PERSON
from redian.algorithms.text.folding import fold
from redian.core import yaml_files
from redian.core.yaml_files import Section
from redian.user_files.lists import as_spellings

_Spelling = Annotated[str, StringConstraints(strip_whitespace=True, min_length=2, max_length=60)]
_Entries = dict[_Spelling, Annotated[tuple[_Spelling, ...], BeforeValidator(as_spellings)]]

Spellings = tuple[tuple[str, Known], ...]


class OwnNames(Section):
    people: _Entries = {}
    organisations: _Entries = {}

    def spellings(self) -> Iterator[tuple[str, Known]]:
        """Yield each spelling, folded as the texts are, with the name that it stands for."""
        for name_type, entries in ((PERSON, self.people), (ORGANISATION, self.organisations)):
            for name, others in entries.items():
                for spelling in (name, *others):
                    yield fold(spelling), Known(name, name_type)

    @model_validator(mode="after")
    def _one_name_for_each_spelling(self) -> "OwnNames":
        seen: dict[str, Known] = {}
        for spelling, known in self.spellings():
            if seen.setdefault(spelling, known) != known:
                raise ValueError(f"{spelling} is given for both {seen[spelling].name} and {known.name}")
        return self


def load_spellings(path: Path) -> Spellings:
    """Return each spelling in the user's file of names, with the name that it stands for."""
    return tuple(yaml_files.load(path, OwnNames, as_text=True).spellings()) if path.exists() else ()
