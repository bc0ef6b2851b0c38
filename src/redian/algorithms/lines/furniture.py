"""A source's furniture: the words that it repeats across unrelated articles, such as its own name before each lead.

`sql/furniture.sql` finds it. This module says which parts of an article may be furniture, and takes them off.
"""

import re
from collections.abc import Collection, Sequence

from redian.algorithms.lines.sentences import GAP

FORMS = {
    "opener": r"^[^，,：:。\s]{2,20}(?:\s\d+\s[月日][^，,：:。\s]{0,2})*[，,：:\s]",
    "closer": r"[，,；][^，,；。]{4,24}。$",
    "title_prefix": r"^[^：:\s]{2,10}[：:\s]\s*",
    "title_suffix": r"\s*[-–—_\s]+[^-–—_\s]{2,12}$",
}
"""Patterns that both Python and DuckDB can read, for the parts of a sentence or a title that may be furniture."""
NEVER = r"^[\d\s年月日时分上中下午晚间当地北京近前今昨天截至目]+.$|(表示|称|说|指出|认为|宣布|显示|通报|介绍)[，,：:]$"
"""A date is news however often it comes, and to drop the speaker would turn a claim into a fact."""

_PARTS = {part: re.compile(pattern) for part, pattern in FORMS.items()}
_NUMBER = re.compile(r"[0-9]+")

Furniture = Collection[tuple[str, str]]
"""One source's furniture, as pairs of a part (or `sentence`) and its wording. In a part, every number is 0."""


def unfurnished_title(title: str, sentences: Sequence[str], furniture: Furniture) -> str:
    for part in ("title_prefix", "title_suffix"):
        # A name that the text has too is what the news is about, as when a ministry's own site quotes it.
        found = _found(part, title, furniture)
        if found and found[0].strip("：:-–—_ ") not in "".join(sentences) and len(title) - len(found[0]) >= 6:
            title = title[: found.start()] + title[found.end() :]
    return title


def unfurnished_sentences(sentences: Sequence[str], furniture: Furniture) -> list[str]:
    kept = []
    for sentence in sentences:
        if ("sentence", sentence) in furniture:
            sentence = GAP
        if opener := _found("opener", sentence, furniture):
            sentence = sentence[opener.end() :]
        if closer := _found("closer", sentence, furniture):
            sentence = f"{sentence[: closer.start()]}。"
        kept.append(sentence)
    return kept


def _found(part: str, text: str, furniture: Furniture) -> re.Match[str] | None:
    found = _PARTS[part].search(text)
    return found if found and (part, _NUMBER.sub("0", found[0])) in furniture else None
