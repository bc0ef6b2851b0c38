"""The imports that a home holds, and undoing one. Each is described in the footers of its own batches."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path

from redian.core.ids import short_hash
from redian.errors import RedianError
from redian.home import Home
from redian.ingest.traces import keep_undone
from redian.lake import older_data
from redian.lake.boards import SNAPSHOTS, batches_of_import
from redian.lake.crawls import PAGES
from redian.lake.import_names import import_id_of, latest_complete_batches
from redian.lake.index import forget_index
from redian.lake.records import EXTRACTED, IMPORTS
from redian.lake.stamps import Origin
from redian.lake.store import Lake

LOCK = "imports"
"""The lock for adding, removing or rewriting an import's batches. The build lock, if needed, is taken first."""


@dataclass(frozen=True)
class Import:
    id: str
    origin: Origin
    batches: Sequence[str]


def file_id(path: Path) -> str:
    """Return the id of a file's import. It is a hash of the bytes, so a copy under another name is the same import."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:12]


def list_imports(home: Home) -> list[Import]:
    """List a home's imports, the earliest first. The caller holds `LOCK`, if another process may be importing."""
    lake, batches, origins = home.lake, defaultdict(list), dict[str, Origin]()
    for batch in latest_complete_batches(lake.names(IMPORTS)):
        if not (import_id := import_id_of(batch)):
            origin = older_data.import_origin(lake, batch)
            import_id = short_hash(origin.imported_at.isoformat())[:12]
            origins[import_id] = origin if origin.file else origins.get(import_id, origin)
        elif import_id not in origins and (stamp := lake.stamp(IMPORTS, batch)):
            assert isinstance(stamp.provenance, Origin), "every numbered batch is written with its origin"
            origins[import_id] = stamp.provenance
        batches[import_id].append(batch)
    found = [Import(import_id, origin, batches[import_id]) for import_id, origin in origins.items()]
    return sorted(found, key=lambda one: (one.origin.imported_at, one.id))


def count_rows(lake: Lake, one: Import) -> int:
    """Count an import's articles and rejects together, or the pages of a WARC file."""
    if one.origin.is_boards:
        listed = lake.read_many(SNAPSHOTS, batches_of_import(lake, one.id), ["sightings"])["sightings"]
        return sum(map(len, listed.to_pylist())) + len(lake.read_many(IMPORTS, one.batches, ["location"]))
    table, batches = (PAGES, page_batches(lake, one.id)) if one.origin.is_warc else (IMPORTS, one.batches)
    return sum(stamp.rows for batch in batches if (stamp := lake.stamp(table, batch)))


def page_batches(lake: Lake, import_id: str) -> list[str]:
    return [batch for batch in lake.names(PAGES) if batch.endswith(f"-{import_id}")]


def undo_imports(home: Home, files: Sequence[Path | str]) -> list[Import]:
    """Remove what each file, name or id brought. An article that another import or a crawl also gave stays."""
    home.require_lake()
    with home.lake.lock(LOCK):
        present = list_imports(home)
        found = list({one.id: one for one in (_find(present, Path(file)) for file in files)}.values())
    # A build's worker processes read pages without a snapshot, so pages must not vanish under them.
    with home.lake.lock("build") if any(one.origin.is_warc for one in found) else nullcontext(), home.lake.lock(LOCK):
        for one in found:
            remove_import(home.lake, one)
    return found


def _find(present: Sequence[Import], given: Path) -> Import:
    ids = (str(given), file_id(given) if given.is_file() else None)
    if exact := [one for one in present if one.id in ids]:
        return exact[0]
    named = [one for one in present if one.origin.file == given.name]
    if len(named) > 1:
        ids_named = ", ".join(one.id for one in named[-10:])
        raise RedianError(f"{given.name} was imported in {len(named)} versions; give the id of one: {ids_named}")
    if not named:
        raise RedianError(f"{given} is not among the imports; `redian imports` lists them, with their ids")
    return named[0]


def remove_import(lake: Lake, one: Import, replaced_by: str | None = None) -> None:
    """Remove all the batches of an import, and keep the traces of its articles. The caller holds `LOCK`."""
    remove_leftovers(lake)  # Else an earlier round could come to stand again.
    pages = page_batches(lake, one.id) if one.origin.is_warc else []
    keep_undone(lake, EXTRACTED, [batch for batch in pages if lake.stamp(EXTRACTED, batch)])
    successors = [batch for batch in lake.names(IMPORTS) if replaced_by and import_id_of(batch) == replaced_by]
    keep_undone(lake, IMPORTS, [batch for batch in one.batches if lake.stamp(IMPORTS, batch)], successors)
    for batch in pages:
        lake.remove(PAGES, batch)
    for batch in {*one.batches, *(batch for batch in lake.names(IMPORTS) if import_id_of(batch) == one.id)}:
        lake.remove(IMPORTS, batch)
    if one.origin.is_boards:
        for batch in batches_of_import(lake, one.id):
            lake.remove(SNAPSHOTS, batch)
        forget_index(lake, SNAPSHOTS)


def remove_leftovers(lake: Lake) -> None:
    """Remove the batches of imports that were replaced, killed or half undone. The caller holds `LOCK`."""
    batches = lake.names(IMPORTS)
    standing = latest_complete_batches(batches)
    leftovers = sorted(set(batches) - set(standing))
    # A whole round may have been published, and read with other options than the round that replaces it.
    if replaced := latest_complete_batches(leftovers):
        ids = set(map(import_id_of, replaced))
        keep_undone(lake, IMPORTS, replaced, [batch for batch in standing if import_id_of(batch) in ids])
    for batch in leftovers:
        lake.remove(IMPORTS, batch)
