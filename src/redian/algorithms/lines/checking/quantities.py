"""The figures in a claim that its articles do not give, or give for another kind of thing."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from redian.algorithms.lines.checking.numerals import value_of
from redian.algorithms.text.segmenting import rjieba_cut

_MONEY = (
    "美元|美金 欧元 日元|日圆 港元|港币 英镑 韩元 新?台币|元新?台币 卢布 卢比 澳元 加元 泰铢 元人民币|人民币|元|块钱"
)
_MEASURES = (
    "% 个?百分点 个?基点 倍 岁|周岁 年|周年 个月 周|个?星期 天|日 个?小时 分钟 秒 平方公里 平方米|平米 "
    "立方米 公里|千米 毫米 厘米 米 海里 英里 吨 公斤|千克 克 斤 亩 公顷 桶 摄氏度|°C 级 季度 点|时 折"
)
_PEOPLE = "人次|人|名|位|(?=[死伤])"
_COUNTERS = "[个家起次件项条架艘辆台枚例所座场份只股票届轮户套宗笔种类款国省城]"
_UNITS = [*_MONEY.split(), *_MEASURES.split(), _PEOPLE]
_UNIT = re.compile("|".join(f"({unit})" for unit in [*_UNITS, _COUNTERS]))
_HAN = "[〇零一二两三四五六七八九十百千万亿]"
_QUANTITY = re.compile(
    rf"""
    (?P<whole>{_HAN}+分之)?
    (?P<number>(?<![A-Za-z\d.])(?:\d+(?:\.\d+)?[余多]?[十百千万亿]+)*\d+(?:\.\d+)?(?:[余多]?[十百千万亿]+)?
      |{_HAN}+(?:点[〇零一二三四五六七八九]+(?!十))?(?:[余多]?[万亿]+)?)
    (?P<more>[余多])?(?P<tenths>成(?![为立功员本交都])(?P<hundredths>[一二三四五六七八九])?)?
    """,
    re.VERBOSE,
)
_HALF = re.compile("(?:(?<=[过近超逾约])半数?|一半|半数)(?![年个小月天场程导岛])")
_DOUBLED, _MULTIPLE = re.compile("翻[倍番]|翻了?一[倍番]"), re.compile(r"翻.{0,2}番|倍|\d{3}(?:\.\d+)?%")
_RANGE = re.compile(r"[-~—至到](?:\d+(?:\.\d+)?)([万亿]*)")
_BOUNDS = {
    "above": re.compile(r"(?:[超逾破过上]|至少|[高多大]于)了?$"),
    "below": re.compile(r"(?:近|不[足到满]|[低少]于|跌破)$"),
    "several": re.compile(r"[数几]$"),
    "about": re.compile(r"约[为有合]?$"),
}
_REACH = {"above": (1, 1.5), "below": (0.8, 1), "about": (0.9, 1.1)}
"""Between which multiples of a rounded figure the true one lies."""
_FATES = {
    "dead": "死(?!伤)|遇难|丧生|身亡|罹难|丧命",
    "injured": "(?<!死)伤(?!亡)",
    "missing": "失[联踪]|下落不明",
    "saved": "获救|救出",
}
_FATE = "|".join(f"(?P<{fate}>{words})" for fate, words in _FATES.items())
_FATE_AFTER = re.compile(rf"(?:(?!{_HAN}+[人名])[^\W\d]){{0,12}}?(?:{_FATE})")
_FATE_BEFORE = re.compile(rf"(?:{_FATE})(?:[^\W\d]{{0,3}}(?:人数|者|人员)[^\W\d]{{0,6}}|[^\W\d]{{0,2}})$")


class _Quantity(NamedTuple):
    words: str
    value: Decimal
    unit: str | None
    """None if it has no unit, or one that says little, such as 个."""
    bound: str | None
    fate: str | None
    """What befell the people that it counts."""
    is_figure: bool
    """False for a numeral that may be part of a word, as in 十分 and 一名."""
    context: str


def unfounded_quantities(claim: str, articles: str) -> list[str]:
    """Both texts are folded, and have no dates."""
    given = list(_quantities(articles))
    doubled = [] if _MULTIPLE.search(articles) else _DOUBLED.findall(claim)
    return doubled + [
        one.words
        for one in _quantities(claim)
        if one.is_figure and not any(_has_value(one, other) and _has_kind(one, other) for other in given)
    ]


def _has_value(claimed: _Quantity, given: _Quantity) -> bool:
    if claimed.bound == "several":
        return claimed.value <= given.value < 10 * claimed.value
    if claimed.value == given.value:
        return {claimed.bound, given.bound} != {"above", "below"}
    if not claimed.bound or not claimed.value or claimed.unit != given.unit:
        return False
    least, most = _REACH[claimed.bound]
    # A rounding is off by less than its last digit that counts: 超1.2万 is none of 1.5万.
    step = Decimal(10) ** int(claimed.value.normalize().as_tuple().exponent)
    return least <= given.value / claimed.value <= most and abs(given.value - claimed.value) < step


def _has_kind(claimed: _Quantity, given: _Quantity) -> bool:
    if claimed.fate and claimed.fate != given.fate:
        return False
    if claimed.unit == given.unit:
        return (
            given.is_figure
            or given.unit not in (None, _PEOPLE)
            or bool(claimed.fate)
            or claimed.context == given.context
        )
    # A title may leave a unit out, as in 票房破2亿, and 3个孩子 are people. But a bare 5 is no percentage.
    units = {claimed.unit, given.unit}
    is_counted = any(one.unit is None and re.search(f"{_COUNTERS}$", one.words) for one in (claimed, given))
    if is_counted:
        return _PEOPLE in units and (claimed.context == given.context or bool(claimed.fate))
    return None in units and "%" not in units and given.is_figure and (claimed.value > 100 or not claimed.unit)


def _quantities(text: str) -> Iterator[_Quantity]:
    text, fate_end = _HALF.sub("50%", text), 0
    for found in _QUANTITY.finditer(text):
        number, (start, end) = found["number"], found.span()
        value, before = value_of(number), text[max(0, start - 14) : start]
        if ranged := _RANGE.match(text, end):  # In 3至5万元, both ends share the scale and the unit.
            value *= value_of(ranged[1]) if ranged[1] and number[-1].isdecimal() else 1
        counter = _UNIT.match(text, ranged.end() if ranged else end)
        unit = [*_UNITS, None][(counter.lastindex or 0) - 1] if counter else None
        if found["whole"] or found["tenths"]:
            whole = value_of(found["whole"][:-2]) if found["whole"] else 10
            value, unit, counter = value * 100 / (whole or 1) + value_of(found["hundredths"] or ""), "%", None
        end = counter.end() if counter else end
        bound = next((bound for bound, mark in _BOUNDS.items() if mark.search(before) and before[-2:] != "跌破"), None)
        if re.search("[余多]", found[0]) or text.startswith("以上", end):
            bound = "above"
        elif text.startswith("左右", end):
            bound = "about"
        fate = None
        if unit in (_PEOPLE, None):
            # In 3人死亡15人受伤, the word before 15 is taken already.
            told = _FATE_BEFORE.search(text, max(fate_end, start - 14), start) or _FATE_AFTER.match(text, end)
            if told and (counter or told.end() <= start):
                fate, fate_end = told.lastgroup, told.end()
        # 数十, 过亿 and 十余 count something, even with no unit.
        is_round = (
            bound in ("above", "several") and number[-1] in "十百千万亿" and text[end : end + 1] not in set("分足字般")
        )
        is_figure = number[0].isdecimal() or is_round or _is_counting(text, found, end, bool(fate), unit)
        yield _Quantity(text[start:end], value, unit, bound, fate, is_figure, text[end : end + 1])


def _is_counting(text: str, found: re.Match[str], end: int, has_fate: bool, unit: str | None) -> bool:
    """Say whether a number in characters is a figure. It needs a unit or a scale, and must not end another word."""
    number, start = found["number"], found.start()
    if has_fate or found["whole"] or found["tenths"]:
        return True
    if number == "一":
        return (text.endswith("第", 0, start) and end > found.end()) or unit in (*_MONEY.split(), "倍", "吨")
    is_vague = re.search("[一二两三四五六七八九]{2}|^[万亿]{2}|^[千百]万$|^万一$|^零$", number) and "点" not in number
    has_scale = len(number) > 1 and number[-1] in "百千万亿"
    if (is_vague and not unit) or not (end > found.end() or has_scale) or text[start:end] in ("两国", "两个", "两家"):
        return False
    place = max(0, start - 3)
    for token in rjieba_cut()(text[place : end + 2], False):
        if place + len(token) > start:
            return (place == start or token[0] in "第近超逾约数上") and place + len(token) <= end + (len(number) > 1)
        place += len(token)
    return False
