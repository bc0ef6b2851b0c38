"""What the block models know about each line: its own measures, its neighbours', and those of the blocks around it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from redian.algorithms.extraction import echoes
from redian.algorithms.extraction.dates import MOMENT
from redian.algorithms.extraction.hints import HINTS
from redian.algorithms.extraction.model import Numbers
from redian.algorithms.extraction.outline import Outline
from redian.algorithms.extraction.regions import REGIONS
from redian.algorithms.extraction.tree import Line, Node, Tree

Features = dict[str, Numbers]

_ENDS = tuple('。！？.!?”"…；;」')
_CUT = ("...", "…", "详细]", "详细】", "全文]", ">>")
_TAGS = {"p": "p", "li": "li", "td": "td", "pre": "pre", "h1": "h", "h2": "h", "h3": "h", "h4": "h", "h5": "h"}
_PROFILE = re.compile(r"/u/|/@|user|member|profile|people|author|space-|uid=")
_DIGITS = re.compile(r"\d+")


def line_features(outline: Outline) -> Features:
    """Return a column for each feature of a page's lines. The page must have at least one line."""
    tree, own = outline.tree, _own(outline)
    return own | dict((*_neighbours(own), *_place(outline, own), *_blocks(tree, own), *_hints(tree, own)))


def _own(outline: Outline) -> Features:
    tree = outline.tree
    copies = Counter(line.text for line in tree.lines)
    names = ("size", "link_density", "links", "stops", "prose", "ends_sentence", "has_moment", "copies", "is_cut")
    rows = [
        (
            *(line.size, line.link_density, len(line.links), line.stops, line.prose, line.text.endswith(_ENDS)),
            *(line.size < 50 and bool(MOMENT.search(line.text)), copies[line.text], line.text.endswith(_CUT)),
        )
        for line in tree.lines
    ]
    own = dict(zip(names, np.array(rows, float).T, strict=True))
    own["is_author"] = np.array([_is_author(line) for line in tree.lines], float)
    own["stop_density"] = own["stops"] / own["size"]
    tags = np.array([_TAGS.get(line.node.tag, "") for line in tree.lines])
    own |= {f"tag_{tag}": (tags == tag) * 1.0 for tag in dict.fromkeys(_TAGS.values())}
    own["echoes_title"] = echoes.of_title(outline)
    own["is_described"] = echoes.of_description(outline)
    own["cards"] = _cards(tree)
    return own


def _is_author(line: Line) -> bool:
    if line.size > 40:
        return False
    is_named = line.has_hint("author") or bool(line.node.parent and "author" in line.node.parent.hints)
    return is_named or any(_PROFILE.search(link.get("href")) for link in line.links[:3])


def _cards(tree: Tree) -> Numbers:
    """Count, for each line in a small block that opens with a link as a teaser does, the like blocks beside it."""
    counts = np.zeros(len(tree.lines))
    for node in tree.nodes:
        cards = [c for c in node.children if 2 <= c.end - c.start <= 5 and tree.lines[c.start].link_density > 0.75]
        for card in cards:
            counts[card.start : card.end] = len(cards)
    return counts


def _sums(values: Numbers) -> Numbers:
    return np.concatenate([[0], values.cumsum()])


def _neighbours(own: Features) -> Iterator[tuple[str, Numbers]]:
    count = len(own["size"])
    at = np.arange(count)
    for name in ("prose", "link_density", "has_moment"):
        sums = _sums(own[name])
        for reach in (1, 5):
            yield f"{name}_before_{reach}", sums[at] - sums[np.maximum(at - reach, 0)]
            yield f"{name}_after_{reach}", sums[np.minimum(at + 1 + reach, count)] - sums[at + 1]
    for name in ("has_moment", "is_author"):
        marks = np.concatenate([[-count - 99], np.flatnonzero(own[name]), [2 * count + 99]])
        following = np.searchsorted(marks, at)
        yield f"lines_since_{name}", np.minimum(at - marks[following - 1], 99)
        yield f"lines_until_{name}", np.minimum(marks[following] - at, 99)


def _place(outline: Outline, own: Features) -> Iterator[tuple[str, Numbers]]:
    """Yield the features that place each line: against the headline, against the densest block, and in the regions."""
    at, densest = np.arange(len(own["size"])), outline.densest
    origin = outline.headline.number if outline.headline else densest.start - 1
    yield "lines_from_headline", (at - origin) * 1.0
    for name in ("prose", "link_density", "has_moment"):
        sums = _sums(own[name])
        yield f"{name}_from_headline", sums[at] - sums[origin + 1]
    yield "closeness_to_headline", _closeness(outline.tree, outline.headline)
    described = outline.tree.lines[own["is_described"].argmax()] if own["is_described"].max() > 0.15 else None
    yield "closeness_to_described", _closeness(outline.tree, described)
    yield "lines_from_described", (at - described.number if described else 0 * at) * 1.0
    sums = _sums(own["prose"] >= 20)
    yield "paragraphs_from_headline", sums[at + 1] - sums[origin + 1]
    yield "lines_from_densest", np.minimum(at - densest.start, 0) + np.maximum(at + 1.0 - densest.end, 0)
    sums = _sums(own["prose"])
    yield "place_in_densest", (sums[at] - sums[densest.start]) / (densest.prose + 1)
    yield "prose_to_come", (sums[-1] - sums[at + 1]) / (sums[-1] + 1)
    regions = np.array(outline.regions)
    for region in REGIONS:
        yield f"region_{region}", (regions == region) * 1.0


