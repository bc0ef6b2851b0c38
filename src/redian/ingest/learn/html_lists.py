"""What a page of links shows: their labels, where their times stand, its feeds, and how it may be paged."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import islice
from typing import Any
from zoneinfo import ZoneInfo

from redian.algorithms.extraction.dates import parse_time
from redian.algorithms.extraction.document import Element, decode, encoding_of, parse, tidy
from redian.algorithms.extraction.onward import NEXT, absolute
from redian.algorithms.extraction.selectors import select
from redian.core.urls import canonical_url, host_of
from redian.ingest.crawl.response import Response

_PLAIN_NAME = re.compile(r"[\w -]+")
_FEED = re.compile(r"(?:rss|feed|atom)[^/]*/?$|/(?:rss|feeds?)/.*\.xml$", re.IGNORECASE)
_TRS_PAGER = re.compile(r"""createPageHTML\(\s*["']?\d+["']?\s*,\s*["']?\d+["']?\s*,\s*["'](\w+)["']\s*,\s*["'](\w+)""")
"""The script with which TRS, the publishing system of most government sites, writes its links to further pages."""


@dataclass(frozen=True)
class HtmlList:
    response: Response

    @cached_property
    def root(self) -> Element:
        return parse(decode(self.response.body))

    @cached_property
    def anchors(self) -> dict[Element, str]:
        """Return each link of the page, with its canonical URL."""
        targets = {link: self._target(link.get("href")) for link in self.root.iter("a", "area")}
        return {link: canonical_url(url) for link, url in targets.items() if url and host_of(url)}

    @cached_property
    def _base(self) -> tuple[str, str]:
        base = absolute(self.response.url, self.root.xpath("string(//base/@href)")) or self.response.url
        return base, encoding_of(self.response.body)

    def _target(self, href: str | None) -> str | None:
        return absolute(self._base[0], href, self._base[1])

    def labels(self) -> dict[str, str]:
        """Return, for each URL, the longest text that links to it."""
        labels: dict[str, str] = {}
        for link, url in self.anchors.items():
            texts = ("".join(link.itertext()), link.get("title", ""), link.xpath("string(.//@alt)"), _heading_of(link))
            labels[url] = max(labels.get(url, ""), *(tidy(text[:500]) for text in texts), key=len)
        return labels

    def feeds(self) -> list[str]:
        """Return the feeds that the page declares, and then those that it links to."""
        declared = self.root.xpath("//link[contains(@type, 'rss') or contains(@type, 'atom')]/@href")
        found = [*map(self._target, declared), *(url for url in self.anchors.values() if _FEED.search(url))]
        return [url for url in dict.fromkeys(found) if url and "comment" not in url]

    def time_selector(self, articles: re.Pattern[str], now: datetime, zone: ZoneInfo) -> str | None:
        """Return the selector that leads from an article's link to its time, if most of the links share one."""
        links = [link for link, url in self.anchors.items() if articles.search(url)][:300]
        ways = Counter(way for link in links for way in islice(self._ways_to_time(link, articles, now, zone), 1))
        for way, count in ways.most_common(1):
            # A way that finds several elements may lead from one article's link to another's time.
            is_sure = all(len(select(way, link)) <= 1 for link in links)
            return way if is_sure and count >= max(2, len({self.anchors[link] for link in links}) / 3) else None
        return None

    def _ways_to_time(self, link: Element, articles: re.Pattern[str], now: datetime, zone: ZoneInfo) -> Iterator[str]:
        way = "."
        for depth, box in enumerate([link, *islice(link.iterancestors(), 3)]):
            if len({url for one in box.iter("a") if articles.search(url := self.anchors.get(one, ""))}) > 1:
                return
            way = f"{way}/parent::{_step(box)}" if depth else way
            bare = box.xpath("string(text()[normalize-space()][last()])").strip()
            if depth and len(bare) <= 22 and parse_time(bare, now, zone):
                yield f"{way}/text()[normalize-space()][last()]"
            for element in box.iterdescendants():
                text = tidy("".join(element.itertext())[:200])
                if element.tag != "a" and not len(element) and len(text) <= 22 and parse_time(text, now, zone):
                    twins = select(path := f"{way}//{_step(element)}", link)
                    yield path if len(twins) == 1 else f"({path})[{twins.index(element) + 1}]"

    def pagings(self) -> Iterator[dict[str, Any]]:
        """Yield the fields of a list that may lead to its second page, the surest first."""
        if self.root.xpath("//a[@rel='next'][@href] | //link[@rel='next'][@href]"):
            yield {"next_page": "[rel=next][href]"}
        labels = {link: tidy("".join(link.itertext())[:100]) for link in self.anchors}
        for word in {re.sub(r"^\W+|\W+$", "", label) for label in labels.values() if NEXT.fullmatch(label)}:
            yield {"next_page": f"//a[contains(., '{word}')][string-length(normalize-space()) < {len(word) + 6}]"}
        seconds = (link for link, label in labels.items() if label.strip("[]第页") == "2")
        for link in islice((link for link in seconds if host_of(self.anchors[link]) == host_of(self.response.url)), 2):
            yield from _numbered(as_template(self._target(link.get("href")) or ""))
        if pager := _TRS_PAGER.search(decode(self.response.body)):
            yield from _numbered(as_template(self._target(f"{pager[1]}_1.{pager[2]}") or ""))


def as_template(url: str) -> str:
    """Return a URL without its fragment, and without braces that a rule would take for placeholders."""
    return url.partition("#")[0].replace("{", "%7B").replace("}", "%7D")


def _numbered(second: str) -> Iterator[dict[str, Any]]:
    """Yield the ways of paging that could give a second page's address. It may be number 2, number 1, or an offset."""
    numbers = list(re.finditer(r"(?<![\d%.:])\d{1,3}(?!\d)", second))[::-1]
    for number in sorted(numbers, key=lambda number: int(number[0]) != 2)[:1]:
        value, placeholder = int(number[0]), "{page:02}" if number[0].startswith("0") else "{page}"
        counting = {} if value == 2 else {"first_page": 0} | ({"page_step": value} if value > 2 else {})
        yield {"later_url": second[: number.start()] + placeholder + second[number.end() :], **counting}


def _heading_of(link: Element) -> str:
    """Return the heading of a link's card, which labels a link that only says 阅读全文."""
    for box in islice(link.iterancestors(), 2):
        if len(box) <= 8 and len(box.findall(".//a")) == 1 and (headings := box.xpath("h2 | h3 | h4")):
            return "".join(headings[0].itertext())
    return ""


def _step(element: Element) -> str:
    tag, name = element.tag if element.tag.isalnum() else "*", element.get("class", "")
    return f"{tag}[@class='{name}']" if _PLAIN_NAME.fullmatch(name) and tag not in ("li", "tr") else tag
