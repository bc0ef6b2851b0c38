"""Crawled text made inert: in Markdown, a chat or a mail it mentions no one, links nowhere and starts no line."""

import re
import unicodedata
from dataclasses import replace
from typing import Any
from urllib.parse import quote

from redian.report.briefing.model import Briefing, Topic

# No escape works in all the chat services, but a full-width form is text in each of them.
_FULL_WIDTH = {ord(mark): ord(mark) + 0xFEE0 for mark in "<>[]@*`~#\\|"}
_ENTITY = re.compile(r"&(?=[#\w]+;)", re.ASCII)
_EMPHASIS = re.compile(r"(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])")  # Inside a name, as in a_b, it is only text.
_LIST_MARK = re.compile(r"^(?:[-+=]|\d+[.)](?= |$))")
# Chats and mail programs make a link of anything that looks like an address.
_ADDRESS = re.compile(r":(?=//)|(?<=[\w-])\.(?=[A-Za-z]{2})|\.(?=\d+\.\d+\.\d)")
_HOST = re.compile(r"[a-z0-9][a-z0-9.-]+[a-z]")
_WEB_ADDRESS = re.compile(r"https?://[^/]", re.IGNORECASE)


def inert(briefing: Briefing) -> Briefing:
    """Make all of a briefing's text inert. This is done before a template sees it, so that none can forget to."""
    return replace(
        briefing,
        title=inert_text(briefing.title),
        notices=tuple(map(inert_text, briefing.notices)),
        overview=inert_text(briefing.overview),
        topics=tuple(map(_inert_topic, briefing.topics)),
    )


def inert_text(text: str) -> str:
    line = "".join(one for one in " ".join(text.split()) if unicodedata.category(one) not in ("Cc", "Cf", "Cs"))
    for pattern in (_ENTITY, _EMPHASIS, _LIST_MARK, _ADDRESS):
        line = pattern.sub(lambda found: found[0][:-1] + chr(ord(found[0][-1]) + 0xFEE0), line.strip())
    return line.translate(_FULL_WIDTH)


def safe_url(url: str) -> str:
    """Return an http(s) address with whatever could end a link in some markup percent-encoded, or else nothing."""
    return quote(url, safe="%/:?=&#+,;$!") if _WEB_ADDRESS.match(url) else ""


def _inert_topic(topic: Topic) -> Topic:
    values: dict[str, Any] = {
        name: inert_text(value) if isinstance(value, str) else value for name, value in vars(topic).items()
    }
    if _HOST.fullmatch(topic.first_source):  # A link to the publisher that is named would mislead no one.
        for name in ("facts", "first_source"):
            values[name] = values[name].replace(inert_text(topic.first_source), topic.first_source)
    return replace(Topic(**values), url=safe_url(topic.url))
