"""One page in, one article or one reject out."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from zoneinfo import ZoneInfo

from redian.algorithms.extraction import byline
from redian.algorithms.extraction.body import without_heading
from redian.algorithms.extraction.by_rule import Match, match_layouts
from redian.algorithms.extraction.document import MAX_BYTES, Element, PageError, decode, is_html, parse_within_limits
from redian.algorithms.extraction.generic import read_generic
from redian.algorithms.extraction.head import Head, read_head
from redian.algorithms.extraction.hiding import mark_hidden_by_sheets
from redian.algorithms.extraction.noise import LEAST_SHOWN, as_text, unshown_blocks
from redian.algorithms.extraction.outline import outline_of
from redian.algorithms.extraction.page_type import is_error
from redian.algorithms.extraction.published import find_time
from redian.algorithms.extraction.replies import Post, Reply, replies_after
from redian.algorithms.extraction.rule import CommonRule, Layout, bundled_common
from redian.algorithms.extraction.title import find_headline, title_of
from redian.algorithms.extraction.tree import Line, build_tree
from redian.algorithms.text.fitting import fits, is_strange
from redian.core.choices import Noise

VERSION = 5
"""The extractor's version. Raise it when a change of code or model should have the lake's pages extracted again."""

_REJECTS = {"list": "list page", "error": "error page", "video": "video page", "other": "no text"}

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Extraction:
    page_type: str = "other"
    title: str | None = None
    text: str = ""
    """The article's text, with one paragraph on each line."""
    published_at: datetime | None = None
    date_origin: str | None = None
    """Where the time was found: rule, byline, meta, script or url."""
    credited_source: str | None = None
    author: str | None = None
    trail: tuple[str, ...] = ()
    image_url: str | None = None
    replies: tuple[Reply, ...] = ()
    extractor: str = "generic"
    reject_reason: str | None = None
    """Why the page is no article, or None if it is one."""
    time_is_known: bool = False
    """Whether the page gives a time of day. If not, `published_at` is the start of its day."""
    missed_fields: tuple[str, ...] = ()
    """The fields that the rule has selectors for, and did not find. They were read as on a page with no rule."""


@dataclass(frozen=True)
class Found:
    """The lines that were chosen, by either path. The attributes are read from them."""

    root: Element
    extractor: str
    page_type: str
    head: Head
    headline: Line | None
    before: list[Line]
    """The page's lines up to the body, without its side columns."""
    body: list[Line]
    after: list[Line]
    """The body's last lines, and those that follow it."""
    replies: list[Post]
    match: Match | None = None


def extract(
    body: bytes,
    *,
    url: str,
    fetched_at: datetime,
    zone: ZoneInfo,
    content_type: str | None = None,
    layouts: Sequence[Layout] = (),
    common: CommonRule | None = None,
    noise: Noise = "auto",
) -> Extraction:
    """Extract the article of a page.

    A bad page gives a reject and never an exception, and the limits on a page bound the time that it takes.

    `content_type` changes nothing, because the bytes tell their encoding more truly than a header does.
    """
    common = common or bundled_common()
    try:
        found = find(body, url, layouts, common, noise, fetched_at, zone)
        extraction = _describe(found, as_text(found.body, common), url, fetched_at, zone)
    except PageError as error:
        return Extraction(reject_reason=str(error))
    except Exception as error:
        return Extraction(reject_reason=unforeseen(error, url))
    if is_error(extraction.title, extraction.text):
        extraction = replace(extraction, page_type="error")
    reason = _REJECTS.get(extraction.page_type) or (None if extraction.text else "no text")
    return replace(extraction, reject_reason=reason)


def unforeseen(error: Exception, url: str) -> str:
    """Return the reason to reject a page that broke the code, and log it so that the fault can be reported.

    A lack of memory or a missing file is the machine's fault, and must not be stored as the page's outcome.
    """
    if isinstance(error, MemoryError | OSError):
        raise error
    log.warning("%s is rejected after an unexpected %r", url or "a page", error)
    return f"unexpected {type(error).__name__}"


