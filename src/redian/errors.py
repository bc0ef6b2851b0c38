"""Errors that a user can act on. The command line prints them as one line."""

from pathlib import Path


class RedianError(Exception):
    """Something is wrong with the input, the settings or the home; the message names the cause."""


class NotFoundError(RedianError):
    """The edition has no such story, article, period, watchlist, name or source."""


class NotBuiltError(RedianError):
    """The home has no published database that this release can read. A build makes one."""


class StoreError(RedianError):
    """A bucket's store did not answer, or refused. That says nothing about the files in it."""


class ChangedError(RedianError):
    """Another process changed what this one was working from. A build then starts its pass again."""

    @classmethod
    def of(cls, path: Path) -> "ChangedError":
        return cls(f"another process changed {path} meanwhile")


class DamagedFileError(RedianError):
    """A file of the lake cannot be read."""

    def __init__(self, path: Path, cause: object) -> None:
        super().__init__(path, cause)
        self.path = path
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.path} is damaged ({self.cause}); restore it from a backup, or delete it to go on without it"
