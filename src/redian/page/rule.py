"""What a rule says about a site's article pages, and what all sites share."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from functools import cache
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urljoin

from lxml import etree
from pydantic import AfterValidator, BeforeValidator

from redian import yaml_files
from redian.bundled import INCLUDE
from redian.page.document import Element, decode, parse
from redian.yaml_files import Section

COMMON_FILE = "_common.yaml"


@cache
def compiled(xpath: str) -> etree.XPath:
    return etree.XPath(xpath, smart_strings=False)


def _check_xpath(xpath: str) -> str:
    try:
        compiled(xpath)(etree.Element("html"))
    except etree.XPathError as error:
        raise ValueError(f"{xpath!r} is not an XPath ({error})") from None
    return xpath


def _check_selector(selector: str) -> str:
    return selector if selector.startswith("$.") else _check_xpath(selector)


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


XPath = Annotated[str, AfterValidator(_check_xpath)]
Selectors = Annotated[tuple[Annotated[str, AfterValidator(_check_selector)], ...], BeforeValidator(_listed)]
"""Tried in order. Each is an XPath or, if it starts with `$.`, a dotted path into the embedded JSON."""


class Layout(Section):
    """Where one generation of a site's pages keeps each part of an article."""

    until: date | None = None
    """The last day on which the site used this layout."""
    body: Selectors
    title: Selectors = ()
    published_at: Selectors = ()
    source: Selectors = ()
    author: Selectors = ()
    drop: Annotated[tuple[XPath, ...], BeforeValidator(_listed)] = ()
    """Nodes to leave out of the body."""
    next_page: XPath | None = None
    """The link to the article's next part."""
    embedded: str | None = None
    """The text that comes just before a JSON value in the page, such as `window.DATA =`."""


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
    """The folder's common rule, or the bundled one if it has none."""
    path = folder / COMMON_FILE
    return yaml_files.load(path, CommonRule) if path.exists() else bundled_common()


_JSON_START = re.compile(r"[^{\[]{0,200}(?=[{\[])")


def embedded_json(text: str, marker: str) -> Any:
    """The first JSON object or array that follows the marker, or None."""
    end = 0
    for _ in range(10):
        if (found := text.find(marker, end)) < 0:
            break
        end = found + len(marker)
        if gap := _JSON_START.match(text, end):
            with suppress(ValueError, RecursionError):
                return json.JSONDecoder(strict=False).raw_decode(text, gap.end())[0]
    return None


def json_values(value: Any, path: str) -> list[Any]:
    """What a dotted path such as `$.data.*.url` leads to; `*` is every item, and a number is one item."""
    values = [value]
    for step in filter(None, path.removeprefix("$").split(".")):
        values = [child for parent in values for child in _children(parent, step)]
    return [value for value in values if value is not None]


def _children(parent: Any, step: str) -> list[Any]:
    if isinstance(parent, list):
        parent = {str(n): item for n, item in enumerate(parent)}
    if not isinstance(parent, dict):
        return []
    return list(parent.values()) if step == "*" else [parent.get(step)]


def select(selector: str, root: Element, embedded: Any = None) -> list[Any]:
    """The elements, strings or numbers that a selector finds."""
    if selector.startswith("$."):
        return json_values(embedded, selector)
    found = compiled(selector)(root)
    return found if isinstance(found, list) else [found]


def next_page(body: bytes, url: str, layouts: Sequence[Layout]) -> str | None:
    """The address of the article's next part, if a layout finds a link to one."""
    xpaths = [layout.next_page for layout in layouts if layout.next_page]
    if not xpaths:
        return None
    root = parse(decode(body))
    for link in (link for xpath in xpaths for link in select(xpath, root)):
        href = link.get("href") if isinstance(link, Element) else link
        if isinstance(href, str) and not href.startswith("#"):
            with suppress(ValueError):
                target = urljoin(url, href.strip())
                if target != url and target.startswith(("http://", "https://")):
                    return target
    return None
