"""What a home needs from its storage: get, put, list, delete and create-if-absent, and little else."""

from __future__ import annotations

import os
import uuid
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from redian.errors import RedianError

if TYPE_CHECKING:
    import pyarrow as pa

Versions = dict[str, str]
"""Files by name, each with a version, which changes whenever its content does."""


class Lock:
    def check(self) -> None:
        """Raise ChangedError if another process has taken the lock over. That cannot happen in a folder."""


class Storage(ABC):
    """Files are named from the home's top, with `/` between folders. Each appears whole or not at all."""

    address: str
    local: Path
    """The folder itself, or the bucket's mirror on this machine."""

    @abstractmethod
    def list(self, folder: str) -> Versions:
        """All the files under a folder, in order."""

    @abstractmethod
    def version(self, name: str) -> str | None:
        """None if there is no such file."""

    @abstractmethod
    def get(self, name: str) -> bytes | None:
        """None if there is no such file."""

    @abstractmethod
    def open(self, name: str, version: str | None = None, last: int | None = None) -> pa.NativeFile:
        """Raises FileNotFoundError, or ChangedError if the file is not in the wanted version.

        With `last`, the caller reads no more than that many bytes from the end, and the rest may be left out.
        """

    @abstractmethod
    def download(self, name: str, path: Path) -> str:
        """Copy a file to a local path, and return the version that was copied."""

    def link(self, name: str, path: Path) -> None:
        """Like `download`, for a copy that no one will write to."""
        path.parent.mkdir(parents=True, exist_ok=True)
        self.download(name, path)

    @abstractmethod
    def fetch(self, name: str) -> Path:
        """The file as a local path, to read only. The path does not exist if the file does not."""

    @abstractmethod
    def fetch_all(self, is_wanted: Callable[[str], bool]) -> Versions:
        """Bring the wanted files and folders of the home's top to `local`, and list their files."""

    def has_fetched_all(self) -> bool:
        """Whether `fetch_all` has ever succeeded on this machine."""
        return True

    @abstractmethod
    def move_in(self, aside: Path, name: str, durable: bool = True) -> str:
        """Make a file that was written aside take this name, and return its version.

        A file that can be made again need not be `durable`, which spares the wait for the disk.
        """

    @abstractmethod
    def create(self, name: str, content: bytes, durable: bool = True) -> bool:
        """False if there is such a file already. Of any number of racing callers, exactly one gets True."""

    @abstractmethod
    def copy(self, name: str, target: str) -> str:
        """Returns the target's version."""

    @abstractmethod
    def delete(self, *names: str) -> None:
        """A file that is not there is no error."""

    @abstractmethod
    def lock(self, name: str) -> AbstractContextManager[Lock]:
        """Wait for a lock that every process on this home shares. It comes free if its holder dies."""

    def note_late_listing(self) -> None:  # noqa: B027
        """Take note that a listing left out a file that had just been created. Only a bucket acts on it."""

    @property
    def scratch(self) -> Path:
        """Where files are written aside: outside the lake, because DuckDB's globs match dot-folders too."""
        return self.local / ".scratch"

    def put(self, name: str, content: bytes, durable: bool = True) -> None:
        with self.replacing(name, durable) as aside:
            aside.write_bytes(content)

    @contextmanager
    def replacing(self, name: str, durable: bool = True) -> Iterator[Path]:
        """Yield a local path to write; on success it takes the place of `name`."""
        with self.aside(name) as aside:
            yield aside
            self.move_in(aside, name, durable)

    @contextmanager
    def aside(self, name: str) -> Iterator[Path]:
        """A local path for what is to become `name`. Whatever is left there is removed afterwards."""
        path = self.scratch / uuid.uuid4().hex
        try:
            with naming(self.local / name):
                self.scratch.mkdir(parents=True, exist_ok=True)
                yield path
        finally:
            if path.exists():
                path.unlink(missing_ok=True)


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """A failure to write, such as a full disk, becomes an error that names the file which it was for."""
    try:
        yield
    except OSError as error:
        raise RedianError(f"cannot write {path}: {os.strerror(error.errno) if error.errno else error}") from error
