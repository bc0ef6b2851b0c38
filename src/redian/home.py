"""The folder that holds the lake, the user's files and the published tables."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from redian.lake.store import Lake
    from redian.settings import Settings


@dataclass(frozen=True)
class Home:
    """Reading the published tables needs only paths, so the settings and the lake load on first use."""

    path: Path

    @property
    def settings_file(self) -> Path:
        return self.path / "redian.yaml"

    @property
    def corrections_file(self) -> Path:
        return self.path / "corrections.yaml"

    @property
    def rules(self) -> Path:
        """The user's rule files, laid over `include/rules/`."""
        return self.path / "rules"

    @property
    def dictionaries(self) -> Path:
        """The user's stop words, dictionary and IDF prior, laid over `include/idf/`."""
        return self.path / "idf"

    @property
    def classifiers(self) -> Path:
        """What `redian train categories` fitted, a file per category."""
        return self.path / "categories"

    @property
    def database(self) -> Path:
        return self.path / "redian.duckdb"

    @property
    def published(self) -> Path:
        """The published tables as Parquet, a folder each."""
        return self.path / "published"

    @cached_property
    def settings(self) -> Settings:
        from redian import yaml_files
        from redian.settings import Settings

        return yaml_files.load(self.settings_file, Settings) if self.settings_file.exists() else Settings()

    @cached_property
    def lake(self) -> Lake:
        """Creates the home if there is none."""
        from redian.lake.store import Lake

        return Lake.open(self.path / "lake")
