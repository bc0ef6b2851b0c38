"""Bytes to text to an HTML tree, within stated limits."""

import re

from lxml import etree
from lxml.etree import _Element as Element
from resiliparse.parse.encoding import bytes_to_str, detect_encoding

__all__ = ["Element"]

MAX_BYTES = 8 * 2**20
MAX_ELEMENTS = 50_000
MAX_DEPTH = 256  # The parser's own limit.

_EARLY_END = re.compile(rb"</(?:body|html)\s*>", re.IGNORECASE)
_NOT_HTML = re.compile(r'\s*+(?:%PDF|[\w.]{0,60}\(?[\[{]\s*+["\[{]|(?:<\?[^>]*+>\s*+)*+<(?:rss|feed|rdf:RDF)\b)')
TERMINAL_CODE = re.compile(r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)|\x1b\(B")
"""A colour, a move of the cursor or a link, as text that was copied from a terminal or a log holds them."""
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b\u2060\ufeff\ud800-\udfff]")


class PageError(Exception):
    """A page that is past a limit, or is no page. The message is the reason for its reject."""


def encoding_of(body: bytes) -> str:
    """Detect a page's encoding from its bytes, because servers and saved pages so often declare a wrong one."""
    return detect_encoding(body, max_len=0) or "utf-8"


def decode(body: bytes) -> str:
    return bytes_to_str(body, encoding_of(body), errors="replace", fallback_encodings=())


def is_html(text: str) -> bool:
    """Say whether a text may be HTML, and is not a picture, a PDF, JSON or a feed. An empty page passes."""
    return not _NOT_HTML.match(text) and text.count("\0", 0, 2000) < 3


def tidy(text: str) -> str:
    """Return a text with single spaces, and without characters that show nothing or that a terminal would obey."""
    return " ".join(_INVISIBLE.sub("", TERMINAL_CODE.sub("", text)).split())


def parse(text: str) -> Element:
    """Parse HTML and return its root. The tree is empty for an empty page, and ends where a page gets too deep."""
    return _parse(text)[0]


def parse_within_limits(text: str) -> Element:
    root, is_too_deep = _parse(text)
    if is_too_deep:
        raise PageError("too deep")
    if root.xpath("count(//*)") > MAX_ELEMENTS:
        raise PageError("too large")
    return root


def _parse(text: str) -> tuple[Element, bool]:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, collect_ids=False)
    # A browser reads on after a stray </html>, and the parser would not.
    root = etree.fromstring(_EARLY_END.sub(b"", text.encode("utf-8", "replace")), parser)
    for button in () if root is None else root.xpath("//button[.//main or .//article]"):
        button.tag = "div"  # It was never closed, and would hide the rest of the page.
    return etree.Element("html") if root is None else root, bool(parser.error_log.filter_from_fatals())
