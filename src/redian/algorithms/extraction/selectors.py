"""A rule's selectors: CSS, XPath, or a dotted path into JSON."""

import json
import re
from contextlib import suppress
from functools import cache
from typing import Annotated, Any

from cssselect import HTMLTranslator, SelectorError
from lxml import etree
from pydantic import AfterValidator, BeforeValidator

from redian.algorithms.extraction.document import Element

_PART = re.compile(r"(?P<css>.*?)(?:::attr\((?P<attribute>[\w-]+)\)|::text)?", re.DOTALL)
_EITHER = re.compile(r"[\w*-]+(?:\[[\w-]+(?:=\s*(?:'[^']*'|\"[^\"]*\"))?\])*")
_UNION = re.compile(r"[\w*-]+(?:\s*\|\s*[\w*-]+)+")
_JSON_START = re.compile(r"[^{\[]{0,200}(?=[{\[])")
_ASSIGNED = re.compile(r"""(?:(?<=[=:])|\s{0,9}[=:])\s{0,9}(["'])((?:(?!\1)[^\\]|\\.)*+)\1""", re.DOTALL)


@cache
def xpaths_of(selector: str) -> tuple[str, ...]:
    """Translate a selector into the XPaths to try.

    What reads as CSS is CSS. What reads as both, such as `span`, means a child if there is one, as in XPath.
    """
    part = _PART.fullmatch(selector)
    assert part, "the pattern matches any text"
    if not _UNION.fullmatch(selector):
        with suppress(SelectorError):
            xpath = HTMLTranslator().css_to_xpath(part["css"])
            xpath = f"({xpath})/@{part['attribute']}" if part["attribute"] else xpath
            return (selector, xpath) if _EITHER.fullmatch(selector) else (xpath,)
    return (selector,)


@cache
def _compiled(xpath: str) -> etree.XPath:
    return etree.XPath(xpath, smart_strings=False)


def select(selector: str, root: Element, embedded: Any = None) -> list[Any]:
    """Return the elements, strings or numbers that a selector finds."""
    if selector.startswith("$."):
        return json_values(embedded, selector)
    for xpath in xpaths_of(selector):
        if (found := _compiled(xpath)(root)) != []:
            return found if isinstance(found, list) else [found]
    return []


def _check_in_html(selector: str) -> str:
    try:
        for xpath in xpaths_of(selector):
            _compiled(xpath)(etree.Element("html"))
    except etree.XPathError as error:
        raise ValueError(f"{selector!r} is not an XPath or a CSS selector ({error})") from None
    return selector


def check_selector(selector: str) -> str:
    return selector if selector.startswith("$.") else _check_in_html(selector)


def listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


HtmlSelector = Annotated[str, AfterValidator(_check_in_html)]
Selector = Annotated[str, AfterValidator(check_selector)]
Selectors = Annotated[tuple[Selector, ...], BeforeValidator(listed)]
"""One selector or several, which are tried in order."""


def embedded_json(text: str, marker: str) -> Any:
    """Return the string that is assigned to the marker, else the first JSON object or array that follows
    it, or None.
    """
    end = 0
    for _ in range(10):
        if (found := text.find(marker, end)) < 0:
            break
        end = found + len(marker)
        if marker and (literal := _ASSIGNED.match(text, end)) and literal[2][:2] not in ("", '{"', "[{"):
            return unquoted(literal[2])
        if gap := _JSON_START.match(text, end):
            with suppress(ValueError, RecursionError):
                return json.JSONDecoder(strict=False).raw_decode(text, gap.end())[0]
    return None


def unquoted(literal: str) -> str:
    """Return what stands between the quotes of a JavaScript string, with its escapes undone."""

    def unescaped(escape: re.Match[str]) -> str:
        code = escape[1]
        return chr(int(code[1:], 16)) if len(code) > 1 else {"n": "\n", "r": "\r", "t": "\t"}.get(code, code)

    text = re.sub(r"\\(u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|.)", unescaped, literal, flags=re.DOTALL)
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # This joins an emoji's two halves.


def json_values(value: Any, path: str) -> list[Any]:
    """Return the values that a dotted path such as `$.data.*.url` leads to.

    `*` is every item, `**` is every value at any depth, and `a|b` is both of two keys.
    """
    values = [value]
    for step in filter(None, path.removeprefix("$").split(".")):
        values = _leaves(values) if step == "**" else [child for parent in values for child in _children(parent, step)]
    return [value for value in values if value is not None]


def _children(parent: Any, step: str) -> list[Any]:
    if isinstance(parent, list):
        parent = {str(n): item for n, item in enumerate(parent)}
    if not isinstance(parent, dict):
        return []
    return list(parent.values()) if step == "*" else [parent.get(key) for key in step.split("|")]


def _leaves(value: Any) -> list[Any]:
    if not isinstance(value, list | dict):
        return [value]
    return [leaf for child in _children(value, "*") for leaf in _leaves(child)]