def find(
    body: bytes,
    url: str,
    layouts: Sequence[Layout],
    common: CommonRule,
    noise: Noise,
    fetched_at: datetime,
    zone: ZoneInfo,
) -> Found:
    if len(body) > MAX_BYTES:
        raise PageError("too large")
    source = decode(body)
    root = parse_within_limits(source if is_html(source) else "")  # JSON is read by a layout's `$.` selectors.
    mark_hidden_by_sheets(root)
    if match := match_layouts(source, root, layouts, common, fetched_at, zone):
        return _find_by_rule(root, match)
    if not is_html(source):
        raise PageError("not HTML")
    return _find_generic(root, url, common, noise)


def _find_by_rule(root: Element, match: Match) -> Found:
    """Find the parts of a page that a rule matched. Only the page above the body is read, which makes a rule quick."""
    head, above = read_head(root), build_tree(root, until=match.elements[0]).lines
    headline = find_headline(above, head, len(above))
    shown, text = title_of(headline, head), "".join(line.text for line in match.lines)
    if match.title and headline and shown and _is_other_heading(match.title, shown, head, text):
        match = replace(match, title=None, missed=("title", *match.missed))
    body = without_heading(match.lines, match.title or shown) or match.lines
    before = above + match.tree.lines[: body[0].number]
    after = match.tree.lines[max(body[-1].number - 2, 0) :]
    return Found(
        root, "rule", "article", head, headline, before, body, after, replies_after(root, match.elements[-1]), match
    )


def _is_other_heading(title: str, shown: str, head: Head, text: str) -> bool:
    """Say whether a rule's title is some box's heading, because `<title>` and the text both agree on another."""
    return title not in head.title and shown in head.title and is_strange(title, shown + text) and fits(shown, text)


def _find_generic(root: Element, url: str, common: CommonRule, noise: Noise) -> Found:
    outline = outline_of(root)
    reading = read_generic(outline, url, common, noise)
    # Forums that are built by scripts keep the whole thread in a <noscript>.
    if reading.page_type != "forum" and not reading.is_embedded and (unshown := unshown_blocks(reading.body)):
        # Hidden text has outweighed the article, unless what the page shows is no article.
        shown = outline_of(root, skip=unshown)
        second = read_generic(shown, url, common, noise)
        if second.page_type == "article" and sum(line.prose for line in second.body) >= LEAST_SHOWN:
            outline, reading = shown, second
    lines = outline.tree.lines
    start = end = len(lines)
    if reading.body and not reading.is_embedded:
        start = reading.body[0].number
        end = max(start, reading.body[-1].number - 2)
    before = [line for line in lines[:start] if outline.regions[line.number] not in ("left", "right")]
    page_type, body, replies = reading.page_type, reading.body, reading.replies
    return Found(root, "generic", page_type, outline.head, outline.headline, before, body, lines[end:], replies)


def _describe(found: Found, text: str, url: str, fetched_at: datetime, zone: ZoneInfo) -> Extraction:
    """Put an extraction together from what the rule says, and from what the page shows for the rest."""
    head, match = found.head, found.match
    around = byline.surroundings(found.before, found.headline, found.after)
    title = (match and match.title) or title_of(found.headline, head)
    parsed, origin = find_time(match.parsed if match else None, around, head, url, fetched_at, zone)
    source, author = (byline.tidy_credit(name or "") for name in ((match.source, match.author) if match else ("", "")))
    return Extraction(
        page_type=found.page_type,
        title=title,
        text=text,
        published_at=parsed.instant if parsed else None,
        time_is_known=bool(parsed and parsed.has_clock),
        date_origin=origin,
        credited_source=source or byline.credited_source(around, head),
        author=author or byline.author(around, head, text.split("\n")),
        trail=byline.trail(found.before, title),
        image_url=byline.main_image(found.body, head, url),
        replies=tuple(post.as_reply() for post in found.replies),
        extractor=found.extractor,
        missed_fields=match.missed if match else (),
    )
