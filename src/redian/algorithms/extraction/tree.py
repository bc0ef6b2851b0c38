"""The statistics tree: a page's blocks, each with the lines of text under it and their measures."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from redian.algorithms.extraction.document import Element, PageError, tidy
from redian.algorithms.extraction.hiding import is_hidden, is_styled_away
from redian.algorithms.extraction.hints import NONE, hints_in

MAX_LINES = 20_000

_UNSEEN = {
    *("title", "script", "style", "meta", "link", "svg", "canvas", "iframe", "object", "embed", "video", "audio"),
    *("map", "select", "textarea", "button", "input"),
    *("rt", "rp", "annotation", "xml", "datalist"),
}
_INLINE = {
    *("a", "abbr", "b", "bdi", "bdo", "big", "cite", "code", "del", "dfn", "em", "font", "i", "ins", "kbd", "label"),
    *("mark", "nobr", "o:p", "picture", "q", "ruby", "s", "samp", "small", "source", "span", "strike", "strong"),
    *("sub", "sup", "time", "tt", "u", "var", "wbr"),
}
_BLOCKS = {"p", "div", "table", "tr", "td", "ul", "ol", "li", "section", "h1", "h2", "h3", "h4", "center", "pre"}
_UNSHOWN = ("noscript", "template")
_PUNCTUATION = re.compile(r"[，。！？；、：]|[,.!?;](?: |$)")
_RESIDUE = re.compile(
    r"\[!--begin:.{0,400}?\[!--end:\w{0,40}--\]|\[!--.{0,80}?--\]|<!-{0,2}\[(?:if [^\]]{0,40}|endif)\]-{0,2}>"
)
"""The marks of a publishing system or of Word, such as CCTV's `[!--begin:htmlVideoCode--]`."""
_HIDDEN = frozenset({"hidden"})


@dataclass(slots=True, eq=False)
class Node:
    """A block. It holds `lines[start:end]`; sizes are in Chinese characters, or thirds of that for ASCII."""

    element: Element
    tag: str
    parent: Node | None
    hints: frozenset[str]
    start: int
    end: int = 0
    children: list[Node] = field(default_factory=list)
    size: float = 0
    link_size: float = 0
    prose: float = 0
    images: int = 0

    @property
    def link_density(self) -> float:
        return self.link_size / self.size if self.size else 0

    def lineage(self) -> Iterator[Node]:
        """Yield the node and its ancestors, from the inside out."""
        node: Node | None = self
        while node:
            yield node
            node = node.parent

    def holds(self, line: Line) -> bool:
        return self.start <= line.number < self.end


@dataclass(slots=True, eq=False)
class Line:
    """A run of text that a browser would start on a new line."""

    number: int
    text: str
    node: Node
    hints: frozenset[str]
    """The hints in the names of the line's inline elements."""
    size: float
    link_size: float
    links: tuple[Element, ...]
    stops: int
    """The number of punctuation marks in the line."""
    prose: float
    """How much of its size reads as running text: not linked, and with punctuation."""

    @property
    def link_density(self) -> float:
        return self.link_size / self.size

    def has_hint(self, hint: str) -> bool:
        return hint in self.hints or hint in self.node.hints


@dataclass(frozen=True)
class Tree:
    nodes: list[Node]
    """The root, and the blocks that hold text, in the page's order."""
    lines: list[Line]

    @property
    def root(self) -> Node:
        return self.nodes[0]

    def lines_of(self, node: Node) -> list[Line]:
        return self.lines[node.start : node.end]


def size_of(text: str) -> float:
    """Measure a text's length so that it says about as much in Chinese as in English."""
    return len(text.encode()) / 3


def build_tree(*elements: Element, skip: Collection[Element] = (), until: Element | None = None) -> Tree:
    """Read the elements under one root, without those to `skip`, and stop on reaching `until`."""
    reader = _Reader(skip, until, Node(elements[0], elements[0].tag, None, NONE, 0))
    for element in elements:
        if element not in skip:
            reader.read_inside(element, in_link=False, in_pre=element.tag == "pre")
            reader.end_line()
    reader.node.end = len(reader.lines)
    return Tree([reader.node, *(node for node in reader.nodes if node.end > node.start)], reader.lines)


