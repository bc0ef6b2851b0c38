"""Labelled pages for fitting and scoring the page models, and the harder pages that are made from them."""

import copy
import gzip
import html
import json
import random
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
import trafilatura
from lxml import etree

from redian.algorithms.extraction.document import decode, parse
from redian.algorithms.extraction.features import line_features
from redian.algorithms.extraction.noise import as_text, without_noise
from redian.algorithms.extraction.outline import outline_of
from redian.algorithms.extraction.page_type import TRAINED_TYPES
from redian.algorithms.extraction.rule import bundled_common
from redian.algorithms.extraction.type_features import page_features

SETS = {"articles": "article", "portals": "article", "forums": "forum", "types": None, "lists": None}
"""The folders of pages, each with a gold.jsonl, and the type of their pages where the gold does not give it."""


@dataclass(frozen=True)
class Page:
    group: str
    name: str
    site: str
    url: str
    body: bytes
    page_type: str
    gold: dict
    text: str = ""
    """The article's body, if it is known."""
    posts: str = ""
    """What people wrote in its posts or replies, if that is known."""

    @cached_property
    def outline(self):
        return outline_of(parse(decode(self.body)))

    @cached_property
    def features(self):
        return line_features(self.outline)

    @cached_property
    def page_features(self):
        return page_features(self.outline, self.features, self.url)

    @cached_property
    def in_text(self):
        return lines_in(self, self.text)

    @cached_property
    def in_posts(self):
        return lines_in(self, self.posts, reach=40)


def squeeze(text: str | None) -> str:
    return re.sub(r"\s", "", unicodedata.normalize("NFKC", text or ""))


def grams(text: str) -> Counter:
    text = squeeze(text)
    return Counter(text[n : n + 4] for n in range(len(text) - 3))


def f1(gold: str, found: str) -> float:
    """Return the F1 of a found text against the gold, over runs of four characters."""
    a, b = grams(gold), grams(found)
    return 2 * (a & b).total() / (a.total() + b.total() or 1)


def lines_in(page: Page, gold: str, reach: int = 3) -> np.ndarray:
    """Mark the lines of a page that the gold holds.

    A short line may be there by chance, so it must also be near the long ones.
    """
    whole, known = squeeze(gold), grams(gold)

    def is_held(text: str) -> bool:
        if len(text) < 12:
            return len(text) > 1 and text in whole
        return np.mean([text[n : n + 4] in known for n in range(len(text) - 3)]) > 0.8

    held = np.array([bool(gold) and is_held(squeeze(line.text)) for line in page.outline.tree.lines])
    if len(long := np.flatnonzero(held & (page.features["size"] > 15))):
        held[: max(long[0] - reach, 0)] = held[long[-1] + reach + 1 :] = False
    return held & ((page.features["size"] > 5) | (page.features["copies"] == 1))


def site_of(url: str, name: str) -> str:
    """Return a page's site, which is its registered name, so that sina.com.cn and finance.sina.cn are one.

    Without a URL, the file's name gives the site.
    """
    if not (host := urlsplit(url).hostname):
        return re.sub(r"^(gne-(list-|vis-)?|gerapy-|lists-(ogs-)?)|[-_.].*", "", name).replace("netease", "163")
    *names, _ = host.split(".")
    return next(name for name in reversed(["", *names]) if name not in ("com", "org", "net", "gov", "edu", "co"))


def load(folder: Path, *groups: str) -> Iterator[Page]:
    for group in groups or SETS:
        for gold in map(json.loads, (folder / group / "gold.jsonl").read_bytes().splitlines()):
            page_type, name, url = SETS[group] or gold["page_type"], gold["file"], gold.get("url") or ""
            if page_type in TRAINED_TYPES:
                body = gzip.decompress((folder / group / name).read_bytes())
                known = {"posts" if page_type == "forum" else "text": gold.get("text") or ""}
                yield Page(group, name, site_of(url, name), url, body, page_type, gold, **known)


