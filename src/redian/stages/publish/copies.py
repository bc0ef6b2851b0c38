"""After a commit: clearing old editions away, and copying the new one to the paths that never change.

Both can be repeated, and every build does, so a kill here loses nothing. In a folder the copies are hard links.
"""

import re
from fnmatch import fnmatch

from redian.lake import older_data
from redian.lake.layout import DATABASE, WAL
from redian.lake.snapshot import Snapshot
from redian.stages.publish.manifest import File, Manifest, read_manifest

_NUMBERED = re.compile(r"(?:editions|manifests)/(\d+)")


def clear_old_editions(lake: Snapshot, manifest: Manifest) -> None:
    """The Parquet of the edition before stays, for readers who are in the middle of it.

    Its database goes at once, so that a stalled writer has no older one to copy. Files numbered after this edition are
    left alone, so that a stalled writer cannot delete a newer one's.
    """
    editions = [manifest]
    if (before := read_manifest(lake.storage, manifest.edition - 1)) and before.takedowns == manifest.takedowns:
        editions.append(before)
    kept = {manifest.database.path, *(file.path for edition in editions for file in edition.files)}
    for folder, last in (("manifests", editions[-1].edition - 1), ("editions", manifest.edition)):
        for name in lake.listing(folder).keys() - kept:
            if (numbered := _NUMBERED.match(name)) and int(numbered[1]) <= last:
                lake.delete(name)
    lake.delete(*lake.listing(older_data.PUBLICATION_RECORD))


def outdated_copies(lake: Snapshot, manifest: Manifest) -> dict[str, File]:
    copies = {DATABASE: manifest.database, **{f"published/{file.name}": file for file in manifest.files}}
    return {name: file for name, file in copies.items() if lake.sha256(name) != file.sha256}


def renew_copies(lake: Snapshot, manifest: Manifest) -> int:
    """Returns how many had to be made."""
    if WAL in lake.files or lake.storage.version(WAL):
        # A client that opened the database to write has left it. DuckDB would replay it onto the new file.
        lake.delete(WAL)
    outdated = outdated_copies(lake, manifest)
    for name, file in outdated.items():
        lake.copy(file.path, name, file.sha256)
    wanted = {f"published/{file.name}" for file in manifest.files}
    lake.delete(*(name for name in lake.listing("published").keys() - wanted if fnmatch(name, "published/*/*.parquet")))
    return len(outdated)
