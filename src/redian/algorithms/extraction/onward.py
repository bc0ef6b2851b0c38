"""Where a page leads on to: the target of its links, of a meta refresh, and the next part of its article."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from urllib.parse import parse_qsl, quote, urljoin, urlsplit

from redian.algorithms.extraction.document import Element, decode, encoding_of, parse
from redian.algorithms.extraction.rule import Layout
from redian.algorithms.extraction.selectors import select
from redian.algorithms.extraction.tree import build_tree

NEXT = re.compile(r"\W*(?:下一?[页頁]|[后後]一?[页頁]|next(?: page)?)\W*", re.IGNORECASE)
"""The whole label of a link to the following page."""

_REFRESH = re.compile(r"""\s*(\d+)[\d.]*\s*[;,]\s*(?:url\s*=\s*)?["']?([^"']+)""", re.IGNORECASE)
_SCRIPT_REDIRECT = re.compile(
    r"""\s*(?:(?:window|top|self|document)\.)*location(?:(?:\.href)?\s*=|\.(?:replace|assign)\()\s*["']([^"']+)["'][\s);]*"""
)
"""A script that does nothing else. One with a condition may be meant only for phones or old browsers."""
_MAY_REFRESH = re.compile(rb"http-equiv\s*=\s*.?refresh|location[. =]", re.IGNORECASE)
_STUB_BYTES, _STUB_SIZE = 20_000, 100
_ENDING = re.compile(r"(?:/index)?(?:\.\w{2,5})?/?$")
_PART_NUMBER = re.compile(r"[_/-](?:p|page/?)?\d\d?$")
_PART_NAMES = {"page", "p", "pn", "pg", "pageno", "pagenum", "pageindex", "currentpage"}


def absolute(base: str, href: str | None, encoding: str = "utf-8") -> str | None:
    """Resolve a link as a browser does, with its query in the encoding of the page that holds it."""
    with suppress(ValueError):
        if href and (href := href.strip()):
            path, mark, query = href.partition("?")
            if not query.isascii() and not encoding.startswith("utf"):
                query = re.sub(r"[^\0-\x7f]+", lambda run: quote(run[0], "", encoding, "xmlcharrefreplace"), query)
            return urljoin(base, path + mark + query)
    return None


def refresh_target(body: bytes, url: str) -> str | None:
    """Return where a page sends its reader, if it is only a meta refresh or a script that redirects."""
    if len(body) > _STUB_BYTES or not _MAY_REFRESH.search(body):
        return None
    root = parse(decode(body))
    metas = root.xpath("//meta[@http-equiv][not(ancestor::noscript)]")
    refreshes = (_REFRESH.match(one.get("content", "")) for one in metas if one.get("http-equiv").lower() == "refresh")
    scripts = (_SCRIPT_REDIRECT.fullmatch(script.text or "") for script in root.iter("script"))
    hrefs = [found[2] for found in refreshes if found and int(found[1]) <= 10] + [one[1] for one in scripts if one]
    target = absolute(url, hrefs[0], encoding_of(body)) if hrefs else None
    return target if target and target != url and build_tree(root).root.size < _STUB_SIZE else None


def next_page(body: bytes, url: str, first_url: str, layouts: Sequence[Layout]) -> str | None:
    """Return the address of the article's next part: by a layout's `next_page`, else by a link that
    is labelled 下一页.
    """
    selectors = [layout.next_page for layout in layouts if layout.next_page]
    text = decode(body)
    if not selectors and not re.search("[下后後]一?[页頁]", text):
        return None
    root = parse(text)
    links = [link for selector in selectors for link in select(selector, root)] if selectors else _labelled_next(root)
    for href in (link.get("href") if isinstance(link, Element) else link for link in links):
        target = absolute(url, href, encoding_of(body)) if isinstance(href, str) and href[:1] != "#" else None
        is_other_page = target != url and str(target).startswith(("http://", "https://"))
        if target and is_other_page and (selectors or _is_part_of(target, first_url)):
            return target
    return None


def _labelled_next(root: Element) -> Iterator[Element]:
    return (link for link in root.iter("a") if NEXT.fullmatch("".join(link.itertext())[:40]))


def _is_part_of(url: str, first_url: str) -> bool:
    """Say whether an address is that of a further part of an article.

    Sites also write 下一页 for the next article. A part has the first page's address, with a number added.
    """
    (path, query), (first_path, first_query) = _stem(url), _stem(first_url)
    added = query - first_query
    if path == first_path:
        is_kept = all(name.lower() in _PART_NAMES and value in ("0", "1") for name, value in first_query - query)
        return bool(added) and is_kept and all(name.lower() in _PART_NAMES for name, _ in added)
    stems = {first_path, re.sub(r"(?<=\d{3})[_-][01]$", "", first_path)}
    return not added and _PART_NUMBER.sub("", path).removesuffix("/index") in stems


def _stem(url: str) -> tuple[str, set[tuple[str, str]]]:
    parts = urlsplit(url)
    return parts.netloc + _ENDING.sub("", parts.path, count=1), set(parse_qsl(parts.query))