class _Reader:
    """One pass over the elements. It is the hot loop of extraction."""

    def __init__(self, skip: Collection[Element], until: Element | None, root: Node) -> None:
        self.skip, self.until, self.node = skip, until, root
        self.is_done = False
        self.nodes: list[Node] = []
        self.lines: list[Line] = []
        self.pieces: list[str] = []
        self.linked: list[str] = []
        self.links: list[Element] = []
        self.hints = NONE

    def read_inside(self, element: Element, in_link: bool, in_pre: bool) -> None:
        if text := element.text:
            self.add(text, in_link, in_pre)
        for child in element:
            self.is_done = self.is_done or child is self.until
            if self.is_done:
                return
            tag = child.tag
            if tag == "br":
                self.end_line()
            elif tag == "img":
                self.node.images += 1
            elif tag not in _UNSEEN and child not in self.skip:
                self.read(child, tag, in_link, in_pre)
            if text := child.tail:
                self.add(text, in_link, in_pre)

    def read(self, element: Element, tag: str, in_link: bool, in_pre: bool) -> None:
        attributes = dict(element.items())
        get = attributes.get
        hints = hints_in(f"{tag} {get('class', '')} {get('id', '')} itemprop={get('itemprop', '')} {get('role', '')}")
        if tag in _UNSHOWN or (attributes and is_hidden(attributes)):
            hints |= _HIDDEN
        if tag == "a" and "href" in attributes:
            in_link = True
            self.links.append(element)
        if tag in _INLINE and not (len(element) and _acts_as_block(element)):
            if "hidden" not in hints and not is_styled_away(element, hints):
                self.hints |= hints
                self.read_inside(element, in_link, in_pre)
            return
        self.end_line()
        parent = self.node
        node = self.node = Node(element, tag, parent, hints, len(self.lines))
        self.nodes.append(node)
        self.read_inside(element, in_link, in_pre or tag == "pre")
        self.end_line()
        if tag == "tr" and len(node.children) == len(self.lines) - node.start and _is_data(node):
            self.join_cells(node)
        self.node, node.end = parent, len(self.lines)
        parent.images += node.images
        if node.end > node.start:
            parent.children.append(node)
            parent.size += node.size
            parent.link_size += node.link_size
            parent.prose += node.prose

    def join_cells(self, row: Node) -> None:
        """Join the cells of a row of data into one line."""
        cells = self.lines[row.start :]
        text, hints = " ".join(cell.text for cell in cells), NONE.union(*(cell.hints for cell in cells))
        links, stops = tuple(link for cell in cells for link in cell.links), sum(cell.stops for cell in cells)
        row.prose, row.children = max(row.prose, _prose(row.size, row.link_size, stops)), []
        self.lines[row.start :] = [Line(row.start, text, row, hints, row.size, row.link_size, links, stops, row.prose)]
        while self.nodes[-1] is not row:
            self.nodes.pop()

    def add(self, text: str, in_link: bool, in_pre: bool) -> None:
        if in_pre:
            *whole, text = text.split("\n")
            for row in whole:
                self.pieces.append(row)
                self.end_line()
        if self.pieces or not text.isspace():
            self.pieces.append(text)
            if in_link:
                self.linked.append(text)

    def end_line(self) -> None:
        if not self.pieces:
            self.hints = NONE
            return
        if text := tidy(_RESIDUE.sub("", "".join(self.pieces))):
            if len(self.lines) == MAX_LINES:
                raise PageError("too large")
            size = size_of(text)
            link_size = min(size, size_of(" ".join("".join(self.linked).split()))) if self.linked else 0
            stops = len(_PUNCTUATION.findall(text)) if link_size < size else 0
            prose = _prose(size, link_size, stops)
            node = self.node
            line = Line(len(self.lines), text, node, self.hints, size, link_size, tuple(self.links), stops, prose)
            self.lines.append(line)
            node.size += size
            node.link_size += link_size
            node.prose += prose
        self.pieces, self.linked, self.links, self.hints = [], [], [], NONE


def _prose(size: float, link_size: float, stops: int) -> float:
    if stops > 2 and link_size < size * 0.6:  # A paragraph with links in it.
        link_size = 0
    return (size - link_size) * (1 - link_size / size) * (1 if stops else 0.4) * min(1, size / 20)


def _is_data(row: Node) -> bool:
    """Say whether a table's row holds data.

    Two cells are as likely to be a title and its date, laid out by a table.
    """
    return len(row.children) > 2 and all(cell.size < 80 for cell in row.children)


def _acts_as_block(element: Element) -> bool:
    """Say whether an inline element serves as a block.

    Old pages keep whole articles in a `<font>` or a `<span>`.
    """
    tags = [child.tag for child in element]
    return tags.count("br") > 1 or not _BLOCKS.isdisjoint(tags)
