"""Telling when a place's name is only part of another name: a road's, a town's, a person's, a dish's or a firm's."""

import re

from redian.algorithms.subjects.gazetteer import first_word

_ROAD = r"(?P<road>[东西南北中][一二三四五]?[路街]|大道)|(?P<short>[路道街镇村乡])"
_DISH = (
    "拉面|牛肉面|小面|热干面|刀削面|烩面|板面|冷面|米线|米粉|炒米粉|螺蛳粉|肠粉|酸辣粉|炒饭|鸡饭|小吃|烤鸭|板鸭|盐水鸭|扒鸡|大盘鸡|椰子鸡"
    "|炸鸡|火锅|牛肉火锅|麻辣烫|烧烤|烤肉|烤鱼|羊肉|牛肉汤|臭豆腐|肉夹馍|凉皮|煎饼|烧饼|小笼包|火腿|烤肠|泡菜|料理|寿司|披萨|牛排|菜馆|餐厅"
    "|餐馆|茶餐厅|风味|(?<=意大利)面(?![临对向积])"
)
_FIRM = "银行|证券|啤酒|茅台|老窖|汾酒|白药|药业|制药|乳业|航空|卷烟|黄金|铜业|钢铁|重工|大厦|饭店|宾馆|大酒店|会馆"
_AFTER = re.compile(f"{_ROAD}|(?P<dish>{_DISH})|(?P<firm>{_FIRM})")
_FIRST_CHARACTERS = frozenset(_AFTER.pattern)
"""Most places are followed by none of the pattern's characters, and looking one up is quicker than matching."""
_BEFORE_DISH = ("家", "该", "某", "碗", "份", "吃", "点")

NO_PLACE, BRAND = "no place", "brand"


def sense_of(text: str, start: int, end: int) -> str | None:
    """Say what the words beside a place's name make of it, or None if they leave it a place.

    香港中路 is `NO_PLACE`. 淄博烧烤 and 江苏银行 are a `BRAND`: they count if the news names no other place.
    """
    if text[end : end + 1] not in _FIRST_CHARACTERS:
        return None
    after = _AFTER.match(text, end)
    if not after or text[end - 1] in "省市县区":
        return None
    match after.lastgroup:
        case "road":
            return NO_PLACE
        case "short":  # These also start words, as in 北京路面, 香港街头 and 河南村民.
            is_word = len(first_word(text, end)) > 1 or text.startswith(("村超", "村BA", "村医", "街拍"), end)
            return None if is_word else NO_PLACE
        case "dish" if text.endswith(_BEFORE_DISH, 0, start):
            return NO_PLACE
    return BRAND