def with_agreed_text(page: Page) -> Page:
    """Give an article that has no gold its densest block as its body, if trafilatura finds the same."""
    if page.text or page.page_type != "article":
        return page
    block, common = page.outline.densest, bundled_common()
    text = as_text(without_noise(page.outline.tree.lines_of(block), block, common), common)
    theirs = trafilatura.extract(decode(page.body), fast=True, include_comments=False) or ""
    return replace(page, text=text) if len(text) > 100 and f1(text, theirs) > 0.9 else page


def _made(page: Page, group: str, root, **changes) -> Page:
    body = etree.tostring(root, encoding="utf-8", method="html")
    url = page.url if len(body) % 2 else ""  # The address helps, but a page may come without one.
    return replace(page, group=group, url=url, body=body, gold={}, **changes)


def _block_around(lines):
    return next(node for node in lines[0].node.lineage() if node.holds(lines[-1]))


def shortened(page: Page, rng: random.Random) -> Page | None:
    """Cut an article to one or two paragraphs, and keep all the noise of its page."""
    outline = outline_of(parse(decode(page.body)))
    body = [line for line in outline.tree.lines if page.in_text[line.number] and line is not outline.headline]
    kept = [line for line in body if line.prose > 25][: rng.randint(1, 2)]
    gone = [line for line in body if line not in kept]
    if not kept or not gone or any(line.node.holds(other) for line in gone for other in kept):
        return None
    for line in gone:
        line.node.element.clear(keep_tail=True)
    return _made(page, "shortened", outline.tree.root.element, text="\n".join(line.text for line in kept))


def with_replies(page: Page, forum: Page) -> Page | None:
    """Put a forum's thread under an article, as its comments."""
    tree = outline_of(parse(decode(page.body))).tree
    body = [line for line in tree.lines if page.in_text[line.number]]
    posts = [line for line in forum.outline.tree.lines if forum.in_posts[line.number]]
    if not body or len(posts) < 3 or (block := _block_around(body)).tag in ("html", "body"):
        return None
    thread = copy.deepcopy(_block_around(posts).element)
    for heading in list(thread.iter("h1")):
        heading.clear(keep_tail=True)
    thread.tag, thread.tail = "div", None
    block.element.addnext(thread)
    return _made(page, "with replies", tree.root.element, posts=forum.posts)


def _thread(texts: list[str], rng: random.Random) -> str:
    """Write posts in one of many plain markups, each with a byline and perhaps buttons."""
    kind, inner = (
        rng.choice(["comment", "reply", "post", "item", "floor"]),
        rng.choice(["text", "content", "body", "bd"]),
    )
    tag, meta = rng.choice(["div", "li"]), rng.choice(["meta", "info", "hd", "user-info"])
    byline = rng.choice(["{} <span>{}</span>", "<div>{}</div><div class='time'>{}</div>"])
    words = rng.choice(["<div class='{0}'>{1}</div>", "<p>{1}</p>", "<div class='{0}'><p>{1}</p></div>"])
    buttons = rng.choice(
        ["", "<div class='op'><a href='#'>回复</a> <a href='#'>举报</a></div>", "<div>赞 3 回复</div>"]
    )
    posts = (
        f"<{tag} class='{kind}'><div class='{meta}'>"
        + byline.format(f"<a href='/u/{n}'>网友{rng.randrange(9999)}</a>", f"2020-01-02 03:{n:02}")
        + f"</div>{words.format(inner, html.escape(text))}{buttons}</{tag}>"
        for n, text in enumerate(texts)
    )
    return f"<div class='{kind}s'>{''.join(posts)}</div>"


def with_plain_replies(page: Page, forum: Page, rng: random.Random) -> Page | None:
    """Put a few short comments under an article."""
    tree = outline_of(parse(decode(page.body))).tree
    body = [line for line in tree.lines if page.in_text[line.number]]
    texts = [text for text in forum.posts.splitlines() if len(text) > 12][: rng.randint(2, 8)]
    if not body or not texts or (block := _block_around(body)).tag in ("html", "body"):
        return None
    block.element.addnext(parse(_thread(texts, rng)).find("body/div"))
    return _made(page, "with replies", tree.root.element, posts="\n".join(texts))