def _closeness(tree: Tree, line: Line | None) -> Numbers:
    """Measure, for each line, how small the smallest block is that holds both it and the given line; -1 if none is
    given.
    """
    shared = np.full(len(tree.lines), -1.0)
    for node in reversed([*line.node.lineage()] if line else []):
        shared[node.start : node.end] = 1 - node.size / tree.root.size
    return shared


def families_of(tree: Tree) -> dict[Node, int]:
    """Number the families of block on a page.

    Blocks of one family have the same tags and first class names on the way down to them.
    """
    numbers: dict[tuple[int, str, str], int] = {}
    families: dict[Node, int] = {}
    for node in tree.nodes:
        name = _DIGITS.sub("", node.element.get("class", "").strip().partition(" ")[0])
        families[node] = numbers.setdefault(
            (families[node.parent] if node.parent else -1, node.tag, name), len(numbers)
        )
    return families


def _blocks(tree: Tree, own: Features) -> Iterator[tuple[str, Numbers]]:
    """Yield features of each line's three nearest larger blocks, of the lines of its family, and of its nearest
    repeated block.
    """
    nodes, index, families = tree.nodes, {node: n for n, node in enumerate(tree.nodes)}, families_of(tree)
    start, end = np.array([(node.start, node.end) for node in nodes]).T
    owner = np.array([index[line.node] for line in tree.lines])

    def by_block(values: Numbers) -> Numbers:
        sums = _sums(values)
        return sums[end] - sums[start]

    summed = ("size", "prose", "link_density", "has_moment", "is_author", "is_described")
    size, prose, links, moments, authors, described = (by_block(own[name]) for name in summed)
    echo, is_undescribed = by_block(own["echoes_title"] * own["prose"]), not own["is_described"].any()
    images, lines, total = np.array([node.images for node in nodes]), (end - start) * 1.0, tree.root.prose + 1

    twins: defaultdict[int, int] = defaultdict(int)
    for node in nodes:
        twins[families[node]] += moments[index[node]] > 0 and node.end - node.start > 1
    wider, record, signed = ([0] * len(nodes) for _ in range(3))
    for n, node in enumerate(nodes):
        if parent := node.parent:
            up = index[parent]
            wider[n] = up if parent.end - parent.start > node.end - node.start else wider[up]
            record[n] = n if twins[families[node]] > 1 and node.prose else record[up]
            signed[n] = n if moments[n] and authors[n] else signed[up]

    def measures(name: str, block: np.ndarray) -> Iterator[tuple[str, Numbers]]:
        yield f"{name}_prose_share", prose[block] / total
        yield f"{name}_prose_density", prose[block] / size[block]
        yield f"{name}_link_density", links[block] / lines[block]
        yield f"{name}_line_size", size[block] / lines[block]
        yield f"{name}_lines", lines[block]
        yield f"{name}_moments", moments[block]
        yield f"{name}_echoes_title", echo[block] / (prose[block] + 1)
        yield f"{name}_is_described", described[block] - is_undescribed

    block = np.where(lines[owner] > 1, owner, np.take(wider, owner))
    for name in ("parent", "grandparent", "ancestor"):
        yield from measures(name, block)
        block = np.take(wider, block)
    block = np.take(signed, owner)
    yield from measures("signed", block)
    yield "signed_size_share", size[block] / tree.root.size
    yield "signed_authors", authors[block]
    yield "share_of_signed", prose[np.where(lines[owner] > 1, owner, np.take(wider, owner))] / (prose[block] + 1)
    block = np.take(record, owner)
    yield from measures("record", block)
    yield "record_twins", np.array([twins[families[node]] for node in nodes], float)[block] * (block > 0)
    yield "record_images", images[block] * (block > 0) * 1.0
    yield "share_of_record", own["size"] / size[block]

    family = np.array([families[node] for node in nodes])[owner]
    count = np.bincount(family)[family] * 1.0
    runs = np.bincount(family, np.diff(family, prepend=-1) != 0)[family]
    yield "family_run_length", count / runs
    homes = np.unique(family * len(nodes) + np.take(wider, owner)) // len(nodes)
    yield "family_parents", np.bincount(homes)[family] * 1.0
    family_prose = np.bincount(family, own["prose"])[family]
    yield "family_lines", count
    yield "family_is_described", np.bincount(family, own["is_described"])[family] - is_undescribed
    yield "family_prose_share", family_prose / total
    yield "family_prose_of_best", family_prose / (family_prose.max() + 1)
    for name in ("size", "link_density", "has_moment", "ends_sentence", "copies", "is_cut", "echoes_title"):
        yield f"family_{name}", np.bincount(family, own[name])[family] / count


def _hints(tree: Tree, own: Features) -> Iterator[tuple[str, Numbers]]:
    """Yield how closely each hint wraps each line: 1 on the line itself, near 0 around the whole page, and -1 if
    absent.
    """
    columns = {hint: np.full(len(tree.lines), -1.0) for hint in HINTS}
    for node in tree.nodes:
        for hint in node.hints:
            columns[hint][node.start : node.end] = 1 - node.size / tree.root.size
    for line in tree.lines:
        for hint in line.hints:
            columns[hint][line.number] = 1
    yield from ((f"hint_{hint}", column) for hint, column in columns.items())
    in_message = columns["message"] >= 0
    yield "outside_messages", ~in_message * (own["prose"][in_message].sum() / (tree.root.prose + 1))
