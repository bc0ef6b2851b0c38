"""All that is known of a page before its body is chosen."""

from collections.abc import Collection
from dataclasses import dataclass

from redian.algorithms.extraction.density import densest_block
from redian.algorithms.extraction.document import Element
from redian.algorithms.extraction.head import Head, read_head
from redian.algorithms.extraction.regions import find_regions
from redian.algorithms.extraction.title import find_headline, title_of
from redian.algorithms.extraction.tree import Line, Node, Tree, build_tree


@dataclass(frozen=True)
class Outline:
    head: Head
    tree: Tree
    densest: Node
    headline: Line | None
    regions: list[str]
    """The region of each line of the tree."""

    @property
    def title(self) -> str | None:
        return title_of(self.headline, self.head)


def outline_of(root: Element, skip: Collection[Element] = ()) -> Outline:
    head, tree = read_head(root), build_tree(root, skip=skip)
    densest = densest_block(tree)
    body_start = next((line.number for line in tree.lines_of(densest) if line.prose > 30), densest.start)
    headline = find_headline(tree.lines, head, body_start)
    return Outline(head, tree, densest, headline, find_regions(tree, headline))
