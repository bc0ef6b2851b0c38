"""The body of a page that is not Chinese, which trafilatura finds better than a model that was fitted to Chinese."""

import re

from lxml import etree

from redian.algorithms.extraction.outline import Outline
from redian.algorithms.extraction.tree import Line

_HAN = re.compile("[\u4e00-\u9fff]")
_NOT_WORD = re.compile(r"[\W_]+")
_LONG = 40
"""A line with fewer letters than this may be in the text by chance, as the word of a menu is."""
_REACH = 3


def is_foreign(outline: Outline) -> bool:
    """Say whether a page has next to no Chinese. One that is mostly code or quotation under a Chinese title has."""
    text = "".join(line.text for line in outline.tree.lines)
    return not _HAN.search(outline.title or "") and len(_HAN.findall(text)) < len(text) / 100


def lines_by_trafilatura(outline: Outline) -> list[Line]:
    """Return the lines of a page that trafilatura takes for its body, so that they are treated as any body's are."""
    import trafilatura  # It is slow to import, and most homes never need it.

    html = etree.tostring(outline.tree.root.element.getroottree(), encoding="unicode", method="html")
    text = _NOT_WORD.sub("", trafilatura.extract(html, fast=True, include_comments=False) or "")
    held = [(line, key) for line in outline.tree.lines if (key := _NOT_WORD.sub("", line.text)) and key in text]
    if not (long := [line.number for line, key in held if len(key) >= _LONG]):
        return [line for line, _ in held]
    return [line for line, _ in held if long[0] - _REACH <= line.number <= long[-1] + _REACH]
