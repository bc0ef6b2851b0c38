"""The figures in a title or a sentence, and whether two texts give different figures for one thing."""

import math
import re

from redian.algorithms.text.folding import fold

_NUMBER = r"(\d+(?:\.\d+)?万?|[一二两三四五六七八九十][零一二两三四五六七八九十百千]*)"
_DEAD = "死亡|遇难|罹难|丧生"
_FROM = r"[由从]\D{0,5}\d+[人名例]?"
_RISEN_TO = rf"(?:已经?)?(?:{_FROM})?(?:(?:[上攀]?升|增加?|[下修][调正]|更正)[至到为]|达到?|超过?|为)?(?:至少)?"
_NOT_COUNTED = r"(?<![\d一二两三四五六七八九十余多][人名])"
"""In 3人遇难15人伤, the word has its count before it, so the number after it belongs to the next word."""
_END_OF_A_TOLL = r"(?:[人名例](?!(?:受?伤|失[联踪])(?!\d))|$|[,， 。])"
"""In 司机死亡13人受伤, the number belongs to the next word too, but not in 死亡5人受伤12人."""
_TOLLS = [
    re.compile(rf"{_NOT_COUNTED}(?:{_DEAD}|死者)(?:者|总?人数|总数|人员)?{_RISEN_TO}{_NUMBER}[余多]?{_END_OF_A_TOLL}"),
    re.compile(rf"{_NUMBER}[余多]?(?:[人名][^\W\d无未没]{{0,8}}?)?(?:死(?![伤刑缓])|身亡|{_DEAD})"),
]
_INJURED = [
    re.compile(rf"{_NOT_COUNTED}(?:受伤|伤者)(?:人数|人员)?{_RISEN_TO}{_NUMBER}[余多]?[人名]"),
    re.compile(rf"{_NUMBER}[余多]?(?:[人名]受?|(?<=\d))伤(?![亡害])"),
]
_LOST = "失联|失踪|被埋"
_MISSING = [
    re.compile(rf"{_NOT_COUNTED}(?:{_LOST})(?:者|人数|人员)?{_RISEN_TO}{_NUMBER}[余多]?[人名]"),
    # Those who search for someone are not missing, and nor are those who have been found.
    re.compile(
        rf"{_NUMBER}[余多]?(?:[人名][^\W\d无未没搜寻救找]{{0,8}}?|(?<=\d))(?:{_LOST})(?!\w{{0,6}}(?:获救|找到))"
    ),
]
_TAKINGS = re.compile(
    r"(?<![日周档])(?<!全国|年度|大盘|电影)(?<!全国总|年度总|电影总|市场总)(?<![档年]总)票房[^\d，。]{0,8}(\d+(?:\.\d+)?)([万亿])"
)
_DIGITS = {digit: value for value, digit in enumerate("一二三四五六七八九", 1)} | {"两": 2}
_POWERS = {"十": 10, "百": 100, "千": 1000}
_OF_SOMETHING_ELSE = "[亿人次吨股件斤]|立方|千瓦"
_SUM = re.compile(
    r"(\d{1,12}(?:\.\d+)?)?[ 余多]*([十百千]?[万亿]亿?|(?=[美欧韩日]?元))[ 余多]*+"
    rf"(?!{_OF_SOMETHING_ELSE})(美|欧|英镑|韩|日|卢)?"
)
_PERCENT = re.compile(r"(\d+(?:\.\d+)?) ?%|([一二两三四五六七八九])成")
_UNITS = _POWERS | {"万": 10**4, "亿": 10**8}
_YUAN = {"美": 7, "欧": 8, "英镑": 9, "韩": 0.005, "日": 0.05, "卢": 0.08}
"""Only a sum's order of magnitude matters, so rough rates do."""

_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3})")
_FIGURE = re.compile(r"(\d(?<![A-Za-z\d.]\d)\d*(?:\.\d+)?)(?![\d.]|[年月日时点:]|分(?!钟))(?=([^\s\d，,。；;、]{0,3}))")
"""It looks back only after its first digit, so that Python can skip ahead to the digits."""
_OF_DEATH = re.compile("死|难|丧生|身亡")
_OF_A_COUNT = re.compile("死|[难難]|[丧喪]生|身亡|[伤傷]|票房")
_MONTH = re.compile(r"(?<!\d)(\d\d?)\s?月(?!\s?\d+\s?日)")
_ROUGHLY = "约超近逾达至为了过"
_MOST_COUNTED = 1e9
"""A longer row of digits is no count, and might not fit in a number."""
_ROUNDING = 0.006
TOLL, INJURED, TAKINGS = GROWING = ("toll", "injured", "takings")
"""The counts that only grow as a story goes on."""


