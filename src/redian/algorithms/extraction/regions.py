"""The layout tree, and the five regions of a page: top, left, centre, right and bottom."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import accumulate, pairwise

from redian.algorithms.extraction.boxes import box_of
from redian.algorithms.extraction.density import prose_weights
from redian.algorithms.extraction.tree import Line, Node, Tree

REGIONS = ("top", "left", "centre", "right", "bottom")
_MAIN_SHARE = 0.6
"""A part that holds this much of its parent's weight is the way to the centre."""
_COLUMN_HINTS = frozenset({"left", "right", "side"})
_COLUMN = re.compile(r"float\s*:\s*(?:left|right)|\bcol-(?:\w\w-)?(?:[2-9]|10)\b")


@dataclass(frozen=True, eq=False)
class Part:
    """A node of the layout tree: a leaf, or parts that run across or down."""

    node: Node
    is_across: bool = False
    parts: tuple[Part, ...] = ()


def layout_tree(tree: Tree) -> Part:
    """Collapse a page's blocks into parts that run across or down.

    Blocks with one child give way to it, and a block that runs the same way as its parent gives it its parts.
    """
    made: dict[Node, Part] = {}
    for node in reversed(tree.nodes):
        parts = [made.pop(child) for child in node.children]
        has_own_text = sum(child.size for child in node.children) < node.size * _MAIN_SHARE
        if not parts or has_own_text:
            made[node] = Part(node)
        elif len(parts) == 1:
            made[node] = parts[0]
        else:
            is_across = _runs_across(node)
            nested = (part.parts if part.parts and part.is_across == is_across else (part,) for part in parts)
            made[node] = Part(node, is_across, tuple(part for parts in nested for part in parts))
    return made[tree.root]


def _runs_across(node: Node) -> bool:
    """Say whether a block's children stand side by side, by a rendered page's boxes or else by its markup."""
    largest = sorted(node.children, key=lambda child: child.size)[-3:]
    if len(boxes := [box for child in largest if (box := box_of(child.element)) and box.height]) > 1:
        return any(
            a.x + a.width <= b.x + 2 and max(a.y, b.y) < min(a.y + a.height, b.y + b.height)
            for a, b in pairwise(sorted(boxes))
        )
    return not box_of(node.element) and len(node.children) <= 4 and any(map(_is_column, node.children))


def _is_column(node: Node) -> bool:
    markup = f"{node.element.get('class', '')} {node.element.get('style', '')}"
    return node.tag == "td" or not _COLUMN_HINTS.isdisjoint(node.hints) or bool(_COLUMN.search(markup))


def find_regions(tree: Tree, headline: Line | None) -> list[str]:
    """Return each line's region. Level by level, the parts outside the main block are given to the edges."""
    main = _main_block(tree)
    regions = ["centre"] * len(tree.lines)
    regions[: main.start] = ["top"] * main.start
    regions[main.end :] = ["bottom"] * (len(regions) - main.end)
    current: Part | None = layout_tree(tree)
    while current and current.node.end - current.node.start > main.end - main.start:
        inner = next((part for part in current.parts if part.node.start <= main.start < part.node.end), None)
        for part in current.parts if inner and current.is_across else ():
            start, end = part.node.start, part.node.end
            if inner and part is not inner and not main.start <= start < main.end:
                regions[start:end] = [_side(part.node, inner.node, headline)] * (end - start)
        current = inner
    for number in range(headline.number, main.start) if headline else ():
        if regions[number] == "top":
            regions[number] = "centre"
    return regions


def _main_block(tree: Tree) -> Node:
    """Find a page's main block by following the weight of its text down, and stopping above the paragraphs."""
    sums = [0.0, *accumulate(prose_weights(tree))]

    def weight(node: Node) -> float:
        return sums[node.end] - sums[node.start]

    node = tree.root
    while node.children:
        child, *rivals = sorted(node.children, key=weight, reverse=True)
        is_main = weight(child) > _MAIN_SHARE * weight(node) or (
            weight(child) > 0.3 * weight(node) and all(weight(child) > 2 * weight(rival) for rival in rivals)
        )
        if not is_main or child.tag == "p":
            break
        node = child
    return node


def _side(node: Node, main: Node, headline: Line | None) -> str:
    box, main_box = box_of(node.element), box_of(main.element)
    if box and main_box:
        if box.x + box.width <= main_box.x + 2:
            return "left"
        if box.x >= main_box.x + main_box.width - 2:
            return "right"
    elif not (headline and node.holds(headline)) and (_is_column(node) or _is_column(main)):
        is_left = "left" in node.hints or ("right" not in node.hints and node.start < main.start)
        return "left" if is_left else "right"
    return "top" if node.start < main.start else "bottom"
