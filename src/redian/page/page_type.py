"""What kind of page it is: by a classifier for each class that has real examples, else by plain signals."""

import re
from collections import Counter

import numpy as np

from redian.page.features import Features
from redian.page.hints import HINTS
from redian.page.model import load_model
from redian.page.outline import Outline
from redian.page.tree import size_of

TRAINED_TYPES = ("article", "list", "forum", "product")
_ARTICLE_BONUS = 1.5
"""Losing an article is worse than keeping a list."""

_SCHEMAS = {
    "article": ("article", "newsarticle", "blogposting"),
    "list": ("itemlist", "collectionpage"),
    "forum": ("discussionforumposting", "qapage", "question"),
    "product": ("product", "productgroup"),
}
_TAGS = ("h1", "h2", "h3", "p", "li", "img", "a", "time", "article", "blockquote", "select", "button", "input", "form")
_PRICE = re.compile(r"[$€£¥￥₹] ?\d|\d ?[€元]$")
_OF_THE_PAGE = (
    *("link_density", "has_moment", "ends_sentence", "is_cut", "tag_p", "tag_h", "tag_li", "tag_td"),
    *("region_top", "region_centre", "region_bottom"),
)
_OF_THE_PROSE = (
    *("size", "is_cut", "tag_p", "kind_parents", "kind_run_length", "kind_prose_share", "record_twins"),
    *("parent_prose_share", "parent_link_density", "parent_lines", "grandparent_link_density", "grandparent_moments"),
    *("link_density_before_1", "has_moment_before_5", "prose_before_1", "closeness_to_headline"),
)

_ERROR = re.compile(
    r"^\W*(?:(?:HTTP|error) ?)?[45]0\d(?:\W*$|\W+(?:[a-z]|错误|页面)|错误|页面)|not found|access denied|forbidden$"
    r"|bad gateway|just a moment|^(?:error|出错[了啦]|错误提示|系统提示|安全验证|验证码|访问异常)\W*$"
    r"|^.{0,16}(?:页面|頁面|网页|網頁|文章|内容|稿件).{0,10}(?:不存在|未找到|找不到|不见了|走丢|已被?.{0,3}(?:删除|刪除|下线)|已过期|无法访问)"
    r"|^.{0,10}(?:找不到|没有找到|未找到).{0,10}(?:页面|网页|文章)|^.{0,10}(?:访问|请求|操作)过于频繁|^请.{0,6}(?:验证码|完成.{0,4}验证)",
    re.IGNORECASE,
)
_PLAYER = "boolean(//video | //embed | //iframe[contains(@src, 'player') or contains(@src, 'video')])"


def classify(outline: Outline, features: Features) -> str:
    measures = page_features(outline, features)
    chances = {name: load_model(f"type_{name}").probabilities(measures)[0] for name in TRAINED_TYPES}
    chances["article"] *= _ARTICLE_BONUS
    return max(chances, key=chances.__getitem__)


def is_error(title: str | None, text: str) -> bool:
    """A short page that says so. News about a fault names its source or runs longer."""
    if size_of(text) > 100:
        return False
    return bool(_ERROR.search(title or "") or (size_of(text) < 50 and _ERROR.search(text.partition("\n")[0])))


def has_player(outline: Outline) -> bool:
    head, root = outline.head, outline.tree.root.element
    if head.facts.get("og:type", "").startswith("video") or "videoobject" in head.types or root.xpath(_PLAYER):
        return True
    return any("player" in f"{div.get('class')} {div.get('id')}".lower() for div in root.iter("div"))


def page_features(outline: Outline, lines: Features) -> dict[str, float]:
    """Structure and markup only, so that what is learnt from English pages holds for Chinese ones."""
    tree, head, densest = outline.tree, outline.head, outline.densest
    size, prose = lines["size"], lines["prose"] + 1e-6
    tags = Counter(element.tag for element in tree.root.element.iter(*_TAGS))
    declared = head.types | {head.facts.get("og:type", "").lower().removeprefix("og:").partition(".")[0]}
    is_price = np.array([line.size < 20 and bool(_PRICE.search(line.text)) for line in tree.lines])
    is_teaser = (lines["link_density"] > 0.7) & (lines["links"] <= 2) & (size > 9)
    is_near = (lines["lines_from_headline"] > 0) & (lines["lines_from_headline"] <= 15)
    is_inside = (lines["hint_menu"] < 0.3) & (lines["hint_footer"] < 0.3) & (lines["hint_hidden"] < 0)
    measures = {
        "lines": len(size),
        "prose": tree.root.prose,
        "prose_density": tree.root.prose / tree.root.size,
        "longest_line": prose.max(),
        "paragraphs": (prose > 40).sum(),
        "densest_prose": densest.prose,
        "densest_share": densest.prose / prose.sum(),
        "densest_link_density": densest.link_density,
        "densest_images": densest.images / (densest.end - densest.start),
        "densest_from_headline": lines["lines_from_headline"][densest.start],
        "headline_size": outline.headline.size if outline.headline else 0,
        "near_prose": prose[is_near].sum(),
        "near_prose_share": prose[is_near].sum() / size[is_near].sum() if is_near.any() else 0,
        "near_moments": lines["has_moment"][is_near].sum(),
        "near_prices": is_price[is_near].sum(),
        "near_teasers": is_teaser[is_near].sum(),
        "prices": is_price.sum(),
        "teaser_share": size[is_teaser & is_inside].sum() / (size[is_inside].sum() + 1),
        "linked_headings": (lines["tag_h"] * lines["link_density"])[is_inside].sum(),
        "repeated_share": np.mean(lines["copies"][is_inside] > 2) if is_inside.any() else 0,
        "most_twins": lines["record_twins"].max(),
        "declares_time": any("publish" in name or "pubdate" in name for name in head.facts),
        "declares_price": any("price" in name for name in head.facts),
    }
    measures |= {f"declares_{name}": not declared.isdisjoint(names) for name, names in _SCHEMAS.items()}
    measures |= {f"count_{tag}": tags[tag] for tag in _TAGS}
    measures |= {f"page_{name}": lines[name].mean() for name in _OF_THE_PAGE}
    measures |= {f"prose_{name}": lines[name] @ prose / prose.sum() for name in _OF_THE_PROSE}
    blocks = Counter(hint for node in tree.nodes for hint in node.hints)
    for hint in HINTS:
        is_named = lines[f"hint_{hint}"] >= 0
        measures[f"blocks_{hint}"] = blocks[hint] / len(tree.nodes)
        measures[f"prose_in_{hint}"] = prose[is_named].sum() / prose.sum()
        measures[f"near_{hint}"] = (lines[f"hint_{hint}"][is_near] > 0.5).sum()
    return {name: float(value) for name, value in measures.items()}
