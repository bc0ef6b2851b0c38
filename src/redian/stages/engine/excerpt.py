"""The part of a build that travels with a step to another process: the stamps and versions of what the step reads."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from redian.home import Home
from redian.lake.stamps import Stamp
from redian.lake.storage.base import Storage
from redian.lake.store import Key, Lake, Table
from redian.stages.engine.build import Build


class _Pinned(Lake):
    """A lake whose files must be in the versions that the build saw, as in the build's own `Snapshot`."""

    def __init__(self, storage: Storage, pinned: dict[str, str | None]) -> None:
        super().__init__(storage)
        self.pinned = pinned

    def expected(self, name: str) -> str | None:
        return self.pinned[name]


@dataclass(frozen=True)
class Excerpt:
    home: Home
    stamps: dict[tuple[Table, Key], Stamp | None]
    versions: dict[str, str | None]

    @classmethod
    def of(cls, build: Build, partitions: Iterable[tuple[Table, Key]]) -> "Excerpt":
        stamps = {partition: build.stamp(*partition) for partition in partitions}
        names = [build.lake.file(*partition) for partition, stamp in stamps.items() if stamp]
        return cls(build.home, stamps, {name: build.lake.expected(name) for name in names})

    @property
    def lake(self) -> Lake:
        """A lake that reads these partitions alone."""
        return _Pinned(self.home.storage, self.versions)

    def as_build(self) -> Build:
        """Return this process's build, which now knows of these partitions too."""
        build, lake = _own_build(self.home)
        build.stamps |= self.stamps
        lake.pinned |= self.versions
        return build


@cache
def _own_build(home: Home) -> tuple[Build, _Pinned]:
    """A helper lives for one pass, so one build serves all its steps, and loads each dictionary and column once."""
    lake = _Pinned(home.storage, {})
    return Build(home, snapshot=lake), lake
