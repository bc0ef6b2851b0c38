"""Boxes and styles of a rendered page, stamped on its elements so that the stored page carries them."""

from typing import NamedTuple

from redian.algorithms.extraction.document import Element

ATTRIBUTE = "data-redian-box"

SCRIPT = f"""
const elements = [document.documentElement, ...document.querySelectorAll("body, body *")];
const stamps = elements.map(element => {{
    const box = element.getBoundingClientRect(), style = getComputedStyle(element);
    const shown = style.display !== "none" && style.visibility !== "hidden";
    return [box.x + scrollX, box.y + scrollY, box.width, box.height,
            parseFloat(style.fontSize) || 0, parseFloat(style.fontWeight) || 0, +shown].map(Math.round).join(" ");
}});
elements.forEach((element, n) => element.setAttribute("{ATTRIBUTE}", stamps[n]));
"""
"""The script that records each element's box before the renderer takes the page's source.

It does all its reading before it writes, so that the page is laid out once.
"""


class Box(NamedTuple):
    """Where an element was drawn, in CSS pixels from the page's top left corner."""

    x: int
    y: int
    width: int
    height: int
    font_size: int = 0
    font_weight: int = 0
    shown: int = 1


def box_of(element: Element) -> Box | None:
    try:
        return Box(*map(int, element.get(ATTRIBUTE, "").split()))
    except (TypeError, ValueError):
        return None
