"""The figures in a title or a sentence, and whether two texts give different figures for one thing."""

import re

_NUMBER = r"(\d+(?:\.\d+)?万?|[一二两三四五六七八九]?十[一二三四五六七八九]?|[一二两三四五六七八九])"
_TOLLS = [
    re.compile(
        rf"(?:死亡|遇难)(?:者|人数|人员)?已?(?:[上攀]?升至|增至|达到?|超过?|为)?{_NUMBER}[余多]?(?:[人名例]|$|[,， 。])"
    ),
    re.compile(rf"{_NUMBER}[余多]?(?:[人名][^\W\d]{{0,8}}?)?(?:死(?![伤刑缓])|遇难|丧生|身亡|罹难)"),
]
_DIGITS = {digit: value for value, digit in enumerate("一二三四五六七八九", 1)} | {"两": 2}

_FIGURE = re.compile(r"(\d(?<![A-Za-z\d.]\d)\d*(?:\.\d+)?)(?![\d.]|[年月日时点:]|分(?!钟))(?=([^\s\d，,。；;、]{0,3}))")
"""It looks back only after its first digit, so that Python can skip ahead to the digits."""
_OF_DEATH = re.compile("死|难|丧生|身亡")
_ROUGHLY = "约超近逾达至为了过"
_ROUNDING = 0.006
TOLL = "toll"


def death_toll(text: str) -> int | None:
    """Return the number of dead that a text gives, or None if it gives none."""
    if not _OF_DEATH.search(text):
        return None
    text = re.sub(r"(?<=\d),(?=\d{3})|\s(?=[人名])", "", text)
    return max((_value(number) for pattern in _TOLLS for number in pattern.findall(text)), default=None)


def _value(number: str) -> int:
    if number[0].isdecimal():
        return round(float(number.removesuffix("万")) * (10_000 if number.endswith("万") else 1))
    tens, ten, ones = number.rpartition("十")
    return (_DIGITS.get(tens, 1) * 10 if ten else 0) + _DIGITS.get(ones, 0)


def figures_of(text: str) -> dict[str, set[float]]:
    """Return a text's figures, other than dates, under the words that say what each measures.

    A figure is listed twice: under the words before it, and under those after it.
    """
    text = text.replace(" ", "")
    found: dict[str, set[float]] = {}
    for figure in _FIGURE.finditer(text):
        value, after = float(figure[1]), figure[2]
        before = text[max(figure.start() - 4, 0) : figure.start()].rstrip(_ROUGHLY)[-2:]
        if before.isalpha() and after:
            found.setdefault(f"{before}0{after[0]}", set()).add(value)
        if len(after) == 3:
            found.setdefault(f"0{after}", set()).add(value)
    if toll := death_toll(text):
        found[TOLL] = {toll}
    return found


def disagreements(one: dict[str, set[float]], other: dict[str, set[float]]) -> set[str]:
    """Return the things that both texts measure, with no figure in common."""
    return {
        measure
        for measure in one.keys() & other.keys()
        if not any(abs(a - b) <= _ROUNDING * max(a, b) for a in one[measure] for b in other[measure])
    }
