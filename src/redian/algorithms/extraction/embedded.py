"""A body that is not in the page's markup, but in its scripts or a `<textarea>`, for JavaScript to show."""

import html
import re
from collections.abc import Iterable
from itertools import islice

from redian.algorithms.extraction.document import Element, parse_within_limits
from redian.algorithms.extraction.head import Head
from redian.algorithms.extraction.selectors import unquoted
from redian.algorithms.extraction.tree import Tree, build_tree

_FIELD = re.compile(
    r"""(?P<key>[cC]ontent|[bB]ody|[tT]ext|[hH]tml|data)["']?\s{0,9}[:=]\s{0,9}"""
    r"""(?:"(?P<double>(?:[^"\\\n]++|\\.)*+)"|'(?P<single>(?:[^'\\\n]++|\\.)*+)')"""
)
_PARAGRAPH = re.compile(r"<(?:p|br|div)\b", re.IGNORECASE)
_CANDIDATES = 5


def fragment(texts: Iterable[str]) -> Element:
    """Parse strings that hold HTML, escaped HTML or plain paragraphs into one tree."""
    return parse_within_limits("".join(f"<div>{_as_html(text)}</div>" for text in texts))


def _as_html(text: str) -> str:
    for candidate in (text, html.unescape(text)):
        if _PARAGRAPH.search(candidate):
            return candidate
    return text.replace("\n", "<br>")


def embedded_body(root: Element, head: Head) -> Tree | None:
    """Return the string with the most running text, of those that a page's scripts name as content."""
    literals = (
        match["double"] or match["single"] or "" for script in head.scripts for match in _FIELD.finditer(script)
    )
    texts = [unquoted(literal) for literal in sorted(literals, key=len, reverse=True)[:_CANDIDATES]]
    texts += islice((area.text for area in root.iter("textarea") if _PARAGRAPH.search(area.text or "")), _CANDIDATES)
    trees = [build_tree(fragment([text])) for text in texts if len(text) >= 20]
    return max(filter(_reads_as_text, trees), key=lambda tree: tree.root.prose, default=None)


def _reads_as_text(tree: Tree) -> bool:
    """Say whether a tree holds running text. Code and data have few full stops, and templates have braces."""
    sentences = (line for line in tree.lines if line.text.endswith(tuple("。.！!？?”")) and "{" not in line.text)
    return sum(line.prose for line in sentences) > max(15, tree.root.size / 3)
