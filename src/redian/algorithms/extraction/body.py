"""The generic body: which lines of a page that has no rule are its article."""

from redian.algorithms.extraction.dates import MOMENT
from redian.algorithms.extraction.features import Features
from redian.algorithms.extraction.foreign import lines_by_trafilatura
from redian.algorithms.extraction.model import Numbers, load_trees
from redian.algorithms.extraction.noise import without_noise
from redian.algorithms.extraction.outline import Outline
from redian.algorithms.extraction.rule import CommonRule
from redian.algorithms.extraction.tree import Line, Node, Tree
from redian.core.choices import Noise

_BYLINE_LINES = 6
_NOT_VERSE = {"menu", "side", "footer", "byline", "author", "tools", "advert", "related", "comment", "list", "hidden"}


def choose_body(outline: Outline, features: Features, common: CommonRule, noise: Noise) -> list[Line]:
    """Choose the lines of a page's body by the given method. The model weighs what the three plain ones see."""
    tree = outline.tree
    if noise == "rule":
        lines = without_noise(tree.lines, tree.root, common)
    elif noise == "statistical":
        lines = tree.lines_of(outline.densest)
    elif noise == "visual":
        lines = [line for line in tree.lines if outline.regions[line.number] == "centre"]
    elif noise == "trafilatura" and (found := lines_by_trafilatura(outline)):
        lines = found
    else:
        lines = _likeliest(tree, load_trees("body").probabilities(features), features["size"], common)
        lines = _verse(outline, without_heading(lines, outline.title), common) or lines
    return without_heading(lines, outline.title)


def _likeliest(tree: Tree, chances: Numbers, sizes: Numbers, common: CommonRule) -> list[Line]:
    """Return the lines of the block with the best expected F1, given each line's chance of being body."""
    expected = chances**2 * sizes  # Squared, or many unlikely lines would outweigh a short article.
    hits, spans = ([0.0, *values.cumsum().tolist()] for values in (expected, sizes))

    def f1_of_block(node: Node) -> float:
        return 2 * (hits[node.end] - hits[node.start]) / (spans[node.end] - spans[node.start] + hits[-1])

    block = max(reversed(tree.nodes), key=f1_of_block)
    return _trimmed(without_noise(tree.lines_of(block), block, common), chances)


def _verse(outline: Outline, chosen: list[Line], common: CommonRule) -> list[Line]:
    """Return any run of short, unpunctuated lines under the headline, which the model would take for a menu."""
    if (headline := outline.headline) is None:
        return []
    under = (node for node in outline.tree.nodes if 0 < node.start - headline.number <= _BYLINE_LINES)
    for node in (node for node in under if node.link_density < 0.1 and node.hints.isdisjoint(_NOT_VERSE)):
        lines = without_noise(outline.tree.lines_of(node), node, common)
        bare = [line for line in lines if not line.stops and line.node.tag in ("p", "section", node.tag)]
        elsewhere = sum(line.prose for line in chosen if not node.holds(line))
        if len(bare) >= max(4, 0.7 * len(lines)) and elsewhere < min(30, node.size / 2):
            return lines
    return []


def _trimmed(lines: list[Line], chances: Numbers) -> list[Line]:
    """Drop the lines at either end of a body that are unlikely to belong to it."""
    floor = max((chances[line.number] for line in lines), default=0) * 0.2
    likely = [n for n, line in enumerate(lines) if chances[line.number] >= floor]
    return lines[likely[0] : likely[-1] + 1] if likely else []


def without_heading(lines: list[Line], title: str | None) -> list[Line]:
    """Leave out the title and the byline, and whatever little comes before them."""
    start = 0
    for n, line in enumerate(lines[:12]):
        is_byline = line.size < 45 and not line.text.endswith("。") and line.stops < 4 and MOMENT.search(line.text)
        if f" {line.text} " in f" {title} " or (is_byline and n <= start + 2 and _is_mostly_time(line)):
            start = n + 1
        elif line.prose > 30:
            break
    return lines[start:]


def _is_mostly_time(line: Line) -> bool:
    """Say whether a line is a byline, such as "2025-03-02 08:05 青岚日报", and not a sentence with a date in it."""
    return line.has_hint("byline") or sum(map(str.isdigit, line.text)) >= max(6, len(line.text) / 5)
