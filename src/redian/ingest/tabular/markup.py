"""Cells that hold HTML, as feeds and scrapers export it. Plain text with a `<` in it stays as it is."""

import html
import re

_NAMES = "a|article|b|blockquote|body|center|div|em|figure|font|h[1-6]|html|i|li|p|script|section|span|strong|style"
_TAG = re.compile(
    rf"</(?:{_NAMES}|table|td|title|u|ul)>|<(?:br ?/?|p)>|<(?:{_NAMES}|img|iframe|video) [\w-]+=[\"']", re.IGNORECASE
)
_ANY_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_ENTITY = re.compile(r"&(?:[a-zA-Z]{2,8}|#\d{1,7}|#x[0-9a-fA-F]{1,6});")
_CDATA = re.compile(r"\s*<!\[CDATA\[(.*)\]\]>\s*", re.DOTALL)


def holds_html(cell: object) -> bool:
    """Say whether a cell has tags, be they escaped or not."""
    return isinstance(cell, str) and ("<" in cell or "&lt;" in cell) and bool(_TAG.search(html.unescape(cell)))


def without_markup(cell: str, is_one_line: bool) -> str:
    """Return the text that a browser would show for a cell, a paragraph a line.

    Raise PageError past the limits on a page.
    """
    if "<" not in cell and "&" not in cell:
        return cell
    cell = wrapped[1] if (wrapped := _CDATA.fullmatch(cell)) else cell
    if not _TAG.search(cell):  # Feeds often escape their HTML once more.
        cell = _ENTITY.sub(lambda entity: html.unescape(entity[0]), cell)
    if not _TAG.search(cell):
        return cell
    if is_one_line:
        return html.unescape(_ANY_TAG.sub(lambda tag: " " if tag[0].lower().startswith("<br") else "", cell))
    from redian.algorithms.extraction.embedded import fragment
    from redian.algorithms.extraction.tree import build_tree

    lines = build_tree(fragment([cell])).lines
    shown = [line for line in lines if not any("hidden" in node.hints for node in line.node.lineage())]
    return "\n".join(line.text for line in shown or lines)
