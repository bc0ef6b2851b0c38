"""The common rule at work: what is left of a body without its credits, disclaimers, share bars and links."""

import re
from collections.abc import Sequence

from redian.page.hints import words_in
from redian.page.rule import CommonRule
from redian.page.tree import Line, Node

_OPENING = "([（【〔「*#>·•■●◆▲△▼★☆※-—=|"
_LONGEST_NOISE = 400
_ADDRESS = re.compile(r"https?://|www\.")


def matches(patterns: Sequence[re.Pattern[str]], line: Line) -> bool:
    text = line.text[:_LONGEST_NOISE].replace(" ", "").lstrip(_OPENING)
    return any(pattern.match(text) for pattern in patterns)


def is_link(line: Line) -> bool:
    """A line that only leads elsewhere. An address that is spelled out is part of the text."""
    return line.link_density > 0.75 and not _ADDRESS.search(line.text)


def without_noise(lines: Sequence[Line], container: Node, common: CommonRule) -> list[Line]:
    """Of some lines inside the container, those that the common rule keeps."""
    dropped = _in_noise_blocks(container, common)
    kept: list[Line] = []
    ends = []
    for line in lines:
        if matches(common.end_lines, line):
            ends.append(len(kept))
        elif line.number not in dropped and not is_link(line) and not matches(common.drop_lines, line):
            kept.append(line)
    total, before, counted = sum(line.prose for line in kept), 0.0, 0
    for end in ends:
        before += sum(line.prose for line in kept[counted:end])
        counted = end
        if before >= 10 and total - before <= max(before / 2, 200):
            return kept[:end]
    return kept


def _in_noise_blocks(container: Node, common: CommonRule) -> set[int]:
    numbers: set[int] = set()
    waiting = list(container.children)
    while waiting:
        node = waiting.pop()
        names = words_in(f"{node.tag} {node.element.get('class', '')} {node.element.get('id', '')}")
        is_folded = node.prose > 200 and node.link_density < 0.1  # The rest of the text, behind "read more".
        is_noise = ("hidden" in node.hints and not is_folded) or any(name in common.drop_names for name in names)
        if is_noise and node.prose <= container.prose / 2:
            numbers.update(range(node.start, node.end))
        else:
            waiting += node.children
    return numbers


def as_text(lines: Sequence[Line], common: CommonRule) -> str:
    """A paragraph a line."""
    paragraphs = [line.text for line in lines]
    for pattern in common.drop_phrases if paragraphs else ():
        paragraphs[-1] = pattern.sub("", paragraphs[-1]).rstrip()
    return "\n".join(filter(None, paragraphs))
