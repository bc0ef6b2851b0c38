"""Knowing that a build has nothing to do from a listing of the home, without planning months of days."""

import hashlib
from functools import cache
from pathlib import Path

from redian.core import bundled
from redian.home import Home
from redian.lake.digests import digest
from redian.lake.snapshot import Snapshot
from redian.lake.storage.base import Versions

_FILE = ".cache/built"


class Shortcut:
    """Remembers the state of the home that the last whole build left, so that the next can see nothing has changed.

    That state is the listing from before the build plus the build's own writes, so a batch that came meanwhile counts.
    """

    def __init__(self, home: Home, own_files: Versions, lake: Snapshot, libraries: str) -> None:
        self._lake = lake
        code = _contents(bundled.PACKAGE, pattern="*.py")
        self._inputs = digest(code, libraries, _contents(bundled.SQL, bundled.INCLUDE), home.settings, own_files)

    def holds(self) -> bool:
        return self._lake.storage.get(_FILE) == self._state()

    def record(self) -> None:
        self._lake.storage.put(_FILE, self._state(), durable=False)

    def _state(self) -> bytes:
        return digest(self._inputs, self._lake.files).encode()


@cache
def _contents(*folders: Path, pattern: str = "*.*") -> str:
    """Return a digest of the files' names and contents. Their times would differ between workers."""
    hashed = hashlib.sha256()
    for folder in folders:
        for path in sorted(filter(Path.is_file, folder.rglob(pattern))):
            hashed.update(path.name.encode() + path.read_bytes())
    return hashed.hexdigest()