def without_thousands_marks(text: str) -> str:
    """Write 5,000 as 5000, so that its comma ends no clause."""
    return _THOUSANDS.sub("", text)


def death_toll(text: str) -> int | None:
    """Return the number of dead that a text gives, or None if it gives none."""
    return _highest(_TOLLS, text) if _OF_DEATH.search(text) else None


def dead_or_missing(text: str) -> int:
    """Return the higher of the numbers of dead and of missing that a text gives, or 0."""
    return max(death_toll(text) or 0, (_highest(_MISSING, text) or 0) if re.search(_LOST, text) else 0)


def percent_in(text: str) -> float | None:
    """Return the first percentage in a text."""
    found = _PERCENT.search(text)
    return None if not found else float(found[1]) if found[1] else 10.0 * _DIGITS[found[2]]


def yuan_in(text: str) -> float:
    """Return about how many yuan the largest sum in a text is, or 0 if it has none."""
    sums = (
        float(number or 1) * math.prod(_UNITS[unit] for unit in units) * _YUAN.get(currency, 1)
        for number, units, currency in _SUM.findall(text)
    )
    return max(sums, default=0)


def growing_counts(text: str) -> dict[str, float]:
    """Return those of the `GROWING` counts that a text gives, in either script."""
    if not _OF_A_COUNT.search(text):
        return {}
    text = fold(text)
    sums = [float(number) * (1e8 if unit == "亿" else 1e4) for number, unit in _TAKINGS.findall(text)]
    counts = {TOLL: death_toll(text), INJURED: _highest(_INJURED, text), TAKINGS: max(sums, default=None)}
    return {measure: value for measure, value in counts.items() if value}


def _highest(patterns: list[re.Pattern[str]], text: str) -> int | None:
    text = re.sub(r"\s(?=[人名])|(?<=[至到达过为])\s", "", without_thousands_marks(text))
    return max((_value(number) for pattern in patterns for number in pattern.findall(text)), default=None)


def _value(number: str) -> int:
    if number[0].isdecimal():
        return round(min(float(number.removesuffix("万")), _MOST_COUNTED) * (10_000 if number.endswith("万") else 1))
    total = digit = 0
    for character in number:
        if character in _POWERS:
            total, digit = total + (digit or 1) * _POWERS[character], 0
        else:
            digit = _DIGITS.get(character, 0)
    return total + digit


def figures_of(written: str) -> dict[str, set[float]]:
    """Return a text's figures, other than dates, under the words that say what each measures.

    A figure is listed twice: under the words before it, and under those after it.
    """
    text = written.replace(" ", "")
    found: dict[str, set[float]] = {}
    for figure in _FIGURE.finditer(text):
        value, after = float(figure[1]), figure[2]
        before = text[max(figure.start() - 4, 0) : figure.start()].rstrip(_ROUGHLY)[-2:]
        if before.isalpha() and after:
            found.setdefault(f"{before}0{after[0]}", set()).add(value)
        if len(after) == 3:
            found.setdefault(f"0{after}", set()).add(value)
    return found | {measure: {value} for measure, value in growing_counts(written).items()}


def disagreements(one: dict[str, set[float]], other: dict[str, set[float]]) -> set[str]:
    """Return the things that both texts measure, with no figure in common."""
    return {measure for measure in one.keys() & other.keys() if differ(one[measure], other[measure])}


def are_of_other_months(one: str, other: str) -> bool:
    """Say whether two texts give figures for whole months, as in 4月失业率, and have no month in common."""
    months = [set(_MONTH.findall(text)) for text in (one, other) if "月" in text]
    return len(months) == 2 and all(months) and not months[0] & months[1]


def differ(one: set[float], other: set[float]) -> bool:
    """Say whether two texts' figures for one thing have none in common, even when rounded."""
    return not any(abs(a - b) <= _ROUNDING * max(a, b) for a in one for b in other)
