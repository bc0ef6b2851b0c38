"""Making a title for a flash or a post that has none."""

import re

from redian.algorithms.extraction.document import tidy
from redian.algorithms.lines.titles import former_title
from redian.algorithms.text.hashtags import without_closing_tags, without_hash_signs, without_opening_ornaments

MAX_MADE_TITLE = 80

_BRACKETED = re.compile(r"(?:【[^】\n]{0,4}】\s*)*【([^】\n]{5,200})】")  # A shorter one is a label, such as 【快讯】.
_SENTENCE_END = re.compile(r"[。\n]|(?<=[！？!?])|\.\s")


def title_from(text: str) -> str:
    """Return the title that a text opens with, else its first sentence, without hashtags and emoticons."""
    opening = without_opening_ornaments("\n".join(map(tidy, text[:1000].split("\n"))))
    if former := former_title(opening):
        title = former
    elif bracketed := _BRACKETED.match(opening):
        title = bracketed[1]
    else:
        title = _SENTENCE_END.split(opening, maxsplit=1)[0] or opening
    title = tidy(without_hash_signs(without_closing_tags(title))) or tidy(text)
    return title if len(title) <= MAX_MADE_TITLE else f"{title[:MAX_MADE_TITLE]}…"
