"""Which lines people wrote.

The model judges lines, but a site gives all its posts the same markup. So families of block are chosen, whole, while
that raises the expected F1: a short post then comes with its kin, and a stray likely line stays out.
"""

import re
from collections.abc import Sequence
from itertools import islice

import numpy as np

from redian.algorithms.extraction.dates import MOMENT
from redian.algorithms.extraction.features import Features
from redian.algorithms.extraction.model import Numbers, load_trees
from redian.algorithms.extraction.tree import Line, Node, Tree
from redian.core.arrays import Flags

_LIKELY = 0.2
_LONGEST = 200
"""A line counts for no more than this size, so that one long post does not drown the short ones."""
_MOST_FAMILIES = 6
_POSTS = ("message", "comment", "post")
_ELSEWHERE = ("footer", "hidden", "popup", "related", "side", "signature", "summary")
_DOUBT = 0.25
_MARKUP = {"p", "pre", "li", "ul", "ol", "blockquote"}
"""What a writer's own paragraphs are made of."""


def chances_of(features: Features, model: str) -> Numbers:
    """Return each line's chance of being in a post: the model's, corrected for names that are too rare for
    it to learn.
    """
    chances = load_trees(model).probabilities(features)
    post, elsewhere = (np.max([features[f"hint_{hint}"] for hint in hints], axis=0) for hints in (_POSTS, _ELSEWHERE))
    chances[elsewhere >= np.maximum(post, 0.75)] *= _DOUBT
    if model == "post":  # Beside an article, `post-content` is the article.
        chances[(features["outside_messages"] > 0.15) & (features["hint_comment"] < 0.9)] *= _DOUBT
        chances = np.where(features["hint_message"] > 0.5, (1 + chances) / 2, chances)
    return chances


def choose_lines(tree: Tree, chances: Numbers, sizes: Numbers, start: int) -> Flags:
    sizes = np.minimum(sizes, _LONGEST)
    expected = chances**1.3 * sizes  # Raised, or many unlikely lines would outweigh a short thread.
    families = _families([node for node in tree.nodes if node.start >= start])
    members = [np.concatenate([np.arange(node.start, node.end) for node in nodes]) for nodes in families]
    chosen, best, blocks = np.zeros(len(sizes), bool), 0.0, []
    for _ in range(_MOST_FAMILIES if families else 0):
        hits, size = expected[chosen].sum(), sizes[chosen].sum() + expected.sum()
        added = (lines[~chosen[lines]] for lines in members)
        scores = [(hits + expected[lines].sum()) / (size + sizes[lines].sum()) for lines in added]
        family = int(np.argmax(scores))
        if scores[family] <= best or chances[members[family]].max() < _LIKELY:
            break
        best, chosen[members[family]] = scores[family], True
        blocks += families[family]
    for post in dict.fromkeys(filter(None, map(_post_around, blocks))):
        if "message" in post.hints or not any(
            is_heading(line) for line in tree.lines_of(post) if not chosen[line.number]
        ):
            chosen[max(post.start, start) : post.end] = True
    return chosen


def _post_around(node: Node) -> Node | None:
    """Return the block of the post that a paragraph is in, with the lists, code and quotations beside it."""
    if node.tag not in _MARKUP and node.element.get("class"):
        return None
    return next((outer for outer in islice(node.lineage(), 1, 3) if outer.element.get("class")), None)


def is_heading(line: Line) -> bool:
    """Say whether a line stands between posts, as an author, a time or a button does."""
    is_quoted = any("quote" in node.hints for node in islice(line.node.lineage(), 3))
    return not is_quoted and (line.has_hint("author") or line.link_density > 0.5 or bool(MOMENT.search(line.text)))


def _families(nodes: Sequence[Node]) -> list[list[Node]]:
    """Group blocks by tag and class, or by those of the nearest block around that has a class.

    The innermost come first.
    """
    names: dict[Node | None, str] = {}
    families: dict[str, list[Node]] = {}
    for node in nodes:
        own = re.sub(r"\d+", "", node.element.get("class", "").strip().partition(" ")[0])
        names[node] = f"{node.tag}.{own}" if own else f"{names.get(node.parent, '')} {node.tag}"
        families.setdefault(names[node], []).append(node)
    return [_outermost(family) for family in reversed(families.values())]


def _outermost(nodes: Sequence[Node]) -> list[Node]:
    kept: list[Node] = []
    for node in sorted(nodes, key=lambda node: (node.start, -node.end)):
        if not kept or node.start >= kept[-1].end:
            kept.append(node)
    return kept
