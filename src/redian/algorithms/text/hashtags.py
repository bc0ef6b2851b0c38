"""The ornaments of a post: hashtags, which file it under a theme and say little about what happened, and emoticons."""

import re

from redian.algorithms.text.emoticons import without_emoticons

_HASHTAG = re.compile(r"(?<![0-9A-Za-z])#[^#\s，。,]{2,40}#|(?<![0-9A-Za-z])#[\u4e00-\u9fff]\w{1,19}(?!\S)")
"""A hashtag between two # signs, or from one to a space.

A # after a digit or a letter starts none, since it marks a number, as in 1#楼.
"""
_TAG = r"(?<![0-9A-Za-z])#(?:[^#\s]{1,60}#|[^#\n]{1,60}#(?!\w{1,8}(?:\s+#|\s*$)))"
"""A tag between two # signs. It may hold a space, unless its second sign starts a tag of the other form."""
_OPENING_TAGS = re.compile(rf"(?:[\s|｜丨·]*(?:#\w+(?=\s+#)|{_TAG}|#\w+(?=\s)))+[\s|｜丨]*")
_CLOSING_TAGS = re.compile(rf"(?:\s*(?:{_TAG}|(?<![0-9A-Za-z])[#@][^\W\d]\w{{0,19}})){{1,12}}\s*$")
_LEAST_LEFT = 8


def without_hashtags(text: str) -> str:
    """Remove a text's hashtags, so that posts which share nothing else are not alike. A text of only tags is kept."""
    if "#" not in text:
        return text
    rest = _HASHTAG.sub(" ", text)
    return rest if len(rest.strip()) >= _LEAST_LEFT else text


def without_opening_ornaments(text: str) -> str:
    """Drop a post's emoticons, and the tags that it opens with, in whatever order they come."""
    bare = without_emoticons(text).strip()
    tags = _OPENING_TAGS.match(bare)
    # If no words start after it, a tag is the sentence's own subject, or all that there is.
    return bare[tags.end() :] if tags and re.match(r'[\w【“《「"(（\[]', bare[tags.end() :]) else bare


def without_hash_signs(title: str) -> str:
    """Keep the words of the tags that are part of a sentence."""
    return re.sub(_TAG, lambda tag: tag[0].strip("#"), title) if "#" in title else title


def without_closing_tags(title: str) -> str:
    """Drop the tags and the accounts that follow a title, unless they are most of it."""
    bare = _CLOSING_TAGS.sub("", title) if "#" in title else title
    return bare if len(bare) >= _LEAST_LEFT else title
