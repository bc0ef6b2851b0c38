"""`HOME/corrections.yaml`: an editor's changes, which survive every rebuild."""

import re
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, StringConstraints

from redian import yaml_files
from redian.crawl.urls import canonical_url
from redian.ids import article_id
from redian.yaml_files import Section

_ID = re.compile(r"[0-9a-f]{16}")


def _check_id(text: str) -> str:
    if not _ID.fullmatch(text.lower()):
        raise ValueError(f"{text!r} is not an id, which is 16 hex digits")
    return text.lower()


def id_of(url_or_id: str) -> str:
    return article_id(canonical_url(url_or_id)) if "://" in url_or_id else _check_id(url_or_id)


StoryId = Annotated[str, AfterValidator(_check_id)]


class Corrections(Section):
    rename: dict[StoryId, Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]] = {}
    """A headline for each story."""
    hide: tuple[StoryId, ...] = ()
    """Stories to leave out of the rankings."""
    take_down: tuple[Annotated[str, AfterValidator(id_of)], ...] = ()
    """Articles, by URL or id, whose page and text are removed for good."""


def load_corrections(path: Path) -> Corrections:
    return yaml_files.load(path, Corrections, as_text=True) if path.exists() else Corrections()
