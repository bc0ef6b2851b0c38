"""Titles without the page numbers, column tags and site names that outlets put around them."""

import re

_BAR = re.compile(r"\s*[|｜丨‖]\s*")
_COLUMN = re.compile(r"[\w\s·•“”①-⑳-]{0,18}")
_BRACKETED_TAG = re.compile(r"【[^】]{1,16}】|^[\[〔][\u4e00-\u9fff]{2,8}[\]〕]|〔[\d.]+〕")
_TAG_BEFORE = re.compile(
    r"""^(?:
        [A-Z第]?\d{1,2}版\s*[-—–:：]?\s*  # The page of a newspaper.
        |\w{0,8}(?:快讯|快报|速递|簡訊|快訊)\s?[：:！!／/]
        |(?:突发|刚刚|重磅|最新|独家|视频|组图|直播|速看|定了|官宣|原标题|市场消息|综述|特写|通讯|图解|獨家|影)\s?[：:！!，,／/]
        |[（(]\w{2,10}[）)]
        |\s
    )+""",
    re.VERBOSE,
)
_TAG_AFTER = re.compile(
    r"""(?:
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
    plain = with_curled_quotes(" ".join(title.replace("\u200b", "").split()))
    for tag in (_TAG_BEFORE, _BRACKETED_TAG):
        plain = _without(tag, plain)
    # A bar parts the news from the name of its column, which may stand on either side and is the shorter.
    parts = _BAR.split(plain)
    news = max(parts, key=len)
    plain = " ".join(part for part in parts if part is news or not _COLUMN.fullmatch(part))
    for tag in (_TAG_BEFORE, _TAG_AFTER):
        plain = _without(tag, plain)
    return plain.strip("【】").replace("【", " ").replace("】", " ") or title


def with_curled_quotes(text: str) -> str:
    """Pair up the quotation marks around Chinese words, of which one or both may have been typed straight."""
    return _STRAIGHT_QUOTES.sub(r"“\1”", text) if '"' in text else text


def _without(tag: re.Pattern[str], title: str) -> str:
    rest = tag.sub("", title).strip()
    return rest if len(rest) >= _SHORTEST else title
