"""The lake as one build sees it: listed once, and then changed only by that build's own writes."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import pyarrow as pa

from redian.errors import ChangedError, DamagedFileError
from redian.lake import files
from redian.lake.layout import DATABASE, WAL
from redian.lake.stamps import Provenance, Stamp, decode_provenance, encode_provenance
from redian.lake.storage.base import Lock, Storage, Versions
from redian.lake.store import Key, Lake, Table

_FOLDERS = ("manifests", "lake", "editions", "published")
"""The folders of a snapshot, in the order in which they are listed.

With manifests first, an edition that is committed later, from a newer lake, makes this build's commit fail.
Within the lake, `crawls` comes before `pages`, so a crawl that is seen to have finished is seen with all its pages.
"""
_FACTS = ".cache/facts.parquet"


class Snapshot(Lake):
    """A lake that is listed once. Reading a file that is no longer in the listed version raises ChangedError.

    So whatever a build writes was made from the very inputs that its stamp names, even if another process is at work.
    """

    def __init__(self, storage: Storage, lock: Lock | None = None, tables: Sequence[Table] = ()) -> None:
        """A reader may name the only `tables` that it needs, and so spare the listing of the others."""
        super().__init__(storage)
        self.held, self.only_looks = lock or Lock(), lock is None
        folders = [f"lake/{table.name}" for table in tables] or _FOLDERS
        self.files: Versions = {name: version for top in folders for name, version in storage.list(top).items()}
        self.files |= {name: version for name in (DATABASE, WAL) if (version := storage.version(name))}
        self._has_learnt = False

    def listing(self, folder: str) -> Versions:
        prefix = f"{folder}/"
        return {name: version for name, version in self.files.copy().items() if name.startswith(prefix)}

    def expected(self, name: str) -> str:
        if name not in self.files:
            raise DamagedFileError(self.storage.local / name, files.MISSING)
        return self.files[name]

    def check_unchanged(self, name: str) -> None:
        if self.storage.version(name) != self.files.get(name):
            raise ChangedError.of(self.storage.local / name)

    def stamp(self, table: Table, key: Key) -> Stamp | None:
        name = self.file(table, key)
        fact = self._fact(name, lambda version: _as_fact(files.read_stamp(self.storage, name, version)))
        if fact is None:
            return None
        output, rows, provenance = fact.split(" ", 2)
        return Stamp(decode_provenance(provenance), output, int(rows))

    def sha256(self, name: str) -> str | None:
        """Return the SHA-256 of a published file, or None if it is not there."""

        def read(version: str) -> str:
            try:
                with self.storage.open(name, version) as file:
                    return hashlib.file_digest(file, "sha256").hexdigest()
            except FileNotFoundError:
                raise ChangedError.of(self.storage.local / name) from None

        return self._fact(name, read)

    def write(
        self, table: Table, key: Key, rows: pa.Table, provenance: Provenance = None, durable: bool = True
    ) -> Stamp:
        name = self.file(table, key)
        with self.storage.aside(name) as aside:
            stamp = files.write(aside, table.conform(rows), provenance, table.rows_in_group)
            self.move_in(aside, name, _as_fact(stamp), durable)
        return stamp

    def move_in(self, aside: Path, name: str, fact: str, durable: bool = True) -> None:
        """Move a finished file into place. `fact` is its stamp or digest, which then need not be read back."""
        self.held.check()
        self._learn(name, self.storage.move_in(aside, name, durable), fact)

    def copy(self, name: str, target: str, fact: str) -> None:
        self.held.check()
        try:
            self._learn(target, self.storage.copy(name, target), fact)
        except FileNotFoundError:
            raise ChangedError.of(self.storage.local / name) from None

    def note_linked_files(self, facts: Mapping[str, str]) -> None:
        """Take in files that were linked into place without going through this snapshot, each with its digest."""
        for name, fact in facts.items():
            self._learn(name, self.storage.version(name) or "", fact)

    def delete(self, *names: str) -> None:
        for name in names:
            self.held.check()
            self.storage.delete(name)
            self.files.pop(name, None)

    def remember(self) -> None:
        """Keep the stamps and digests for the next build, which then opens one file in place of thousands."""
        if self._has_learnt:
            kept = [(name, *known) for name, known in self._facts.items() if self.files.get(name) == known[0]]
            columns = {title: [row[n] for row in kept] for n, title in enumerate(("name", "version", "fact"))}
            with self.storage.replacing(_FACTS, durable=False) as aside:
                files.write_plain(aside, pa.table(columns))
            self._has_learnt = False

    @cached_property
    def _facts(self) -> dict[str, tuple[str, str]]:
        """The cached stamp or digest of each file, with the version for which it holds."""
        with suppress(DamagedFileError):
            names, versions, facts = files.read(self.storage, _FACTS).to_pydict().values()
            return dict(zip(names, zip(versions, facts, strict=True), strict=True))
        return {}

    def _fact(self, name: str, find: Callable[[str], str]) -> str | None:
        if (version := self.files.get(name)) is None:
            return None
        if self._facts.get(name, ("", ""))[0] != version:
            self._learn(name, version, find(version))
        return self._facts[name][1]

    def _learn(self, name: str, version: str, fact: str) -> None:
        self.files[name], self._facts[name], self._has_learnt = version, (version, fact), True


def _as_fact(stamp: Stamp) -> str:
    return f"{stamp.output} {stamp.rows} {encode_provenance(stamp.provenance)}"
