"""The desk's corrections, as numbered batches that are only added. An undo is a batch too.

Only one process can create the next number, so whoever adds a batch has seen all the earlier ones.
"""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from datetime import datetime
from typing import Any

from redian.core.workers import map_threads
from redian.errors import DamagedFileError
from redian.lake.storage.base import Storage
from redian.lake.storage.numbered import Numbered

FOLDER = "lake/corrections"
_READ_AT_ONCE = 16

_known: dict[str, dict[tuple[int, str], "Batch"]] = {}
"""The batches last read from each home, by number and version, so that a bucket sends each only once."""


@dataclass(frozen=True)
class Batch:
    number: int
    made_at: datetime
    made_by: str
    why: str
    story_ids: list[str]
    """The stories that it touches, by their ids at that time."""
    correction: dict[str, Any]
    """One key of `corrections.yaml`, with its lines as the editor gave them. It is empty in an undo."""
    undoes: int | None = None
    articles: dict[str, list[str]] = field(default_factory=dict)
    """For each story or line that it words, judges or hides, the ids of the articles that the editor saw in it."""

    @property
    def action(self) -> str:
        return next(iter(self.correction), "undo")

    @property
    def is_erased(self) -> bool:
        """Whether a takedown has erased all of its lines."""
        return not self.undoes and not any(self.correction.values())


def read_batches(storage: Storage, skips_damaged: bool = False) -> list[Batch]:
    """Read every batch, oldest first."""
    series, listed, known = _series(storage), storage.list(FOLDER), _known.get(storage.address, {})
    versions = {number: listed[series.name(number)] for number in series.numbers_in(listed)}
    # Some stores list the newest files late.
    while version := storage.version(series.name(following := max(versions, default=0) + 1)):
        versions[following] = version
    unread = [key for key in versions.items() if key not in known]
    read = map_threads(lambda key: _read(storage, key[0], skips_damaged), unread, _READ_AT_ONCE)
    known = known | {key: batch for key, batch in zip(unread, read, strict=True) if batch}
    _known[storage.address] = current = {key: known[key] for key in versions.items() if key in known}
    return list(current.values())


def add(storage: Storage, batch: Batch) -> bool:
    """Store a batch, or return False if another has taken its number."""
    return storage.create(_series(storage).name(batch.number), _encoded(batch))


def rewrite(storage: Storage, batch: Batch) -> None:
    """Replace a stored batch, which only a takedown may do."""
    storage.put(_series(storage).name(batch.number), _encoded(batch))


def with_undos(batches: Sequence[Batch]) -> list[tuple[Batch, Batch | None]]:
    """Pair each correction with the batch that has undone it, if there is one."""
    undos = {batch.undoes: batch for batch in batches if batch.undoes}
    return [(batch, undos.get(batch.number)) for batch in batches if not batch.undoes]


def listed(batches: Sequence[Batch], with_texts: bool) -> list[dict[str, Any]]:
    """Describe each correction for people. A summary may be most of a text, so it is given only `with_texts`."""
    return [
        {
            "correction_id": batch.number,
            "made_at": batch.made_at,
            "made_by": batch.made_by,
            "why": batch.why,
            "action": batch.action,
            "correction": batch.correction if with_texts else _without_summaries(batch),
            "story_id": next(iter(batch.story_ids), None),
            "undone_at": undo and undo.made_at,
            "undone_by": undo and undo.made_by,
            "undone_why": undo and undo.why,
        }
        for batch, undo in with_undos(batches)
    ]


def _without_summaries(batch: Batch) -> dict[str, Any]:
    if batch.action != "edit":
        return batch.correction
    return {"edit": [line | {"summary": None} if "summary" in line else line for line in batch.correction["edit"]]}


def _series(storage: Storage) -> Numbered:
    return Numbered(storage, FOLDER, ".json")


def _encoded(batch: Batch) -> bytes:
    return json.dumps(asdict(batch) | {"made_at": batch.made_at.isoformat()}, ensure_ascii=False).encode()


def _read(storage: Storage, number: int, skips_damaged: bool) -> Batch | None:
    name = _series(storage).name(number)
    try:
        fields = json.loads(storage.get(name) or b"")
        return Batch(**fields | {"number": number, "made_at": datetime.fromisoformat(fields["made_at"])})
    except (ValueError, TypeError, KeyError):
        if skips_damaged:
            return None
        raise DamagedFileError(storage.local / name, "it is not a batch of corrections") from None
