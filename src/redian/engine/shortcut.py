"""Knowing that a build has nothing to do from the sizes and times of files, without opening months of them."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from redian import bundled
from redian.home import Home
from redian.lake import files
from redian.lake.crawls import CRAWLS, LINKS, PAGES
from redian.lake.digests import digest
from redian.lake.records import IMPORTS

_INGESTED = {table.name for table in (CRAWLS, LINKS, PAGES, IMPORTS)}


class Shortcut:
    """The inputs are looked at before the build, because a crawl may add to them meanwhile."""

    def __init__(self, home: Home) -> None:
        self._home, self._file = home, home.path / ".cache" / "built"
        code = [bundled.SQL, bundled.INCLUDE, *Path(bundled.__file__).parent.rglob("*.py")]
        own = [home.corrections_file, home.rules, home.dictionaries, home.classifiers]
        ingested = [home.lake.root / name for name in sorted(_INGESTED)]
        self._inputs = digest(home.settings.model_dump_json(), _listing([*code, *own, *ingested]))

    def holds(self) -> bool:
        return self._file.exists() and self._file.read_bytes() == self._state()

    def record(self) -> None:
        with files.replacing(self._file, self._home.lake.scratch) as aside:
            aside.write_bytes(self._state())

    def _state(self) -> bytes:
        derived = [path for path in self._home.lake.root.iterdir() if path.name not in _INGESTED]
        return digest(self._inputs, _listing([*derived, self._home.published, self._home.database])).encode()


def _listing(paths: Iterable[Path]) -> list[tuple[str, int, int]]:
    found = []
    for path in paths:
        inside = [f"{folder}/{name}" for folder, _, names in os.walk(path) for name in names]
        for file in inside or [str(path)]:
            with suppress(FileNotFoundError):
                status = os.stat(file)  # noqa: PTH116 (a Path for each would double the time)
                found.append((file, status.st_size, status.st_ctime_ns))
    return sorted(found)
