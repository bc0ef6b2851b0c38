"""Summarising what one article says of one subject, which may not be what the article opens with."""

from collections.abc import Iterator, Sequence

from redian.algorithms.lines.sentences import clean_sentences, stands_alone
from redian.algorithms.lines.summaries import LONGEST

_PASSAGES_TRIED = 4
_ENOUGH = 50
"""A first sentence with fewer characters is given the next one too."""


def summary_about(title: str, text: str, spans: Sequence[tuple[int, int]]) -> str | None:
    """Return the first clean sentence that names the subject and stands alone. `spans` are where the text names it."""
    for passage, word in _passages(text, spans):
        first, following, *_ = [*clean_sentences(title, passage), "", ""]
        if word in first and stands_alone(first):
            if first[:-1] in title:  # It would only say the headline again.
                continue
            return first + following if len(first) < _ENOUGH else first
    return None


def _passages(text: str, spans: Sequence[tuple[int, int]]) -> Iterator[tuple[str, str]]:
    """Yield the text from the start of each sentence that names the subject, and the word by which it does."""
    starts: dict[int, str] = {}
    for start, end in spans:
        starts.setdefault(max(text.rfind(mark, 0, start) for mark in "\n。！？") + 1, text[start:end])
        if len(starts) == _PASSAGES_TRIED:
            break
    for start, word in starts.items():
        passage = text[start : start + LONGEST].partition("\n")[0].lstrip("”」")
        # A market report runs on from firm to firm, with only semicolons between them.
        yield passage if "。" in passage else passage.replace("；", "。"), word
