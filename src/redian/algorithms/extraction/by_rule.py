"""Reading a page with its site's rule."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any
from zoneinfo import ZoneInfo

from redian.algorithms.extraction.dates import ParsedTime, parse_written_time
from redian.algorithms.extraction.document import Element, is_html, tidy
from redian.algorithms.extraction.embedded import fragment
from redian.algorithms.extraction.noise import without_noise
from redian.algorithms.extraction.rule import CommonRule, Layout
from redian.algorithms.extraction.selectors import embedded_json, select
from redian.algorithms.extraction.tree import Line, Tree, build_tree
from redian.core.days import day_of


@dataclass(frozen=True)
class Match:
    """What one layout found. An attribute that it did not find is None."""

    elements: list[Element]
    tree: Tree
    lines: list[Line]
    title: str | None
    parsed: ParsedTime | None
    source: str | None
    author: str | None
    missed: tuple[str, ...]
    """The fields for which the layout has selectors that found nothing."""


def match_layouts(
    source: str, root: Element, layouts: Sequence[Layout], common: CommonRule, fetched_at: datetime, zone: ZoneInfo
) -> Match | None:
    """Match a page against the layout of its day, and failing that against any other layout that finds a body."""
    outdated = None
    for layout in sorted(layouts, key=lambda layout: layout.until or date.max):
        data = embedded_json(source, layout.embedded or "") if layout.embedded or not is_html(source) else None
        if match := _match(layout, root, data, common, fetched_at, zone):
            if not layout.until or day_of(match.parsed.instant if match.parsed else fetched_at, zone) <= layout.until:
                return match
            outdated = match
    return outdated


def _match(
    layout: Layout, root: Element, data: Any, common: CommonRule, fetched_at: datetime, zone: ZoneInfo
) -> Match | None:
    for selector in layout.body:
        if not (elements := _body_elements(select(selector, root, data))):
            continue
        dropped = {node for drop in layout.drop for element in elements for node in select(drop, element)}
        tree = build_tree(*elements, skip=dropped)
        if lines := without_noise(tree.lines, tree.root, common):
            times = (parse_written_time(text, fetched_at, zone) for text in _texts(layout.published_at, root, data))
            title, credit, author = (
                next(_texts(selectors, root, data), None) for selectors in (layout.title, layout.source, layout.author)
            )
            parsed = next(filter(None, times), None)
            found = {"title": title, "published_at": parsed, "source": credit, "author": author, "drop": dropped}
            missed = tuple(field for field, value in found.items() if getattr(layout, field) and not value)
            return Match(elements, tree, lines, title, parsed, credit, author, missed)
    return None


def _body_elements(found: list[Any]) -> list[Element]:
    """Return the outermost of the elements found; or, if strings were found, the HTML that they hold."""
    values = [value.text if isinstance(value, Element) and value.tag == "textarea" else value for value in found]
    if texts := [value for value in values if isinstance(value, str)]:
        return [fragment(texts)]
    elements = dict.fromkeys(value for value in values if isinstance(value, Element))
    return [element for element in elements if not any(outer in elements for outer in element.iterancestors())]


def _texts(selectors: Sequence[str], root: Element, data: Any) -> Iterator[str]:
    for selector in selectors:
        for value in select(selector, root, data)[:20]:
            if isinstance(value, Element):
                value = " ".join(line.text for line in build_tree(value).lines)
            if type(value) in (str, int, float) and (text := tidy(str(value)[:1000])):
                yield text
