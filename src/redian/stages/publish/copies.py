"""After a commit: showing the new edition at the paths that never change, and clearing old editions away.

Both can be repeated, and every build does, so a kill here loses nothing.
"""

import re
from fnmatch import fnmatch

from redian.lake import older_data
from redian.lake.layout import DATABASE, PUBLISHED, VIEWS, WAL
from redian.lake.snapshot import Snapshot
from redian.stages.publish import views
from redian.stages.publish.manifest import File, Manifest, read_manifest

_NUMBERED = re.compile(r"(?:editions|manifests)/(\d+)")


def clear_old_editions(lake: Snapshot, manifest: Manifest) -> None:
    """Delete the files of earlier editions, except the Parquet of the one before, which may still have readers.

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
    views.clear_old(lake.storage, [edition.edition for edition in editions[1:]])
    lake.delete(*lake.listing(older_data.PUBLICATION_RECORD))


def outdated_copies(lake: Snapshot, manifest: Manifest) -> list[str]:
    """Name the files at the fixed paths that are not this edition's: changed, missing or left over."""
    wanted = _fixed_paths(manifest, with_parquet=bool(lake.listing(PUBLISHED)) or (lake.storage.local / VIEWS).exists())
    differing = [name for name, file in wanted.items() if lake.sha256(name) != file.sha256]
    return differing + sorted(_published_parquet(lake) - wanted.keys())


def renew_copies(lake: Snapshot, manifest: Manifest) -> int:
    """Show the edition at the fixed paths, and return how many files were not yet there."""
    # A client that opened the database to write may have left its log, which DuckDB would replay onto the new file.
    if WAL in lake.files or lake.storage.version(WAL):
        lake.delete(WAL)
    can_switch, present = views.are_possible(lake.storage), _published_parquet(lake)
    wanted = _fixed_paths(manifest, with_parquet=can_switch)
    outdated = [name for name, file in wanted.items() if lake.sha256(name) != file.sha256]
    # Release 1fbb5b9 left a link here, which dangles once it is moved.
    if DATABASE in outdated or (lake.storage.local / DATABASE).is_symlink():
        lake.copy(manifest.database.path, DATABASE, manifest.database.sha256)
    del wanted[DATABASE]
    if not can_switch:
        # Only a single file can be replaced in one step here, so `published/` is not kept at all.
        lake.delete(*present)
    elif outdated or present - wanted.keys():
        users_own = {name: name for name in lake.listing(PUBLISHED).keys() - present}
        views.switch(lake.storage, manifest.edition, users_own | {name: file.path for name, file in wanted.items()})
        lake.delete(*present - wanted.keys())
        lake.note_linked_files({name: file.sha256 for name, file in wanted.items()})
    return len(outdated)


def _fixed_paths(manifest: Manifest, with_parquet: bool) -> dict[str, File]:
    parquet = {f"{PUBLISHED}/{file.name}": file for file in manifest.files if with_parquet}
    return {DATABASE: manifest.database, **parquet}


def _published_parquet(lake: Snapshot) -> set[str]:
    return {name for name in lake.listing(PUBLISHED) if fnmatch(name, f"{PUBLISHED}/*/*.parquet")}
