"""Reply blocks: comments under an article, posts in a thread, reviews of a product."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
from lxml import etree

from redian.page.dates import MOMENT
from redian.page.document import Element, tidy
from redian.page.features import Features, line_features
from redian.page.hints import hints_in
from redian.page.model import load_trees
from redian.page.outline import outline_of
from redian.page.tree import Line, Node, Tree, size_of

_LIKELY, _UNLIKELY = 0.2, 0.06
_LONGEST = 200
"""A line counts for no more than this size, so that one long post does not drown the short ones."""
_MOST_KINDS = 6
_ELSEWHERE = ("footer", "hidden", "popup", "related", "side", "signature", "summary")
"""Too few sites have each of these for the model to learn that they hold no posts."""
_TIGHT, _DOUBT = 0.9, 0.2
_LABEL = re.compile(
    r"(?:最?热门?|最新|全部|网友|发表)?(?:评论|跟[贴帖]|参与)[\W\d]*$|请先?登录|登录[并后]|请自觉遵守|(?:网友)?评论仅[供代]|我的(?:跟[贴帖]|评论)"
)
_COMMENT_TEXTS = etree.XPath(
    "(descendant-or-self::*/@*[name() = 'class' or name() = 'id'][contains(., 'omment') or contains(., 'repl')])"
    "[position() < 20]/..//text()[not(parent::script)]",
    smart_strings=False,
)


@dataclass(frozen=True)
class Reply:
    author: str | None
    text: str


@dataclass(frozen=True)
class Post:
    lines: list[Line]
    block: Node
    """The widest block that holds this post and no other, with its author and time."""

    def as_reply(self) -> Reply:
        return Reply(_author(self), "\n".join(line.text for line in self.lines))


def find_posts(tree: Tree, features: Features, start: int = 0, model: str = "post") -> list[Post]:
    """From line `start` on, what people wrote.

    The model judges lines, but a site gives all its posts the same markup. So kinds of block are chosen, whole, while
    that raises the expected F1: a short post then comes with its kin, and a stray likely line stays out.
    """
    chances = load_trees(model).probabilities(features) * (np.arange(len(tree.lines)) >= start)
    chances[np.max([features[f"hint_{hint}"] for hint in _ELSEWHERE], axis=0) > _TIGHT] *= _DOUBT
    sizes = np.minimum(features["size"], _LONGEST)
    expected = chances * sizes
    kinds = _kinds([node for node in tree.nodes if node.start >= start])
    members = [np.concatenate([np.arange(node.start, node.end) for node in nodes]) for nodes in kinds]
    chosen, best = np.zeros(len(sizes), bool), 0.0
    for _ in range(_MOST_KINDS if kinds else 0):
        hits, size = expected[chosen].sum(), sizes[chosen].sum() + expected.sum()
        added = (lines[~chosen[lines]] for lines in members)
        scores = [(hits + expected[lines].sum()) / (size + sizes[lines].sum()) for lines in added]
        kind = int(np.argmax(scores))
        if scores[kind] <= best or chances[members[kind]].max() < _LIKELY:
            break
        best, chosen[members[kind]] = scores[kind], True
    runs: list[list[Line]] = []
    for line in (line for line in tree.lines if chosen[line.number] and not _is_furniture(line, chances[line.number])):
        if not runs or _is_new_post(tree, runs[-1][-1], line):
            runs.append([])
        runs[-1].append(line)
    ends = [start, *(run[-1].number + 1 for run in runs)]
    starts = [*(run[0].number for run in runs), len(tree.lines)]
    return [Post(run, _widest(run[0].node, ends[n], starts[n + 1])) for n, run in enumerate(runs)]


def _kinds(nodes: Sequence[Node]) -> list[list[Node]]:
    """By tag and class, or by those of the nearest block around that has a class. The innermost kinds come first."""
    names: dict[Node | None, str] = {}
    kinds: dict[str, list[Node]] = {}
    for node in nodes:
        own = re.sub(r"\d+", "", node.element.get("class", "").strip().partition(" ")[0])
        names[node] = f"{node.tag}.{own}" if own else f"{names.get(node.parent, '')} {node.tag}"
        kinds.setdefault(names[node], []).append(node)
    return [_outermost(kind) for kind in reversed(kinds.values())]


def _outermost(nodes: Sequence[Node]) -> list[Node]:
    kept: list[Node] = []
    for node in sorted(nodes, key=lambda node: (node.start, -node.end)):
        if not kept or node.start >= kept[-1].end:
            kept.append(node)
    return kept


def find_replies(tree: Tree, features: Features, start: int) -> list[Post]:
    """Outside a forum, a post needs a sign of being a reply, or every teaser would pass for one."""
    posts = find_posts(tree, features, start, "reply")
    return [
        post
        for post in posts
        if any("comment" in node.hints and node.tag != "body" for node in post.block.lineage())
        or (len(posts) > 1 and _is_signed(tree.lines_of(post.block), set(post.lines)))
    ]


def replies_after(root: Element, body: Element) -> list[Post]:
    """For a page read by rule. The model runs only if a block named for comments follows the body and holds a time."""
    blocks = (
        block for outer in (body, *body.iterancestors()) for block in outer.itersiblings("div", "section", "ol", "ul")
    )
    if not any(MOMENT.search(text) for block in blocks for text in _COMMENT_TEXTS(block)[:500]):
        return []
    outline = outline_of(root)
    ends = (node.end for node in outline.tree.nodes if node.element is body)
    return find_replies(outline.tree, line_features(outline), next(ends, 0))


def _is_furniture(line: Line, chance: float) -> bool:
    """The page's title, the comment box's labels, or a post's byline or buttons."""
    if line.node.tag == "h1" or chance < _UNLIKELY or _LABEL.match(line.text):
        return True
    is_byline = line.size < 30 and line.stops < 2 and (line.has_hint("author") or MOMENT.search(line.text))
    return bool(is_byline) or (line.size < 15 and line.link_density > 0.5)


