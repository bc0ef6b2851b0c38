"""A home in a folder.

obstore's local store will not do: it never syncs, and it writes aside among the files that BI tools are reading.
"""

from __future__ import annotations

import logging
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from redian.errors import ChangedError
from redian.lake.storage.base import Lock, Storage, Versions

if TYPE_CHECKING:
    import filelock
    import pyarrow as pa

log = logging.getLogger(__name__)


class Folder(Storage):
    def __init__(self, path: Path) -> None:
        self.address, self.local = str(path), path

    def list(self, folder: str) -> Versions:
        """List the files under a folder. It works on strings, because a Path for each would double the time."""
        found, top = {}, str(self.local / folder)
        for parent, folders, files in os.walk(top, onerror=_raise_unless_absent, followlinks=True):
            folders.sort()
            prefix = folder + parent.removeprefix(top).replace(os.sep, "/")
            for file in files:
                with suppress(FileNotFoundError):
                    found[f"{prefix}/{file}"] = _version(os.stat(f"{parent}/{file}"))  # noqa: PTH116
        return dict(sorted(found.items()))

    def version(self, name: str) -> str | None:
        with suppress(FileNotFoundError):
            return _version((self.local / name).stat())
        return None

    def get(self, name: str) -> bytes | None:
        with suppress(FileNotFoundError):
            return (self.local / name).read_bytes()
        return None

    def open(self, name: str, version: str | None = None, last: int | None = None) -> pa.NativeFile:
        import pyarrow as pa

        file = pa.OSFile(str(self.local / name))
        if version not in (None, _version(os.fstat(file.fileno()))):
            file.close()
            raise ChangedError.of(self.local / name)
        return file

    def download(self, name: str, path: Path) -> str:
        shutil.copyfile(self.local / name, path)
        return _version((self.local / name).stat())

    def link(self, name: str, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            path.hardlink_to(self.local / name)
        except OSError:  # The file system has no hard links.
            self.download(name, path)

    def fetch(self, name: str) -> Path:
        return self.local / name

    def fetch_all(self, is_wanted: Callable[[str], bool]) -> Versions:
        """List the wanted files, one folder deep. It passes over what it may not read, such as `lost+found`."""
        tops = [path for path in self.local.glob("*") if is_wanted(path.name)]
        paths = sorted(filter(os.path.isfile, [*tops, *(path for top in tops for path in top.glob("*"))]))
        names = (path.relative_to(self.local).as_posix() for path in paths)
        return {name: self.version(name) or "" for name in names}

    def move_in(self, aside: Path, name: str, durable: bool = True) -> str:
        version = _version(aside.stat())
        swap_in(aside, self.local / name, durable)
        return version

    def create(self, name: str, content: bytes, durable: bool = True) -> bool:
        with self._file_lock("create").acquire(poll_interval=0.001):
            if is_new := self.version(name) is None:
                self.put(name, content, durable)
        return is_new

    def copy(self, name: str, target: str) -> str:
        with self.aside(target) as aside:
            self.link(name, aside)
            return self.move_in(aside, target, durable=False)

    def delete(self, *names: str) -> None:
        for name in names:
            (self.local / name).unlink(missing_ok=True)
            with suppress(OSError):  # As in a bucket, a folder goes with its last file. Those at the top stay.
                for folder in Path(name).parents[:-2]:
                    (self.local / folder).rmdir()

    @contextmanager
    def lock(self, name: str) -> Iterator[Lock]:
        lock = self._file_lock(name)
        try:
            lock.acquire(blocking=False)
        except TimeoutError:
            log.info("waiting for another process, which holds the %s lock", name)
            lock.acquire()
        try:
            yield Lock()
        finally:
            lock.release()

    def _file_lock(self, name: str) -> filelock.BaseFileLock:
        import filelock

        return filelock.FileLock(self.local / ".locks" / f"{name}.lock")


def swap_in(aside: Path, path: Path, durable: bool = True) -> None:
    if durable:
        with aside.open("r+b") as written:  # Windows syncs only a handle that may write.
            os.fsync(written.fileno())
    while True:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            aside.replace(path)
            return
        except FileNotFoundError:  # Another process has just deleted the folder's last file, and so the folder.
            if not aside.exists():
                raise


def _version(status: os.stat_result) -> str:
    return f"{status.st_size}-{status.st_mtime_ns}-{status.st_ino}"


def _raise_unless_absent(error: OSError) -> None:
    """Raise an error of a listing, so that a folder which cannot be read does not pass for empty."""
    if not isinstance(error, FileNotFoundError | NotADirectoryError):
        raise error
