"""The folder or bucket that holds the lake, the user's files and the published tables."""

from __future__ import annotations

import hashlib
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from redian.errors import RedianError
from redian.lake.layout import DATABASE, WRITTEN_BY_REDIAN
from redian.lake.storage import storage_at

if TYPE_CHECKING:
    from collections.abc import Iterator

    from redian.lake.storage.base import Versions
    from redian.lake.store import Lake
    from redian.user_files.in_force import InForce
    from redian.user_files.settings import Settings

_EXPORTS = "state/exports"
"""The folder that has, for each page, briefing or feed that redian wrote in the home, the digest of what it wrote."""
_PAGE_SUFFIXES = (".html", ".htm", ".atom", ".xml")
OFFICE_SUFFIXES = (".xlsx", ".docx")


class Home:
    """One installation's files. The settings and the lake load on first use, since a reader needs only paths."""

    def __init__(self, path: Path | str) -> None:
        """Open the home at `path`, which is a folder or `s3://BUCKET/PREFIX`. Nothing is created yet."""
        self.storage = storage_at(path)

    def __repr__(self) -> str:
        return f"Home({self.address!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Home) and other.address == self.address

    def __hash__(self) -> int:
        return hash(self.address)

    @property
    def address(self) -> str:
        return self.storage.address

    @property
    def is_bucket(self) -> bool:
        return self.address.startswith("s3://")

    @cached_property
    def path(self) -> Path:
        """The folder from which the user's own files are read: the home itself, or a mirror of a bucket's files."""
        if self.is_bucket:
            self.refresh()
        return self.storage.local

    def refresh(self) -> Versions:
        """Look at the user's files again, and list them."""
        found = self.storage.fetch_all(lambda name: not name.startswith(".") and name not in WRITTEN_BY_REDIAN)
        vars(self).pop("settings", None)
        self.path = self.storage.local
        return found

    def use_last_mirror(self) -> bool:
        """Read the user's files as this machine last saw them. False if it has never looked."""
        self.path = self.storage.local
        return self.storage.has_fetched_all()

    def save(self, path: Path, content: bytes) -> None:
        """Write one of the user's files, such as `home.rules / "sina.yaml"`."""
        name = path.relative_to(self.storage.local).as_posix()
        self.storage.put(name, content)
        vars(self).pop("settings", None)
        self.storage.fetch(name)

    def export(self, path: Path, content: bytes) -> Path:
        """Write a file that the user asked for, in the home or anywhere else, and say where it can be opened."""
        from redian.lake.files import replacing

        # As a Path, s3://bucket has lost a slash.
        inside = self.storage.local / path.relative_to(self.address) if path.is_relative_to(self.address) else path
        with suppress(ValueError):  # One of the two may be relative, and the other absolute.
            inside = self.storage.local / (inside.parent.resolve() / inside.name).relative_to(
                self.storage.local.resolve()
            )
        if inside.is_relative_to(self.storage.local):
            if inside.suffix.lower() in (*_PAGE_SUFFIXES, *OFFICE_SUFFIXES):
                name = inside.relative_to(self.storage.local).as_posix()
                self.storage.put(f"{_EXPORTS}/{name}.sha256", _sha256(content))
            self.save(inside, content)
        elif path.parts[:1] == ("s3:",):
            raise RedianError(f"cannot write {path.name}: name a local file, or one inside the home")
        else:
            with replacing(path, path.parent) as aside:
                aside.write_bytes(content)
        return inside

    def exported(self) -> Iterator[tuple[str, bytes]]:
        """Yield the name and content of each page, report, briefing and feed in the home that is as redian wrote it."""
        from redian.lake import older_data

        noted = {name.removeprefix(f"{_EXPORTS}/").removesuffix(".sha256") for name in self.storage.list(_EXPORTS)}
        for name in sorted({*noted, *(name for name in self.refresh() if name.lower().endswith(_PAGE_SUFFIXES))}):
            content = self.storage.get(name) or b""
            if self.storage.get(f"{_EXPORTS}/{name}.sha256") == _sha256(content) or older_data.is_export(name, content):
                yield name, content

    def discard(self, path: Path) -> None:
        name = path.relative_to(self.storage.local).as_posix()
        self.storage.delete(name)
        self.storage.fetch(name)

    def copy_to(self, folder: Path) -> Home:
        """Make a throwaway home with this one's lake, rules and dictionaries, by hard links where possible.

        It has no corrections, neither the file's nor the desk's.
        """
        from redian.lake import corrections

        with self.lake.lock("build"):
            for top in ("lake", self.rules.name, self.dictionaries.name):
                for name in self.storage.list(top):
                    if not name.startswith(f"{corrections.FOLDER}/"):
                        self.storage.link(name, folder / name)
        return Home(folder)

    def load_corrections(self) -> InForce:
        """Load the corrections in force: the file's and the desk's. A build asks once, through `Build.once`."""
        from redian.lake.corrections import read_batches
        from redian.user_files.in_force import in_force

        return in_force(self.corrections_file, read_batches(self.storage))

    def has_lake(self) -> bool:
        return self.storage.version("lake/FORMAT") is not None

    def require_lake(self) -> None:
        """Raise an error if there is no lake, so that a command which only looks creates no mistyped home."""
        if not self.has_lake():
            advice = "run `redian run` or `redian import`, or name another --home"
            raise RedianError(f"there is no lake in {self.address}; {advice}")

    @property
    def settings_file(self) -> Path:
        return self.path / "redian.yaml"

    @property
    def corrections_file(self) -> Path:
        return self.path / "corrections.yaml"

    @property
    def watchlists_file(self) -> Path:
        return self.path / "watchlists.yaml"

    @property
    def names_file(self) -> Path:
        return self.path / "names.yaml"

    @property
    def outlets_file(self) -> Path:
        return self.path / "outlets.yaml"

    @property
    def subscriptions_file(self) -> Path:
        return self.path / "subscriptions.yaml"

    @property
    def templates(self) -> Path:
        return self.path / "templates"

    @property
    def rules(self) -> Path:
        """The user's rule files, laid over `include/rules/`."""
        return self.path / "rules"

    @property
    def dictionaries(self) -> Path:
        """The user's stop words, dictionary and IDF prior, laid over `include/idf/`."""
        return self.path / "idf"

    @property
    def link_model(self) -> Path:
        """What `redian train stories` fitted, in place of `include/models/link.json`."""
        return self.path / "models" / "link.json"

    @property
    def classifiers(self) -> Path:
        """What `redian train categories` fitted, a file per category."""
        return self.path / "categories"

    @property
    def database(self) -> Path:
        """The published database as a local file. A bucket's is fetched whenever it has changed."""
        return self.storage.fetch(DATABASE)

    @property
    def published(self) -> Path:
        """The folder of the current edition's Parquet files. A home in a bucket has none: see its manifests."""
        return self.storage.local / "published"

    @cached_property
    def settings(self) -> Settings:
        from redian.core import yaml_files
        from redian.user_files.settings import Settings

        return yaml_files.load(self.settings_file, Settings) if self.settings_file.exists() else Settings()

    @cached_property
    def lake(self) -> Lake:
        """The home's lake, which is created on first use if there is none."""
        from redian.lake.store import Lake

        return Lake.open(self.storage)


def _sha256(content: bytes) -> bytes:
    return hashlib.sha256(content).hexdigest().encode()
