"""What an element's tag, class and id say about its purpose. Site builders name things alike in every language."""

import re
from functools import lru_cache

_WORDS = {
    "body": r"article\w*|\w*content|\w*body|te?xt|entry|story|zoom|details?|main|cont?|rich|editor|markdown",
    "title": r"\w*title\w*|tit|headline|heading|subject|h[1-3]",
    "byline": r"\w*time|date\w*|pub\w*|meta|info|source|origin|byline|created|posted|timestamp",
    "author": r"authors?|user\w*|nick\w*|avatar|member|poster|profile|postprofile",
    "trail": r"\w*crumbs?\w*|bread\w*|position|location|path|route|dqwz|weizhi|curpos",
    "menu": r"nav\w*|\w*nav|\w*menu\w*|header|top|topbar|toolbar|tabs?|search|login|dropdown",
    "side": r"a?side\w*|\w*side|widget|rank\w*|hot\w*|popular|trending|latest",
    "footer": r"foot\w*|\w*footer|bottom|copyright|disclaimer|statement|declare|legal",
    "related": r"relat\w*|recom\w*|similar|more|tuijian|xg\w*|prev\w*|next|feed|suggest\w*",
    "advert": r"ads?|adv\w*|gg|banner|sponsor\w*|promo\w*|subscribe|newsletter|qr\w*|ewm|download",
    "tools": r"\w*share\w*|social|btns?|buttons?|actions?|tools?|vote\w*|likes?|tags?|keywords?|controls?|reactions?",
    "popup": r"modal|popup|pop|dialog|overlay|cookies?|consent|tooltip|toast|form|notices?|alert|announce\w*",
    "pager": r"pagination|pager|paging|pagenav\w*|pages",
    "comment": r"\w*comment\w*|repl(?:y|ies)\w*|cmt\w*|answers?|reviews?|pinglun|disqus|responses?",
    "post": r"posts?|post(?:bit|body|text|content)|message\w*|topic|thread|question|floor|discussion|forum\w*",
    "signature": r"signatures?|sig|sign",
    "quote": r"\w*quote\w*",
    "caption": r"\w*caption|figure|pic\w*|photo|img|image|gallery",
    "summary": r"summary|abstract|desc\w*|intro|excerpt|lead|teaser|preview",
    "list": r"\w*list|items?|cards?|grid|results?|archive|listing|collection|category",
    "product": r"products?|price\w*|cart|sku|variants?|quantity|qty|stock|buy|pdp",
    "video": r"\w*video\w*|\w*player",
    "left": r"left\w*|fl|lft",
    "right": r"right\w*|fr|rgt",
}
_MESSAGE = re.compile(
    r"(?:post|reply|comment|message|answer|question)[-_]*(?:body|content|text|msg|message)(?![-_]*[a-z])"
    r"|\b(?:bbwrapper|cooked|t_f|usercontent|ips\w*richtext)\b|itemprop=text",
    re.IGNORECASE,
)
"""A block that holds just what someone wrote: by a name such as `post_body`, or by a forum engine's word for it."""
HINTS = (*_WORDS, "message", "hidden")
NONE: frozenset[str] = frozenset()

_PATTERNS = {hint: re.compile(words) for hint, words in _WORDS.items()}
_WORD = re.compile(r"h[1-3]\b|[A-Z]?[a-z]+|[A-Z]+(?![a-z])")


def words_in(names: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(names[:300])]


@lru_cache(maxsize=2**14)
def hints_in(names: str) -> frozenset[str]:
    """Return the hints in a run of names such as `div articleBody side-bar`."""
    return NONE.union(*map(_hints_of_word, words_in(names)), ["message"] if _MESSAGE.search(names[:300]) else [])


@lru_cache(maxsize=2**14)
def _hints_of_word(word: str) -> frozenset[str]:
    return frozenset(hint for hint, pattern in _PATTERNS.items() if pattern.fullmatch(word))
