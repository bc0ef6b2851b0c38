"""The part of an article from which its subjects are judged: the title, and the start of the text."""

import re

from redian.algorithms.text.folding import fold

TITLE_LENGTH = 80
TEXT_LENGTH = 260

_CREDITS = re.compile(
    r"""(?:
        [\s"*_|]+
      | \d{4}年\d\d月\d\d日\n
      | [【(] [^【(】)\n]{0,40}? (?:记者|报道|网讯|文/|编辑|中文网) [^【(】)\n]{0,60} [】)]
      | (?:新华社|中新[社网]|本报|财联社|央广网|人民网|中央社|海外网|金融界) [^\d\s,。]{0,9} \d+月\d+日
        (?:电|讯|消息) ,?
      | IT之家[ \d月日]+消息, | 36氪获悉,
      | [^\n。,]{0,20}? (?:记者|编辑|作者|撰文|来源|出品|评论员|发表时间) [^\n。,]{0,30} \n
    )*""",
    re.VERBOSE,
)
"""Datelines and bylines. They name a place and a person, but not those of the news."""

_PAGE_NUMBER = re.compile(r"^\d\d版 - +")


def opening_of(title: str | None, text: str | None) -> str:
    """Return the folded title as one line, and under it the start of the folded text without its dateline."""
    heading = _PAGE_NUMBER.sub("", " ".join(fold((title or "")[:TITLE_LENGTH]).split()))
    start = fold((text or "")[:TEXT_LENGTH]).lstrip().removeprefix(f"【{heading}】")
    credits = _CREDITS.match(start)
    return f"{heading}\n{start[credits.end() if credits else 0 :]}"
