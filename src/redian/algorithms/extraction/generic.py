"""Reading a page that has no rule: its type, body and replies."""

from dataclasses import dataclass, replace

from redian.algorithms.extraction.body import choose_body, without_heading
from redian.algorithms.extraction.embedded import embedded_body
from redian.algorithms.extraction.features import Features, line_features
from redian.algorithms.extraction.foreign import is_foreign
from redian.algorithms.extraction.noise import without_noise
from redian.algorithms.extraction.outline import Outline
from redian.algorithms.extraction.page_type import classify, has_player
from redian.algorithms.extraction.replies import Post, find_posts, find_replies
from redian.algorithms.extraction.rule import CommonRule
from redian.algorithms.extraction.tree import Line, Node
from redian.core.choices import Noise

_THIN = 150
"""A body with less prose than this may be a stand-in for one that a script holds."""


@dataclass(frozen=True)
class Reading:
    page_type: str
    body: list[Line]
    replies: list[Post]
    is_embedded: bool = False
    """The body's lines are not those of the page's own tree."""


def read_generic(outline: Outline, url: str, common: CommonRule, noise: Noise) -> Reading:
    reading = _read_markup(outline, url, common, noise) if outline.tree.lines else Reading("other", [], [])
    prose = sum(line.prose for line in reading.body)
    if prose < _THIN and not reading.replies and (reading.page_type != "list" or outline.tree.root.size < 500):
        tree = embedded_body(outline.tree.root.element, outline.head)
        if tree and tree.root.prose > 2 * prose and not _is_other_text(tree.lines, reading):
            body = without_heading(without_noise(tree.lines, tree.root, common), outline.title)
            reading = Reading("article", body, [], is_embedded=True)
    if reading.page_type == "article" and not _is_text(reading.body):
        return replace(reading, page_type="video" if has_player(outline) else "other")
    return reading


def _is_other_text(embedded: list[Line], shown: Reading) -> bool:
    """Say whether a text from a page's scripts is something other than the article that the page shows.

    Where a page shows some paragraphs, a text that is to replace them holds one of them. Terms of use do not.
    """
    paragraphs = [line.text for line in shown.body if line.prose > 30 and line.text.endswith("。")]
    text = "".join(line.text for line in embedded)
    return shown.page_type == "article" and len(paragraphs) > 1 and not any(one[:15] in text for one in paragraphs)


def _read_markup(outline: Outline, url: str, common: CommonRule, noise: Noise) -> Reading:
    tree, features = outline.tree, line_features(outline)
    page_type = classify(outline, features, url)
    if noise == "auto" and page_type not in ("forum", "list") and is_foreign(outline):
        noise = "trafilatura"
    body = choose_body(outline, features, common, noise)
    if page_type == "forum" and (posts := find_posts(tree, features)):
        if _opens_thread(body, features, posts[0]):
            return Reading(page_type, body, posts)
        return Reading(page_type, posts[0].lines, posts[1:])
    if page_type == "list":
        return Reading(page_type, body, [])
    return Reading(page_type, body, find_replies(tree, features, body[-1].number + 1 if body else 0))


def _opens_thread(body: list[Line], features: Features, first: Post) -> bool:
    """Say whether the body is what a thread's posts answer.

    Text that goes with the page's title, above the posts, is what they answer: an article, or a question.
    """
    follows_title = (features["echoes_title"] > 0.1) | (features["is_described"] > 0.1)
    return any(follows_title[line.number] for line in body) and body[-1].number < first.lines[0].number


def _is_text(body: list[Line]) -> bool:
    """Say whether a body is enough to be an article.

    One sentence is enough, unless it stands in the page's footer or is shown only without JavaScript.
    """
    if sum(line.size for line in body) > _THIN:
        return True
    shown = [line for line in body if not any(_is_fringe(node) for node in line.node.lineage())]
    size = sum(line.size for line in shown)
    return size >= 30 or (size >= 8 and any(line.stops for line in shown)) or (size >= 16 and len(shown) >= 4)


def _is_fringe(node: Node) -> bool:
    return node.tag in ("noscript", "footer") or ("footer" in node.hints and node.tag != "body" and node.size < _THIN)
