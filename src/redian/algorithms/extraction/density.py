"""The statistical way to find the body: the block with the most running text and the least of anything else."""

from itertools import accumulate

from redian.algorithms.extraction.tree import Node, Tree

_ASIDE = frozenset({"comment", "footer", "popup", "hidden", "related", "side"})


def prose_weights(tree: Tree) -> list[float]:
    """Return the amount of prose in each line, marked down inside blocks that are named as something other than the
    body.
    """
    weight: dict[Node | None, float] = {None: 1}
    for node in tree.nodes:
        is_aside = not _ASIDE.isdisjoint(node.hints) and ("comment" in node.hints or node.size < tree.root.size * 0.6)
        weight[node] = min(weight[node.parent], 0.2 if is_aside and node.tag != "body" else 1)
    return [line.prose * weight[line.node] for line in tree.lines]


def densest_block(tree: Tree) -> Node:
    """Return the block that holds the most prose and the least else.

    A line counts by its prose, less a part of all else in it. Rows of data count for little either way.
    """
    values = (
        prose - (0.2 if line.node.tag == "tr" else 0.5) * (line.size - prose) - 1
        for line, prose in zip(tree.lines, prose_weights(tree), strict=True)
    )
    sums = [0.0, *accumulate(values)]
    return max(reversed(tree.nodes), key=lambda node: sums[node.end] - sums[node.start])
