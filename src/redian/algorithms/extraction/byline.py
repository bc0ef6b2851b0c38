"""The lines around a body, and the credited source, author, trail and image that they give."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from urllib.parse import urljoin

from redian.algorithms.extraction.document import Element, tidy
from redian.algorithms.extraction.head import Head
from redian.algorithms.extraction.tree import Line

_NEXT_LABEL = r"(?:作者|记者|記者|编辑|編輯|责编|责任编辑|发布|发表|时间|日期|浏览|阅读|点击|字号|字体|分享|[来來]源)"
_NAME_END = rf"{_NEXT_LABEL}\w{{0,2}} ?[:：]|(?:19|20)\d\d[-/年.]"
_NAME = rf"((?:(?!{_NAME_END})[^\s|｜:：,，;；。()（）\[\]【】]){{2,30}})"
_SOURCE = re.compile(rf"(?<!图片)(?<!图)(?<!数据)(?<!视频)(?:[来來]源于?|稿源|出处|转自) ?[:：|｜丨] ?{_NAME}")
_AUTHOR = re.compile(rf"(?:作者 ?[:：|｜丨]|(?<!\w)文 ?[/|｜丨]|记者 ?[:：]) ?{_NAME}")
_REPORTER = re.compile(r"[(（][^()（）]{0,12}[记記]者 ?([^()（）,，]{2,20}?)(?: ?报道)?[)）]")
_TRAIL_LABEL = re.compile(r"^.{0,6}位置 ?[:：]?")
_TRAIL_MARK = re.compile(r" ?(?:-?>+|[＞»›→]+) ?")
_NOT_A_PICTURE = re.compile(r"^data:|logo|icon|avatar|qr_?code|blank|spacer|loading|\.(?:gif|svg)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Surroundings:
    """The short lines around an article's headline and body. Each list has its most trusted line first."""

    byline: list[Line]
    """The lines between the headline and the body."""
    above: list[Line]
    """The lines just over the headline."""
    below: list[Line]
    """The body's last lines and those after it."""
    table: list[Line]
    """The cells over the headline, where government sites keep a document's number and dates."""


def surroundings(before: Sequence[Line], headline: Line | None, after: Sequence[Line]) -> Surroundings:
    """Gather the short lines that may hold an article's time and credits.

    `before` is the page's lines up to the body, without its side columns, and `after` is those from the body's end on.
    """
    if headline not in before:
        return Surroundings(_short(before[:-7:-1]), [], _short(after[:10]), [])
    at = before.index(headline)
    cells = [line for line in before[:at][-25:] if line.node.tag in ("tr", "td", "th", "li", "dt", "dd")]
    table = [line for line in cells if not line.links]
    return Surroundings(_short(before[at + 1 : at + 26]), _short(before[:at][:-4:-1]), _short(after[:10]), table)


def _short(lines: Iterable[Line]) -> list[Line]:
    """Drop sentences, and links to other articles, which have dates and sources of their own."""
    return [
        line
        for line in lines
        if line.size < 70
        and not line.text.endswith(("。", "！", "？"))
        and "，" not in line.text[:-1].partition("：")[0][20:]
        and not (len(line.links) == 1 and line.link_size > 12)
    ]


def tidy_credit(text: str) -> str | None:
    """Clean a name that a rule selected, which may come with its label."""
    match = _SOURCE.search(text) or _AUTHOR.search(text)
    return match[1] if match else re.sub(r"^(?:[来來]源|作者) ?[:：]? ?", "", text)[:100] or None


def credited_source(around: Surroundings, head: Head) -> str | None:
    declared = head.values("source", "contentsource", "mediaid")
    account = head.facts.get("wechat:account")
    return account or _first(_SOURCE, around.byline) or _first(_SOURCE, around.below) or _plain(declared)


def author(around: Surroundings, head: Head, paragraphs: Sequence[str]) -> str | None:
    ends = [text[:80] for text in paragraphs[:2]] + [text[-80:] for text in paragraphs[-1:]]
    reporter = next((match[1].strip() for text in ends if (match := _REPORTER.search(text))), None)
    declared = head.values("author", "article:author", "ld:author")
    return _first(_AUTHOR, (*around.byline, *around.below)) or reporter or _plain(declared)


def _first(pattern: re.Pattern[str], lines: Iterable[Line]) -> str | None:
    return next((match[1] for line in lines if (match := pattern.search(line.text))), None)


def _plain(values: Sequence[str]) -> str | None:
    """Return the first value that is a plain name. Meta tags often hold an editor's number or an address instead."""
    return next(
        (tidy_credit(value) for value in values if len(value) <= 40 and not re.search(r"^\d+$|[/@]", value)), None
    )


def trail(before: Sequence[Line], title: str | None) -> tuple[str, ...]:
    """Return the navigation trail nearest to the body, without its last step if that is the article itself."""
    for line in reversed(before):
        if line.size > 80 or not line.links:
            continue
        steps = _TRAIL_MARK.split(_TRAIL_LABEL.sub("", line.text))
        if len(steps) < 2 or not steps[1]:
            steps = _marked_up_trail(line)
        steps = [step for raw in steps if (step := raw.strip(" /")) and step not in ("正文", "详情", title)]
        if steps and max(map(len, steps)) <= 20:
            return tuple(steps)
    return ()


def _marked_up_trail(line: Line) -> list[str]:
    for node in (line.node, line.node.parent):
        if node and "trail" in node.hints and node.size < 80:
            return [tidy("".join(link.itertext())) for link in node.element.iter("a")]
    return []


def main_image(body: Sequence[Line], head: Head, url: str) -> str | None:
    """Return the first picture in the body's block, else the one that the page offers for sharing."""
    blocks = (node for node in body[0].node.lineage() if node.holds(body[-1]) and node.tag != "p") if body else ()
    images = (image for node in islice(blocks, 1) for image in node.element.iter("img") if not _is_small(image))
    sources = [image.get("data-src") or image.get("data-original") or image.get("src", "") for image in images]
    for source in (*sources, *head.values("og:image", "ld:image")):
        with suppress(ValueError):
            address = urljoin(url, source.strip())
            if source and not _NOT_A_PICTURE.search(source) and address.startswith(("http://", "https://")):
                return address
    return None


def _is_small(image: Element) -> bool:
    return any(re.fullmatch(r"\d\d?(?:px)?", image.get(side, "")) for side in ("width", "height"))
