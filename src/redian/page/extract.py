"""One page in, one article or one reject out."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from redian.page.dates import parse_time
from redian.page.document import Element, decode, parse
from redian.page.rule import CommonRule, Layout, embedded_json, select
from redian.page.settings import ExtractSettings

VERSION = 1


@dataclass(frozen=True)
class Reply:
    author: str | None
    text: str


@dataclass(frozen=True)
class Extraction:
    page_type: str = "other"
    title: str | None = None
    text: str = ""
    published_at: datetime | None = None
    date_origin: str | None = None
    credited_source: str | None = None
    author: str | None = None
    trail: tuple[str, ...] = ()
    image_url: str | None = None
    replies: tuple[Reply, ...] = ()
    extractor: str = "generic"
    reject_reason: str | None = None


def extract(
    body: bytes,
    *,
    url: str,
    fetched_at: datetime,
    zone: ZoneInfo,
    content_type: str | None = None,
    layouts: Sequence[Layout] = (),
    common: CommonRule | None = None,
    settings: ExtractSettings = ExtractSettings(),  # noqa: B008
) -> Extraction:
    source = decode(body, content_type)
    root = parse(source)

    def first(selectors: Sequence[str], data: object) -> str | None:
        for selector in selectors:
            nodes = [n if isinstance(n, Element) else parse(str(n)) for n in select(selector, root, data)]
            if text := "\n".join(t.strip() for n in nodes for t in n.itertext() if t.strip()):
                return text
        return None

    for layout in layouts:
        data = embedded_json(source, layout.embedded) if layout.embedded else None
        for node in [node for xpath in layout.drop for node in select(xpath, root)]:
            node.clear(keep_tail=True)
        if text := first(layout.body, data):
            when = parse_time(first(layout.published_at, data) or "", fetched_at, zone)
            title, credit = first(layout.title, data), first(layout.source, data)
            return Extraction("article", title, text, when, "rule" if when else None, credit, extractor="rule")
    text = first(["//p"], None) or ""
    return Extraction("article", first(["//h1", "//title"], None), text, reject_reason=None if text else "no text")
