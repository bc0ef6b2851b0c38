"""What a rule says about a site's article pages, and what all sites share."""

import re
from datetime import date
from functools import cache
from pathlib import Path
from typing import Annotated

from pydantic import BeforeValidator

from redian.algorithms.extraction.selectors import HtmlSelector, Selectors, listed
from redian.core import yaml_files
from redian.core.bundled import INCLUDE
from redian.core.yaml_files import Section

COMMON_FILE = "_common.yaml"


class Layout(Section):
    """Where one generation of a site's pages keeps each part of an article."""

    until: date | None = None
    """The last day on which the site used this layout."""
    body: Selectors
    title: Selectors = ()
    published_at: Selectors = ()
    source: Selectors = ()
    author: Selectors = ()
    drop: Annotated[tuple[HtmlSelector, ...], BeforeValidator(listed)] = ()
    """Nodes to leave out of the body."""
    next_page: HtmlSelector | None = None
    """The link to the article's next part."""
    embedded: str | None = None
    """The text that comes just before a JSON value or a string in the page, such as `window.DATA =`."""


class CommonRule(Section):
    """The noise that all sites share."""

    drop_names: tuple[str, ...] = ()
    """A block inside the body is dropped if its tag, class or id has one of these words."""
    drop_lines: tuple[re.Pattern[str], ...] = ()
    """A line is dropped if it starts with a match."""
    end_lines: tuple[re.Pattern[str], ...] = ()
    """The body ends before a line that starts with a match, unless most of it is still to come."""
    notice_words: tuple[re.Pattern[str], ...] = ()
    """After an end line, a line that holds a match does not count as body that is still to come."""
    drop_phrases: tuple[re.Pattern[str], ...] = ()
    """A match is cut out of the body's last line."""


@cache
def bundled_common() -> CommonRule:
    return yaml_files.load(INCLUDE / "rules" / COMMON_FILE, CommonRule)


def load_common(folder: Path) -> CommonRule:
    """Load the folder's common rule, or the bundled one if it has none."""
    path = folder / COMMON_FILE
    return yaml_files.load(path, CommonRule) if path.exists() else bundled_common()
