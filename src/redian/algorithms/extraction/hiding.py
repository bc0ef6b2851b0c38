"""What a browser does not show, and when hidden text is part of the article all the same."""

import re
from collections.abc import Mapping
from itertools import islice

from redian.algorithms.extraction import boxes
from redian.algorithms.extraction.document import Element

_BY_SHEET = "data-redian-hidden"
_REMOVED = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_OFF_SCREEN = re.compile(r"(?:left|top|text-indent)\s*:\s*-\d{4}", re.IGNORECASE)
_TRANSPARENT = re.compile(r"visibility\s*:\s*hidden|opacity\s*:\s*0(?![.\d])", re.IGNORECASE)
_ENTERS = re.compile(r"opacity\s*:\s*0\s*;.*transform\s*:\s*translate", re.IGNORECASE)
_STREAMED = re.compile(r"S:[0-9a-f]+")
"""The id of a part of a page that React sends hidden, and puts in its place as soon as it has arrived."""
_NO_SIZE = re.compile(r"font-size\s*:\s*0(?![.\d])", re.IGNORECASE)
_FLAT = re.compile(r"(?<![\w-])(?:max-)?height\s*:\s*0(?![.\d])", re.IGNORECASE)
_HIDING_CLASSES = frozenset({"hide", "hidden", "d-none"})
_SHOWN_WHEN_WIDE = re.compile(r"\b(?:sm|md|lg|xl)[:-](?:block|flex|inline|grid|table)")
_PLAIN_SELECTOR = re.compile(r"[a-z]*([.#][\w-]+)")
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
_NAME = re.compile(r"[.#][\w-]+")
_TERMS = re.compile(r"[协協][议議]|[条條]款|[隐隱]私|[须須]知|terms of|privacy", re.IGNORECASE)
_UNFOLD = re.compile(r"展[开開]|全文|[余餘]下|剩[余餘]|下一[页頁]|(?:read|show) more|continue reading", re.IGNORECASE)


def is_hidden(attributes: Mapping[str, str]) -> bool:
    """Say whether an element is hidden beyond doubt, by what Chrome measured or by its own attributes."""
    if parsed := attributes.get(boxes.ATTRIBUTE):
        return parsed.endswith(" 0")
    if "hidden" in attributes:
        return not _STREAMED.fullmatch(attributes.get("id", ""))
    return "style" in attributes and bool(_REMOVED.search(attributes["style"]))


def is_styled_away(element: Element, hints: frozenset[str]) -> bool:
    """Say whether an element's own style makes it invisible without removing it.

    A transparent body, such as WeChat's, waits for a script, and so does a block that is set to slide in. A parent's
    font size of 0 is a trick of layout.
    """
    if not (style := element.get("style")):
        return False
    is_transparent = _TRANSPARENT.search(style) and "body" not in hints and not _ENTERS.search(style)
    has_no_size = (_NO_SIZE.search(style) and not len(element)) or ("hidden" in style and _FLAT.search(style))
    return bool(is_transparent or has_no_size or _OFF_SCREEN.search(style))


def is_likely_hidden(element: Element, hints: frozenset[str]) -> bool:
    """Guess whether a block is hidden.

    A script may yet show it, so the guess only trims a body, and the models do not see it.
    """
    names = element.get("class", "")
    if boxes.ATTRIBUTE in element.attrib:
        return False
    if not _HIDING_CLASSES.isdisjoint(names.split()):
        return not _SHOWN_WHEN_WIDE.search(names) and "display" not in element.get("style", "")
    is_closed = element.tag == "dialog" and element.get("open") is None
    is_popup = element.get("aria-hidden") == "true" and "popup" in hints
    return is_closed or is_popup or _BY_SHEET in element.attrib or is_styled_away(element, hints)


def mark_hidden_by_sheets(root: Element) -> None:
    """Mark what the page's own style sheets hide by one class or id, and show under no condition.

    The sheets are only split at their braces. Pages inline megabytes of CSS, which a full parser in Python takes
    longer to read than all the rest of the page takes to extract.
    """
    hidden, shown = set[str](), set[str]()
    for sheet in root.xpath("//style[not(@media = 'print')][not(ancestor::noscript)]/text()"):
        depth = 0
        for rule in _COMMENT.sub("", sheet).split("}"):
            *openings, declarations = rule.split("{")
            if openings and "display" in declarations:
                if not _REMOVED.search(declarations):
                    shown.update(_NAME.findall(openings[-1]))
                elif depth + len(openings) == 1:  # Else it is inside a condition, such as @media.
                    selectors = (_PLAIN_SELECTOR.fullmatch(one.strip()) for one in openings[-1].split(","))
                    hidden.update(selector[1] for selector in selectors if selector)
            depth = max(0, depth + len(openings) - 1)
    for element in root.xpath("//body//*[@class or @id]") if hidden - shown else ():
        names = {f"#{element.get('id')}", *(f".{name}" for name in element.get("class", "").split())}
        if names & hidden and not names & shown and "display" not in element.get("style", ""):
            element.set(_BY_SHEET, "")


def is_folded(element: Element, hints: frozenset[str]) -> bool:
    """Say whether a hidden block is the rest of the text: it is named so, or a button beside it offers to unfold it."""
    if hints & {"popup", "menu"} or _TERMS.search("".join(islice(element.itertext(), 5))[:60]):
        return False
    parent = element.getparent()
    beside = [element.getprevious(), element.getnext(), None if parent is None else parent.getnext()]
    labels = ("".join(neighbour.itertext()).strip() for neighbour in beside if neighbour is not None)
    return bool(hints & {"body", "related", "pager"}) or any(len(t) < 60 and _UNFOLD.search(t) for t in labels)