def with_teasers(page: Page, others: list[Page], rng: random.Random) -> Page | None:
    """Put the headlines and openings of other articles under an article."""
    tree = outline_of(parse(decode(page.body))).tree
    body = [line for line in tree.lines if page.in_text[line.number]]
    if not body or (block := _block_around(body)).tag in ("html", "body"):
        return None
    tag, heading = rng.choice(["div", "li", "dl"]), rng.choice(["h2", "h3", "h4", "div"])
    words, after = rng.choice(["p", "p", "div"]), rng.choice(["", "<div>2020-01-02 03:04</div>"])
    cards = "".join(
        f"<{tag}><{heading}><a href='/{n}'>{html.escape(other.outline.title or '')}</a></{heading}>"
        f"<{words}>{html.escape(max(other.text.splitlines()[:3], key=len)[:200])}</{words}>{after}</{tag}>"
        for n, other in enumerate(rng.sample(others, rng.randint(3, 12)))
        if other.name != page.name
    )
    feed = parse(f"<div>{cards}</div>").find("body/div")
    for element in rng.choice([[feed], list(feed)]):
        block.element.addnext(element)
    return _made(page, "with teasers", tree.root.element)


def bare(page: Page, rng: random.Random) -> Page | None:
    """Put an article or a list on a page with next to no markup, as small sites serve them."""
    lines = page.outline.tree.lines
    links = [f"<a href='/'>{html.escape(line.text)}</a>" for line in lines if line.link_density == 1 and line.size < 5]
    teasers = [f"<a href='/'>{html.escape(line.text)}</a>" for line in lines if line.link_size > 10 and line.size < 40]
    items = [f"<li>{teaser} {rng.choice(['', '2020-01-02'])}</li>" for teaser in teasers]
    if page.page_type == "list" and len(items) > 5:
        title, text, main = page.outline.head.title, "", f"<ul>{''.join(items[: rng.randint(5, 40)])}</ul>"
    elif page.text and page.outline.headline:
        paragraphs = [line.text for line in lines if page.in_text[line.number] and line.prose > 15]
        paragraphs = paragraphs[: rng.choice([1, 1, 3, 8])]
        if paragraphs and rng.random() < 0.4:
            paragraphs = [re.split(r"(?<=[。.])", paragraphs[0])[0]]
        title, text = page.outline.headline.text, "\n".join(paragraphs)
        main = f"<h1>{html.escape(title)}</h1>{rng.choice(['', '<div>2020-01-02 03:04</div>'])}"
        main += rng.choice(["{}", "<div>{}</div>"]).format("".join(f"<p>{html.escape(p)}</p>" for p in paragraphs))
        main += f"<ul>{''.join(items[: rng.choice([0, 0, 5, 20])])}</ul>"
    else:
        return None
    menu = " ".join(links[: rng.choice([0, 6])])
    return _made(page, "bare", parse(f"<title>{html.escape(title)}</title><div>{menu}</div>{main}"), text=text)


def made_from(pages: list[Page]) -> list[Page]:
    """Make the kinds of page that real sets lack: very short articles, comments, teasers and bare markup."""
    rng = random.Random(0)
    articles, forums = [page for page in pages if page.text], [page for page in pages if page.posts]
    short = [made for page in articles if (made := shortened(page, rng))]
    commented = [with_replies(page, rng.choice(forums)) for page in rng.sample(articles + short, len(articles) // 2)]
    commented += [
        with_plain_replies(page, rng.choice(forums), rng) for page in rng.sample(articles, len(articles) // 3)
    ]
    stripped = [bare(page, rng) for page in pages if rng.random() < 0.6]
    teased = [with_teasers(page, articles, rng) for page in rng.sample(articles + short, len(articles) // 3)]
    return short + list(filter(None, [*commented, *stripped, *teased]))
