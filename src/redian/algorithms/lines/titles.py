"""Titles without the page numbers, column tags and site names that outlets put around them."""

import re

from redian.algorithms.text.emoticons import without_emoticons
from redian.algorithms.text.hashtags import (
    without_closing_tags,
    without_hash_signs,
    without_opening_ornaments,
)

_FORMER_TITLE = re.compile(
    r"""(?P<bracket>[(（【\[〔])?\s*(?:本文)?原(?:文?[标標][题題]|[题題](?=[为為]?\s*[:：《]))[为為]?
    (?:\s*(?P<closed>[)）】\]〕])|(?=[\W丨]))[\s:：|｜丨—-]*(?P<title>.+)""",
    re.VERBOSE,
)
"""The label 原标题, in brackets or not, with any mark or none but a space between it and the title."""
_BAR = re.compile(r"\s*[|｜丨‖]\s*")
_COLUMN = re.compile(r"[\w\s·•“”①-⑳-]{0,18}")
_BRACKETED_TAG = re.compile(r"【[^】]{1,16}】|^[\[〔][\u4e00-\u9fff]{2,8}[\]〕]|〔[\d.]+〕")
_TAG_BEFORE = re.compile(
    r"""^(?:
        [A-Z第]?\d{1,2}版\s*[-—–:：]?\s*  # The page of a newspaper.
        |\w{0,8}(?:快讯|快报|速递|簡訊|快訊)\s?[：:！!／/]
        |(?:突发|刚刚|重磅|最新|独家|视频|组图|直播|速看|定了|官宣|市场消息|综述|特写|通讯|图解|獨家|影)\s?[：:！!，,／/]
        |[（(]\w{2,10}[）)]
        |\s
    )+""",
    re.VERBOSE,
)
_TAG_AFTER = re.compile(
    r"""(?=[（(_。→↓\s])(?:
        [（(](?:[组附]?[图圖表]|[含附]?视频|全文|\d|[^（()）]*·[^（()）]*)[）)]
        |(?<=。)\s*[（(][^（()）]{2,20}[）)]  # An untitled flash has its first sentence as title, with the credit.
        |_[^\x00-\x7f]\w{1,11}
        |[。→↓\s]
    )+$""",
    re.VERBOSE,
)
_STRAIGHT_QUOTES = re.compile('[“"]([^“”"]*[\u4e00-\u9fff][^“”"]*|(?<=“)[^“”"]*)"')
_SHORTEST = 4
"""A tag stays if removing it would leave fewer characters than this."""


def plain_title(title: str) -> str:
    """Return a title as an editor would print it. No word of the news itself is changed."""
    plain = without_hash_signs(without_closing_tags(_after_tags(former_title(title) or title)))
    plain = with_curled_quotes(" ".join(plain.replace("\u200b", "").split()))
    for tag in (_TAG_BEFORE, _BRACKETED_TAG):
        plain = _without(tag, plain)
    # A bar parts the news from the name of its column, which may stand on either side and is the shorter.
    parts = _BAR.split(plain)
    news = max(parts, key=len)
    plain = " ".join(part for part in parts if part is news or not _COLUMN.fullmatch(part))
    for tag in (_TAG_BEFORE, _TAG_AFTER):
        plain = _without(tag, plain)
    return plain.strip("【】").replace("【", " ").replace("】", " ") or title


def former_title(text: str) -> str | None:
    """Return the title that a text quotes after an opening 原标题, if it does."""
    if not (found := _FORMER_TITLE.match(text)):
        return None
    title = found["title"]
    if found["bracket"] and not found["closed"]:
        title = re.sub(r"[)）】\]〕][^)）】\]〕]*$", "", title)
    return re.sub(r"^《([^《》]{8,})》$", r"\1", title.partition("。")[0].strip())


def with_curled_quotes(text: str) -> str:
    """Pair up the quotation marks around Chinese words, of which one or both may have been typed straight."""
    return _STRAIGHT_QUOTES.sub(r"“\1”", text) if '"' in text else text


def _after_tags(title: str) -> str:
    """Drop emoticons, and opening tags that stand apart. One that runs on into the title may be its subject."""
    rest, bare = without_opening_ornaments(title), without_emoticons(title).strip()
    runs_on = bare.removesuffix(rest).endswith("#") and not rest.startswith("【")
    return bare if runs_on or len(rest) < 2 * _SHORTEST else rest


def _without(tag: re.Pattern[str], title: str) -> str:
    rest = tag.sub("", title).strip()
    return rest if len(rest) >= _SHORTEST else title
