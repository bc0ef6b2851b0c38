"""Hashtags, which file a post under a theme and say little about what happened."""

import re

_HASHTAG = re.compile(r"(?<![0-9A-Za-z])#[^#\s，。,]{2,40}#")
"""A hashtag between two # signs. A # after a digit or a letter starts none, since it marks a number, as in 1#楼."""
_LEAST_LEFT = 8


def without_hashtags(text: str) -> str:
    """Remove a text's hashtags, so that posts which share nothing else are not alike. A text of only tags is kept."""
    if "#" not in text:
        return text
    rest = _HASHTAG.sub(" ", text)
    return rest if len(rest.strip()) >= _LEAST_LEFT else text
