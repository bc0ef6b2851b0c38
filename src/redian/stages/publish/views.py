"""Switching `published/` to a new edition in one step, in a home that is a folder.

A view is a folder of hard links to one edition's files. The fixed path is a symbolic link that leads through one more
link to the current view, so replacing that link moves every table at once:

    published          -> .published/current/published
    .published/current -> 0000000012-3fa9c2
"""

import shutil
import uuid
from collections.abc import Mapping
from pathlib import Path

from redian.lake.layout import CURRENT_VIEW, PUBLISHED, VIEWS
from redian.lake.storage import Storage
from redian.lake.storage.base import naming
from redian.lake.storage.folder import Folder


def are_possible(storage: Storage) -> bool:
    """Say whether the home can hold symbolic links. A bucket cannot, and nor can some file systems."""
    if not isinstance(storage, Folder):
        return False
    if (storage.local / CURRENT_VIEW).is_symlink():
        return True
    with storage.aside(CURRENT_VIEW) as trial:
        try:
            trial.symlink_to(".")
        except OSError:
            return False
    return True


def switch(storage: Storage, edition: int, sources: Mapping[str, str]) -> None:
    """Make the current view one that has these files, each given by its fixed path and the file to link there."""
    top, view = storage.local, f"{edition:010}-{uuid.uuid4().hex[:6]}"
    with naming(top / PUBLISHED):
        for name, source in sources.items():
            storage.link(source, top / VIEWS / view / name)
        # A real folder, as an earlier release or a copying tool leaves, cannot be replaced in one step. It is moved
        # away first, so that for a moment there is no such path, and never one of two editions.
        for path in (top / PUBLISHED, top / CURRENT_VIEW):
            if path.is_dir() and not path.is_symlink():
                path.rename(top / VIEWS / uuid.uuid4().hex)
        _point(top, CURRENT_VIEW, view)
        _point(top, PUBLISHED, f"{CURRENT_VIEW}/{PUBLISHED}")


def clear_old(storage: Storage, kept_editions: list[int]) -> None:
    """Delete every view but the current one and those of the kept editions, which a reader may still be in."""
    current = storage.local / CURRENT_VIEW
    kept = tuple(f"{edition:010}-" for edition in kept_editions)
    for path in (storage.local / VIEWS).glob("*"):
        if path.is_symlink() and path != current:
            path.unlink()
        elif not path.name.startswith(kept) and path.resolve() != current.resolve():
            shutil.rmtree(path)


def _point(top: Path, name: str, target: str) -> None:
    aside = top / VIEWS / uuid.uuid4().hex
    aside.symlink_to(target, target_is_directory=True)
    aside.replace(top / name)