def _is_signed(block: Sequence[Line], written: Collection[Line]) -> bool:
    """It has a time, and no link long enough to be another article's title."""
    others = [line for line in block if line not in written]
    return any(MOMENT.search(line.text) for line in others) and all(line.link_size < 10 for line in block)


def _is_new_post(tree: Tree, last: Line, line: Line) -> bool:
    if last.node is line.node:
        return False
    if any(_is_heading(between) for between in tree.lines[last.number + 1 : line.number]):
        return True
    left = [node for node in last.node.lineage() if not node.holds(line)]
    entered = [node for node in line.node.lineage() if not node.holds(last)]
    return all(any(not node.hints.isdisjoint({"comment", "post"}) for node in side) for side in (left, entered))


def _is_heading(line: Line) -> bool:
    is_quoted = any("quote" in node.hints for node in islice(line.node.lineage(), 3))
    return not is_quoted and (line.has_hint("author") or line.link_density > 0.5 or bool(MOMENT.search(line.text)))


def _widest(node: Node, start: int, end: int) -> Node:
    while node.parent and node.parent.start >= start and node.parent.end <= end:
        node = node.parent
    return node


def _author(post: Post) -> str | None:
    """The first short text that is marked as a name, else the first short link before the post."""
    for element in islice(post.block.element.iterdescendants(), 200):
        if "author" in hints_in(f"{element.get('class', '')} {element.get('itemprop', '')}"):
            names = map(tidy, islice(element.itertext(), 20))
            if name := next((name for name in names if _is_name(name)), None):
                return name
    for link in islice(post.block.element.iter("a"), 5):
        if _is_name(name := tidy("".join(link.itertext()))) and name not in post.lines[0].text:
            return name
    return None


def _is_name(text: str) -> bool:
    return 0.5 < size_of(text) <= 16 and any(map(str.isalpha, text)) and not MOMENT.search(text) and text != "回复"
