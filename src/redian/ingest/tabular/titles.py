"""Making a title for a flash or a post that has none."""

import re

from redian.algorithms.extraction.document import tidy

MAX_MADE_TITLE = 80

_FORMER_TITLE = re.compile(r"(?P<bracket>[(（【\[])?\s*原(?:文?[标標][题題]|[题題])\s*[:：]\s*(?P<title>.+)")
_TAG = r"#[^#\n]{1,60}#"
_OPENING_TAGS = re.compile(rf"(?:\s*(?:{_TAG}|#\w+(?=\s)))+\s*")
_CLOSING_TAGS = re.compile(rf"(?:\s*(?:{_TAG}|(?<=\s)#[^\W\d]\w*)){{1,9}}\s*$")
_EMOTICON = re.compile(r"\[(?:[\u4e00-\u9fff]{1,4}|doge|good|cry|ok)\]")
_BRACKETED = re.compile(r"(?:【[^】\n]{0,4}】\s*)?【([^】\n]{5,200})】")  # A shorter one is a label, such as 【快讯】.
_SENTENCE_END = re.compile(r"[。\n]|(?<=[！？!?])|\.\s")


def title_from(text: str) -> str:
    """Return what a text's opening 【】 hold, else its first sentence, without hashtags and emoticons."""
    opening = "\n".join(map(tidy, text[:1000].split("\n")))
    tags = _OPENING_TAGS.match(opening)
    rest = _EMOTICON.sub("", opening[tags.end() :] if tags else opening).strip()
    if not re.match(r"[\w【“《「\"(（\[]", rest):  # The tag is the sentence's own subject, or all that there is.
        rest = opening
    if former := former_title(rest):
        title = former
    elif bracketed := _BRACKETED.match(rest):
        title = bracketed[1]
    else:
        title = _SENTENCE_END.split(rest, maxsplit=1)[0] or rest
    title = re.sub(_TAG, lambda tag: tag[0].strip("#"), _without_closing_tags(title))
    title = tidy(title) or tidy(text)
    return title if len(title) <= MAX_MADE_TITLE else f"{title[:MAX_MADE_TITLE]}…"


def former_title(text: str) -> str | None:
    """Return the title that a text's first line quotes after 原标题：, if it does."""
    if not (found := _FORMER_TITLE.match(text)):
        return None
    if found["bracket"]:
        return re.sub(r"[)）】\]][^)）】\]]*$", "", found["title"]).strip()
    return found["title"].partition("。")[0].strip()


def _without_closing_tags(title: str) -> str:
    """Drop the tags that follow a title, unless they are most of it."""
    bare = _CLOSING_TAGS.sub("", title)
    return bare if len(bare) >= 8 else title
