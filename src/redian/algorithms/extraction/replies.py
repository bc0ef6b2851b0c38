"""Reply blocks: comments under an article, posts in a thread, reviews of a product."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
from lxml import etree

from redian.algorithms.extraction.dates import MOMENT
from redian.algorithms.extraction.document import Element, tidy
from redian.algorithms.extraction.features import Features, line_features
from redian.algorithms.extraction.hints import hints_in
from redian.algorithms.extraction.outline import outline_of
from redian.algorithms.extraction.post_lines import chances_of, choose_lines, is_heading
from redian.algorithms.extraction.tree import Line, Node, Tree, size_of

_UNLIKELY = 0.06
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
    """Find the posts that people wrote, from the line `start` on."""
    chances = chances_of(features, model) * (np.arange(len(tree.lines)) >= start)
    chosen = choose_lines(tree, chances, features["size"], start)
    runs: list[list[Line]] = []
    for line in (line for line in tree.lines if chosen[line.number] and not _is_furniture(line, chances[line.number])):
        if not runs or _is_new_post(tree, runs[-1][-1], line):
            runs.append([])
        runs[-1].append(line)
    ends = [start, *(run[-1].number + 1 for run in runs)]
    starts = [*(run[0].number for run in runs), len(tree.lines)]
    return [Post(run, _widest(run[0].node, ends[n], starts[n + 1])) for n, run in enumerate(runs)]


def find_replies(tree: Tree, features: Features, start: int) -> list[Post]:
    """Find the replies under an article.

    Outside a forum, a post needs a sign of being a reply, or every teaser would pass for one.
    """
    posts = find_posts(tree, features, start, "reply")
    return [
        post
        for post in posts
        if any("comment" in node.hints and node.tag != "body" for node in post.block.lineage())
        or (len(posts) > 1 and _is_signed(tree.lines_of(post.block), set(post.lines)))
    ]


def replies_after(root: Element, body: Element) -> list[Post]:
    """Find the replies on a page that a rule matched.

    The model sees only the body, and the later blocks with a comment that holds a time.
    """
    spine = (body, *body.iterancestors())
    later = (block for outer in spine for block in outer.itersiblings("div", "section", "ol", "ul"))
    if not (threads := {block for block in later if any(map(MOMENT.search, _COMMENT_TEXTS(block)[:500]))}):
        return []
    outline = outline_of(root, skip={child for outer in spine[1:] for child in outer} - {*spine, *threads})
    ends = (node.end for node in outline.tree.nodes if node.element is body)
    return find_replies(outline.tree, line_features(outline), next(ends, 0))


def _is_furniture(line: Line, chance: float) -> bool:
    """Say whether a line is the page's title, a label of the comment box, or a post's byline or buttons."""
    if line.node.tag == "h1" or chance < _UNLIKELY or _LABEL.match(line.text):
        return True
    is_byline = line.size < 30 and line.stops < 2 and (line.has_hint("author") or MOMENT.search(line.text))
    return bool(is_byline) or (line.size < 15 and line.link_density > 0.5)


def _is_signed(block: Sequence[Line], written: Collection[Line]) -> bool:
    """Say whether a block has a time, and no link long enough to be another article's title."""
    others = [line for line in block if line not in written]
    return any(MOMENT.search(line.text) for line in others) and all(line.link_size < 10 for line in block)


def _is_new_post(tree: Tree, last: Line, line: Line) -> bool:
    if last.node is line.node:
        return False
    if any(is_heading(between) for between in tree.lines[last.number + 1 : line.number]):
        return True
    left = [node for node in last.node.lineage() if not node.holds(line)]
    entered = [node for node in line.node.lineage() if not node.holds(last)]
    return all(any(not node.hints.isdisjoint({"comment", "post"}) for node in side) for side in (left, entered))


def _widest(node: Node, start: int, end: int) -> Node:
    while node.parent and node.parent.start >= start and node.parent.end <= end:
        node = node.parent
    return node


def _author(post: Post) -> str | None:
    """Return a post's author: the first short text that is marked as a name, else the first short link
    before the post.
    """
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
