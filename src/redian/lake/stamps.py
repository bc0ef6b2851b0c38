"""The stamp in the footer of each lake file, which says what the file holds and how it came to be."""

from dataclasses import dataclass
from datetime import datetime

from pydantic import BaseModel


@dataclass(frozen=True)
class Recipe:
    """What a stage made a derived partition from. The partition is stale once any part would be different."""

    version: str
    """The stage's version and, after a `+`, the versions of the libraries that decide its output."""
    settings: str = ""
    """A digest of the settings, dictionaries and queries that it used."""
    inputs: str = ""
    """A digest of the data that it read."""


class Origin(BaseModel, frozen=True):
    """Where an import came from, and how it was read."""

    file: str
    imported_at: datetime
    options: str = ""
    is_warc: bool = False
    """Its pages are in the table of pages, in batches whose names end with its id."""
    is_boards: bool = False
    """Its rows are in the table of snapshots, and only its rejects are in its own batch."""
    replaces: str | None = None
    """The id of the earlier version that `--replace` removed for it."""


@dataclass(frozen=True)
class Expired:
    """Marks a batch of pages whose bodies retention has removed."""


Provenance = Recipe | Origin | Expired | None
"""How a file came to be. A batch that a crawl wrote needs no explanation, and has None."""

_EXPIRED = "expired"


@dataclass(frozen=True)
class Stamp:
    """The record of what a file holds and how it was made. It is in the file's footer, so the two cannot part."""

    provenance: Provenance
    output: str
    """A digest of the file's rows."""
    rows: int


def encode_provenance(provenance: Provenance) -> str:
    match provenance:
        case Recipe(version, settings, inputs):
            return f"{version} {settings} {inputs}"
        case Origin():
            return provenance.model_dump_json()
        case Expired():
            return _EXPIRED
        case _:
            return ""


def decode_provenance(text: str) -> Provenance:
    if not text:
        return None
    if text == _EXPIRED:
        return Expired()
    if text.startswith("{"):
        return Origin.model_validate_json(text)
    return Recipe(*text.split(" ", 2))
