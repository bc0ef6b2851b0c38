"""Crawled text made inert: in Markdown, a chat or a mail it mentions no one, links nowhere and starts no line."""

import re
import unicodedata
from dataclasses import replace
from typing import Any, Literal
from urllib.parse import quote

from markupsafe import escape

from redian.presentation.briefing.model import Briefing, Topic

# No escape works in all the chat services, but a full-width form is text in each of them.
_FULL_WIDTH = {ord(mark): ord(mark) + 0xFEE0 for mark in "<>[]@*`~#\\|"}
_ENTITY = re.compile(r"&(?=[#\w]+;)", re.ASCII)
_EMPHASIS = re.compile(r"(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])")  # Inside a name, as in a_b, it is only text.
_LIST_MARK = re.compile(r"^(?:[-+=]|\d+[.)](?= |$))")
# Chats and mail programs make a link of anything that looks like an address.
_ADDRESS = re.compile(r":(?=//)|(?<=[\w-])\.(?=[A-Za-z]{2})|\.(?=\d+\.\d+\.\d)")
_SURE_ADDRESS = re.compile(r"(?://|www\.|@)[\w.-]+|[\w.-]+\.[a-z]{2,}/", re.IGNORECASE | re.ASCII)
_HOST = re.compile(r"[a-z0-9][a-z0-9.-]+[a-z]")
_WEB_ADDRESS = re.compile(r"https?://[^/]", re.IGNORECASE)


Autolinks = Literal["anywhere", "outside links", "nowhere"]
"""Where the program that shows a briefing makes a link of a bare name with a dot, such as Q.AI. Markdown does not."""


def inert(briefing: Briefing, autolinks: Autolinks) -> Briefing:
    """Make all of a briefing's text inert. This is done before a template sees it, so that none can forget to."""
    keeps_dots = autolinks == "nowhere"
    return replace(
        briefing,
        title=inert_text(briefing.title, keeps_dots),
        notices=tuple(inert_text(notice, keeps_dots) for notice in briefing.notices),
        overview=inert_text(briefing.overview, keeps_dots),
        topics=tuple(_inert_topic(topic, keeps_dots) for topic in briefing.topics),
        link=safe_url(briefing.link),
    )


def with_dots_in_links(text: str, briefing: Briefing) -> str:
    """Give their dots back to the headlines that a template has made links of, since no link can begin inside one."""
    for topic in briefing.topics:
        shown, dotted, url = inert_text(topic.headline), inert_text(topic.headline, True), safe_url(topic.url)
        if url and shown != dotted:
            text = text.replace(f"[{shown}]({url})", f"[{dotted}]({url})")
            text = text.replace(f">{escape(shown)}</a>", f">{escape(dotted)}</a>")
    return text


def inert_text(text: str, keeps_dots: bool = False) -> str:
    line = "".join(one for one in " ".join(text.split()) if unicodedata.category(one) not in ("Cc", "Cf", "Cs"))
    for pattern in (_ENTITY, _EMPHASIS, _LIST_MARK):
        line = pattern.sub(_widened, line.strip())
    if keeps_dots:
        line = _SURE_ADDRESS.sub(lambda found: found[0].replace(".", "．"), line).replace("://", "：//")
    else:
        line = _ADDRESS.sub(_widened, line)
    return line.translate(_FULL_WIDTH)


def _widened(found: re.Match[str]) -> str:
    return found[0][:-1] + chr(ord(found[0][-1]) + 0xFEE0)


def safe_url(url: str) -> str:
    """Return an http(s) address with whatever could end a link in some markup percent-encoded, or else nothing."""
    return quote(url, safe="%/:?=&#+,;$!") if _WEB_ADDRESS.match(url) else ""


def _inert_topic(topic: Topic, keeps_dots: bool) -> Topic:
    values: dict[str, Any] = {
        name: inert_text(value, keeps_dots) if isinstance(value, str) else value for name, value in vars(topic).items()
    }
    if _HOST.fullmatch(topic.first_source):  # A link to the publisher that is named would mislead no one.
        for name in ("facts", "first_source"):
            values[name] = values[name].replace(inert_text(topic.first_source, keeps_dots), topic.first_source)
    return replace(Topic(**values), url=safe_url(topic.url))
