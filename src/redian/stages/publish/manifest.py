"""The manifest of an edition. Creating `manifests/NUMBER.json` is the one step that publishes it.

An edition's files are under `editions/`, and are never rewritten. A later edition names those that it has not changed.
"""

from datetime import datetime

from pydantic import BaseModel, ValidationError

from redian.errors import ChangedError
from redian.lake.storage import Storage
from redian.lake.storage.numbered import Numbered


class File(BaseModel, frozen=True):
    path: str
    """The file's path from the top of the home."""
    rows: int
    sha256: str
    inputs: str
    """A digest of what it was made from."""


class TableFile(File, frozen=True):
    table: str

    @property
    def name(self) -> str:
        """The file's name within its edition, such as `articles/2026-W23.parquet`, which never changes."""
        return self.path.split("/", 2)[2]


class TableSummary(BaseModel, frozen=True):
    rows: int
    digest: str
    """It changes when any of the table's files does."""
    changed_at: datetime
    """When the first edition with this digest was published."""


class Manifest(BaseModel, frozen=True):
    edition: int
    published_at: datetime
    tables: dict[str, TableSummary]
    files: list[TableFile]
    database: File
    takedowns: str
    """A digest of the articles that were taken down. No file is kept from an edition that had another."""


def manifests(storage: Storage) -> Numbered:
    return Numbered(storage, "manifests", ".json")


def latest_manifest(storage: Storage) -> Manifest | None:
    """Read the current manifest. Return None if nothing is published, or by a release that wrote none."""
    return _parsed(manifests(storage).latest()[1])


def read_manifest(storage: Storage, edition: int) -> Manifest | None:
    return _parsed(storage.get(manifests(storage).name(edition)) or b"") if edition > 0 else None


def commit(storage: Storage, manifest: Manifest) -> None:
    # Old manifests are deleted with their files, and not here.
    if not manifests(storage).claim(manifest.edition, manifest.model_dump_json(indent=1).encode(), keep=None):
        raise ChangedError(f"another process published edition {manifest.edition} first")


def _parsed(content: bytes) -> Manifest | None:
    """Parse a manifest. A damaged one counts as none, so that the next build publishes everything anew."""
    try:
        return Manifest.model_validate_json(content)
    except ValidationError:
        return None
