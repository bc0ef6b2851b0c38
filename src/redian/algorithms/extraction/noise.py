"""The common rule at work: what is left of a body without its credits, disclaimers, share bars and links."""

import re
from collections.abc import Sequence
from itertools import accumulate

from redian.algorithms.extraction.document import Element
from redian.algorithms.extraction.hiding import is_folded, is_likely_hidden
from redian.algorithms.extraction.hints import words_in
from redian.algorithms.extraction.rule import CommonRule
from redian.algorithms.extraction.tree import Line, Node

LEAST_SHOWN = 15
"""The prose of one short sentence. With less in sight, a hidden block may be the article itself."""

_OPENING = "([（【〔「*#>·•■●◆▲△▼★☆※-—=|"
_LONGEST_NOISE = 400
_ADDRESS = re.compile(r"https?://|www\.")


def matches(patterns: Sequence[re.Pattern[str]], line: Line) -> bool:
    text = line.text[:_LONGEST_NOISE].replace(" ", "").lstrip(_OPENING)
    return any(pattern.match(text) for pattern in patterns)


def is_link(line: Line) -> bool:
    """Say whether a line only leads elsewhere. An address that is spelled out is part of the text."""
    return line.link_density > 0.75 and not _ADDRESS.search(line.text)


def without_noise(lines: Sequence[Line], container: Node, common: CommonRule) -> list[Line]:
    """Return those of a container's lines that the common rule keeps."""
    dropped = _in_noise_blocks(container, common)
    kept: list[Line] = []
    ends = []
    for line in lines:
        if matches(common.end_lines, line):
            ends.append(len(kept))
        elif line.number not in dropped and not is_link(line) and not matches(common.drop_lines, line):
            kept.append(line)
    if not ends:
        return kept
    so_far = [0.0, *accumulate(line.prose for line in kept)]
    news = [0.0, *accumulate(0 if _is_notice(line, common) else line.prose for line in kept)]
    for end in ends:
        if so_far[end] >= 10 and news[-1] - news[end] <= max(so_far[end] / 2, 200):
            return kept[:end]
    return kept


def _is_notice(line: Line, common: CommonRule) -> bool:
    return any(pattern.search(line.text[:_LONGEST_NOISE]) for pattern in common.notice_words)


def _in_noise_blocks(container: Node, common: CommonRule) -> set[int]:
    numbers: set[int] = set()
    waiting = list(container.children)
    while waiting:
        node = waiting.pop()
        names = words_in(f"{node.tag} {node.element.get('class', '')} {node.element.get('id', '')}")
        is_unshown = _is_unshown(node) and container.prose - node.prose >= min(LEAST_SHOWN, node.prose)
        if is_unshown or (any(name in common.drop_names for name in names) and node.prose <= container.prose / 2):
            numbers.update(range(node.start, node.end))
        else:
            waiting += node.children
    return numbers


def unshown_blocks(lines: Sequence[Line]) -> set[Element]:
    """Return the hidden blocks that hold any of the lines."""
    nodes = {node for block in {line.node for line in lines} for node in block.lineage()}
    return {node.element for node in nodes if _is_unshown(node)}


def _is_unshown(node: Node) -> bool:
    is_text = node.prose > 200 and node.link_density < 0.1
    is_hidden = "hidden" in node.hints or is_likely_hidden(node.element, node.hints)
    return is_hidden and not (is_text and is_folded(node.element, node.hints))


def as_text(lines: Sequence[Line], common: CommonRule) -> str:
    """Join a body's lines into its text, with one paragraph on each line."""
    paragraphs = [line.text for line in lines]
    for pattern in common.drop_phrases if paragraphs else ():
        paragraphs[-1] = pattern.sub("", paragraphs[-1]).rstrip()
    return "\n".join(filter(None, paragraphs))
