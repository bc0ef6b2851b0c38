"""The part of an article from which its subjects are judged: the title, and the start of the text."""

import re

from redian.algorithms.cues import pattern_of
from redian.algorithms.text.folding import fold

TITLE_LENGTH = 80
TEXT_LENGTH = 260

_CREDITS = re.compile(f"(?:{pattern_of('openings', 'comes before the subjects')})*")
"""Datelines and bylines. They name a place and a person, but not those of the news."""

_RELATED_LINKS = re.compile(
    r"[相延推更热往扩猜上下](?<![^\s。!?”)【\[>#*■●◆▶—-].)"
    r"(?:[关伸荐多门期展](?:阅读|新闻|报道|链接|文章|推荐|资讯|内容|回顾|精彩|稿件)+|你喜欢|一[篇条](?=:))(?:[\s:】\]>]|$)"
)
"""The heading of a list of other articles. It stands by itself, unlike the words of 据相关报道."""

_PAGE_NUMBER = re.compile(r"^\d\d版 - +")


def opening_of(title: str | None, text: str | None) -> str:
    """Return the folded title as one line, and under it the start of the folded text without dateline or links."""
    heading = _PAGE_NUMBER.sub("", " ".join(fold((title or "")[:TITLE_LENGTH]).split()))
    start = fold((text or "")[:TEXT_LENGTH]).lstrip().removeprefix(f"【{heading}】")
    if links := _RELATED_LINKS.search(start):
        start = start[: links.start()]
    credits = _CREDITS.match(start)
    return f"{heading}\n{start[credits.end() if credits else 0 :]}"
