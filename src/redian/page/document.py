"""Bytes to text to an HTML tree, within stated limits."""

import re

from lxml import etree
from resiliparse.parse.encoding import bytes_to_str, detect_encoding
from w3lib.encoding import http_content_type_encoding

Element = etree._Element

MAX_BYTES = 8 * 2**20
MAX_ELEMENTS = 60_000
MAX_DEPTH = 250

_EARLY_END = re.compile(rb"</(?:body|html)\s*>", re.IGNORECASE)


class PageLimitError(Exception):
    """The page is past a limit. The message is the reason for its reject."""


def decode(body: bytes, content_type: str | None = None) -> str:
    """The page's text. A `<meta charset>` is ignored, because saved and converted pages keep a wrong one."""
    declared = http_content_type_encoding(content_type) or "utf-8"
    return bytes_to_str(body, declared, fallback_encodings=[detect_encoding(body)])


def parse(text: str) -> Element:
    """The root of the tree; an empty one for an empty page."""
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    # A browser reads on after a stray </html>, and the parser would not.
    root = etree.fromstring(_EARLY_END.sub(b"", text.encode("utf-8", "replace")), parser)
    return etree.Element("html") if root is None else root
