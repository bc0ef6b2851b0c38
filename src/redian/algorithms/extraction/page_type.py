"""What kind of page it is: by a classifier for each class that has real examples, else by plain signals."""

import math
import re

from redian.algorithms.extraction.features import Features
from redian.algorithms.extraction.model import load_linear
from redian.algorithms.extraction.outline import Outline
from redian.algorithms.extraction.tree import size_of
from redian.algorithms.extraction.type_features import page_features

TRAINED_TYPES = ("article", "list", "forum", "product")
_KEEPING_BONUS = 1.5
"""How much the type `article` is favoured.

Losing an article is worse than keeping a list, or than misreading a thread.
"""
_LEAST_LINKS = 5

_ERROR = re.compile(
    r"^\W*(?:(?:HTTP|error) ?)?[45]0\d(?:\W*$|\W+(?:[a-z]|错误|页面)|错误|页面)|not found|access denied|forbidden$"
    r"|bad gateway|just a moment|^(?:error|出错[了啦]|错误提示|系统提示|安全验证|验证码|访问异常)\W*$"
    r"|^.{0,16}(?:页面|頁面|网页|網頁|文章|内容|稿件).{0,10}(?:不存在|未找到|找不到|不见了|走丢|已被?.{0,3}(?:删除|刪除|下线)|已过期|无法访问)"
    r"|^.{0,10}(?:找不到|没有找到|未找到).{0,10}(?:页面|网页|文章)|^.{0,10}(?:访问|请求|操作)过于频繁|^请.{0,6}(?:验证码|完成.{0,4}验证)",
    re.IGNORECASE,
)
_PLAYER = "boolean(//video | //embed | //iframe[contains(@src, 'player') or contains(@src, 'video')])"


def classify(outline: Outline, features: Features, url: str) -> str:
    measures = page_features(outline, features, url)
    chances = {name: _chance(load_linear(f"type_{name}").score(measures)) for name in TRAINED_TYPES}
    list_chance = chances.pop("list") * ((features["link_density"] > 0).sum() >= _LEAST_LINKS)
    if list_chance > max(chances["product"], _KEEPING_BONUS * max(chances["article"], chances["forum"])):
        return "list"
    chances["forum"] *= chances["forum"] > _KEEPING_BONUS * chances["article"]
    return max(chances, key=chances.__getitem__)


def _chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(min(-log_odds, 500)))


def is_error(title: str | None, text: str) -> bool:
    """Say whether a page is a short notice of an error. News about a fault names its source or runs longer."""
    if size_of(text) > 100:
        return False
    return bool(_ERROR.search(title or "") or (size_of(text) < 50 and _ERROR.search(text.partition("\n")[0])))


def has_player(outline: Outline) -> bool:
    head, root = outline.head, outline.tree.root.element
    if head.facts.get("og:type", "").startswith("video") or "videoobject" in head.types or root.xpath(_PLAYER):
        return True
    return any("player" in f"{div.get('class')} {div.get('id')}".lower() for div in root.iter("div"))
