"""Telling a reader that stays open whether its edition has been replaced, and whether a takedown did that."""

import hashlib

from redian.home import Home
from redian.lake.layout import DATABASE
from redian.stages.publish.manifest import latest_manifest, manifests, read_manifest


def edition_mark(home: Home) -> str:
    """Return a mark that changes whenever the published database is replaced."""
    return hashlib.sha256(str(home.storage.version(DATABASE)).encode()).hexdigest()[:16]


def latest_takedowns(home: Home) -> str | None:
    """Return a digest of what the latest edition leaves out: its takedowns, and whether it has texts."""
    manifest = latest_manifest(home.storage)
    return manifest.takedowns if manifest else None


def sure_takedowns(home: Home) -> str | None:
    """Return the digest that holds for a database which is opened after this call.

    The database is replaced a moment after its manifest is written, and the manifests from before a takedown are
    deleted only after that. So it is the oldest manifest that never promises too much.
    """
    kept = (read_manifest(home.storage, number) for number in manifests(home.storage).numbers())
    return next((manifest.takedowns for manifest in kept if manifest), None)
