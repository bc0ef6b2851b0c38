"""Reading one page of a list, in any of its formats: bytes in, items out."""

import gzip
import io
import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from lxml import etree
from w3lib.html import remove_tags

from redian.algorithms.extraction.document import Element, decode, encoding_of, parse
from redian.algorithms.extraction.onward import absolute
from redian.algorithms.extraction.selectors import embedded_json, json_values, select
from redian.ingest.crawl.response import FetchError, Response, check_size
from redian.user_files.placeholders import SELECTOR
from redian.user_files.rules import Listing

_LEAST_TEXT = 30
_CUT_SHORT = re.compile(
    r"(?:…|\.\.\.|&#8230;|&hellip;|(?:[阅閱][读讀]|查看)(?:全文|更多)|read more)\W*$", re.IGNORECASE
)


@dataclass(frozen=True)
class Item:
    href: str
    title: str | None = None
    time: str | None = None
    channel: str | None = None
    feed_html: str | None = None


@dataclass(frozen=True)
class ListPage:
    items: Sequence[Item] = ()
    cursor: Any = None
    next_url: str | None = None
    sitemaps: Sequence[Item] = ()
    """The entries of a sitemap index."""


def read_list(response: Response, listing: Listing, max_mb: float) -> ListPage:
    if listing.format == "feed":
        return _read_feed(response)
    if listing.format == "sitemap":
        return _read_sitemap(response, max_mb)
    text, base, encoding = decode(response.body), response.url, "utf-8"
    if listing.format == "json":
        root = embedded_json(text, listing.embedded or "")
        if root is None:
            raise FetchError(f"holds no JSON after {listing.embedded}" if listing.embedded else "is not JSON")
    else:
        root, encoding = parse(text), encoding_of(response.body)
        base = absolute(base, text_of(root, ["//base/@href"])) or base
    items = []
    for node in (node for selector in listing.items or ["//a"] for node in values_of(root, selector)):
        if any(pattern.search(text_of(node, [selector]) or "") for selector, pattern in listing.skip.items()):
            continue
        title, time, channel = (text_of(node, part) for part in (listing.title, listing.time, listing.channel))
        hrefs = (absolute(base, href, encoding) for link in listing.link or ["."] for href in _links(node, link))
        for number, href in enumerate(dict.fromkeys(filter(None, hrefs))):
            # Some JSON lists wrap the title in a link. An item's further links have titles of their own.
            items.append(Item(href, remove_tags(title) if title and not number else None, time, channel))
    cursor = next((value for selector in listing.cursor for value in values_of(root, selector)), None)
    next_url = next((href for selector in listing.next_page for href in _links(root, selector)), None)
    return ListPage(items, cursor, absolute(base, next_url, encoding))


def values_of(node: Any, selector: str) -> list[Any]:
    if selector.startswith("$."):
        return json_values(node, selector)
    if isinstance(node, Element):
        return select(selector, node)
    return [node] if selector == "." else []  # `items` selected attributes.


def text_of(node: Any, selectors: Sequence[str]) -> str | None:
    for value in (value for selector in selectors for value in values_of(node, selector)):
        text = "".join(value.itertext()) if isinstance(value, Element) else str(value)
        if text := " ".join(text.encode("utf-8", "replace").decode().split()):
            return text
    return None


def _links(node: Any, link: str) -> list[str]:
    if link.startswith(("http://", "https://")):
        pieces = SELECTOR.split(link)
        values = [text_of(node, [selector]) or "" for selector in pieces[1::2]]
        pieces[1::2] = values
        return ["".join(pieces)] if all(values) else []
    found = values_of(node, link)[: None if link.startswith("$.") else 1]
    hrefs = (text_of(one, ["descendant-or-self::*/@href"] if isinstance(one, Element) else ["."]) for one in found)
    return list(filter(None, hrefs))


def _read_feed(response: Response) -> ListPage:
    import feedparser

    feed = feedparser.parse(io.BytesIO(response.body), response_headers=response.headers)
    if not feed.get("version"):
        raise FetchError("is not an RSS or Atom feed")
    items = [
        Item(
            href,
            entry.get("title"),
            entry.get("published") or entry.get("updated"),
            entry.get("category"),
            _whole_text(entry),
        )
        for entry in feed.entries
        if (href := absolute(response.url, entry.get("link")))
    ]
    return ListPage(items)


def _whole_text(entry: Any) -> str | None:
    """Return the HTML of a feed's entry, unless it is only the opening of its article."""
    html = max([*(part.value for part in entry.get("content", ())), entry.get("summary", "")], key=len)
    text = remove_tags(html).strip()
    return html if len(text) >= _LEAST_TEXT and not _CUT_SHORT.search(text[-30:]) else None


def _read_sitemap(response: Response, max_mb: float) -> ListPage:
    body = response.body
    try:
        if body.startswith(b"\x1f\x8b"):
            body = gzip.GzipFile(fileobj=io.BytesIO(body)).read(int(max_mb * 2**20) + 1)
            check_size(len(body), max_mb)
        root = etree.fromstring(body.lstrip(), etree.XMLParser(resolve_entities=False, recover=True))
    except (etree.XMLSyntaxError, OSError, EOFError, zlib.error):
        root = None
    if root is None or not root.tag.endswith(("urlset", "sitemapindex")):
        raise FetchError("is not a sitemap")

    def entries(tag: str) -> list[Item]:
        return [
            Item(
                href,
                node.findtext("{*}news/{*}title"),
                node.findtext("{*}news/{*}publication_date") or node.findtext("{*}lastmod"),
            )
            for node in root.iterfind(f"{{*}}{tag}")
            if (href := absolute(response.url, node.findtext("{*}loc", "").strip()))
        ]

    return ListPage(entries("url"), sitemaps=entries("sitemap"))
