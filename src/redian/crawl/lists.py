"""Reading one page of a list, in any of its formats: bytes in, items out."""

import gzip
import io
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import urljoin

from lxml import etree
from w3lib.html import remove_tags

from redian.crawl.response import FetchError, Response, check_size
from redian.crawl.rules import Listing
from redian.crawl.templates import SELECTOR
from redian.page.document import Element, decode, parse
from redian.page.rule import embedded_json, json_values, select


@dataclass(frozen=True)
class Item:
    href: str
    title: str | None = None
    time: str | None = None
    channel: str | None = None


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
    text, base = decode(response.body), response.url
    if listing.format == "json":
        root = embedded_json(text, listing.embedded or "")
        if root is None:
            raise FetchError(f"holds no JSON after {listing.embedded}" if listing.embedded else "is not JSON")
    else:
        root = parse(text)
        base = _absolute(base, _text(root, ["//base/@href"])) or base
    items = []
    for node in (node for selector in listing.items or ["//a"] for node in _values(root, selector)):
        if href := _absolute(base, _link(node, listing.link or ".")):
            title = _text(node, listing.title)
            title = title and remove_tags(title)  # Some JSON lists wrap it in a link.
            items.append(Item(href, title, _text(node, listing.time), _text(node, listing.channel)))
    cursor = next((value for selector in listing.cursor for value in _values(root, selector)), None)
    next_url = next(filter(None, (_link(root, selector) for selector in listing.next_page)), None)
    return ListPage(items, cursor, _absolute(base, next_url))


def _values(node: Any, selector: str) -> list[Any]:
    if selector.startswith("$."):
        return json_values(node, selector)
    if isinstance(node, Element):
        return select(selector, node)
    return [node] if selector == "." else []  # `items` selected attributes.


def _text(node: Any, selectors: Sequence[str]) -> str | None:
    for value in (value for selector in selectors for value in _values(node, selector)):
        text = "".join(value.itertext()) if isinstance(value, Element) else str(value)
        if text := " ".join(text.encode("utf-8", "replace").decode().split()):
            return text
    return None


def _link(node: Any, link: str) -> str | None:
    if link.startswith(("http://", "https://")):
        pieces = SELECTOR.split(link)
        values = [_text(node, [selector]) or "" for selector in pieces[1::2]]
        pieces[1::2] = values
        return "".join(pieces) if all(values) else None
    found = next(iter(_values(node, link)), "")
    return _text(found, ["descendant-or-self::*/@href"] if isinstance(found, Element) else ["."])


def _absolute(base: str, href: str | None) -> str | None:
    with suppress(ValueError):
        return urljoin(base, href) if href else None
    return None


def _read_feed(response: Response) -> ListPage:
    import feedparser

    feed = feedparser.parse(io.BytesIO(response.body), response_headers=response.headers)
    if not feed.get("version"):
        raise FetchError("is not an RSS or Atom feed")
    items = [
        Item(href, entry.get("title"), entry.get("published") or entry.get("updated"), entry.get("category"))
        for entry in feed.entries
        if (href := _absolute(response.url, entry.get("link")))
    ]
    return ListPage(items)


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
            if (href := _absolute(response.url, node.findtext("{*}loc", "").strip()))
        ]

    return ListPage(entries("url"), sitemaps=entries("sitemap"))
